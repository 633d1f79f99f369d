import * as vscode from 'vscode';

/** Sets a key for the `when` clauses and the walkthrough of package.json. */
export function setContext(name: string, value: boolean): Thenable<unknown> {
  return vscode.commands.executeCommand('setContext', `truthgate.${name}`, value);
}
