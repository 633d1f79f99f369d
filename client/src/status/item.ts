import * as vscode from 'vscode';
import type { GateResults, SpecResult } from '../gate/results.ts';
import { worstOf } from '../gate/worst.ts';
import type { HookWatch } from '../hook/hook-watch.ts';
import type { Proofs } from '../prove/proofs.ts';
import { verdictOf } from '../prove/verdict.ts';
import { hookSummary } from './hook-summary.ts';

type Summarized = Pick<SpecResult, 'spec' | 'stale'> & { readonly report: { readonly summary: string } };

const GATE_STATES = {
  0: { icon: 'pass', word: 'PASS' },
  2: { icon: 'error', word: 'FAIL' },
  3: { icon: 'question', word: 'UNVERIFIED' },
  4: { icon: 'circle-slash', word: 'FAIL_CONSTANT' },
} as const;

/** The one status item: the gate's worst result, the change's, and the state of the hook. It appears once any is known. */
export function showStatus(results: GateResults, proofs: Proofs, hook: HookWatch): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left);
  item.name = 'Truthgate';
  item.command = 'truthgate.showMenu';
  const draw = () => {
    const hookNow = hook.state && hookSummary(hook.state);
    const proved = proofs.all.flatMap(({ spec, report, stale }) => (report ? [{ spec, report, stale }] : []));
    const lines = [...results.all, ...proved].map(resultLine);
    item.text = [gateText(worstOf(results.all)), verdictOf(proved, proofs.specCount), hookNow?.text]
      .filter(Boolean)
      .join(' · ');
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

function gateText(result: SpecResult | undefined): string {
  if (!result) return '$(circle-large-outline) Truthgate';
  const { icon, word } = GATE_STATES[result.report.exitCode];
  const caveats = [result.report.partial && 'some checks', result.stale && 'stale'].filter(Boolean);
  return `$(${result.stale ? 'history' : icon}) Truthgate ${word}${caveats.length > 0 ? ` (${caveats.join(', ')})` : ''}`;
}

function resultLine({ spec, report, stale }: Summarized): string {
  return `${vscode.workspace.asRelativePath(spec)}: ${report.summary}${stale ? ' Edited since.' : ''}`;
}
