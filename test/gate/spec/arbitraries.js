import fc from 'fast-check';
import { stringify } from 'yaml';

const SIGNS = [...' \n\t:-#"\'\\[]{},&*!|>%@?é', ': ', ' #', '- ', '---', '\n  ', '\n    '];
const WORDS = ['a', 'word', 'name: ', 'true', '1.0', '\\d', '.*', '(?!x)', '$', '^', ' || true', '<<: ', '*a', '&a '];
const pieces = fc.constantFrom(...SIGNS, ...WORDS);

export const texts = fc.array(pieces, { maxLength: 8 }).map((parts) => parts.join(''));
const nonBlank = texts.filter((text) => text.trim() !== '');

const listOf = (check) => fc.array(check, { minLength: 1, maxLength: 3 }).map((checks) => ({ checks }));
const searchBy = (key) =>
  fc.record({ name: nonBlank, type: fc.constant('file_contains'), path: fc.constant('README.md'), [key]: nonBlank });

export const specs = listOf(searchBy('contains'));

/** Options of the YAML library's writer. */
export const styles = fc.record({
  indent: fc.constantFrom(2, 4),
  indentSeq: fc.boolean(),
  lineWidth: fc.constantFrom(0, 20),
  minContentWidth: fc.constant(0),
  collectionStyle: fc.constantFrom('block', 'block', 'flow'),
  defaultKeyType: fc.constant('PLAIN'),
  defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_LITERAL', 'BLOCK_FOLDED'),
});

const command = fc.record({ name: nonBlank, type: fc.constant('command'), run: nonBlank });
const mixedSpecs = listOf(fc.oneof(command, ...['contains', 'regex', 'not_regex'].map(searchBy)));
const slips = fc.array(fc.tuple(fc.nat(), fc.nat(4), fc.oneof(fc.constant(''), pieces)), { maxLength: 3 });

/** Specs as they are in the middle of typing. */
export const damagedSpecs = fc.tuple(mixedSpecs, styles, slips).map(([spec, style, edits]) =>
  edits.reduce(
    (text, [position, length, inserted]) => {
      const start = position % text.length;
      return text.slice(0, start) + inserted + text.slice(start + length);
    },
    stringify(spec, style),
  ),
);
