import { classifyInSection, regexRule } from '../regex-rule.ts';

export const regexAnyContent = regexRule('regex-any-content', 'error', function* ({ pattern, section, whole }) {
  if (classifyInSection(pattern, section).kind !== 'any-content') return;
  yield {
    span: whole,
    message:
      'This regex matches every line that is not blank, so it tells nothing apart. Add the text that must be there; ' +
      'a literal dot is \\.',
  };
});
