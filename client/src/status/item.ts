import * as vscode from 'vscode';
import type { GateResults, SpecResults } from '../gate/results.ts';
import { headlineOf, standingOf, summaryOf } from '../gate/standing.ts';
import type { HookWatch } from '../hook/hook-watch.ts';
import type { Proofs } from '../prove/proofs.ts';
import { verdictOf } from '../prove/verdict.ts';
import { hookSummary } from './hook-summary.ts';

/** The one status item: the gate's worst result, the change's, and the state of the hook. It appears once any is known. */
export function showStatus(results: GateResults, proofs: Proofs, hook: HookWatch): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left);
  item.name = 'Truthgate';
  item.command = 'truthgate.showMenu';
  const draw = () => {
    const hookNow = hook.state && hookSummary(hook.state);
    const proved = proofs.all.flatMap(({ spec, report, stale }) => (report ? [{ spec, report, stale }] : []));
    const specs = results.all;
    const lines = [
      ...(standingOf(specs) ? specs.map((known) => lineOf(known.spec, summaryOf(known))) : []),
      ...proved.map(({ spec, report, stale }) => lineOf(spec, `${report.summary}${stale ? ' Edited since.' : ''}`)),
    ];
    item.text = [gateText(specs), verdictOf(proved, proofs.specCount), hookNow?.text].filter(Boolean).join(' · ');
    item.tooltip = [
      ...(lines.length > 0 ? lines : ['Truthgate has not verified anything yet']),
      ...(hookNow?.lines ?? []),
    ].join('\n');
    item.backgroundColor = hookNow?.needsAttention
      ? new vscode.ThemeColor('statusBarItem.warningBackground')
      : undefined;
    item.show();
  };
  return vscode.Disposable.from(item, results.onDidChange(draw), proofs.onDidChange(draw), hook.onDidChange(draw));
}

function gateText(specs: readonly SpecResults[]): string {
  if (specs.some(({ isRunning }) => isRunning)) return '$(sync~spin) Truthgate verifying';
  const standing = standingOf(specs);
  return standing ? `$(${standing.icon}) Truthgate ${headlineOf(standing)}` : '$(circle-large-outline) Truthgate';
}

function lineOf(spec: vscode.Uri, summary: string): string {
  return `${vscode.workspace.asRelativePath(spec)}: ${summary}`;
}
