import { widthOf } from '../../../pattern/index.ts';
import { matchesAnyWord } from '../loose-parts.ts';
import { explainLooseRegex } from '../loose-regex.ts';
import type { SpecRule } from '../subject.ts';

export const regexAnyWord: SpecRule = {
  code: 'regex-any-word',
  severity: 'warning',
  *check(subject) {
    for (const regex of subject.regexes.filter(({ kind, forbids }) => kind === 'discriminating' && !forbids)) {
      const { source, tree } = regex.pattern;
      if (widthOf(tree).min > 1 || !subject.prove(`any word ${source}`, () => matchesAnyWord(tree))) continue;
      const { span, because, fixes } = explainLooseRegex(subject, regex);
      const message =
        `This regex matches every file that has a letter from a to z in it${because}. ` +
        'So nearly any content passes. Match what the file must say.';
      yield { span, message, fixes };
    }
  },
};
