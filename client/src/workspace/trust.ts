import * as vscode from 'vscode';
import { notify } from '../messages.ts';

/** Cancels the command in Restricted Mode, and says why. `because` completes "because it …". */
export function requireTrust(action: string, because: string): void {
  if (vscode.workspace.isTrusted) return;
  notify('warning', `${action} needs a trusted workspace, because it ${because}.`, {
    'Manage Workspace Trust': () => vscode.commands.executeCommand('workbench.trust.manage'),
  });
  throw new vscode.CancellationError();
}
