import { hash } from 'node:crypto';
import type { ReviewedStep } from '../hook/index.ts';

/**
 * Names each step of one review, so that it can be found in another review of the same turn. Places cannot do that: a
 * subagent's work and the steps that claims cite are put in among the rest.
 */
export function idsOf(steps: readonly ReviewedStep[]): string[] {
  const repeats = new Map<string, number>();
  return steps.map((step) => {
    const subject = step.kind === 'edit' ? step.file : `${step.command}\n${step.earlier ? step.state : ''}`;
    const name = hash('sha1', [step.kind, step.earlier, step.time, subject].join('\n')).slice(0, 12);
    repeats.set(name, (repeats.get(name) ?? 0) + 1);
    return `${name}-${repeats.get(name) ?? 0}`;
  });
}
