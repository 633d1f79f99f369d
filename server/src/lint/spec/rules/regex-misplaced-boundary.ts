import { locate } from '../../../gate/index.ts';
import { walk } from '../../../pattern/index.ts';
import { specRule } from '../linted-spec.ts';
import { deletion, inSpec } from '../repairs.ts';

/** Signs that open or close a word of their own. `\b\.only` is left alone: there a name is meant to come first. */
const OPENS_WORD = /^(?:--\w|\\\$|#\w)/;
const CLOSES_WORD = /(?:\\\+\\\+|\\\)|\w[#%])$/;

export const regexMisplacedBoundary = specRule('regex-misplaced-boundary', 'warning', function* ({ regexes }) {
  for (const regex of regexes.filter(({ kind, pattern }) => kind !== 'never' && pattern.source.includes('\\b'))) {
    const { source, tree } = regex.pattern;
    for (const { start, end } of walk(tree).filter((node) => node.kind === 'anchor' && node.name === 'word-boundary')) {
      const [before, after] = [source.slice(Math.max(0, start - 4), start), source.slice(end, end + 4)];
      const opens = OPENS_WORD.test(after) && /(?:^|[(|:]|\(\?\w\))$/.test(before);
      if (!opens && !(CLOSES_WORD.test(before) && /^(?:$|[)|])/.test(after))) continue;
      yield {
        span: locate(regex.value, { start, end }),
        message:
          `Beside punctuation, \\b needs a letter or digit directly ${opens ? 'before' : 'after'} it. ` +
          'So the word is not found where it stands alone. Remove this \\b.',
        fixes: inSpec(regex, [{ title: 'Remove this \\b', edits: [deletion(start, end)] }]),
      };
    }
  }
});
