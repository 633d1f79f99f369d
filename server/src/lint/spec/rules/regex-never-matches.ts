import { literalSearchFix } from '../../../gate/index.ts';
import { impossibleAnchors } from '../impossible-parts.ts';
import { spanAtFault, inSpec, workingRepairs } from '../repairs.ts';
import { slashRemoval } from '../slashes.ts';
import type { SpecRule } from '../subject.ts';

export const regexNeverMatches: SpecRule = {
  code: 'regex-never-matches',
  severity: 'error',
  *check({ regexes, prove }) {
    for (const regex of regexes.filter(({ kind }) => kind === 'never')) {
      const { pattern, forbids, entry } = regex;
      const findRepairs = () =>
        workingRepairs(pattern, [...slashRemoval(pattern), ...impossibleAnchors(pattern, pattern.tree)]);
      const repairs = prove(`impossible parts ${pattern.source}`, findRepairs) ?? [];
      const [likeliest] = repairs;
      const cause = likeliest?.cause ?? 'its parts contradict each other';
      const remedy = likeliest?.title ?? 'Loosen or remove one of them';
      // In `$(pwd)` the brackets are literal too, so escaping the sign alone would leave a wrong regex.
      const literal = literalSearchFix(entry, pattern.source);
      const mended = inSpec(regex, repairs);
      yield {
        span: spanAtFault(regex, repairs),
        message: `No text matches this regex, because ${cause}. So the check can never ${forbids ? 'fail' : 'pass'}. ${remedy}.`,
        fixes: pattern.source.includes('$(') ? [...literal, ...mended] : [...mended, ...literal],
      };
    }
  },
};
