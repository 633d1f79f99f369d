import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadSpec } from '../../server/src/gate/spec/load.ts';
import { createSpec } from '../../server/src/gate/starter.ts';
import { runCli } from '../support/programs.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';

const withScripts = (scripts, more = {}) => ({ 'package.json': { scripts, ...more } });
const UNITTEST = 'import unittest\nfrom adder import add\n\nclass Add(unittest.TestCase):\n    def test_add(self):\n';

describe('a first spec', () => {
  for (const [project, files, commands] of [
    [
      'npm scripts',
      withScripts({ start: 'node .', build: 'tsc', lint: 'eslint .', test: 'mocha', 'test:unit': 'mocha unit' }),
      ['npm test', 'npm run lint', 'npm run build'],
    ],
    ['a pnpm lockfile', { ...withScripts({ test: 'vitest run' }), 'pnpm-lock.yaml': '' }, ['pnpm test']],
    ['a declared manager', withScripts({ typecheck: 'tsc' }, { packageManager: 'yarn@4.1.0' }), ['yarn run typecheck']],
    ['Bun', { ...withScripts({ test: 'vitest run' }), 'bun.lock': '' }, ['bun run test']],
    ['a watching test script', withScripts({ test: 'jest --watchAll', 'test:ci': 'jest' }), ['npm run test:ci']],
    ['an option that only looks like watching', withScripts({ test: 'jest -w 2' }), ['npm test']],
    ['a server in the background', withScripts({ test: 'vite preview & cypress run' }), ['npm test']],
    ['a formatter that only reports', withScripts({ lint: 'prettier . --list-different' }), ['npm run lint']],
    ['watching turned off', withScripts({ test: 'jest --watchAll=false' }), ['npm test']],
    ['a manifest with a BOM', { 'package.json': '\ufeff{"scripts": {"test": "mocha"}}\r\n' }, ['npm test']],
    ['configured pytest', { 'pyproject.toml': '[tool.pytest.ini_options]\n' }, ['python3 -m pytest']],
    [
      'plain test functions',
      { 'tests/test_a.py': 'def test_a(): ...', 'uv.lock': '' },
      ['uv run --with pytest python -m pytest'],
    ],
    ['a virtual environment', { 'pytest.ini': '', '.venv/bin/python': '' }, ['python3 -m pytest']],
    ['unittest', { 'tests/test_a.py': UNITTEST }, ['python3 -m unittest discover -s tests']],
    ['a crate', { 'Cargo.toml': '[package]\n' }, ['cargo test']],
    ['a Cargo workspace', { 'Cargo.toml': '[workspace]\r\n' }, ['cargo test --workspace']],
    ['a Go module', { 'go.mod': 'module a\n' }, ['go test ./...', 'go vet ./...']],
    ['a Makefile', { Makefile: '.PHONY: tests\ncheck := 1\nlint test: all\n\t./t\n' }, ['make test', 'make lint']],
    ['two languages', { ...withScripts({ test: 'mocha' }), 'Cargo.toml': '' }, ['npm test', 'cargo test']],
  ]) {
    it(`comes from ${project}`, () => {
      const { path } = createSpec(scratchFolder(files), scratchEnvironment());
      assert.deepEqual(
        loadSpec(path).checks.map(({ run }) => run),
        commands,
      );
    });
  }

  it('leaves out a script or a target that only leads to one that cannot fail', () => {
    const files = { ...withScripts({ test: 'npm run unit', unit: 'echo ok' }), Makefile: 'lint:\n\t-./lint\n' };
    const { checks, leftOut } = createSpec(scratchFolder(files), scratchEnvironment());
    assert.deepEqual(checks, []);
    assert.match(leftOut.join('\n'), /^npm test, npm run unit: it cannot fail.*\nmake lint: it cannot fail/);
  });

  it('leaves out a script that leads to a watcher through others', () => {
    for (const build of ['npm run compile', 'run-s compile', 'pnpm run "/^comp.*/"', 'npm run compile -w web']) {
      const files = {
        ...withScripts({ build, compile: 'tsc -w' }),
        'web/package.json': { scripts: { compile: 'tsc -w' } },
      };
      assert.match(createSpec(scratchFolder(files), scratchEnvironment()).leftOut[0], /^npm run build: "tsc -w" keeps/);
    }
  });

  for (const [script, reason] of [
    ['echo "Error: no test specified" && exit 1', /placeholder/],
    ['mocha || true', /cannot fail/],
    ['echo "later"\nexit 0', /cannot fail/],
    ['jest --watch', /never ends/],
    ['tsc -p . -w', /"tsc -p . -w" keeps running, and never ends/],
    ['npx mocha -w', /never ends/],
    ['vitest watch', /never ends/],
    ['ng test', /never ends/],
    ['node -e "console.log(\'ok\')"', /only prints/],
    ['flake8 --exit-zero', /exits 0 whatever it finds/],
    ['jest -u', /rewrites what the tests expect/],
    ['prettier -w . && mocha', /rewrite/],
    ['mocha && git push', /pushes/],
    ['.venv/bin/pytest', /a fresh clone lacks/],
    ['eslint --fix .', /rewrite/],
  ]) {
    it(`leaves out ${JSON.stringify(script)}, and says why`, () => {
      const { path, checks, leftOut } = createSpec(
        scratchFolder(withScripts({ test: script, build: 'tsc' })),
        scratchEnvironment(),
      );
      assert.deepEqual(checks, ['npm run build']);
      assert.match(leftOut.join(), reason);
      assert.equal(loadSpec(path).checks.length, 1);
    });
  }
});

describe('truthgate init', () => {
  for (const [project, files, breakage] of [
    [
      'Node',
      {
        ...withScripts({ test: 'node --test' }),
        'add.js': 'exports.add = (a, b) => a + b;\n',
        'add.test.js': "require('node:assert').equal(require('./add.js').add(1, 2), 3);\n",
      },
      { 'add.js': 'exports.add = () => 0;\n' },
    ],
    [
      'Python',
      {
        'adder.py': 'def add(a, b):\n    return a + b\n',
        'tests/test_adder.py': `${UNITTEST}        self.assertEqual(add(1, 2), 3)\n`,
      },
      { 'adder.py': 'def add(a, b):\n    return 0\n' },
    ],
    ['Make', { Makefile: 'test:\n\tgrep -q hello greeting.txt\n', 'greeting.txt': 'hello\n' }, { 'greeting.txt': '' }],
  ]) {
    it(`writes a spec for a ${project} project that lints clean, passes strictly and can fail`, () => {
      const cwd = scratchFolder(files);
      assert.match(runCli(['init'], { cwd }).stdout, /^Wrote truthgate\.yaml with 1 check:/);
      assert.deepEqual(JSON.parse(runCli(['lint', '--json'], { cwd }).stdout), []);
      const { status, stdout } = runCli(['verify', '--strict'], { cwd });
      assert.equal(status, 0, stdout);
      writeFiles(cwd, breakage);
      assert.equal(runCli(['verify'], { cwd }).status, 2);
    });
  }

  it('writes a placeholder that cannot pass where it finds nothing', () => {
    const cwd = scratchFolder();
    assert.match(runCli(['init'], { cwd }).stdout, /placeholder/);
    assert.equal(runCli(['verify'], { cwd }).status, 3);
  });

  it('never overwrites a spec, and names a broken manifest or a missing folder', () => {
    const cwd = scratchFolder({ 'truthgate.yaml': 'mine', 'web/package.json': '{\n"scripts": {},\n}' });
    for (const [folder, message] of [
      ['.', /already exists/],
      ['web', /package\.json:2:14: JSON allows no trailing comma/],
      ['absent', /absent: no such folder/],
    ]) {
      const { status, stderr } = runCli(['init', folder], { cwd });
      assert.equal(status, 1);
      assert.match(stderr, message);
    }
    assert.equal(readFileSync(join(cwd, 'truthgate.yaml'), 'utf8'), 'mine');
  });
});
