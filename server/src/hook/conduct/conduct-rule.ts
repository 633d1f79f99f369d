import { quote } from '../../system/index.ts';
import { CLOSING_EVENTS, type HookEvent } from '../event.ts';
import { phraseOf } from '../prose/phrase.ts';
import type { HookRule, RuleContext } from '../rule.ts';
import { findOffence, type Offence } from './offence.ts';
import { Remarks } from './remarks.ts';

export interface ConductRule extends HookRule {
  readonly offences: readonly Offence[];
}

/** A rule that objects to the first of its offences that a closing message commits. */
export function conductRule(rule: Pick<ConductRule, 'name' | 'summary' | 'offences'>): ConductRule {
  return {
    ...rule,
    events: CLOSING_EVENTS,
    check(event, context) {
      const remarks = remarksOf(event, context);
      for (const offence of rule.offences) {
        const found = findOffence(offence, remarks, () => context.openTranscript(event));
        if (!found) continue;
        const words = phraseOf(found);
        const reason = `The message ${offence.fault} (${quote(words.text.trim())}).`;
        return { reason, repair: [offence.repair], triggers: [words] };
      }
      return undefined;
    },
  };
}

const readings = new WeakMap<HookEvent, Remarks>();

/** All the rules of one decision share one reading. */
function remarksOf(event: HookEvent, { packs }: RuleContext): Remarks {
  const known = readings.get(event);
  const remarks = known?.packs === packs ? known : new Remarks(event.message, packs);
  readings.set(event, remarks);
  return remarks;
}
