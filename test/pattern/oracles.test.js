import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { isFoundIn } from '../../server/src/pattern/interpreter.ts';
import { Haystack, requiredLiterals } from '../../server/src/pattern/literals.ts';
import { parsePattern } from '../../server/src/pattern/parse.ts';
import { search } from '../../server/src/pattern/search.ts';
import { samplesOf } from '../support/properties.js';
import { allTexts, anyEre, anyPython, ERE_PIECES, PYTHON_PIECES, scrambled } from './arbitraries.js';

const ASK_PYTHON = `
import json, re, sys, warnings
warnings.simplefilter('ignore')
def outcomes(source, texts):
    try:
        pattern = re.compile(source)
    except (re.error, OverflowError):
        return None
    return [pattern.search(text) is not None for text in texts]
sources, texts = json.load(sys.stdin)
json.dump([outcomes(source, texts) for source in sources], sys.stdout)
`;

/** For each text whether the pattern is found in it, by both of our engines; null if it does not compile. */
function ourOutcomes(source, dialect, texts) {
  const pattern = parsePattern(source, dialect, { ignoreCase: dialect === 'ere' });
  if ('problem' in pattern) return null;
  const literals = requiredLiterals(pattern.tree);
  return texts.map((text) => {
    const found = search(pattern, text, 30_000) !== undefined;
    const about = JSON.stringify({ source, text });
    assert.equal(isFoundIn(pattern.tree, text) ?? found, found, `the interpreter differs on ${about}`);
    assert.ok(!found || new Haystack(text).holds(literals), `the literal filter loses ${about}`);
    return found;
  });
}

function assertAgreement(source, texts, ours, theirs) {
  assert.equal(
    ours === null,
    theirs === null,
    `${JSON.stringify(source)} is ${ours ? 'accepted' : 'refused'} by us alone`,
  );
  const differing = texts.filter((_, index) => ours?.[index] !== theirs?.[index]);
  assert.deepEqual(differing, [], `${JSON.stringify(source)} differs on ${JSON.stringify(differing)}`);
}

describe('patterns against python3', function () {
  this.timeout(0);
  const texts = [
    ...allTexts(['a', 'b', '\n', ' '], 3),
    'A',
    'aA1',
    'É',
    'aé',
    '٣',
    '😀',
    'a😀b',
    'abab',
    '{1,',
    '\u212a',
    '\xa0',
  ];

  function compare(sources) {
    const input = JSON.stringify([sources, texts]);
    const expected = JSON.parse(
      execFileSync('python3', ['-X', 'utf8', '-c', ASK_PYTHON], { input, maxBuffer: Infinity }),
    );
    sources.forEach((source, index) =>
      assertAgreement(source, texts, ourOutcomes(source, 'python', texts), expected[index]),
    );
  }

  // Python 3.14 changed \B on the empty text, and atomic matching came in 3.11.
  const minor = Number(execFileSync('python3', ['-c', 'import sys; print(sys.version_info.minor)']));
  const sharedWithThisPython = (source) =>
    (minor < 14 || !source.includes('\\B')) && (minor >= 11 || !/\(\?>|[*+?}]\+|.\(\?[a-z]\)/.test(source));

  it('finds what re.search finds', () => compare(samplesOf(anyPython, 600).filter(sharedWithThisPython)));

  it('refuses what re.compile refuses', () =>
    compare(samplesOf(scrambled(PYTHON_PIECES), 2500).filter(sharedWithThisPython)));

  it('agrees on the corners of the syntax', () =>
    compare([
      ...[
        '(?i)k',
        '(?ai)k',
        '(?i)[j-l]',
        '(?i)é',
        '(?x) a b # c',
        '(?x)[ ]',
        '[]a]',
        '[^]a]',
        '[a-]',
        '[\\b]',
        '\\141',
      ],
      ...['a{,}', 'a{}', '\\u0061', '\\U0001F600', '^.$', '(?i)(a)\\1', '(?P<é>a)(?P=é)', '(a)|\\1b', '[\\w-a]', '\\8'],
      ...['(?<=a|bb)', '(?<=(a)\\1)', '(?:)*', '(?=a)*', '\\400', '(?(2)a)(b)', '(?a:\\w)', '(?au)a', '(?i-i:a)'],
    ]));
});

describe('patterns against grep -E', function () {
  this.timeout(0);
  const texts = [
    ...allTexts(['a', 'b', ' ', '-'], 3),
    'A',
    'É',
    'aé b',
    '\\',
    '1',
    'a.b',
    'a{1',
    'a)',
    ']',
    ':x',
    '_',
    'd',
  ];

  function compare(sources) {
    for (const source of sources) {
      const { status, stdout } = spawnSync('grep', ['-Ein', '-e', source], {
        input: `${texts.join('\n')}\n`,
        env: { PATH: process.env.PATH, LC_ALL: 'C.UTF-8' },
        encoding: 'utf8',
      });
      const lines = stdout.split('\n').map((line) => parseInt(line, 10));
      const expected = status === 2 ? null : texts.map((_, index) => lines.includes(index + 1));
      assertAgreement(source, texts, ourOutcomes(source, 'ere', texts), expected);
    }
  }

  // glibc misses some plain matches when a group holds an anchor.
  const hasAnchorInGroup = (source) => /\([^)]*(?:(?<!\[)\^|\$|\\[b<>])/.test(source);

  it('finds the lines that grep finds', () =>
    compare(samplesOf(anyEre, 300).filter((source) => !hasAnchorInGroup(source))));

  it('refuses what grep refuses', () => compare(samplesOf(scrambled(ERE_PIECES), 300)));

  it('agrees on the corners of the syntax', () =>
    compare([
      'a|',
      '(?:x)',
      '(?!a)',
      'a)',
      '[:space:]',
      'a{1',
      'a{}',
      'a+?',
      '[a-c-e]',
      '(a)\\1',
      '[]a]',
      '*a',
      '()',
      '[[:upper:]]',
    ]));
});
