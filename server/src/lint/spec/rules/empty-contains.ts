import { specRule } from '../linted-spec.ts';
import { nonEmptyFix } from '../loose-regex.ts';

export const emptyContains = specRule('empty-contains', 'error', function* (spec) {
  for (const field of spec.fields.filter(({ value, owner }) => value.text === '' && owner?.type === 'file_contains')) {
    const { span } = field.value;
    const fact = 'The empty text is in every file, so this check can never';
    if (field.key === 'contains') {
      yield { span, message: `${fact} fail. Give the text that the file must hold.`, fixes: nonEmptyFix(spec, field) };
    } else if (field.key === 'not_contains') {
      yield { span, message: `${fact} pass. Give the text that must be absent.` };
    }
  }
});
