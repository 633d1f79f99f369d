import assert from 'node:assert/strict';
import { join } from 'node:path';
import { ROOT } from '../../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';
import { all, commitAll, controlOf, git, outcomesOf, PYTHON, verifyChecks } from '../support.js';

async function expectOutcomes(files, expected, options) {
  assert.deepEqual(await outcomesOf(scratchFolder(files), expected, options), expected);
}

describe('a formatter with an ignore file', () => {
  const env = scratchEnvironment({ PATH: `${join(ROOT, 'node_modules/.bin')}:${process.env.PATH}` });
  const files = { 'src/a.js': 'a();\n', 'README.md': '# A\n', 'data.json': '{}\n' };
  const runs = ['prettier --check src', `node ${join(ROOT, 'node_modules/prettier/bin/prettier.cjs')} --check .`];

  it('is weak when that hides all of the code', () =>
    expectOutcomes({ ...files, '.prettierignore': 'src\n' }, all('weak', runs), { env }));

  it('is weak after a change of folder too', () =>
    expectOutcomes(
      { 'web/src/a.js': 'a();\n', 'web/.prettierignore': 'src\n' },
      all('weak', ['cd web && prettier --check src']),
      { env },
    ));

  it('stands when it does not', async () => {
    const root = scratchFolder({ ...files, '.prettierignore': 'dist\n' });
    const results = await verifyChecks(root, [...runs, 'prettier --check data.json'], { env });
    assert.deepEqual(
      results.map(({ control }) => [control.outcome, control.noticed]),
      ['src/a.js', 'src/a.js', 'data.json'].map((path) => ['caught', path]),
    );
  });
});

describe('a checking script that imports a module', () => {
  const check = [
    'import os, sys',
    'from rules import RULES',
    'texts = [open("src/" + name).read() for name in os.listdir("src")]',
    'sys.exit(1 if any(rule in text for rule in RULES for text in texts) else 0)\n',
  ].join('\n');
  const controlWith = (files) => controlOf(scratchFolder({ 'src/app.py': 'a = 1\n', ...files }), `${PYTHON} check.py`);

  for (const [what, files] of [
    ['holds an empty list', { 'check.py': check, 'rules.py': '# Add rules here.\nRULES = []\n' }],
    ['is asserted on, but empty', { 'check.py': 'import rules\nassert all(rules.ALL)\n', 'rules.py': 'ALL = []\n' }],
    ['is blank', { 'check.py': 'import rules\n', 'rules.py': '' }],
  ]) {
    it(`is weak when the module ${what}`, async () => {
      const { outcome, detail } = await controlWith(files);
      assert.equal(outcome, 'weak');
      assert.match(detail, /"rules.py", which it loads, is empty/);
    });
  }

  it('is weak when its rules never look at the source', async () => {
    const rules = 'def run():\n    assert len("abc") == 3\n';
    assert.equal((await controlWith({ 'check.py': 'import rules\nrules.run()\n', 'rules.py': rules })).outcome, 'weak');
  });

  it('is weak in JavaScript, and with its rules in a data file', () =>
    expectOutcomes(
      {
        'src/a.js': '',
        'scripts/one.js': `for (const rule of require('./list')) rule('src');`,
        'scripts/list.js': 'module.exports = [];\n',
        'scripts/two.js': `for (const word of require('../forbidden.json')) console.log(word);`,
        'forbidden.json': '[]\n',
      },
      all('weak', ['node scripts/one.js', 'node scripts/two.js']),
    ));

  it('stands when its rules find something in the source', async () => {
    const { outcome, noticed } = await controlWith({ 'check.py': check, 'rules.py': 'RULES = ["breakpoint"]\n' });
    assert.deepEqual([outcome, noticed.startsWith('src')], ['caught', true]);
  });

  for (const [what, name, app] of [
    ['the work being checked', 'prices', 'a = 1\n'],
    ['named like a checker', 'validators', 'a = 1\n'],
  ]) {
    it(`stands when the module is ${what}`, async () => {
      const { outcome, noticed } = await controlWith({
        'check.py': `import ${name}\nassert ${name}.double(2) == 4\n`,
        [`${name}.py`]: 'def double(n):\n    return 2 * n\n',
        'src/app.py': app,
      });
      assert.deepEqual([outcome, noticed], ['caught', `${name}.py`]);
    });
  }
});

describe('a module that a checking script tries out', () => {
  it('is source when the product uses it, and when it only holds settings', () =>
    expectOutcomes(
      {
        'check_rules.py': 'import rules, sys\nsys.exit(rules.double(2) - 4)\n',
        'rules.py': 'def double(n):\n    return 2 * n\n',
        'src/app.py': 'import rules\n',
        'check_settings.py': 'import settings, sys\nsys.exit(0 if settings.SECURE else 1)\n',
        'settings.py': 'SECURE = True\n',
      },
      all('caught', [`${PYTHON} check_rules.py`, `${PYTHON} check_settings.py`]),
    ));
});

describe('a test of a build that git ignores', () => {
  const files = {
    '.gitignore': 'dist/\n',
    'package.json': { scripts: { build: 'mkdir -p dist && cp src/a.js dist/', test: 'node --test test/a.test.js' } },
    'src/a.js': 'exports.a = 1;\n',
    'dist/a.js': 'exports.a = 1;\n',
    'test/a.test.js': `require('assert').equal(require('../dist/a.js').a, 1);`,
  };

  it('is weak, in a repository or outside one', async () => {
    const [plain, repository] = [scratchFolder(files), scratchFolder(files)];
    commitAll(repository);
    for (const root of [plain, repository]) {
      for (const { control } of await verifyChecks(root, ['npm test', 'node test/a.test.js'])) {
        assert.equal(control.outcome, 'weak');
        assert.match(control.detail, /without "dist", which git ignores and no check builds/);
      }
    }
  });

  it('is weak when a recipe only starts the build, and follows the source when the recipe makes it', async () => {
    const Makefile =
      'dist/a.js: src/a.js\n\tcp src/a.js dist/a.js\nstale:\n\tnode dist/a.js\nfresh: dist/a.js\n\tnode dist/a.js\n';
    const root = scratchFolder({ ...files, Makefile });
    const controls = [await controlOf(root, 'make stale'), await controlOf(root, 'make fresh')];
    assert.deepEqual(
      controls.map(({ outcome, noticed }) => [outcome, noticed]),
      [
        ['weak', 'dist'],
        ['caught', 'src/a.js'],
      ],
    );
  });

  it('stands when the command or an earlier check builds it', async () => {
    await expectOutcomes(files, { 'npm run build && npm test': 'caught' });
    await expectOutcomes(files, all('caught', ['npm run build', 'npm test']));
  });

  it('stands when the command names the build, or git tracks it', async () => {
    await expectOutcomes(
      files,
      all('caught', ['grep -q exports dist/a.js', 'node dist/a.js', '! grep -rq debugger dist']),
    );
    const root = scratchFolder(files);
    commitAll(root);
    git(root, 'add', '--force', 'dist');
    assert.equal((await controlOf(root, 'npm test')).noticed, 'dist/a.js');
  });

  it('does not take all source for a build where an outer repository ignores the project', async () => {
    const outer = scratchFolder({
      '.gitignore': '*\n',
      'app/src/a.js': '',
      'app/test/a.test.js': `require('../src/a.js')`,
    });
    git(outer, 'init', '-q');
    assert.equal((await controlOf(join(outer, 'app'), 'node --test')).outcome, 'caught');
  });
});

describe('a test command that executes no test', () => {
  const unittest = (...decorators) =>
    `import unittest, app\nclass T(unittest.TestCase):\n${decorators.map((line, n) => `    ${line}\n    def test_${n}(self): pass\n`).join('')}`;
  const files = {
    'app.py': 'a = 1\n',
    'test_none.py': unittest('@unittest.skip("slow")', '@unittest.skip("slow")'),
    'test_some.py': unittest('@unittest.skip("slow")', ''),
    'src/a.js': '',
    'test/a.test.js': `require('../src/a.js'); require('node:test')('loads', () => {});`,
  };

  it('cannot fail', () =>
    expectOutcomes(files, {
      [`${PYTHON} -m unittest test_none`]: 'survived',
      [`${PYTHON} -m unittest test_some`]: 'caught',
      'node --test --test-name-pattern=saves test/a.test.js': 'survived',
      'node --test --test-name-pattern=loads test/a.test.js': 'caught',
      [`node --check src/a.js && ${PYTHON} -m unittest test_none`]: 'weak',
    }));

  // Each runner is a stand-in that parses the source, and prints what the real one would.
  for (const [run, output, outcome] of [
    ['pytest', 'ss\n2 skipped in 0.01s', 'survived'],
    ['pytest', 's.\n1 passed, 1 skipped in 0.01s', 'caught'],
    ['go test ./...', 'ok  \tshop/a\t0.002s [no tests to run]\n?   \tshop/b\t[no test files]', 'survived'],
    ['go test ./...', `ok  \tshop/a\t0.002s\n${'?   \tshop/b\t[no test files]\n'.repeat(2000)}`, 'caught'],
    ['go test -v', '=== RUN   TestA\n--- SKIP: TestA (0.00s)\nPASS\nok  \tshop\t0.002s', 'survived'],
    ['go test -run=^$ ./...', 'ok  \tshop/a\t0.002s [no tests to run]', 'caught'],
    ['cargo test', 'test result: ok. 0 passed; 0 failed; 2 ignored', 'survived'],
    ['cargo test', 'test result: ok. 2 passed; 0 failed\ntest result: ok. 0 passed; 0 failed', 'caught'],
    ['jest --passWithNoTests', 'No tests found, exiting with code 0', 'survived'],
    ['mocha', '  0 passing (1ms)\n  2 pending', 'survived'],
    ['mvn test', '[WARNING] Tests run: 2, Failures: 0, Errors: 0, Skipped: 2', 'survived'],
    ['mvn test', '[WARNING] Tests run: 3, Failures: 0, Errors: 0, Skipped: 2', 'caught'],
    ['rspec', '2 examples, 0 failures, 2 pending', 'survived'],
    ['unittest', 's.\nRan 1 test in 0.001s\n\nOK (skipped=1)', 'caught'],
  ]) {
    it(`is ${outcome} for "${run}" printing ${JSON.stringify(output.slice(0, 60))}`, () => {
      const bin = scratchFolder({
        [run.split(' ')[0]]: '#!/bin/sh\nsh -n app.sh && cat "$0.out"\n',
        [`${run.split(' ')[0]}.out`]: output,
      });
      return expectOutcomes(
        { 'app.sh': 'true\n' },
        { [run]: outcome },
        { env: scratchEnvironment({ PATH: `${bin}:${process.env.PATH}` }) },
      );
    });
  }
});

describe('a search for absence', () => {
  const files = { 'src/a.js': 'a();\n' };

  it('cannot fail on a path that does not exist', async () => {
    const runs = [
      'if grep -rn debugger lib; then exit 1; fi',
      '! grep -q debugger lib/*.js',
      '! grep -rn debugger src lib',
      'test -z "$(find lib -name "*.orig" 2>/dev/null)"',
      '! grep -q TODO lib/notes.md',
    ];
    for (const { name, control } of await verifyChecks(scratchFolder(files), runs)) {
      assert.deepEqual(
        [control.outcome, control.detail],
        ['survived', 'it searches "lib", which does not exist'],
        name,
      );
    }
  });

  it('stands where the path exists, or is expected to be missing', () =>
    expectOutcomes(
      files,
      all('caught', [
        '! grep -rq debugger src lib',
        '! grep -qs ERROR server.log',
        'test ! -d lib || ! grep -rq debugger lib',
        'test ! -e lib',
        '! grep -qs TODO src/*.md',
      ]),
    ));
});
