import * as vscode from 'vscode';
import { notify, withProgress } from '../messages.ts';
import type { Server } from '../server.ts';
import { chooseSpecs } from '../workspace/choose-specs.ts';
import { editedFiles, openDocument, openFile, saveEditedFiles } from '../workspace/files.ts';
import { chooseFolder, isInside, projectOf, withRelativePaths } from '../workspace/folders.ts';
import { requireTrust } from '../workspace/trust.ts';
import type { Gate } from './gate.ts';
import type { SpecResults } from './results.ts';
import { standingOf, summaryOf } from './standing.ts';

export async function verify(gate: () => Gate, given?: vscode.Uri): Promise<void> {
  requireTrust('Verify', "runs the spec's commands");
  const specs = given ? [given] : await chooseSpecs('Verify');
  // The Testing view's buttons go by this setting too.
  if (vscode.workspace.getConfiguration('testing').get('saveBeforeTest') !== false) await saveEditedFiles();
  const { results, tree, runner, profile } = gate();
  for (const spec of specs) results.list(spec);
  const items = specs.map((spec) => tree.itemOf(spec));
  const request = new vscode.TestRunRequest(items, undefined, profile);
  for (const { spec, whyStale } of await withProgress('Verifying', (options) => runner.run(request, options))) {
    const known = results.of(spec);
    if (known) announce(known, whyStale);
  }
}

function announce(known: SpecResults, whyStale: string | undefined): void {
  const path = known.spec.fsPath;
  if (known.fault) {
    notify('error', withRelativePaths(known.fault.message, projectOf(known.spec)), {
      'Open Spec': () => openFile(path),
    });
    return;
  }
  const first =
    known.checks.find(({ result }) => result && result.verdict !== 'verified') ??
    known.checks.find(({ result }) => result?.control === 'weak');
  const summary = `${vscode.workspace.asRelativePath(path)}: ${summaryOf(known)}`;
  notify(standingOf([known])?.isClean ? 'info' : 'warning', whyStale ? `${summary}. ${whyStale}` : summary, {
    ...(first && { 'Go to Check': () => openFile(path, first.range.start.line + 1) }),
    'Show Output': () => vscode.commands.executeCommand('testing.showMostRecentOutput'),
  });
}

export async function checkReceipts(server: Server): Promise<void> {
  for (const spec of await chooseSpecs('Check Receipts')) {
    const { path, valid, summary, line, lastRun } = await withProgress('Checking receipts', ({ token }) =>
      server.request('truthgate/checkReceipts', { path: spec.fsPath }, { token }),
    );
    const log = vscode.workspace.asRelativePath(path);
    // Saving it for the user would break the chain for good.
    if (openDocument(path)?.isDirty) {
      notify('warning', `${log} has an unsaved edit, so what you see cannot be checked. Revert it, and check again.`, {
        'Open Log': () => openFile(path),
      });
      continue;
    }
    const buttons = line === undefined ? undefined : { 'Go to Line': () => openFile(path, line) };
    const isEdited = lastRun?.standing === 'current' && editedFiles().some((file) => isInside(projectOf(spec), file));
    const last = lastRun
      ? `. ${lastRun.verdict} ${lastRun.detail}${isEdited ? ' It did not see your unsaved edits.' : ''}`
      : '';
    notify(
      valid && lastRun?.standing !== 'stale' && !isEdited ? 'info' : 'warning',
      `${log}: ${summary}${last}`,
      buttons,
    );
  }
}

const REASONS_SHOWN = 3;

export async function createSpec(server: Server): Promise<void> {
  const folder = await chooseFolder('Create a spec in which folder?');
  const spec = await server.request('truthgate/createSpec', { folder: folder.uri.fsPath });
  await openFile(spec.path);
  if (!spec.created) {
    notify('info', `${folder.name} already has a spec, which was left as it is.`);
    return;
  }
  const notes = [
    ...(spec.checks.length > 0 ? [] : ['Found no usable test command. Put yours in the place of the placeholder.']),
    ...spec.leftOut.slice(0, REASONS_SHOWN).map((reason) => `Left out ${reason}.`),
    ...(spec.leftOut.length > REASONS_SHOWN ? ['The comments in the spec name the rest.'] : []),
  ];
  const verifyIt = { Verify: () => vscode.commands.executeCommand('truthgate.verify', vscode.Uri.file(spec.path)) };
  if (spec.checks.length === 0) notify('warning', notes.join(' '));
  else if (notes.length > 0) notify('info', notes.join(' '), verifyIt);
}
