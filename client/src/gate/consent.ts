import * as vscode from 'vscode';
import { notify } from '../messages.ts';
import { choose } from '../workspace/choices.ts';

const KEY = 'unconfinedControls';
const RISK = 'Your commands run again on broken code, and could change real data.';
const CONFINED = { Verify: 'controls', Prove: 'experiments' };

/** Whether controls and experiments may run without a sandbox. It is no setting, since a project's own files can hold settings. */
export class Consent {
  private readonly state: vscode.Memento;
  private readonly manual: vscode.Uri;
  private wasAsked = false;

  constructor({ workspaceState, extensionUri }: vscode.ExtensionContext) {
    this.state = workspaceState;
    this.manual = vscode.Uri.joinPath(extensionUri, 'docs', 'confinement.md').with({ fragment: 'without-a-sandbox' });
  }

  get isGiven(): boolean {
    return this.state.get(KEY) === true;
  }

  /** Asks once for a workspace, or again after a restart if there was no answer. */
  ask(action: keyof typeof CONFINED, onGiven: () => unknown): void {
    if (this.wasAsked || this.state.get(KEY) !== undefined) return;
    this.wasAsked = true;
    notify(
      'warning',
      `This machine has no sandbox for ${CONFINED[action]}. Run them in a plain copy of the project? ${RISK}`,
      {
        [`Allow and ${action} Again`]: () => this.state.update(KEY, true).then(onGiven),
        'Do Not Allow': () => this.state.update(KEY, false),
        'Get a Sandbox': () => vscode.commands.executeCommand('markdown.showPreviewToSide', this.manual),
      },
    );
  }

  async change(): Promise<void> {
    const choices = [
      {
        label: 'Do not allow',
        detail: 'Controls and experiments that do more than read are inconclusive.',
        value: false,
      },
      { label: 'Allow', detail: RISK, value: true },
    ].map((choice) => ({ ...choice, description: choice.value === this.isGiven ? 'current' : '' }));
    const placeHolder = 'Where there is no sandbox, may controls run in a plain copy of this workspace?';
    await this.state.update(KEY, await choose(choices, { title: 'Unconfined Controls', placeHolder }));
  }
}
