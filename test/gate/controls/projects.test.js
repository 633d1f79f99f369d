import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathWith, WAYS } from '../../support/sandboxes.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';
import { commitAll, controlOf, git, hashOfTree, outcomesOf, PYTHON } from '../support.js';

for (const way of WAYS) describe(`controls in whole projects, with the sandbox ${way}`, () => projectsWith(way));

function projectsWith(way) {
  /** The hash is taken when the last check has run in the real project, so that only controls can change it. */
  async function expectUntouched(
    root,
    expected,
    { env = scratchEnvironment({ PATH: pathWith(way) }), watched = root } = {},
  ) {
    let before;
    const last = Object.keys(expected).length - 1;
    const onProgress = ({ kind, index }) => {
      if (kind === 'evaluated' && index === last) before = hashOfTree(watched);
    };
    assert.deepEqual(await outcomesOf(root, expected, { env, onProgress, unconfined: true }), expected);
    assert.equal(hashOfTree(watched), before);
  }

  it('Node, with a dependency and workspaces', async () => {
    const test = (body) => `const assert = require('node:assert');\nrequire('node:test')('works', () => { ${body} });`;
    const root = scratchFolder({
      'package.json': { name: 'shop', license: 'MIT', workspaces: ['packages/*'] },
      'node_modules/double/index.js': 'module.exports = (n) => 2 * n;',
      'packages/price/package.json': { name: '@shop/price' },
      'packages/price/index.js': `exports.pair = require('double');`,
      'packages/till/package.json': { name: '@shop/till', scripts: { test: 'node --test' } },
      'packages/till/test/pair.test.js': test(`assert.equal(require('@shop/price').pair(2), 4)`),
      'test/idle.test.js': test('assert.equal(2 * 2, 4)'),
      'test/licence.test.js': test(`assert.equal(require('../package.json').license, 'MIT')`),
    });
    mkdirSync(join(root, 'node_modules/@shop'));
    for (const name of ['price', 'till']) symlinkSync(`../../packages/${name}`, join(root, 'node_modules/@shop', name));
    await expectUntouched(root, {
      'npm test --workspace @shop/till': 'caught',
      'node --test test/licence.test.js': 'caught',
      'node --test test/idle.test.js': 'weak',
    });
  });

  describe('Python', () => {
    const test = (body) => `import unittest\nclass Test(unittest.TestCase):\n    def test(self):\n        ${body}\n`;
    const files = {
      'src/geo/__init__.py': 'from .area import square\n',
      'src/geo/area.py': 'def square(side):\n    return side * side\n',
      'tests/test_area.py': test('import geo; self.assertEqual(geo.square(3), 9)'),
      'tests/test_idle.py': test('self.assertEqual(3 * 3, 9)'),
    };

    function installEditable(root, environment) {
      execFileSync(PYTHON, ['-m', 'venv', '--without-pip', environment]);
      const ask = ['-c', 'import site; print(site.getsitepackages()[0])'];
      const site = execFileSync(join(environment, 'bin/python'), ask).toString().trim();
      writeFiles(site, { 'geo.pth': `${join(root, 'src')}\n` });
      return scratchEnvironment({ PATH: `${join(environment, 'bin')}:${pathWith(way)}` });
    }

    it('with an editable install inside the project', async () => {
      const root = scratchFolder(files);
      const expected = {
        'python -m unittest discover -s tests': 'caught',
        'python -m compileall -q src': 'caught',
        'python -m unittest tests/test_idle.py': 'weak',
      };
      await expectUntouched(root, expected, { env: installEditable(root, join(root, '.venv')) });
    });

    it('with an editable install that is kept elsewhere', async () => {
      const root = scratchFolder(files);
      const env = installEditable(root, scratchFolder());
      const { outcome, detail } = await controlOf(root, 'python -m unittest tests/test_area.py', {
        env,
        unconfined: true,
      });
      assert.equal(outcome, way === 'none' ? 'inconclusive' : 'caught');
      assert.match(detail, way === 'none' ? /editable install/ : /src\/geo/);
    });
  });

  it('Make', async () => {
    const root = scratchFolder({
      Makefile: [
        'PAGES := $(wildcard pages/*.txt)',
        'book: $(PAGES)\n\tcat pages/*.txt > $@',
        'check: book\n\tgrep -q Chapter book',
        'tidy:\n\t@! grep -rn DRAFT pages',
        'lax:\n\t-grep -q Chapter pages/one.txt',
        'pages:\n\tgrep -q Chapter pages/one.txt\n',
      ].join('\n'),
      'pages/one.txt': 'Chapter one\n',
    });
    const expected = { 'make check': 'caught', 'make tidy': 'caught', 'make lax': 'survived', 'make pages': 'weak' };
    await expectUntouched(root, expected);
  });

  describe('git', () => {
    const expected = {
      'git diff --exit-code': 'caught',
      'test -z "$(git status --porcelain)"': 'caught',
      'git rev-parse --verify HEAD': 'caught',
      '! git grep -q DRAFT': 'caught',
      'git status': 'survived',
    };

    it('in a repository', async () => {
      const root = scratchFolder({ 'notes.md': 'Notes\n' });
      commitAll(root);
      await expectUntouched(root, expected);
    });

    it('in a worktree, whose repository is elsewhere', async () => {
      const watched = scratchFolder({ 'main/notes.md': 'Notes\n' });
      commitAll(join(watched, 'main'));
      git(join(watched, 'main'), 'worktree', 'add', '../side');
      await expectUntouched(join(watched, 'side'), expected, { watched });
    });
  });
}
