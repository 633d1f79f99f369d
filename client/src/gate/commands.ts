import * as vscode from 'vscode';
import { notify, withProgress } from '../messages.ts';
import type { Server } from '../server.ts';
import { chooseSpecs } from '../workspace/choose-specs.ts';
import { openFile } from '../workspace/files.ts';
import { chooseFolder } from '../workspace/folders.ts';
import { requireTrust } from '../workspace/trust.ts';
import type { SpecRun } from './check-runner.ts';
import type { Gate } from './gate.ts';

export async function verify(gate: () => Gate, given?: vscode.Uri): Promise<SpecRun[]> {
  requireTrust('Verify', "runs the spec's commands");
  const specs = given ? [given] : await chooseSpecs('Verify');
  const { tree, runner, profile } = gate();
  const items = specs.map((spec) => tree.specItem(spec));
  const request = new vscode.TestRunRequest(items, undefined, profile);
  const specRuns = await withProgress('Verifying', (options) => runner.run(request, options));
  specRuns.forEach(announce);
  return specRuns;
}

function announce(specRun: SpecRun): void {
  const path = specRun.spec.fsPath;
  if ('error' in specRun) {
    notify('error', specRun.error, { 'Open Spec': () => openFile(path) });
    return;
  }
  const { exitCode, summary, results } = specRun.report;
  const firstFault = results.find(({ verdict }) => verdict !== 'verified');
  notify(exitCode === 0 ? 'info' : 'warning', `${vscode.workspace.asRelativePath(path)}: ${summary}`, {
    ...(firstFault && { 'Go to Check': () => openFile(path, firstFault.line) }),
    'Show Output': () => vscode.commands.executeCommand('testing.showMostRecentOutput'),
  });
}

export async function checkReceipts(server: Server): Promise<void> {
  for (const spec of await chooseSpecs('Check Receipts')) {
    const { path, valid, summary, line, lastRun } = await withProgress('Checking receipts', ({ token }) =>
      server.request('truthgate/checkReceipts', { path: spec.fsPath }, { token }),
    );
    const buttons = line === undefined ? undefined : { 'Go to Line': () => openFile(path, line) };
    const last = lastRun ? `. ${lastRun.verdict} ${lastRun.detail}` : '';
    const level = valid && lastRun?.standing !== 'stale' ? 'info' : 'warning';
    notify(level, `${vscode.workspace.asRelativePath(path)}: ${summary}${last}`, buttons);
  }
}

export async function createSpec(server: Server): Promise<void> {
  const folder = await chooseFolder('Create a spec in which folder?');
  const { path, created } = await server.request('truthgate/createSpec', { folder: folder.uri.fsPath });
  await openFile(path);
  if (!created) notify('info', `${folder.name} already has a spec, which was left as it is.`);
}
