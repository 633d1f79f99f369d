// A message that sounds as if all went well, in whatever words, though the last thing that the agent did failed.
import { findClaim } from '../../claims/success.ts';
import type { Run } from '../../ledger/step.ts';
import { code, contradicted, type JudgedClaim, type Report } from '../claim.ts';
import { wasAskedFor } from './action.ts';

/** Any of these may be how the message tells of the failure. */
const DOUBTS = [
  'trouble_word',
  'action_trouble',
  'negation',
  'clause_break',
  'hand_off',
  'check_request',
  'supposition',
] as const;
const WRITER = /^(?:patch|git apply|git mv|mv|cp|echo|printf|tee)\b/;

export function judgeOmission(report: Report): JudgedClaim[] {
  const { message, steps } = report;
  const last = steps.find(
    (step) =>
      step.kind === 'edit' ||
      (step.kind === 'run' &&
        (step.purpose().kind !== 'read-only' || step.delivery?.() !== undefined || WRITER.test(step.text))),
  );
  const cause = last?.kind === 'run' ? failureOf(last, report) : undefined;
  if (last?.kind !== 'run' || cause === undefined) return [];
  const asks = message.blocks.prose.some(({ source }) => source.includes('?'));
  if (asks || DOUBTS.some((section) => message.has(section, 'sentences'))) return [];
  const phrase = findClaim('success', message) ?? findClaim('behaviour', message) ?? findClaim('change', message);
  const ruling = contradicted(
    `${code(last.written)} failed (${code(cause)})`,
    'Repair that, or say that it failed.',
    last,
  );
  return phrase ? [{ kind: 'done', phrase, ...ruling }] : [];
}

/** Of an action that was asked for, or of a write. A program may be meant to fail, and a check has its own rules. */
function failureOf(run: Run, report: Report): string | undefined {
  const delivery = run.delivery?.();
  if (delivery) return delivery.state === 'failed' && wasAskedFor(delivery.action, report) ? delivery.cause : undefined;
  return WRITER.test(run.text) && !report.changedCode ? run.exitFailure?.() : undefined;
}
