import * as vscode from 'vscode';
import type { HookState } from '../../../server/src/lsp/protocol.ts';
import { agentsWithHook, installCommandFor, isOutdated } from '../hook/agents.ts';
import { choose } from '../workspace/choices.ts';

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
