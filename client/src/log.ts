import * as vscode from 'vscode';

let channel: vscode.LogOutputChannel | undefined;

/** Made on first use, so that a workspace with no use for Truthgate gets no output channel either. */
export function log(): vscode.LogOutputChannel {
  return (channel ??= vscode.window.createOutputChannel('Truthgate', { log: true }));
}
