import * as vscode from 'vscode';
import { withoutIcons } from '../messages.ts';
import { keepingFocus } from './walkthrough-focus.ts';

export interface Choice<Value> extends vscode.QuickPickItem {
  readonly value: Value;
}

/** Asks for one of `choices`. Like every question here, it cancels the whole command when the user dismisses it. */
export async function choose<Value>(
  choices: readonly Choice<Value>[],
  options: vscode.QuickPickOptions,
): Promise<Value> {
  const question = vscode.window.showQuickPick(choices, { ignoreFocusOut: true, ...options });
  return answered(await keepingFocus(question)).value;
}

export async function chooseSome<Value>(
  choices: readonly Choice<Value>[],
  options: vscode.QuickPickOptions,
): Promise<Value[]> {
  const question = vscode.window.showQuickPick(choices, { ignoreFocusOut: true, ...options, canPickMany: true });
  return answered(await keepingFocus(question)).map(({ value }) => value);
}

export function answered<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

export function fileLabel(file: vscode.Uri): string {
  return withoutIcons(vscode.workspace.asRelativePath(file));
}
