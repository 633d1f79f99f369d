import * as vscode from 'vscode';
import type {
  AgentState,
  FilePreview,
  HookChange,
  HookChangePreview,
  InstallOptions,
} from '../../../server/src/lsp/protocol.ts';
import { notify } from '../messages.ts';
import { banner, html, type Html, prose, section } from '../pages/html.ts';
import type { Page } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { chooseFolder, withRelativePaths } from '../workspace/folders.ts';
import { requireTrust } from '../workspace/trust.ts';
import { labelsOf } from './agents.ts';
import { offeringToOpen, openButtonFor } from './file-links.ts';
import {
  chooseAgents,
  chooseRemoval,
  chooseReplacement,
  chooseRules,
  chooseScope,
  describeScope,
} from './install-choices.ts';

const ACTIONS = { create: 'New', change: 'Changed', remove: 'Removed' } as const;
const RUN_DOCTOR = { 'Run Doctor': () => vscode.commands.executeCommand('truthgate.doctor') };
const LINE_STYLES: Partial<Record<string, string>> = { '+': 'added', '-': 'removed' };

/** Installs and uninstalls the hook. Either way the change is shown first, and made only by its button. */
export class Installer {
  constructor(
    private readonly server: Server,
    private readonly page: Page,
    private readonly onDidChange: () => void,
  ) {}

  async install(which: 'default agent' | 'chosen agents'): Promise<void> {
    requireTrust('Installing the hook', "changes an agent's settings");
    const folder = (await chooseFolder('Install the hook for which project?')).uri.fsPath;
    const setup = await this.server.request('truthgate/hookSetup', { folder });
    const previewOf = (install: InstallOptions) => this.preview({ folder, install });

    const agents =
      which === 'chosen agents' ? await chooseAgents(setup) : setup.agents.filter(({ isDefault }) => isDefault);
    // Broken settings and downgrades are refused here, before the user has answered anything else.
    let options: InstallOptions = { scope: await chooseScope(agents), agents: agents.map(({ name }) => name) };
    let preview = await previewOf(options);
    if (preview.replaceable.length > 0) {
      options = { ...options, ...(await chooseReplacement(preview.replaceable)) };
      preview = await previewOf(options);
    }
    await this.propose({ folder, install: { ...options, ...(await chooseRules(setup, preview)) } }, agents);
  }

  async uninstall(which: 'default agent' | 'chosen agents'): Promise<void> {
    requireTrust('Uninstalling the hook', "changes an agent's settings");
    const folder = (await chooseFolder('Uninstall the hook from which project?')).uri.fsPath;
    const setup = await this.server.request('truthgate/hookSetup', { folder });
    const agents = setup.agents.filter(({ isDefault }) => isDefault || which === 'chosen agents');
    if (agents.some(({ installs }) => installs.length > 0)) {
      const removal = await chooseRemoval(agents);
      await this.propose(
        { folder, uninstall: removal.scope, agents: removal.agents.map(({ name }) => name) },
        removal.agents,
      );
      return;
    }
    const withPlugin = agents.filter(({ plugin }) => plugin);
    const others = setup.agents.filter(({ installs }) => installs.length > 0);
    if (withPlugin.length > 0)
      notify('info', `The hook is installed as a plugin. Remove it in ${labelsOf(withPlugin)}.`);
    else if (others.length === 0) notify('info', 'The hook is not installed for this project.');
    else
      notify('info', `The hook is installed only for ${labelsOf(others)}.`, {
        'Uninstall…': () => this.uninstall('chosen agents'),
      });
  }

  private preview(change: HookChange): Promise<HookChangePreview> {
    return offeringToOpen(this.server.request('truthgate/previewHookChange', change), change.folder);
  }

  private async propose(change: HookChange, agents: readonly AgentState[]): Promise<void> {
    const preview = await this.preview(change);
    if (preview.files.length === 0) {
      if (await this.reportFault(change.folder, 'The hook needs no update.')) return;
      notify('info', ['The hook is up to date, with those choices.', ...preview.notes].join(' '));
      return;
    }
    const [verb, scope] = 'install' in change ? ['Install', change.install.scope] : ['Uninstall', change.uninstall];
    this.page.show(
      `${verb} the Hook`,
      ({ button }) =>
        html`<h1>${verb} the hook for ${labelsOf(agents)}</h1>
          <p class="muted">${describeScope(scope, agents).detail}. Nothing has been written yet.</p>
          <div class="row">
            ${button(verb, () => this.apply(change, preview.fingerprint))}
            ${button('Cancel', () => this.page.close(), 'secondary')}
          </div>
          ${changePreview(preview)}`,
    );
  }

  private async apply(change: HookChange, fingerprint: string): Promise<void> {
    this.page.close();
    const { selfTest } = await this.server.request('truthgate/applyHookChange', { ...change, fingerprint });
    this.onDidChange();
    if (!selfTest) notify('info', 'The hook is uninstalled. Your own packs were kept.');
    else if (!selfTest.passed) notify('error', selfTest.message, RUN_DOCTOR);
    else if (!(await this.reportFault(change.folder, 'The hook is installed.'))) {
      notify('info', selfTest.message, { 'Try the Hook': () => vscode.commands.executeCommand('truthgate.tryHook') });
    }
  }

  /** An install does not mend everything. This tells of the doctor's first error, and returns whether there is one. */
  private async reportFault(folder: string, outcome: string): Promise<boolean> {
    // The install has tried the hook itself.
    const { findings } = await this.server.request('truthgate/doctor', { folder, mayRun: false });
    const fault = findings.find(({ level }) => level === 'error')?.message;
    if (fault === undefined) return false;
    const text = `${outcome} But it is not protecting you as it should: ${withRelativePaths(fault, folder)}`;
    notify('warning', text, { ...openButtonFor(fault), ...RUN_DOCTOR });
    return true;
  }
}

function changePreview({ files, notes }: HookChangePreview): Html {
  // The settings come last in the plan, and matter most to the reader.
  const readable = files.filter(({ hunks }) => hunks.length > 0).toReversed();
  const programs = files.filter(({ hunks }) => hunks.length === 0);
  return html`${notes.length > 0 && banner('doubtful', 'Before you decide', notes.map(prose))}
  ${readable.map(
    (file) =>
      html`<h2>${heading(file)}</h2>
        ${file.hunks.map((hunk) => html`<pre class="diff">${hunk.map(diffLine)}</pre>`)}`,
  )}
  ${section("The hook's own files", programs.map(heading))}`;
}

function heading({ path, action }: FilePreview): Html {
  return html`${vscode.workspace.asRelativePath(path)} <span class="muted">${ACTIONS[action]}</span>`;
}

function diffLine(line: string): Html {
  return html`<span class="${LINE_STYLES[line.charAt(0)]}">${line}</span>`;
}
