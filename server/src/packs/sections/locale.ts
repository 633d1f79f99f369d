import type { Section } from './section.ts';

/** Sections of the locale packs that share their traits, from their names and summaries. */
export function localeSections(
  rule: string,
  summaries: Readonly<Record<string, string>>,
  traits: Partial<Section>,
): Section[] {
  return Object.entries(summaries).map(([name, summary]) => ({
    name,
    summary,
    folder: 'locale',
    rule,
    boundary: 'letters',
    ...traits,
  }));
}
