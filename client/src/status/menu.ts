import * as vscode from 'vscode';
import type { HookDiagnosis } from '../../../server/src/lsp/protocol.ts';
import { installCommandFor } from '../hook/agents.ts';
import { choose } from '../workspace/choices.ts';

/** What a click on the item offers, the most pressing first. */
export async function showMenu(diagnosis: HookDiagnosis | undefined, hasProof: boolean): Promise<void> {
  const entry = (label: string, command: string) => ({ label, value: `truthgate.${command}` });
  const state = diagnosis?.verdict.state ?? 'off';
  const isInstalled = state !== 'off';
  const isFailing = state === 'failing';
  const fixable = diagnosis?.findings.filter(({ isFixedByInstall }) => isFixedByInstall) ?? [];
  const needsRepair = isFailing && fixable.some(({ level }) => level === 'error');
  const needsUpdate = !needsRepair && fixable.some((finding) => finding.state === 'outdated');
  const entries = [
    isFailing && entry('$(pulse) See what is wrong with the hook', 'doctor'),
    diagnosis?.pause && entry('$(debug-continue) Resume the hook', 'resumeHooks'),
    needsRepair && entry('$(tools) Repair the hook', installCommandFor(diagnosis)),
    needsUpdate && entry('$(arrow-up) Update the hook', installCommandFor(diagnosis)),
    entry('$(run-all) Verify', 'verify'),
    entry('$(run-coverage) Prove the change', 'prove'),
    hasProof && entry('$(clear-all) Clear the proof marks', 'clearProof'),
    entry('$(comment-discussion) Review the latest session', 'reviewLatestSession'),
    entry('$(beaker) Try the hook', 'tryHook'),
    !isInstalled && entry('$(shield) Install the hook', installCommandFor(diagnosis)),
    isInstalled && entry('$(history) Show recent blocks', 'showBlocks'),
    isInstalled && !diagnosis?.pause && entry('$(debug-pause) Pause the hook', 'pauseHooks'),
    isInstalled && !isFailing && entry('$(pulse) Check the hook', 'doctor'),
    entry('$(output) Show the log', 'showLog'),
  ].filter((candidate) => typeof candidate === 'object');
  await vscode.commands.executeCommand(
    await choose(entries, { title: 'Truthgate', placeHolder: 'What next?', ignoreFocusOut: false }),
  );
}
