import { widthOf } from '../../../pattern/index.ts';
import { specRule } from '../linted-spec.ts';
import { explainLooseRegex, matchesAnyWord } from '../loose-regex.ts';

export const regexAnyWord = specRule('regex-any-word', 'warning', function* (spec) {
  for (const regex of spec.regexes.filter(({ kind, forbids }) => kind === 'discriminating' && !forbids)) {
    const { source, tree } = regex.pattern;
    if (widthOf(tree).min > 1 || !spec.prove(`any word ${source}`, () => matchesAnyWord(tree))) continue;
    const { span, because, fixes } = explainLooseRegex(spec, regex);
    const message =
      `This regex matches every file that has a letter from a to z in it${because}. ` +
      'So nearly any content passes. Match what the file must say.';
    yield { span, message, fixes };
  }
});
