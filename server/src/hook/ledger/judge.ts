import type { Closeout } from '../claims/closeout.ts';
import type { HookEvent } from '../event.ts';
import { quoteOf } from '../message/match.ts';
import type { Objection, RuleContext } from '../rule.ts';
import { awaitTaskCompletion, type Transcript } from '../transcript/transcript.ts';
import { closeoutFaults } from './faults/closeout.ts';
import type { Fault } from './faults/fault.ts';
import { taskFaults } from './faults/task.ts';
import { type Ledger, withLedger } from './ledger.ts';
import type { Setting } from './setting.ts';
import { adviceFor, adviceOnFailure } from './suggestion.ts';

/** Holds a closing message against what really ran. Where the ledger cannot tell, there is no objection. */
export function judgeCloseout(
  closeout: Closeout,
  transcript: Transcript,
  event: HookEvent,
  context: RuleContext,
): Objection | undefined {
  const setting = settingOf(event, context);
  return withLedger(transcript, setting, (ledger) => {
    const fault = gravest(closeoutFaults(closeout, ledger, setting));
    // To look for a claim costs more than the ledger does, and most turns have no fault.
    const claim = fault && (closeout.workingClaim ?? closeout.citedCommands[0]);
    if (!fault || !claim || closeout.partialStatus) return undefined;
    const phrase = fault.phrase ?? claim;
    const reason = `The message says ${quoteOf(phrase)}, but ${fault.fact}.`;
    return { reason, repair: repairOf(fault, ledger, setting), triggers: [phrase], warnOnly: onlyWarns(fault) };
  });
}

/** Holds the completion of a task, which is a claim without words, against what ran while it was open. */
export function judgeTask(transcript: Transcript, event: HookEvent, context: RuleContext): Objection | undefined {
  awaitTaskCompletion(transcript, event.task?.id, context.sleep);
  const setting = settingOf(event, context);
  return withLedger(transcript, setting, (ledger) => {
    const fault = gravest(taskFaults(event.task?.id, ledger, setting));
    if (!fault) return undefined;
    const reason = `The task is marked as completed, but ${fault.fact}.`;
    return { reason, repair: repairOf(fault, ledger, setting), warnOnly: onlyWarns(fault) };
  });
}

function settingOf({ cwd }: HookEvent, { packs, projectFolder, hookFolder, config }: RuleContext): Setting {
  return { packs, projectFolder, hookFolder, cwd, mappings: config.paths };
}

/** The first fault that blocks, or else the first that warns. */
function gravest(faults: Iterable<Fault | undefined>): Fault | undefined {
  let warning: Fault | undefined;
  for (const fault of faults) {
    if (fault && !onlyWarns(fault)) return fault;
    warning ??= fault;
  }
  return warning;
}

function onlyWarns({ change }: Fault): boolean {
  return change?.mapping?.level === 'warn';
}

function repairOf({ advice, failedRun, change }: Fault, ledger: Ledger, setting: Setting): string[] {
  if (failedRun) return [adviceOnFailure(failedRun, setting)];
  return [...(advice ? [advice] : []), ...(change ? [adviceFor(change, ledger, setting)] : [])];
}
