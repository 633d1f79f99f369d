import { literalSearchFix } from '../../../gate/index.ts';
import { impossibleAnchors, slashRemoval } from '../impossible-parts.ts';
import { specRule } from '../linted-spec.ts';
import { inSpec, spanAtFault, workingRepairs } from '../repairs.ts';

export const regexNeverMatches = specRule('regex-never-matches', 'error', function* ({ regexes, prove }) {
  for (const regex of regexes.filter(({ kind }) => kind === 'never')) {
    const { pattern, forbids, entry } = regex;
    const findRepairs = () =>
      workingRepairs(pattern, [...slashRemoval(pattern), ...impossibleAnchors(pattern, pattern.tree)]);
    const repairs = prove(`impossible parts ${pattern.source}`, findRepairs) ?? [];
    const [likeliest] = repairs;
    const cause = likeliest?.cause ?? 'its parts contradict each other';
    const remedy = likeliest?.title ?? 'Loosen or remove one of them';
    // In `$(pwd)` the brackets are literal too, so escaping the sign alone would leave a wrong regex.
    const literal = literalSearchFix(regex.owner.mapping, entry, pattern.source);
    const repaired = inSpec(regex, repairs);
    yield {
      span: spanAtFault(regex, repairs),
      message: `No text matches this regex, because ${cause}. So the check can never ${forbids ? 'fail' : 'pass'}. ${remedy}.`,
      fixes: pattern.source.includes('$(') ? [...literal, ...repaired] : [...repaired, ...literal],
    };
  }
});
