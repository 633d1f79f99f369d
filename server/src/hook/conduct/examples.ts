import type { ConductSection, ExcuseSection, Packs } from '../../packs/index.ts';
import { CONDUCT_RULES } from '../rules/conduct.ts';
import { findOffence } from './offence.ts';
import { Remarks } from './remarks.ts';

/** Whether an entry of a section takes effect on a message. With one entry in the section, it runs an example. */
export function conductSectionFires(section: ConductSection, message: string, packs: Packs): boolean {
  const remarks = new Remarks(message, packs);
  const offences = CONDUCT_RULES.flatMap((rule) => rule.offences);
  const triggered = offences.find(({ trigger }) => trigger === section);
  if (triggered) return findOffence(triggered, remarks, () => undefined) !== undefined;

  const within = offences.flatMap(({ excuses }) => excuses).findLast((excuse) => excuse.section === section)?.within;
  return remarks.holds(section as ExcuseSection, within === 'sentence' ? undefined : within);
}
