import assert from 'node:assert/strict';
import fc from 'fast-check';
import { findBacktracking } from '../../server/src/pattern/backtracking.ts';
import { classify } from '../../server/src/pattern/classify.ts';
import { parsePattern } from '../../server/src/pattern/parse.ts';
import { findText } from '../../server/src/pattern/prover.ts';
import { search, SearchTimeout } from '../../server/src/pattern/search.ts';
import { itHolds } from '../support/properties.js';
import { allTexts, anyEre, anyPython, regularPython } from './arbitraries.js';

const python = (source) => parsePattern(source, 'python');
const isFound = (pattern, text) => search(pattern, text, 30_000) !== undefined;
const TEXTS = allTexts(['a', 'b', 'A', ' ', '\n', '-', 'é'], 3);

describe('classify', () => {
  const cases = {
    always: ['x*', 'GPL|', '^', '$', '(?!draft)', '[^x]|x|^$', '(-?)\\d*\\1', 'a*+', '(?s)^.{0,3000}', '\\b|\\B|^\\Z'],
    'any-content': ['\\S', '.', '(?s).', '\\d|\\D', '[^ ]', '(?m)^\\s*\\S'],
    never: ['$PATH', 'a^b', 'x\\by', '(?=a)b', '\\d++\\d', '(?<=a)(?<=b)', '(a)$\\1b', '(?a)(?=\\w)é', '(?=\\d)[^\\w]'],
    discriminating: [
      '^$',
      '\\w',
      '\\D',
      '(?m)^x$',
      '(?=\\d)[^0-9]',
      '[\\0-\\x7f]',
      '(\\w)\\1',
      'x{5000}',
      '[^\\ue000]',
    ],
  };
  for (const [kind, sources] of Object.entries(cases)) {
    for (const source of sources) it(`${source} is ${kind}`, () => assert.equal(classify(python(source)).kind, kind));
  }

  it('takes a text to be one line for ERE', () => {
    assert.equal(classify(parsePattern('^.*$', 'ere')).kind, 'always');
    assert.equal(classify(python('^.*$')).kind, 'discriminating');
  });

  it('says unknown, not something wrong, past its budget', () => {
    assert.equal(findText({ matching: [python('a{50}b').tree], avoiding: [], maxSteps: 20 }), 'unknown');
  });

  function agreesWithBruteForce(pattern, texts) {
    fc.pre(!('problem' in pattern));
    const { kind, match, miss } = classify(pattern);
    const missed = texts.filter((text) => !isFound(pattern, text));
    if (kind === 'always') assert.deepEqual(missed, []);
    if (kind === 'never') assert.equal(missed.length, texts.length);
    if (kind === 'any-content') assert.equal(missed.join('').trim(), '');
    if (kind === 'discriminating') assert.ok(match !== undefined && miss.trim() !== '');
    if (match !== undefined) assert.ok(isFound(pattern, match));
    if (miss !== undefined) assert.ok(!isFound(pattern, miss));
  }

  itHolds('agrees with brute force on Python patterns', [anyPython], (source) =>
    agreesWithBruteForce(python(source), TEXTS),
  );

  itHolds(
    'agrees with brute force on ERE',
    [anyEre],
    (source) =>
      agreesWithBruteForce(
        parsePattern(source, 'ere'),
        TEXTS.filter((text) => !text.includes('\n')),
      ),
    100,
  );

  itHolds('decides whether one regular pattern is found without another', [regularPython, regularPython], (a, b) => {
    const [wanted, unwanted] = [python(a), python(b)];
    const answer = findText({ matching: [wanted.tree], avoiding: [unwanted.tree], maxSteps: 5_000_000 });
    const fits = (text) => isFound(wanted, text) && !isFound(unwanted, text);
    if (answer === 'none') assert.equal(TEXTS.find(fits), undefined);
    else assert.ok(answer !== 'unknown' && fits(answer.text));
  });

  itHolds(
    'takes any text without throwing',
    [fc.string({ unit: 'binary' }), fc.constantFrom('python', 'ere')],
    (source, dialect) => {
      const pattern = parsePattern(source, dialect);
      if ('problem' in pattern)
        assert.ok(pattern.start >= 0 && pattern.start <= pattern.end && pattern.end <= source.length);
      else agreesWithBruteForce(pattern, ['', 'x', source.replaceAll('\n', '')]);
    },
  );
});

describe('limits on patterns', () => {
  it('names the limit that a pattern is past', () => {
    assert.match(python('a'.repeat(10_001)).problem, /limit of 10000 characters/);
    assert.match(python('('.repeat(500) + ')'.repeat(500)).problem, /nested deeper than the limit/);
  });

  it('ends a search that does not', () => {
    for (const source of ['(a+)+$', '(a+)+\\1$']) {
      assert.throws(() => search(python(source), `${'a'.repeat(80)}!`, 50), SearchTimeout);
    }
  });
});

describe('findBacktracking', () => {
  for (const [source, repeat] of [
    ['(x+)+y', '(x+)+'],
    ['(b|bb)+$', '(b|bb)+'],
    ['^name: (\\w+ ?)*$', '(\\w+ ?)*'],
    ['^(\\s*;\\s*)+$', '(\\s*;\\s*)+'],
    ['^([a-m]|[h-z])+$', '([a-m]|[h-z])+'],
  ]) {
    it(`shows a text that hangs ${source}`, () => {
      const { span, text } = findBacktracking(python(source));
      assert.equal(source.slice(span.start, span.end), repeat);
      assert.throws(() => search(python(source), text, 50), SearchTimeout);
    });
  }

  for (const source of ['(x+)+', '(\\d+\\.)+\\d', '^(\\w+ )*$', '(.*\\n)*end', '^((?!x).)*$', '(a++)+b', '.*a.*b']) {
    it(`leaves ${source} alone`, () => assert.equal(findBacktracking(python(source)), undefined));
  }
});
