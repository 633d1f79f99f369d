import * as vscode from 'vscode';
import type { AgentState, HookState } from '../../server/src/lsp/protocol.ts';
import type { GateResults, SpecResult } from './gate/results.ts';
import { worstOf } from './gate/worst.ts';
import { agentsWithHook, installCommandFor, isOutdated, labelsOf } from './hook/agents.ts';
import type { HookWatch } from './hook/hook-watch.ts';
import type { Proofs } from './prove/proofs.ts';
import { verdictOf } from './prove/verdict.ts';
import { choose } from './workspace/choices.ts';

type Summarized = Pick<SpecResult, 'spec' | 'stale'> & { readonly report: { readonly summary: string } };

const MOST_NAMED = 2;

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

/** What a click on the item offers, the most pressing first. */
export async function showMenu(state: HookState | undefined, hasProof: boolean): Promise<void> {
  const entry = (label: string, command: string) => ({ label, value: `truthgate.${command}` });
  const agents = state ? agentsWithHook(state) : [];
  const isInstalled = agents.length > 0;
  const isDisabled = agents.some(({ disabled }) => disabled);
  const entries = [
    isDisabled && entry('$(pulse) See why the hook is disabled', 'doctor'),
    state?.pause && entry('$(debug-continue) Resume the hook', 'resumeHooks'),
    agents.some(isOutdated) && entry('$(arrow-up) Update the hook', installCommandFor(state)),
    entry('$(run-all) Verify', 'verify'),
    entry('$(run-coverage) Prove the change', 'prove'),
    hasProof && entry('$(clear-all) Clear the proof marks', 'clearProof'),
    entry('$(comment-discussion) Review the latest session', 'reviewLatestSession'),
    entry('$(beaker) Try the hook', 'tryHook'),
    !isInstalled && entry('$(shield) Install the hook', installCommandFor(state)),
    isInstalled && entry('$(history) Show recent blocks', 'showBlocks'),
    isInstalled && !state?.pause && entry('$(debug-pause) Pause the hook', 'pauseHooks'),
    isInstalled && !isDisabled && entry('$(pulse) Check the hook', 'doctor'),
    entry('$(output) Show the log', 'showLog'),
  ].filter((candidate) => typeof candidate === 'object');
  await vscode.commands.executeCommand(
    await choose(entries, { title: 'Truthgate', placeHolder: 'What next?', ignoreFocusOut: false }),
  );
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

/** The worst state that any agent's hook is in, and the agents whose it is. */
function hookSummary(state: HookState) {
  const agents = agentsWithHook(state);
  const wordOf = (agent: AgentState) => {
    if (agent.disabled) return 'disabled';
    if (state.pause) return `paused until ${state.pause.endText}`;
    return isOutdated(agent) ? 'outdated' : 'on';
  };
  const worst = agents.find(({ disabled }) => disabled) ?? agents.find(isOutdated) ?? agents[0];
  const word = worst ? wordOf(worst) : 'off';
  const named = agents.filter((agent) => wordOf(agent) === word);
  const who = named.length > MOST_NAMED ? `${named.length} agents` : labelsOf(named);
  return {
    text: who ? `hook ${word} (${who})` : `hook ${word}`,
    lines: agents.map((agent) => `${agent.label}: hook ${wordOf(agent)}`),
    needsAttention: word === 'outdated' || word === 'disabled',
  };
}
