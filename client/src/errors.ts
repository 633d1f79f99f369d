import * as vscode from 'vscode';
import { log } from './log.ts';
import { notify } from './messages.ts';

/** Runs what the user asked for. A failure is shown and logged; a cancellation is neither. */
export async function reportingErrors<Result>(action: () => Result | Thenable<Result>): Promise<Result | undefined> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof vscode.CancellationError) return undefined;
    log().error(messageOf(error));
    notify('error', messageOf(error), { 'Show Log': () => log().show() });
    return undefined;
  }
}

/** Runs what the user did not ask for, which must never raise a pop-up. */
export async function quietly(work: Thenable<unknown>): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (!(error instanceof vscode.CancellationError)) log().error(messageOf(error));
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
