const UNIT_MS: Partial<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const PART = /(\d+(?:\.\d+)?) *(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)/g;

/** The length of a time such as `1h30m`. Undefined for any other text. */
export function millisecondsIn(duration: string): number | undefined {
  const typed = duration.toLowerCase();
  let total = 0;
  for (const [, amount, unit = ''] of typed.matchAll(PART)) total += Number(amount) * (UNIT_MS[unit.charAt(0)] ?? 0);
  return total === 0 || typed.replace(PART, '').trim() !== '' ? undefined : total;
}
