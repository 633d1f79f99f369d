import { specRule } from '../linted-spec.ts';
import { explainLooseRegex } from '../loose-regex.ts';

export const regexAlwaysMatches = specRule('regex-always-matches', 'error', function* (spec) {
  for (const regex of spec.regexes.filter(({ kind }) => kind === 'always')) {
    const { span, because, fixes } = explainLooseRegex(spec, regex);
    const effect = regex.forbids
      ? 'pass. Match only what must be absent.'
      : 'fail. Match something that a wrong file would lack.';
    const message = `This regex matches every file, even an empty one${because}. So the check can never ${effect}`;
    yield { span, message, fixes };
  }
});
