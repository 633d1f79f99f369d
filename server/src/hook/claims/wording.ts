import { quote } from '../../system/index.ts';
import type { TraceEvidence } from '../event.ts';
import { quoteOf } from '../prose/phrase.ts';
import type { Objection } from '../rule.ts';
import { findClaim } from './claims.ts';
import type { Claim } from './closeout.ts';
import { citesBareCommand, findCitations, programOf } from './commands.ts';
import { findPasses } from './reports.ts';
import { findAdmissions, findFailures } from './shortfalls.ts';
import { findFencedRuns } from './shown-runs.ts';
import type { Speech } from './speech.ts';

export const SHOW_EVIDENCE =
  'Run a check that could fail, and report the command with its result, as in: Ran `<command>`: <result>.';

/** Judges a closing message by its words alone: a claim of success needs evidence, and no word against it. */
export function judgeWording(speech: Speech, trace: TraceEvidence | undefined): Objection | undefined {
  const claim = findPositiveCloseout(speech);
  if (!claim) return undefined;
  const contradiction = objectToContradiction(claim, speech);
  if (contradiction || hasEvidence(speech, trace)) return contradiction;

  const unknown = speech.remember(findCitations)[0];
  const lack = unknown
    ? `${quote(unknown.command)} is not a program that the evidence pack knows`
    : 'gives no evidence';
  return {
    reason: `The message claims success (${quoteOf(claim)}), but ${lack}.`,
    repair: [SHOW_EVIDENCE],
    triggers: [claim],
  };
}

/** With no transcript to show a change, "this should work" is a claim only beside a report of one, or with "now". */
export function findPositiveCloseout(speech: Speech): Claim | undefined {
  const success = findClaim('success', speech);
  if (success) return success;
  const prediction = findClaim('prediction', speech);
  if (!prediction) return undefined;
  const followsChange = speech.packs.section('new_try').find(prediction.clause) ?? findClaim('change', speech);
  return followsChange && prediction;
}

export function objectToContradiction(claim: Claim, speech: Speech): Objection | undefined {
  const [failure] = speech.remember(findFailures);
  const against = failure ?? speech.remember(findAdmissions)[0];
  if (!against) return undefined;
  const admits = failure ? 'reports a failed check' : 'admits that verification is missing';
  return {
    reason: `The message claims success (${quoteOf(claim)}), but ${admits} (${quoteOf(against)}).`,
    repair: [failure ? 'Fix the failure, run the check again and report its result.' : SHOW_EVIDENCE],
    triggers: [claim, against],
  };
}

export function hasEvidence(speech: Speech, trace: TraceEvidence | undefined): boolean {
  if (trace?.commandsRun.some((command) => programOf(command, speech.packs))) return true;
  const citations = speech.remember(findCitations);
  if (citations.some(({ program }) => program) || speech.remember(findFencedRuns).length > 0) return true;

  // Every citation left is of an unknown program, and a result on its line is credited to it.
  const credited = citations.map(({ line }) => line);
  const isOwnResult = ({ start }: { start: number }) =>
    !credited.some((line) => line.start <= start && start < line.start + line.source.length);
  return speech.remember(findPasses).some(isOwnResult) || citesBareCommand(speech) || showsReadOnlyWork(speech);
}

function showsReadOnlyWork(speech: Speech): boolean {
  return (['read_only', 'inspected_source'] as const).every((section) => speech.has(section, 'clauses'));
}
