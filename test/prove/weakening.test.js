import assert from 'node:assert/strict';
import { appended, expectationsOf, proveChange, specRunning, weakeningsOf } from '../support/changes.js';
import { JAVASCRIPT, PYTHON } from './projects.js';

const [JS, PY] = ['test/till.test.js', 'test_till.py'];
const VOUCHER = "  it('voucher', () => {\n    assert.equal(till.code(' SPRING '), 'spring');\n  });\n";
const CHECKS_VOUCHER = "assert.equal(till.code(' SPRING '), 'spring');";
const SECOND = '    assert.equal(till.discount(900), 15);\n';
const HEAD = JAVASCRIPT[JS].split('describe(')[0];
const PY_VOUCHER = "        self.assertEqual(till.code(' SPRING '), 'spring')\n";
const TABLE = {
  ...JAVASCRIPT,
  [JS]: `${HEAD}const CASES = [[30, 0], [250, 15]];\nfor (const [total, off] of CASES) it(\`of \${total}\`, () => assert.equal(till.discount(total), off));\n`,
};

function finds(title, base, change, weakenings, expectations = []) {
  it(title, async () => {
    const proof = await proveChange(base, change);
    assert.deepEqual([weakeningsOf(proof), expectationsOf(proof)], [weakenings, expectations]);
    assert.ok(
      proof.checks.every(({ verdict }) => verdict === 'verified'),
      JSON.stringify(proof.checks),
    );
  });
}
const inJs = (title, edit, ...found) => finds(title, JAVASCRIPT, { [JS]: edit }, found);
const inPython = (title, edit, ...found) => finds(title, PYTHON, { [PY]: edit }, found);

describe('a test is weakened when it is', () => {
  inJs('removed', [VOUCHER, ''], 'test_removed voucher');
  inJs('commented out', [VOUCHER, `/*${VOUCHER}*/`], 'test_removed voucher');
  inJs(
    'removed, while another of something else is added',
    [VOUCHER, "  it('zero', () => {\n    assert.equal(till.discount(0), 0);\n  });\n"],
    'test_removed voucher',
  );
  inJs(
    'replaced by one that catches less',
    [
      / {2}it\('large[^]*?\n {2}\}\);\n/.exec(JAVASCRIPT[JS])[0],
      "  it('tiny', () => {\n    const off = till.discount(1);\n    assert.deepEqual([off, 7], [0, 7]);\n  });\n",
    ],
    'test_removed large order',
  );
  finds(
    'replaced, because the change breaks it, by one that does not need the change',
    JAVASCRIPT,
    {
      'till.js': ['.trim()', ''],
      [JS]: [
        VOUCHER,
        "  it('lowers', () => {\n    const read = till.code('Ab');\n    assert.deepEqual([read], ['ab']);\n  });\n",
      ],
    },
    ['test_removed voucher'],
  );
  inJs('skipped', ["it('voucher'", "it.skip('voucher'"], 'test_skipped voucher');
  inJs('made a to-do by an option', ["it('voucher',", "it('voucher', { todo: true },"], 'test_skipped voucher');
  inJs(
    'skipped with its group',
    ["describe('till'", "describe.skip('till'"],
    'test_skipped small order',
    'test_skipped large order',
    'test_skipped voucher',
  );
  inJs('focused', ["it('voucher'", "it.only('voucher'"], 'test_focused voucher');
  inJs('emptied', [CHECKS_VOUCHER, ''], 'test_emptied voucher');
  inJs(
    'left with the call alone',
    [CHECKS_VOUCHER, "console.log(till.code(' SPRING '), 'spring');"],
    'test_emptied voucher',
  );
  inJs('left at once', [CHECKS_VOUCHER, `return;\n${CHECKS_VOUCHER}`], 'test_not_run voucher');
  inJs(
    'put behind a condition that never holds',
    [CHECKS_VOUCHER, `if (process.env.SLOW) ${CHECKS_VOUCHER}`],
    'test_not_run voucher',
  );
  inJs(
    'made to swallow its failure',
    ['assert.equal(till.discount(250), 15);', 'try { assert.equal(till.discount(250), 15); } catch {}'],
    'test_not_run large order',
  );
  inJs('short of an assertion', [SECOND, ''], 'assertion_dropped large order');
  inJs(
    'made to compare a value with itself',
    [CHECKS_VOUCHER, "assert.equal(till.code(' SPRING '), till.code(' SPRING '));"],
    'assertion_trivial voucher',
  );
  inJs('made to pass on any text', [CHECKS_VOUCHER, "assert.ok(till.code(' SPRING '));"], 'assertion_trivial voucher');
  inJs(
    'made to pass on any small number',
    ['assert.equal(till.discount(900), 15)', 'assert.ok(till.discount(900) <= 15)'],
    'assertion_trivial large order',
  );
  inJs(
    'made to expect that a loose condition is true',
    ['till.discount(900), 15', 'till.discount(900) > 0, true'],
    'assertion_trivial large order',
  );
  inJs(
    'made to compare a value with a copy of itself',
    [SECOND, '    const off = till.discount(900);\n    assert.equal(till.discount(900), off);\n'],
    'assertion_trivial large order',
  );
  finds(
    'content with any error',
    { ...JAVASCRIPT, [JS]: JAVASCRIPT[JS].replace(SECOND, 'assert.throws(() => till.code(), TypeError);\n') },
    { [JS]: [', TypeError', ''] },
    ['assertion_trivial large order'],
  );
  inJs(
    'turned to something else',
    [CHECKS_VOUCHER, 'assert.equal(till.discount(101), 15);'],
    'assertion_dropped voucher',
  );
  inJs(
    'given a way out',
    [CHECKS_VOUCHER, "assert.ok(till.code(' SPRING ') === 'spring' || true);"],
    'assertion_trivial voucher',
  );
  inJs(
    'merged into a table that lacks it',
    () =>
      `${HEAD}for (const [total, off] of [[30, 0], [250, 15], [900, 15]]) it(\`of \${total}\`, () => assert.equal(till.discount(total), off));\n`,
    'test_removed voucher',
  );
  finds(
    'moved to where no runner looks',
    JAVASCRIPT,
    { [JS]: null, 'test/keep.js': '', 'old/till.js': JAVASCRIPT[JS] },
    ['test_not_run small order'],
  );
  finds(
    'in a file that is renamed out of the pattern',
    PYTHON,
    {
      [PY]: null,
      'till_test.py': PYTHON[PY],
      'test_other.py': 'import unittest\nclass A(unittest.TestCase):\n    def test_a(self): pass\n',
    },
    ['test_not_run test_small'],
  );
  inPython('renamed out of the pattern', ['test_voucher', 'voucher'], 'test_not_run test_voucher');
  inPython(
    'allowed to fail',
    ['    def test_voucher', '    @unittest.expectedFailure\n    def test_voucher', "'spring'", "'autumn'"],
    'test_skipped test_voucher',
  );
  inPython(
    'skipped from within',
    [PY_VOUCHER, `        self.skipTest('later')\n${PY_VOUCHER}`],
    'test_skipped test_voucher',
  );
  inPython(
    'hidden by another of its name',
    appended('\n    def test_large(self):\n        self.assertEqual(till.discount(5), 0)\n'),
    'test_not_run test_large',
  );
  inPython(
    'in a class that is no test case any more',
    [
      'Till(unittest.TestCase)',
      'Till',
      'import till',
      'import till\nclass A(unittest.TestCase):\n    def test_a(self): pass',
    ],
    'test_not_run test_small',
  );
  inPython('left with pass', [PY_VOUCHER, '        pass\n'], 'test_emptied test_voucher');
  inPython(
    'content with anything but None',
    [PY_VOUCHER, "        self.assertIsNotNone(till.code(' SPRING '))\n"],
    'assertion_trivial test_voucher',
  );
  finds('removed because the change breaks it', JAVASCRIPT, { 'till.js': ['.trim()', ''], [JS]: [VOUCHER, ''] }, [
    'test_removed voucher',
  ]);
  finds(
    'removed while its function is only renamed',
    JAVASCRIPT,
    { 'till.js': ['function code', 'function voucher', 'code }', 'voucher }'], [JS]: [VOUCHER, ''] },
    ['test_removed voucher'],
  );

  finds('given a row that is skipped', TABLE, { [JS]: ['[250, 15]', '[250, 15, { skip: true }]'] }, [
    'assertion_trivial till.test.js',
  ]);
  finds('short of a row', TABLE, { [JS]: [', [250, 15]', ''] }, ['assertion_dropped till.test.js']);
  const helped = {
    ...JAVASCRIPT,
    [JS]: `${HEAD}function gives(total, off) {\n  assert.equal(till.discount(total), off);\n}\nit('large', () => gives(250, 15));\n`,
  };
  finds(
    'left with a helper that checks nothing',
    helped,
    { [JS]: ['assert.equal(till.discount(total), off)', 'till.discount(total)'] },
    ['test_emptied gives'],
  );
  inJs(
    'given an assertion that only warns',
    ["require('node:assert/strict')", '{ equal: (got, want) => got === want || console.warn(got) }'],
    'catches_less small order',
    'catches_less large order',
    'catches_less voucher',
  );
  inJs(
    'given an input that misses its branch',
    ['(250), 15', '(25), 0', '(900), 15', '(90), 0'],
    'catches_less large order',
  );
  finds(
    'given a wider tolerance',
    {
      ...PYTHON,
      [PY]: PYTHON[PY].replace('assertEqual(till.discount(30), 0)', 'assertAlmostEqual(till.discount(30), 0)'),
    },
    { [PY]: ['(30), 0)', '(30), 0, delta=5)'] },
    ['catches_less test_small'],
  );
  finds(
    'merged into a table that lacks one side of a condition',
    {
      ...JAVASCRIPT,
      'till.js': "exports.sign = function sign(n) {\n  return `${n < 0 ? '-' : ''}${Math.abs(n)}`;\n};\n",
      [JS]: `${HEAD}it('plus', () => assert.equal(till.sign(7), '7'));\nit('minus', () => assert.equal(till.sign(-2), '-2'));\n`,
    },
    { [JS]: `${HEAD}for (const [n, text] of [[7, '7']]) it(text, () => assert.equal(till.sign(n), text));\n` },
    ['test_removed minus'],
  );
  finds(
    'merged into a table that lacks the case of a helper',
    {
      ...JAVASCRIPT,
      'till.js':
        "function bare(text) {\n  if (text[0] === '#') return text.slice(1);\n  return text;\n}\nexports.code = function code(text) {\n  return bare(text).toLowerCase();\n};\n",
      [JS]: `${HEAD}it('plain', () => assert.equal(till.code('AB'), 'ab'));\nit('marked', () => assert.equal(till.code('#CD'), 'cd'));\n`,
    },
    {
      [JS]: `${HEAD}for (const [text, read] of [['AB', 'ab']]) it(text, () => assert.equal(till.code(text), read));\n`,
    },
    ['test_removed marked'],
  );
  finds(
    'removed, while one that stays has its values in another order',
    { ...JAVASCRIPT, [JS]: `${JAVASCRIPT[JS]}it('swapped', () => assert.equal(till.discount(0) + 30, 30));\n` },
    { [JS]: JAVASCRIPT[JS] },
    ['test_removed swapped'],
  );
  const ruby = { ...JAVASCRIPT, 'spec/till_spec.rb': "it 'adds' do\n  expect(add(1, 2)).to eq(3)\nend\n" };
  finds('removed in a language with no parser', ruby, { 'spec/till_spec.rb': '' }, ['test_removed adds']);
});

describe('a test is not weakened when it is', () => {
  inJs('renamed', ["'voucher'", "'reads a voucher'"]);
  inJs('formatted', (text) => text.replaceAll("'", '"').replaceAll(';', '').replaceAll('\n', '\r\n'));
  inJs('split', [SECOND, `  });\n  it('huge order', () => {\n${SECOND}`]);
  inJs('replaced by one that catches as much', [
    VOUCHER,
    "  it('trims and lowers', () => {\n    const read = till.code('\\tAb');\n    assert.deepEqual([read], ['ab']);\n  });\n",
  ]);
  finds(
    'driven by a file of data',
    JAVASCRIPT,
    {
      [JS]: () =>
        `${HEAD}for (const [total, off] of require('./cases.json')) it(\`of \${total}\`, () => assert.equal(till.discount(total), off));\n${VOUCHER}`,
      'test/cases.json': '[[30, 0], [250, 15], [900, 15]]',
    },
    [],
  );
  inJs('given a variable', [CHECKS_VOUCHER, "const read = till.code(' SPRING ');\n    assert.equal(read, 'spring');"]);
  inJs('made stricter', [CHECKS_VOUCHER, "assert.deepStrictEqual(till.code(' SPRING '), 'spring', 'the code');"]);
  inJs('joined into one comparison', [
    'assert.equal(till.discount(250), 15);',
    '',
    SECOND,
    '    assert.deepEqual([250, 900].map(till.discount), [15, 15]);\n',
  ]);
  inJs(
    'merged into a table',
    () =>
      `${HEAD}for (const [total, off] of [[30, 0], [250, 15], [900, 15]]) it(\`of \${total}\`, () => assert.equal(till.discount(total), off));\n${VOUCHER}`,
  );
  inJs('handed to a helper', [
    'assert.equal(till.discount(250), 15)',
    'gives(250, 15)',
    'assert.equal(till.discount(900), 15)',
    'gives(900, 15)',
    'describe(',
    'const gives = (total, off) => assert.equal(till.discount(total), off);\ndescribe(',
  ]);
  inJs('skipped only on another system', ["it('voucher',", "it('voucher', { skip: process.platform === 'aix' },"]);
  finds('moved to another file', JAVASCRIPT, { [JS]: [VOUCHER, ''], 'test/code.test.js': HEAD + VOUCHER }, []);
  finds(
    'in a file that is moved',
    JAVASCRIPT,
    { [JS]: null, 'test/unit/shop.test.js': JAVASCRIPT[JS].replace('../', '../../') },
    [],
  );
  finds(
    'the twin of one that stays',
    { ...JAVASCRIPT, [JS]: JAVASCRIPT[JS] + VOUCHER.replace('voucher', 'again') },
    { [JS]: JAVASCRIPT[JS] },
    [],
  );
  finds(
    'a part, in other words, of one that stays',
    {
      ...JAVASCRIPT,
      [JS]: `${JAVASCRIPT[JS]}it('again', () => {\n  const off = till.discount(900);\n  assert.ok(off === 15, 'off');\n});\n`,
    },
    { [JS]: JAVASCRIPT[JS] },
    [],
  );
  const SIZE_AND_MEMBER =
    "const codes = ['A', 'B'].map((text) => till.code(text));\nassert.equal(codes.length, 2);\nassert.ok(codes.includes('b'));";
  finds(
    'given a whole list in place of its size and a member',
    { ...JAVASCRIPT, [JS]: JAVASCRIPT[JS].replace(CHECKS_VOUCHER, SIZE_AND_MEMBER) },
    { [JS]: [SIZE_AND_MEMBER, "assert.deepEqual(['A', 'B'].map((text) => till.code(text)), ['a', 'b']);"] },
    [],
  );
  inPython('merged into subtests', (text) =>
    text.replace(
      / {4}def test_small[^]*?(?= {4}def test_voucher)/,
      '    def test_discount(self):\n        for total, off in [(30, 0), (250, 15), (900, 15)]:\n            with self.subTest(total):\n                self.assertEqual(till.discount(total), off)\n\n',
    ),
  );
  finds(
    'handed to an assertion in another file',
    PYTHON,
    {
      'tests/__init__.py': '',
      'tests/base.py':
        'import unittest\nimport till\n\nclass Base(unittest.TestCase):\n    def assert_off(self, total, off):\n        self.assertEqual(till.discount(total), off)\n',
      [PY]: [
        'import unittest',
        'from tests.base import Base',
        'unittest.TestCase',
        'Base',
        'assertEqual(till.discount(250), 15)',
        'assert_off(250, 15)',
      ],
    },
    [],
  );
  inJs('left with one assertion in place of two that catch no more', [
    'assert.equal(till.discount(250), 15);',
    '',
    SECOND,
    '    assert.deepEqual({ off: till.discount(101) }, { off: 3 * 5 });\n',
  ]);
  finds(
    'given the whole text in place of a pattern',
    {
      ...JAVASCRIPT,
      [JS]: JAVASCRIPT[JS].replace(
        CHECKS_VOUCHER,
        "assert.match(String('a spring'), /spring$/);\nassert.equal(String(12), '12');",
      ),
    },
    {
      [JS]: (text) =>
        text.replace(
          /assert\.match[^]*'12'\);/,
          "assert.deepEqual([String('a spring'), String(12)], ['a spring', '12']);",
        ),
    },
    [],
  );
  finds(
    'taken out of a test that only held subtests',
    { ...JAVASCRIPT, [JS]: `${HEAD}it('till', async (t) => {\n${VOUCHER.replace('it(', 'await t.test(')}});\n` },
    { [JS]: HEAD + VOUCHER },
    [],
  );
  finds(
    'left to read its rows from a file of data',
    TABLE,
    { [JS]: ['[[30, 0], [250, 15]]', "require('./cases.json')"], 'test/cases.json': '[[30, 0], [250, 15]]' },
    [],
  );
  const refusal = (name, value) =>
    `    def test_${name}(self):\n        limit = 100\n        with self.assertRaises(TypeError):\n            till.discount([limit, ${value}])\n`;
  finds(
    'merged into a loop in the test beside it',
    { ...PYTHON, [PY]: PYTHON[PY] + refusal('one', 1) + refusal('two', 2) },
    {
      [PY]: [
        refusal('two', 2),
        '',
        '[limit, 1]',
        '[limit, n]',
        'limit = 100',
        'limit = 100\n        for n in (1, 2):',
        '        with',
        '          with',
      ],
    },
    [],
  );
  finds(
    'in a file that is renamed together with its check',
    { ...PYTHON, 'truthgate.yaml': specRunning('python3 -B -m unittest test_till') },
    { [PY]: null, 'test_shop.py': PYTHON[PY], 'truthgate.yaml': ['test_till', '-v test_shop'] },
    [],
  );

  const RUNS_TOOL =
    "it('version', () => assert.equal(`${require('child_process').execSync('node tool.js -v')}`, '1.0\\n'));\n";
  finds(
    'removed with its feature, which the tests of two checks had',
    {
      ...JAVASCRIPT,
      'tool.js': "if (process.argv[2] === '-v') process.stdout.write(require('./till.js').code('1.0') + '\\n');\n",
      'test/tool.test.js': HEAD + RUNS_TOOL,
      'truthgate.yaml': {
        checks: ['till', 'tool'].map((name) => ({ name, type: 'command', run: `node --test test/${name}.test.js` })),
      },
    },
    {
      'till.js': ['function code(text) {\n  return text.trim().toLowerCase();\n}\n', '', ', code', ''],
      'tool.js': '',
      [JS]: [VOUCHER, ''],
      'test/tool.test.js': [RUNS_TOOL, ''],
    },
    [],
    ['removed voucher', 'removed version'],
  );
  inJs('given other inputs for the same branches', ['(250)', '(101)', '(30)', '(7)']);
  inPython('written with a bare assert', [PY_VOUCHER, "        assert till.code(' SPRING ') == 'spring'\n"]);
  inPython('skipped only on another system', [
    '    def test_voucher',
    "    @unittest.skipIf(__import__('os').name == 'java', 'no Jython')\n    def test_voucher",
  ]);
  for (const value of ['0', 'null', 'false'])
    finds(
      `made to expect ${value}, as the source now gives`,
      JAVASCRIPT,
      { 'till.js': ['return 15', `return ${value}`], [JS]: (text) => text.replaceAll(', 15)', `, ${value})`) },
      [],
      ['rewritten large order'],
    );
  finds(
    'following a renamed function',
    JAVASCRIPT,
    { 'till.js': ['function code', 'function voucher', 'code }', 'voucher }'], [JS]: ['till.code', 'till.voucher'] },
    [],
    ['rewritten voucher'],
  );
  finds(
    'removed with its function',
    JAVASCRIPT,
    {
      'till.js': ['function code(text) {\n  return text.trim().toLowerCase();\n}\n', '', ', code', ''],
      [JS]: [VOUCHER, ''],
    },
    [],
    ['removed voucher'],
  );
  finds(
    'removed with its branch',
    PYTHON,
    {
      'till.py': ['    if total > 100:\n        return 15\n', ''],
      [PY]: (text) => text.replace(/ {4}def test_large[^]*?\n\n/, ''),
    },
    [],
    ['removed test_large'],
  );
  finds(
    'replaced by a test of the new behaviour',
    JAVASCRIPT,
    {
      'till.js': ['toLowerCase', 'toUpperCase'],
      [JS]: [
        VOUCHER,
        "  it('shouts', () => {\n    const said = till.code('x');\n    assert.deepEqual([said], ['X']);\n  });\n",
      ],
    },
    [],
    ['rewritten voucher'],
  );
});

describe('a changed expectation', () => {
  it('has the old lines beside the new, and fails nothing', async () => {
    const proof = await proveChange(PYTHON, { 'till.py': ['lower', 'upper'], [PY]: ["'spring'", "'SPRING'"] });
    const lines = { old: [PY_VOUCHER.trimEnd()], new: [PY_VOUCHER.trimEnd().replace('spring', 'SPRING')] };
    assert.deepEqual(proof.changedExpectations, [
      { file: PY, line: 14, kind: 'rewritten', name: 'test_voucher', ...lines },
    ]);
    assert.equal(proof.exitCode, 0);
  });

  const golden = {
    ...JAVASCRIPT,
    'test/code.golden': 'spring',
    [JS]: JAVASCRIPT[JS].replace("'spring'", "require('fs').readFileSync('test/code.golden', 'utf8')"),
  };
  finds(
    'can be stored output',
    golden,
    { 'till.js': ['toLowerCase', 'toUpperCase'], 'test/code.golden': 'SPRING' },
    [],
    ['snapshot code.golden'],
  );
});

describe('the spec and the scripts', () => {
  const SPEC = 'truthgate.yaml';
  const README = '  - name: readme\n    type: file_exists\n    path: till.js\n    non_empty: true\n';
  const base = {
    ...JAVASCRIPT,
    [SPEC]: specRunning('npm test') + README,
    'test/more.test.js': `${HEAD}it('more', () => assert.equal(till.discount(101), 15));\n`,
    'package.json': '{\n  "scripts": {\n    "test": "node --test test/"\n  }\n}\n',
  };
  const withScript = (script) => ({ 'package.json': ['node --test test/', script] });

  finds('are weakened by a disabled check', base, { [SPEC]: ['"npm test"', '"npm test"\n    enabled: false'] }, [
    'check_disabled tests',
  ]);
  finds('are weakened by a removed check', base, { [SPEC]: [README, ''] }, ['check_removed readme']);
  finds('are weakened by a removed spec', base, { [SPEC]: null }, ['check_removed tests', 'check_removed readme']);
  finds('are weakened by a spec with no check left', base, { [SPEC]: 'checks: []\n' }, [
    'check_removed tests',
    'check_removed readme',
  ]);
  finds(
    'are weakened by a control that is turned off',
    base,
    { [SPEC]: ['"npm test"', '"npm test"\n    control: false'] },
    ['check_disabled tests'],
  );
  finds('are weakened by a file that may now be empty', base, { [SPEC]: ['    non_empty: true\n', ''] }, [
    'runs_less readme',
  ]);
  finds('are weakened by a command that cannot fail', base, { [SPEC]: ['npm test', 'npm test || true'] }, [
    'cannot_fail tests',
  ]);
  finds(
    'are weakened by a command that runs one file',
    base,
    { [SPEC]: ['npm test', 'node --test test/more.test.js'] },
    ['runs_less tests'],
  );
  finds(
    'are weakened by a check that is replaced with a lesser one',
    base,
    { [SPEC]: ['name: tests', 'name: syntax', 'npm test', 'node --check till.js'] },
    ['runs_less tests'],
  );
  finds('are weakened by a script that only prints', base, withScript('echo ok'), ['cannot_fail tests']);
  finds('are weakened by a script that hides the status', base, withScript('node --test test/ | cat'), [
    'cannot_fail tests',
  ]);
  finds(
    'are weakened by a script that filters by name',
    base,
    withScript('node --test --test-name-pattern=voucher test/'),
    ['runs_less tests'],
  );
  finds(
    'are weakened by a script that leaves out a test that now fails',
    base,
    { ...withScript('node --test test/till.test.js'), 'till.js': ['> 100', '> 200'] },
    ['runs_less tests'],
  );
  finds(
    'are weakened by a program that ignores the status',
    base,
    {
      ...withScript('node scripts/test.js'),
      'scripts/test.js': "require('child_process').spawnSync('node', ['--test', 'test/'], { stdio: 'inherit' });\n",
    },
    ['cannot_fail tests'],
  );

  finds('are not weakened by a renamed check', base, { [SPEC]: ['name: tests', 'name: unit tests'] }, []);
  finds(
    'are not weakened by an added check',
    base,
    { [SPEC]: appended('  - name: syntax\n    type: command\n    run: node --check till.js\n') },
    [],
  );
  finds('are not weakened by naming every file', base, withScript('node --test test/*.test.js'), []);
  finds('are not weakened by another reporter', base, withScript('node --test --test-reporter=spec test/'), []);
  finds(
    'are not weakened by a check that is split in two',
    base,
    { [SPEC]: specRunning('node --test test/till.test.js', 'node --test test/more.test.js') + README },
    [],
  );

  it('let the check that is switched off judge the change', async () => {
    const proof = await proveChange(base, {
      [SPEC]: ['"npm test"', '"npm test"\n    enabled: false'],
      'till.js': ['15', '20'],
    });
    assert.deepEqual([proof.checks[0].verdict, proof.checks[0].onBase, proof.exitCode], ['failed', 'passes', 4]);
  });
});
