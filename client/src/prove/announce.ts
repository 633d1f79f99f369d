import * as vscode from 'vscode';
import type { ProofFinding, ProofReport } from '../../../server/src/lsp/protocol.ts';
import { log, notify } from '../messages.ts';
import { openFile } from '../workspace/files.ts';
import { projectOf, withRelativePaths } from '../workspace/folders.ts';
import { isProblem } from './problems.ts';
import { openSettings, withoutFlags } from './settings.ts';

/** Ends a run with a notification, and puts the whole report into the log. */
export function announce(spec: vscode.Uri, report: ProofReport, whyStale: string | undefined): void {
  const { exitCode, summary, base, failedChecks, findings, notes } = report;
  const headline = `${vscode.workspace.asRelativePath(spec)}: ${summary}`;
  const since = `The base is ${base}.`;
  const entries = [
    since,
    ...failedChecks.map(({ summary, detail, outputTail }) => `${summary}\n${detail}\n${outputTail}`),
    ...findings.map(entryOf),
    ...notes.map((note) => `Note: ${note}`),
    ...(whyStale ? [whyStale] : []),
  ];
  log().info([headline, ...entries.map((entry) => entry.trimEnd().replaceAll('\n', '\n    '))].join('\n  '));

  const doubt = findings.find(({ kind }) => kind === 'inconclusive');
  const sentences = [
    `${headline}.`,
    whyStale,
    ...failedChecks.map(({ summary }) => summary),
    exitCode === 3 && failedChecks.length === 0 && doubt && `${withoutFlags(doubt.message)}.`,
    findings.some(({ kind }) => kind === 'expectation') && 'Read the changed expectations in Problems.',
    since,
    notes.length > 0 && `The log has ${notes.length === 1 ? 'a note' : 'notes'}.`,
  ];
  const isClean = exitCode === 0 && !whyStale && !doubt;
  notify(isClean ? 'info' : 'warning', sentences.filter(Boolean).join(' '), {
    ...(findings.some(isProblem) && {
      'Show Problems': () => vscode.commands.executeCommand('workbench.panel.markers.view.focus'),
    }),
    'Show Log': () => log().show(),
  });
}

/** For a run that ended without a report. */
export function announceFailure(spec: vscode.Uri, fault: string): void {
  const cause = withRelativePaths(withoutFlags(fault), projectOf(spec));
  const message = `Prove Change could not run on ${vscode.workspace.asRelativePath(spec)}: ${cause}`;
  log().error(message);
  notify('error', message, {
    ...(fault.includes(spec.fsPath) && { 'Open Spec': () => openFile(spec.fsPath) }),
    ...(/\b(base|budget)\b/.test(fault) && { 'Open Settings': openSettings }),
    // With no button the editor cuts a notification to one line, and the remedy comes last.
    'Show Log': () => log().show(),
  });
}

function entryOf({ path, line, message, mutant }: ProofFinding): string {
  const lines = [
    `${vscode.workspace.asRelativePath(path)}:${line}: ${withoutFlags(message)}`,
    mutant?.caption,
    mutant?.diff,
  ];
  return lines.filter(Boolean).join('\n');
}
