import * as vscode from 'vscode';
import type { LoggedBlock, Session } from '../../server/src/lsp/protocol.ts';
import { Calibrator } from './calibration/calibrator.ts';
import { setContext } from './context-keys.ts';
import { checkReceipts, createSpec, verify } from './gate/commands.ts';
import { Consent } from './gate/consent.ts';
import { createGate, type Gate } from './gate/gate.ts';
import { GateResults } from './gate/results.ts';
import { allowBlock } from './hook/allow-block.ts';
import { approveBlock } from './hook/approve-block.ts';
import { audit } from './hook/audit.ts';
import { BlocksView, playgroundInputOf, sampleBlock } from './hook/blocks.ts';
import { Doctor } from './hook/doctor.ts';
import { HookWatch } from './hook/hook-watch.ts';
import { Installer } from './hook/installer.ts';
import { newPack } from './hook/new-pack.ts';
import { pauseHook, resumeHook } from './hook/pause.ts';
import { Playground } from './hook/playground.ts';
import { log, quietly, reportingErrors } from './messages.ts';
import { Page } from './pages/page.ts';
import type { Mark } from './prove/proof-run.ts';
import { Proofs } from './prove/proofs.ts';
import { Prover } from './prove/prover.ts';
import { showProofs } from './prove/show-proofs.ts';
import { waive } from './prove/waive.ts';
import { openBlock, reviewLatestSession } from './review/commands.ts';
import { SessionPage } from './review/session-page.ts';
import { SessionsView } from './review/sessions-view.ts';
import { openRulePage, type RulePage } from './rule-pages.ts';
import { manageServer, Server } from './server.ts';
import { showStatus } from './status/item.ts';
import { showMenu } from './status/menu.ts';
import { findSpecs, isSpec } from './workspace/specs.ts';
import { walkthroughSettled } from './workspace/walkthrough-focus.ts';

let runningServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const { extensionUri, subscriptions } = context;
  const server = (runningServer = new Server(context.asAbsolutePath('dist/server.cjs')));
  const results = new GateResults();
  const consent = new Consent(context);
  // A test controller puts the Testing view in the activity bar, so only a spec is enough to get one.
  let createdGate: Gate | undefined;
  const gate = () => (createdGate ??= createGate(server, results, consent));
  const discoverChecks = async () => {
    if (createdGate || (await findSpecs()).length > 0) await gate().specs.discover();
  };
  const proofs = new Proofs();
  const prover = new Prover(server, consent, proofs);
  const hook = new HookWatch(server);
  const playground = new Playground(server, extensionUri);
  const sessionPage = new SessionPage(server, extensionUri);
  const blocks = new BlocksView(server);
  const installer = new Installer(server, new Page(extensionUri), () => hook.refresh());
  const calibrator = new Calibrator(server, consent, new Page(extensionUri));
  const doctor = new Doctor(server, new Page(extensionUri), hook);
  const pages = {
    audit: new Page(extensionUri),
    block: new Page(extensionUri),
  };

  const commands: Record<string, (argument: never) => unknown> = {
    verify: (spec: unknown) => verify(gate, asFile(spec)),
    prove: (from: unknown) => prover.prove(asFile(from), asRepository(from)),
    clearProof: () => prover.clear(),
    waive: (mark: Mark) => waive(mark),
    unconfinedControls: () => consent.change(),
    checkReceipts: () => checkReceipts(server),
    createSpec: () => createSpec(server),
    calibrate: (samples: unknown) => calibrator.calibrate(asFile(samples)),
    installHooks: () => installer.install('default agent'),
    installAgentHooks: () => installer.install('chosen agents'),
    uninstallHooks: () => installer.uninstall('default agent'),
    uninstallAgentHooks: () => installer.uninstall('chosen agents'),
    pauseHooks: () => pauseHook(server).then(() => hook.refresh()),
    resumeHooks: () => resumeHook(server).then(() => hook.refresh()),
    doctor: () => doctor.open(),
    audit: () => audit(server, pages.audit),
    reviewLatestSession: () => reviewLatestSession(server, sessionPage),
    showSessions: () => showView('sessions'),
    openSession: (session: Session) => sessionPage.open(session),
    tryHook: () => playground.open(),
    newPack: () => newPack(server),
    showBlocks: () => showView('blocks'),
    openBlock: (block: LoggedBlock) => openBlock(server, block, sessionPage, playground),
    tryBlock: (block: LoggedBlock) => playground.open(playgroundInputOf(block)),
    sampleBlock: (block: LoggedBlock) => sampleBlock(server, block),
    allowBlock: (block: LoggedBlock) => allowBlock(server, pages.block, block),
    approveBlock: (block: LoggedBlock) => approveBlock(server, pages.block, block, blocks.refresh),
    showMenu: () => showMenu(hook.state, proofs.all.length > 0),
    openRule: (page?: RulePage) => openRulePage(extensionUri, page),
    restartServer: () => server.restart(),
    showLog: () => log().show(),
  };
  for (const [name, run] of Object.entries(commands)) {
    const handler = (argument: never) =>
      reportingErrors(async () => {
        await walkthroughSettled();
        const result = await run(argument);
        // The walkthrough ticks its steps by this. Its own event for a command also fires for one that is cancelled.
        void setContext(`finished.${name}`, true);
        return result;
      });
    subscriptions.push(vscode.commands.registerCommand(`truthgate.${name}`, handler));
  }

  const noteActiveEditor = (editor?: vscode.TextEditor) =>
    setContext('specIsActive', !!editor && isSpec(editor.document));
  subscriptions.push(
    new vscode.Disposable(() => createdGate?.dispose()),
    results,
    proofs,
    showProofs(proofs),
    calibrator,
    doctor,
    hook,
    playground,
    sessionPage,
    new SessionsView(server),
    blocks,
    showStatus(results, proofs, hook),
    vscode.window.onDidChangeActiveTextEditor(noteActiveEditor),
    server.onDidStart(() => {
      void setContext('inUse', true);
      void noteActiveEditor(vscode.window.activeTextEditor);
      void quietly(discoverChecks());
      hook.refresh();
    }),
    hook.onDidChange(() => {
      const state = hook.state?.verdict.state ?? 'off';
      void setContext('hookIsOn', state !== 'off' && state !== 'failing');
    }),
    manageServer(server, () => {
      if (!createdGate) void quietly(discoverChecks());
    }),
  );
}

export async function deactivate(): Promise<void> {
  await runningServer?.stop();
}

async function showView(name: 'sessions' | 'blocks'): Promise<void> {
  await setContext('inUse', true);
  await vscode.commands.executeCommand(`truthgate.${name}.focus`);
}

/** A menu passes the file that it was opened on; a key binding can pass anything. */
function asFile(argument: unknown): vscode.Uri | undefined {
  return argument instanceof vscode.Uri ? argument : undefined;
}

/** Source Control's title bar passes the repository that it belongs to. */
function asRepository(argument: unknown): vscode.Uri | undefined {
  return asFile((argument as Partial<vscode.SourceControl> | null | undefined)?.rootUri);
}
