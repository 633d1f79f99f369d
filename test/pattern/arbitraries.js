import fc from 'fast-check';

/** Every text of up to `length` of these characters. */
export function allTexts(characters, length) {
  if (length === 0) return [''];
  return ['', ...allTexts(characters, length - 1).flatMap((text) => characters.map((character) => character + text))];
}

function patterns({ atoms, assertions, quantifiers, groups, looks }) {
  const wrapped = (openers, body) =>
    fc.tuple(fc.constantFrom(...openers), body).map(([open, text]) => `${open}${text})`);
  const build = (depth) => {
    const atom = fc.constantFrom(...atoms);
    const inner = depth > 0 ? build(depth - 1) : atom;
    const repeatable = fc.oneof({ arbitrary: atom, weight: 3 }, wrapped(groups, inner));
    const item = fc.oneof(
      {
        arbitrary: fc.tuple(repeatable, fc.constantFrom('', '', ...quantifiers)).map((parts) => parts.join('')),
        weight: 5,
      },
      fc.constantFrom(...assertions),
      ...(looks ? [wrapped(looks, inner)] : []),
    );
    const sequence = fc.array(item, { minLength: 1, maxLength: 3 }).map((items) => items.join(''));
    return fc.array(sequence, { minLength: 1, maxLength: 2 }).map((options) => options.join('|'));
  };
  return build(1);
}

const REGULAR_PYTHON = {
  atoms: ['a', 'b', 'A', '.', '\\n', ' ', '\\w', '\\W', '\\s', '\\S', '\\d', '[ab]', '[^a]', 'é'],
  assertions: ['^', '$', '\\A', '\\Z', '\\b', '\\B', '(?<=a)', '(?<!\\w)', '(?<=a\\b)', '(?<!ab|\\n.)', '(?<=(?=a.).)'],
  quantifiers: ['*', '+', '?', '{2}', '{,2}', '*?', '+?'],
  groups: ['(', '(?:', '(?i:', '(?s:', '(?m:'],
  looks: ['(?=', '(?!'],
};

const withFlags = (pattern) =>
  fc.tuple(fc.constantFrom('', '', '(?i)', '(?m)', '(?s)', '(?a)'), pattern).map((parts) => parts.join(''));

/** Patterns that the prover can decide exactly. */
export const regularPython = withFlags(patterns(REGULAR_PYTHON));

export const anyPython = fc.oneof(
  regularPython,
  fc
    .tuple(
      fc.constantFrom('(a?)', '(a|b)?', '(\\w)', '(.*)'),
      patterns({
        ...REGULAR_PYTHON,
        atoms: ['a', 'b', '.', '\\1', '\\1', '(?(1)a|b)'],
        quantifiers: ['*', '?', '*+', '?+', '+'],
        groups: ['(?:', '(?>'],
      }),
    )
    .map((parts) => parts.join('')),
);

export const anyEre = patterns({
  atoms: ['a', 'B', '.', ' ', '-', '\\w', '\\S', '[ab]', '[^a]', '[[:alpha:]]', '[[:space:]_-]', '[x\\1]', '\\.', 'é'],
  assertions: ['^', '$', '\\b', '\\<', '\\>'],
  quantifiers: ['*', '+', '?', '{2}', '{,2}', '{1,}'],
  groups: ['('],
});

/** Mostly not valid, to compare what the parsers refuse. */
export function scrambled(pieces) {
  return fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(''));
}

export const PYTHON_PIECES = [
  ...'ab1,-()[]{}|*+?^$\\. #'.split(''),
  ...[
    '(?',
    '(?P<n>',
    '(?P=n)',
    '(?<=',
    '(?<',
    '(?i)',
    '(?x)',
    '(?#',
    '(?(1)',
    '(?-i:',
    '\\1',
    '\\d',
    '\\x4',
    '\\08',
    '{2,1}',
  ],
];

export const ERE_PIECES = [
  ...'az1,-()[]|.\\'.split(''),
  'a*',
  'a{',
  'a{1',
  '}',
  '[:alpha:]',
  '[:x:]',
  '[^',
  '\\1',
  '[.a.]',
];
