import assert from 'node:assert/strict';
import { appended, outcomesOf, proveChange, specRunning } from '../support/changes.js';
import { JAVASCRIPT, PYTHON } from './projects.js';

const TESTS = 'test/till.test.js';
const FIX = { 'till.js': ['> 100', '>= 100'] };
const testOf = (body) => appended(`it('more', async () => {\n  ${body}\n});\n`);
const EDGE = { [TESTS]: testOf('assert.equal(till.discount(100), 15);') };
const adding = (code) => ({ 'till.js': appended(`module.exports.more = ${code};\n`) });
const TIP = adding('function (total) {\n  const parts = total.split(".");\n  return parts.length * 2;\n}');

function gives(title, base, change, outcomes, options) {
  it(title, async () => {
    const proof = await proveChange(base, change, options);
    assert.deepEqual([outcomesOf(proof), proof.weakened], [outcomes, []]);
  });
}

describe('the outcome of a range', () => {
  gives('is pinned for a fix with its test', JAVASCRIPT, { ...FIX, ...EDGE }, ['pinned 2']);
  gives('is covered for the same fix without its test', JAVASCRIPT, FIX, ['covered 2']);
  gives(
    'is pinned for a new function with a test',
    JAVASCRIPT,
    { ...TIP, [TESTS]: testOf('assert.equal(till.more("1.5"), 4);') },
    ['pinned 14'],
  );
  gives(
    'is pinned for a text of which a test looks for a part',
    JAVASCRIPT,
    { ...adding('() => "no such voucher"'), [TESTS]: testOf('assert.match(till.more(), /voucher/);') },
    ['pinned 13'],
  );
  gives(
    'is pinned where a test cannot read its output as JSON, which is no failure to load',
    { ...JAVASCRIPT, 'truthgate.yaml': specRunning('node test/json.js'), 'test/json.js': '' },
    {
      ...adding('function (out) {\n  out.push("{}");\n}'),
      'test/json.js':
        "setImmediate(() => {\n  const out = [];\n  require('../till.js').more(out);\n  require('assert').deepEqual(JSON.parse(out.join()), {});\n});\n",
    },
    ['pinned 14'],
  );
  gives('is unnoticed for a new function without one', JAVASCRIPT, TIP, ['unnoticed 14']);
  gives(
    'is unnoticed where a test asserts nothing, though a mutant crashes',
    JAVASCRIPT,
    { ...TIP, [TESTS]: testOf('till.more("1.5");') },
    ['unnoticed 14'],
  );
  gives(
    'is unnoticed where a test only sees that the function exists',
    JAVASCRIPT,
    { ...TIP, [TESTS]: testOf('assert.equal(typeof till.more, "function");') },
    ['unnoticed 14'],
  );
  gives(
    'is unnoticed for a branch that no test enters, and not for its condition',
    JAVASCRIPT,
    { 'till.js': ['  if (total > 100)', '  if (total < 0) throw new Error("negative");\n  if (total > 100)'] },
    ['covered 2', 'unnoticed 2'],
  );
  gives(
    'is unnoticed for a handler that no test enters',
    JAVASCRIPT,
    {
      'till.js': [
        '  return text.trim().toLowerCase();',
        '  try {\n    return text.trim().toLowerCase();\n  } catch {\n    return "";\n  }',
      ],
    },
    ['unnoticed 12'],
  );
  gives(
    'is covered for a helper that is taken out of a function',
    JAVASCRIPT,
    {
      'till.js': [
        'total > 100',
        'isLarge(total)',
        'module.exports',
        'function isLarge(total) {\n  return total > 100;\n}\nmodule.exports',
      ],
    },
    ['covered 2', 'covered 13'],
  );
  gives(
    'is covered for a limit that is given a name',
    JAVASCRIPT,
    { 'till.js': ['function discount', 'const LARGE = 100;\nfunction discount', '> 100', '> LARGE'] },
    ['covered 1', 'covered 3'],
  );
  gives(
    'is covered for a renamed variable',
    JAVASCRIPT,
    { 'till.js': ['code(text)', 'code(typed)', 'text.trim', 'typed.trim'] },
    ['covered 9'],
  );
  gives(
    'is told apart for two fixes, of which one has a test',
    JAVASCRIPT,
    { 'till.js': ['> 100', '>= 100', 'text.trim()', 'String(text).trim()'], ...EDGE },
    ['pinned 2', 'covered 9'],
  );
  gives(
    'is not earned by a test that fails to import it',
    PYTHON,
    {
      'till.py': appended('\n\ndef tip(total):\n    return total / 10\n'),
      'test_till.py': ['import till', 'import till\nfrom till import tip'],
    },
    ['unnoticed 12'],
  );
  gives(
    'is not earned by a mutant that breaks the import',
    PYTHON,
    { 'till.py': appended('\n\ndef names():\n    return ["a"]\n\n\nfor name in names():\n    pass\n') },
    ['unnoticed 12', 'unnoticed 15'],
  );
  gives(
    'is pinned when a mutant hangs',
    PYTHON,
    {
      'till.py': appended('\n\ndef drain(items):\n    while items:\n        items.pop()\n'),
      'test_till.py': appended(
        '\n    def test_drain(self):\n        items = [1]\n        till.drain(items)\n        self.assertEqual(items, [])\n',
      ),
    },
    ['pinned 12', 'pinned 13'],
  );
  gives(
    'is unnoticed where no check runs any code',
    { ...JAVASCRIPT, 'truthgate.yaml': specRunning('node --check till.js', 'grep -q total till.js') },
    FIX,
    ['unnoticed 2'],
  );
  gives(
    'is the same with CRLF and a byte order mark',
    PYTHON,
    {
      'till.py': (text) => `\ufeff${text.replace('> 100', '>= 100').replaceAll('\n', '\r\n')}`,
      'test_till.py': appended('\n    def test_edge(self):\n        self.assertEqual(till.discount(100), 15)\n'),
    },
    ['pinned 2'],
  );
  gives(
    'is inconclusive where only an import depends on a condition',
    PYTHON,
    {
      'till.py': appended(
        '\nimport sys\nif sys.version_info > (1, 0):\n    import os\n    RATE = 1\nelse:\n    import nowhere\n',
      ),
    },
    ['inconclusive 11 no_mutant', 'unnoticed 13'],
  );
  gives('is inconclusive for a file that is no UTF-8', PYTHON, { 'old.py': Buffer.from('x = "caf\xe9"\n', 'latin1') }, [
    'inconclusive 1 no_parser',
  ]);

  it('comes with the mutant that survived', async () => {
    const [{ mutant, function: name }] = (await proveChange(JAVASCRIPT, TIP)).changes;
    const expected = {
      description: 'the result is changed',
      line: 15,
      removed: ['  return parts.length * 2;'],
      added: ['  return undefined;'],
    };
    assert.deepEqual([mutant, name], [expected, 'more']);
  });
});

describe('a failure that is no catch', () => {
  const withScripts = (scripts, files, ...runs) => ({
    ...JAVASCRIPT,
    'package.json': { scripts },
    'truthgate.yaml': specRunning(...runs),
    ...files,
  });
  const PICKY = {
    'node_modules/.bin/eslint': '#!/bin/sh\n! grep -qE "undefined|mutant|!\\(" till.js\n',
    '.gitignore': 'node_modules\n',
  };
  const linted = withScripts({ test: 'eslint . && node --test test/' }, PICKY, 'npm test');
  gives('is that of a linter in front of the tests', linted, TIP, ['unnoticed 14']);
  gives(
    'leaves the tests behind that linter their say',
    linted,
    { ...TIP, [TESTS]: testOf('assert.equal(till.more("1.5"), 4);') },
    ['pinned 14'],
  );
  gives(
    'is that of a check that only lints',
    withScripts({ lint: 'eslint .' }, PICKY, 'node --test test/', 'npm run lint'),
    TIP,
    ['unnoticed 14'],
  );

  const built = (...runs) =>
    withScripts(
      { build: 'cp till.js dist/' },
      {
        '.gitignore': 'dist\n',
        'dist/till.js': JAVASCRIPT['till.js'],
        [TESTS]: JAVASCRIPT[TESTS].replace('../till.js', '../dist/till.js'),
      },
      ...runs,
    );
  gives(
    'is not hidden by a stale build that another check makes',
    built('npm run build', 'node --test test/'),
    { ...FIX, ...EDGE },
    ['pinned 2'],
  );
  gives('is not hidden by a stale build that no check makes', built('node --test test/'), FIX, ['covered 2']);
});

describe('a check that is slower where experiments run', () => {
  const base = {
    ...JAVASCRIPT,
    'truthgate.yaml': `${JAVASCRIPT['truthgate.yaml']}    timeout: 3\n`,
    'test/slow.test.js':
      "if (process.env.MOCHA_OPTIONS && /undefined|mutant/.test(require('fs').readFileSync('till.js'))) setTimeout(() => {}, 3200);\n",
  };
  gives('does not hang for passing its own timeout', base, TIP, ['unnoticed 14']);
});

describe('a flaky check', () => {
  const flakyWhen = (condition) => ({
    ...JAVASCRIPT,
    'test/flaky.test.js': `require('node:test').it('clock', () => { if (${condition}) throw new Error('late'); });\n`,
  });
  const inExperiments = 'process.env.MOCHA_OPTIONS && Math.random() < 0.5';

  it('earns no catch', async function () {
    this.retries(1);
    const { changes } = await proveChange(flakyWhen(inExperiments), TIP);
    assert.ok(
      changes.length > 0 && changes.every(({ outcome }) => outcome === 'unnoticed' || outcome === 'inconclusive'),
      JSON.stringify(changes),
    );
  });

  gives('that never passes where experiments run decides nothing', flakyWhen('process.env.MOCHA_OPTIONS'), TIP, [
    'inconclusive 14 checks',
  ]);
});

describe('a language with no parser', () => {
  const SHELL = {
    'truthgate.yaml': specRunning('sh test/run.sh'),
    'bin/greet.sh': 'echo "hello $1"\n',
    'test/run.sh': 'sh bin/greet.sh you | grep -q hello\n',
  };
  const greeting = { 'bin/greet.sh': ['$1', '$1!'] };
  gives('is pinned by the undo experiment', SHELL, { ...greeting, 'test/run.sh': ['hello', 'you!'] }, ['pinned 1']);
  gives('is inconclusive when the undo passes', SHELL, greeting, ['inconclusive 1 no_parser']);
  gives('is unnoticed for a new file that nothing needs', SHELL, { 'lib/tax.rb': 'def tax(x) = x * 2\n' }, [
    'unnoticed 1',
  ]);
});

describe('related tests', () => {
  const slow = `require('node:test').it('slow', async () => {
    await new Promise((done) => setTimeout(done, 2100));
    require('assert').equal(Object.values(require('../till.js'))[2]('1.5'), 4);
  });\n`;
  const base = { ...JAVASCRIPT, 'test/a.test.js': slow, 'test/b.test.js': '', 'test/c.test.js': '' };
  gives('do not have the last word on what is unnoticed', base, { ...TIP, [TESTS]: testOf('till.more("1");') }, [
    'pinned 14',
  ]);
});
