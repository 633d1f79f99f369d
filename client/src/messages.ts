import * as vscode from 'vscode';
import type { WorkProgress } from '../../server/src/lsp/protocol.ts';

type Buttons = Readonly<Record<string, () => unknown>>;

const NOTIFIERS = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

let channel: vscode.LogOutputChannel | undefined;

/** Shows a notification without waiting for it, since the user may never dismiss it. */
export function notify(kind: keyof typeof NOTIFIERS, text: string, buttons: Buttons = {}): void {
  void NOTIFIERS[kind](withoutLinks(text), ...Object.keys(buttons)).then((pressed) => pressed && buttons[pressed]?.());
}

/** Runs long work under a notification that shows how far it is and can cancel it. */
export async function withProgress<Result>(
  title: string,
  work: (options: { token: vscode.CancellationToken; onProgress: (progress: WorkProgress) => void }) => Promise<Result>,
): Promise<Result> {
  const options = { title: withoutLinks(title), location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (bar, token) => {
    let shown = 0;
    const onProgress = ({ done, total, current }: WorkProgress) => {
      const percent = total > 0 ? (100 * done) / total : 0;
      bar.report({ message: withoutLinks(current), increment: Math.max(0, percent - shown) });
      shown = Math.max(shown, percent);
    };
    return work({ token, onProgress });
  });
}

/** Labels draw `$(name)` as an icon, and in a shell command it is a substitution. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([a-z\d-]+(~[a-z]+)?\)/gi, '\\$&');
}

/** Escapes all punctuation, so that not even a bare address becomes a link. `appendText` leaves those, and stops wrapping. */
export function withoutMarkdown(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** Notifications make `[text](command:…)` a live link and have no escape for it, so an invisible space breaks it. */
function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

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

export function throwIfCancelled(token: vscode.CancellationToken): void {
  if (token.isCancellationRequested) throw new vscode.CancellationError();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Made on first use, so that a workspace with no use for Truthgate gets no output channel either. */
export function log(): vscode.LogOutputChannel {
  return (channel ??= vscode.window.createOutputChannel('Truthgate', { log: true }));
}
