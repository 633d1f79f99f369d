// A team commits the install, and its own linter, formatter and git then meet every file of it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import js from '@eslint/js';
import { ESLint } from 'eslint';
import * as prettier from 'prettier';
import typescript from 'typescript-eslint';
import { AGENT_NAMES } from '../../server/src/hosts/names.ts';
import { ROOT, runNode } from '../support/programs.js';
import { git } from '../support/repositories.js';
import { CONFIG, group, SETTINGS, TestSite } from './support.js';

const EVERYTHING = { agents: AGENT_NAMES, allowDisposable: true, guardReleases: true, rules: { tamper: 'warn' } };

const OWN_OPTIONS = { singleQuote: true, semi: false, bracketSpacing: false, arrowParens: 'avoid' };

const PRETTIER_SETUPS = {
  'no options': {},
  'no options, and a list of objects in JSON': { 'data.json': [{ name: 'a' }, { name: 'b' }] },
  'tabs and no semicolons': { '.prettierrc': { ...OWN_OPTIONS, useTabs: true, printWidth: 60 } },
  'four spaces, set in code': { 'prettier.config.js': 'export default { tabWidth: 4, singleQuote: true };' },
  'an .editorconfig with CRLF': { '.editorconfig': '[*]\nindent_size = 3\nend_of_line = crlf\n' },
  'tabs in all but package.json': {
    '.prettierrc.yaml': 'useTabs: true\noverrides: [{ files: package.json, options: { useTabs: false } }]',
    'tsconfig.json': { compilerOptions: { strict: true } },
  },
  'settings of its own on one line': {
    '.prettierrc': { tabWidth: 4 },
    [SETTINGS]: '{ "hooks": { "Stop": [{ "hooks": [{ "type": "x" }] }] } }',
    '.gemini/settings.json': '{}',
    '.cursor/hooks.json': '{ "hooks": { "stop": [{ "command": "notify" }] } }',
    [CONFIG]: '{ "rules": { "no-curfew": "warn" } }',
  },
  'settings that run no-vibes': { [SETTINGS]: { hooks: { Stop: [group('no-vibes.sh'), group('notify')] } } },
};

function prettierIn(site, ...args) {
  const program = join(ROOT, 'node_modules', 'prettier', 'bin', 'prettier.cjs');
  const { status, stderr } = runNode(program, [...args, '.'], { cwd: site.projectFolder, env: site.env });
  assert.deepEqual([stderr, status], ['', 0]);
}

describe("a project's own tools, after an install", () => {
  for (const [setup, files] of Object.entries(PRETTIER_SETUPS)) {
    it(`pass prettier -c with ${setup}, and an uninstall puts its settings back`, () => {
      const site = new TestSite(files);
      prettierIn(site, '--write');
      const withoutOurs = () => site.snapshot().filter(([name]) => !name.startsWith(join('.claude', 'truthgate')));
      const before = withoutOurs().filter(([, text]) => text);
      const options = { ...EVERYTHING, replaceNoVibes: true };
      site.install(options);
      prettierIn(site, '--check');
      assert.deepEqual(site.install(options).changes, []);
      site.uninstall('project', AGENT_NAMES);
      assert.deepEqual(
        withoutOurs().filter(([, text]) => text),
        before,
      );
    }).timeout(60_000);
  }

  it('pass prettier -c at local scope', () => {
    const site = new TestSite({ '.prettierrc': { useTabs: true } });
    prettierIn(site, '--write');
    site.install({ ...EVERYTHING, scope: 'local', agents: undefined });
    prettierIn(site, '--check');
  }).timeout(60_000);

  for (const [rules, overrideConfig] of Object.entries({
    'the recommended rules': [js.configs.recommended],
    "typescript-eslint's too": [js.configs.recommended, ...typescript.configs.recommended],
    'every rule': [js.configs.all],
  })) {
    it(`get no error or warning from ESLint with ${rules}`, async () => {
      const site = new TestSite();
      site.install(EVERYTHING);
      const eslint = new ESLint({ cwd: site.projectFolder, overrideConfigFile: true, overrideConfig });
      const results = await eslint.lintFiles('.');
      assert.equal(results.length, 4);
      assert.deepEqual(
        results.flatMap(({ messages }) => messages),
        [],
      );
    }).timeout(60_000);
  }

  it('meet only small, readable files, and git takes the rest for generated', async () => {
    const site = new TestSite();
    const { folder } = site.install().targets[0];
    git(site.projectFolder, 'init');
    const files = readdirSync(folder).filter((name) => statSync(join(folder, name)).isFile());
    const big = files.filter((name) => statSync(join(folder, name)).size > 16_000);
    assert.ok(big.includes('cli.bundled'));
    for (const name of big) {
      assert.equal((await prettier.getFileInfo(join(folder, name))).inferredParser, null, name);
      assert.match(git(folder, 'check-attr', 'linguist-generated', name), /: set$/);
    }
    for (const name of files.filter((each) => !big.includes(each))) {
      assert.doesNotMatch(readFileSync(join(folder, name), 'utf8'), /.{250}/, name);
    }
  });

  it("keep a .gitattributes that the user has written in the hook's folder", () => {
    const site = new TestSite({ '.claude/truthgate/.gitattributes': '* -text\n' });
    site.install();
    site.uninstall();
    assert.equal(site.read('.claude/truthgate/.gitattributes'), '* -text\n');
  });
});
