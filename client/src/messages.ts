import * as vscode from 'vscode';
import type { WorkProgress } from '../../server/src/lsp/protocol.ts';

type Buttons = Readonly<Record<string, () => unknown>>;

const NOTIFIERS = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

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
      const percent = (100 * done) / total;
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

/** Notifications make `[text](command:…)` a live link and have no escape for it, so an invisible space breaks it. */
function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}
