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
import { chooseFolder } from '../workspace/folders.ts';
import { requireTrust } from '../workspace/trust.ts';
import { labelsOf } from './agents.ts';
import {
  chooseAgents,
  chooseRemoval,
  chooseReplacement,
  chooseRules,
  chooseScope,
  describeScope,
} from './install-choices.ts';

const ACTIONS = { create: 'New', change: 'Changed', remove: 'Removed' } as const;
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
    const state = await this.server.request('truthgate/hookState', { folder });
    const previewOf = (install: InstallOptions) =>
      this.server.request('truthgate/previewHookChange', { folder, install });

    const agents =
      which === 'chosen agents' ? await chooseAgents(state) : state.agents.filter(({ isDefault }) => isDefault);
    // Broken settings and downgrades are refused here, before the user has answered anything else.
    let options: InstallOptions = { scope: await chooseScope(agents), agents: agents.map(({ name }) => name) };
    let preview = await previewOf(options);
    if (preview.replaceable.length > 0) {
      options = { ...options, ...(await chooseReplacement(preview.replaceable)) };
      preview = await previewOf(options);
    }
    await this.propose({ folder, install: { ...options, ...(await chooseRules(state, preview)) } }, agents);
  }

  async uninstall(which: 'default agent' | 'chosen agents'): Promise<void> {
    requireTrust('Uninstalling the hook', "changes an agent's settings");
    const folder = (await chooseFolder('Uninstall the hook from which project?')).uri.fsPath;
    const state = await this.server.request('truthgate/hookState', { folder });
    const agents = state.agents.filter(({ isDefault }) => isDefault || which === 'chosen agents');
    if (agents.some(({ installs }) => installs.length > 0)) {
      const removal = await chooseRemoval(agents);
      await this.propose(
        { folder, uninstall: removal.scope, agents: removal.agents.map(({ name }) => name) },
        removal.agents,
      );
      return;
    }
    const withPlugin = agents.filter(({ plugin }) => plugin);
    const others = state.agents.filter(({ installs }) => installs.length > 0);
    if (withPlugin.length > 0)
      notify('info', `The hook is installed as a plugin. Remove it in ${labelsOf(withPlugin)}.`);
    else if (others.length === 0) notify('info', 'The hook is not installed for this project.');
    else
      notify('info', `The hook is installed only for ${labelsOf(others)}.`, {
        'Uninstall…': () => this.uninstall('chosen agents'),
      });
  }

  private async propose(change: HookChange, agents: readonly AgentState[]): Promise<void> {
    const preview = await this.server.request('truthgate/previewHookChange', change);
    if (preview.files.length === 0) {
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
    const run = (command: string) => () => vscode.commands.executeCommand(command);
    if (!selfTest) notify('info', 'The hook is uninstalled. Your own packs were kept.');
    else if (selfTest.passed) notify('info', selfTest.message, { 'Try the Hook': run('truthgate.tryHook') });
    else notify('error', selfTest.message, { 'Run Doctor': run('truthgate.doctor') });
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
