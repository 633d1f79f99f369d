import * as vscode from 'vscode';
import type { ProveSettings } from '../../../server/src/lsp/protocol.ts';

export function settingsFor(spec: vscode.Uri): ProveSettings {
  const settings = vscode.workspace.getConfiguration('truthgate', spec);
  // The editor passes on a value of any type, and a budget in seconds is easily written as a number.
  const read = (name: string) => String(settings.get<string | number | null>(name) ?? '').trim() || undefined;
  return { base: read('proveBase'), budget: read('proveBudget') };
}

/** The engine's remedies end with a flag of the command. The editor has another way to each. */
export function withoutFlags(message: string): string {
  return message
    .replace(/(?<=with )--base(?=\.$)/, 'the setting truthgate.proveBase')
    .replace(/(?<=raise )--budget$/, 'the setting truthgate.proveBudget')
    .replace(/(?<=with )--unconfined$/, '"Truthgate: Allow or Forbid Unconfined Controls"');
}

export function openSettings(): Thenable<unknown> {
  return vscode.commands.executeCommand('workbench.action.openSettings', 'truthgate.prove');
}
