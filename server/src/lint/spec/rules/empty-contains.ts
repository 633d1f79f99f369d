import { nonEmptyFix } from '../non-empty-fix.ts';
import type { SpecRule } from '../subject.ts';

export const emptyContains: SpecRule = {
  code: 'empty-contains',
  severity: 'error',
  *check(subject) {
    const { fields } = subject;
    for (const field of fields.filter(({ value, owner }) => value.text === '' && owner?.type === 'file_contains')) {
      const { span } = field.value;
      const fact = 'The empty text is in every file, so this check can never';
      if (field.key === 'contains') {
        yield {
          span,
          message: `${fact} fail. Give the text that the file must hold.`,
          fixes: nonEmptyFix(subject, field),
        };
      } else if (field.key === 'not_contains') {
        yield { span, message: `${fact} pass. Give the text that must be absent.` };
      }
    }
  },
};
