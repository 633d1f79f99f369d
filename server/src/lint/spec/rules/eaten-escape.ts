import { ESCAPE, PATH_KEYS, singleQuoting, TEXT_KEYS } from '../../../gate/index.ts';
import { insertion } from '../../../system/index.ts';
import { specRule } from '../linted-spec.ts';

const MEANINGS: Partial<Record<string, string>> = {
  '\\0': 'a null character',
  '\\a': 'a bell character',
  '\\b': 'a backspace character',
  '\\f': 'a form feed',
  '\\v': 'a vertical tab',
  '\\n': 'a line break',
  '\\r': 'a carriage return',
  '\\t': 'a tab',
  '\\e': 'an escape character',
  '\\N': 'a next-line character',
  '\\L': 'a line separator',
  '\\P': 'a paragraph separator',
  '\\_': 'a no-break space',
};

export const eatenEscape = specRule('eaten-escape', 'warning', function* ({ fields }) {
  for (const { key, value } of fields.filter((field) => field.value.style === 'double' && TEXT_KEYS.has(field.key))) {
    const isRegex = key.endsWith('regex');
    const eaten = Array.from(value.source.matchAll(ESCAPE)).filter(([escape]) => isUnintended(key, escape));
    const [first] = eaten;
    if (first === undefined) continue;
    const start = value.span.start + first.index;
    const edits = eaten.map(({ index }) => insertion(value.span.start + index, '\\'));
    const requoting = singleQuoting(value, isRegex || PATH_KEYS.has(key));
    yield {
      span: { start, end: start + 2 },
      severity: isRegex ? 'error' : 'warning',
      message:
        `In double quotes YAML turns ${first[0]} into ${MEANINGS[first[0]] ?? ''}, so the check never sees the ` +
        'backslash. Use single quotes, which keep it.',
      fixes: [requoting ?? { title: 'Double the backslashes', edits }],
    };
  }
});

function isUnintended(key: string, escape: string): boolean {
  if (PATH_KEYS.has(key)) return escape in MEANINGS;
  // A regex reads the other escapes as YAML does.
  return (key.endsWith('regex') ? /^\\[bNLP_]$/ : /^\\[0abfvNLP_]$/).test(escape);
}
