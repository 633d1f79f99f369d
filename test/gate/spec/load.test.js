import assert from 'node:assert/strict';
import { join } from 'node:path';
import { loadSpec } from '../../../server/src/gate/spec/load.ts';
import { UserError } from '../../../server/src/system/errors.ts';
import { scratchFolder } from '../../support/scratch.js';

const CLEAN = String.raw`checks:
  - name: tests – é
    type: command
    run: make test
    timeout: 30
  - name: version
    type: file_contains
    path: a b.txt
    regex: 'v\d+'
`;

const load = (content) => loadSpec(join(scratchFolder({ 'a (1)/truthgate.yaml': content }), 'a (1)', 'truthgate.yaml'));
const checksOf = (content) => load(content).checks.map((check) => ({ ...check, line: 0, column: 0 }));
const refusal = (pattern) => (error) => error instanceof UserError && pattern.test(error.message);

describe('loading a spec', () => {
  it('fills in the defaults, and places each check', () => {
    const placed = (index, line) => ({ control: true, index, line, column: 5 });
    assert.deepEqual(load(CLEAN).checks, [
      { name: 'tests – é', type: 'command', run: 'make test', expectExit: 0, timeoutSeconds: 30, ...placed(0, 2) },
      { name: 'version', type: 'file_contains', path: 'a b.txt', key: 'regex', text: 'v\\d+', ...placed(1, 6) },
    ]);
  });

  for (const [form, text] of Object.entries({
    CRLF: CLEAN.replaceAll('\n', '\r\n'),
    'CR alone': CLEAN.replaceAll('\n', '\r'),
    'a BOM': `\ufeff${CLEAN}`,
    'no final newline': CLEAN.trimEnd(),
    'trailing blanks and blank lines': CLEAN.replaceAll('\n', ' \t\n\n'),
    comments: CLEAN.replaceAll('\n', " # it's fine\n# more\n"),
    'document markers': `---\n${CLEAN}...\n`,
    'a directive': `%YAML 1.2\n---\n${CLEAN}`,
    'a list flush with its key': CLEAN.replace(/^ {2}/gm, ''),
    'an indented document': CLEAN.replace(/^/gm, '    '),
    'dashes on lines of their own': CLEAN.replaceAll('- ', '-\n    '),
    'quoted keys': CLEAN.replace(/(\w+):/g, '"$1":'),
    'double quotes': CLEAN.replace("'v\\d+'", '"v\\\\d+"'),
    'block scalars': CLEAN.replace('make test', '>-\n      make\n      test').replace("'v\\d+'", '|-\n      v\\d+'),
    'flow style': String.raw`checks: [{name: tests – é, type: command, run: make test, timeout: 30},
      {name: version, type: file_contains, path: a b.txt, regex: 'v\d+'}]`,
    JSON: JSON.stringify(
      {
        checks: [
          { name: 'tests – é', type: 'command', run: 'make test', timeout: 30 },
          { name: 'version', type: 'file_contains', path: 'a b.txt', regex: 'v\\d+' },
        ],
      },
      null,
      '\t',
    ),
    'anchors and merges': `x-slow: &slow { timeout: 30, name: other }\nx-file: &file a b.txt\n${CLEAN.replace(
      'timeout: 30',
      '<<: *slow',
    ).replace('a b.txt', '*file')}`,
  })) {
    it(`reads a spec with ${form} like a clean one`, () => assert.deepEqual(checksOf(text), checksOf(CLEAN)));
  }

  for (const written of [
    'true',
    '1.10',
    'null',
    '~',
    '007',
    '[a-z]+',
    'Status: ok',
    '*args',
    '&mut self',
    '{x}',
    '@a',
  ]) {
    it(`takes ${written} as text`, () => {
      assert.equal(load(CLEAN.replace("regex: 'v\\d+'", `contains: ${written}`)).checks[1].text, written);
    });
  }

  it('keeps disabled checks apart, and an unknown type for verify to report', () => {
    const { checks, disabled } = load('checks:\n- {name: a, enabled: off}\n- {name: b, type: http, url: x}\n');
    assert.deepEqual([disabled[0].name, checks[0].writtenType, checks[0].index], ['a', 'http', 1]);
  });

  it('lists every mistake with its line and column', () => {
    const text = CLEAN.replace('timeout', 'timout').replace('v\\d+', 'v(');
    assert.throws(() => load(text), refusal(/^2 mistakes in .*\n.*:5:5: "timout".*\n.*:9:14: This is not a valid/));
  });

  it('reads UTF-16 as Windows saves it', () => {
    assert.deepEqual(load(Buffer.from(`\ufeff${CLEAN}`, 'utf16le')).checks, load(CLEAN).checks);
  });

  it('names the cause for a file that is not UTF-8, or is too large', () => {
    assert.throws(() => load(Buffer.from(`${CLEAN}# café`, 'latin1')), refusal(/not UTF-8/));
    assert.throws(() => load(CLEAN.padEnd(5 * 1024 * 1024 + 1)), refusal(/limit of 5 MB/));
  });

  it('refuses nesting and aliases that would take for ever', () => {
    assert.throws(() => load(`${CLEAN}x-deep: ${'['.repeat(5000)}${']'.repeat(5000)}`), refusal(/limit of 100 levels/));
    const keys = Array.from({ length: 2000 }, (_, index) => `x-${index}: 1`).join();
    assert.throws(() => load(`x-a: &a {${keys}}\nchecks: [${'*a,'.repeat(2000)}]`), refusal(/limit of a million keys/));
  });
});
