import assert from 'node:assert/strict';
import { readdirSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { blockLogPath, readBlocks } from '../../server/src/hook/block-log.ts';
import { findProjectFolder } from '../../server/src/hook/installation.ts';
import { pause, pausedUntil, resume } from '../../server/src/hook/pause.ts';
import { sessionsOf } from '../../server/src/hosts/claude/transcript/sessions.ts';
import { listBlocks } from '../../server/src/lsp/requests/blocks.ts';
import { loadPacks } from '../../server/src/packs/packs.ts';
import { homeFolder } from '../../server/src/system/folders.ts';
import { TestSite } from '../install/support.js';
import { DESTRUCTIVE, HookBench, shell } from '../support/hook-bench.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';
import { asWindows } from '../support/windows.js';
import { allows, blocks } from './ledger/support.js';
import { bash, call, record } from './transcript/records.js';

const IN_EDITOR = 'c:\\Users\\ada\\shop';
const IN_TERMINAL = 'C:\\Users\\ada\\shop';

describe('a Windows folder that is spelled in several ways', () => {
  it('has its blocks listed', () => {
    const env = scratchEnvironment();
    const projects = [IN_TERMINAL, `${IN_TERMINAL}\\api`, '/c/Users/ada/shop', `${IN_TERMINAL}-old`, undefined];
    const lines = projects.map((project) => JSON.stringify({ project, text: '', reason: '', rules: [] }));
    writeFiles('/', { [blockLogPath(env)]: lines.join('\n') });
    const listed = listBlocks({ folders: [IN_EDITOR] }, { env }).blocks.map(({ project }) => project);
    assert.deepEqual(listed.reverse(), projects.slice(0, 3));
  });

  it('has its transcripts found', () => {
    const env = scratchEnvironment();
    const session = (cwd) => `${JSON.stringify(record('assistant', [{ type: 'text', text: 'Hello.' }], { cwd }))}\n`;
    writeFiles(join(env.HOME, '.claude/projects'), {
      'C--Users-ada-shop/terminal.jsonl': session(IN_TERMINAL),
      'c--Users-ada-shop/editor.jsonl': session(IN_EDITOR),
      'C--Users-ada-shop-api/subfolder.jsonl': session(`${IN_TERMINAL}\\api`),
      'C--Users-ada-shop-old/other.jsonl': session(`${IN_TERMINAL}-old`),
    });
    for (const project of [IN_EDITOR, IN_TERMINAL]) {
      const found = sessionsOf(project, env).map((path) => basename(path, '.jsonl'));
      assert.deepEqual(found.sort(), ['editor', 'subfolder', 'terminal']);
    }
  });

  it('has one pause', () => {
    const [env, parent] = [scratchEnvironment(), scratchFolder()];
    asWindows(() => {
      pause(env, join(parent, 'Shop'), '2h');
      const until = pause(env, join(parent, 'shop'), '1h');
      assert.deepEqual(pausedUntil(env, join(parent, 'SHOP')), until);
      assert.ok(resume(env, join(parent, 'Shop')));
    });
  });

  it("has the hook's files guarded from Git Bash", () => {
    const bench = new HookBench({}, { CLAUDE_CONFIG_DIR: 'C:\\Users\\ada\\.claude' });
    const verdictOn = (path) => bench.send(shell(`echo {} > ${path}`, { cwd: IN_EDITOR })).verdict;
    assert.equal(verdictOn('/c/Users/ada/.claude/settings.json'), 'block');
    assert.equal(verdictOn('/d/Users/ada/.claude/settings.json'), 'allow');
  });

  it('has a pack read as it is in the editor, and once', () => {
    const env = scratchEnvironment();
    const name = '.claude/truthgate/packs/destructive/house.txt';
    writeFiles(env.HOME, { [name]: '^saved\n' });
    const path = join(env.HOME.toUpperCase(), name);
    const options = { env, projectFolder: scratchFolder(), unsaved: new Map([[path, '\n^typed\n']]) };
    const own = asWindows(() => loadPacks(options).allEntries()).filter(({ bundled }) => !bundled);
    assert.deepEqual(
      own.map(({ file, line }) => [file, line]),
      [[path, 2]],
    );
  });

  describe('in a transcript', () => {
    const at = { cwd: IN_TERMINAL };
    const setting = { projectFolder: IN_EDITOR, ...at };
    const write = (file) => call('Write', { file_path: `${IN_EDITOR}\\${file}` }, '', at);
    const run = (command) => bash(command, '', 0, at);
    blocks(
      'an edit from Git Bash, by its name in the project',
      [run('sed -i s/a/b/ /c/Users/ada/shop/src/cart.ts')],
      '`src/cart.ts` was edited',
      'Done.',
      setting,
    );
    allows(
      'a script that was checked against, and then removed from Git Bash',
      [write('src\\cart.ts'), run('npm test'), write('src\\try.ts'), run('rm /c/Users/ada/shop/src/try.ts')],
      'Done.',
      setting,
    );
    blocks(
      'a check of another package from Git Bash',
      [write('apps\\web\\page.ts'), run('cd /c/Users/ada/shop/apps/api && npm test')],
      'does not cover it',
      'Done.',
      setting,
    );
  });
});

describe('the home folder', () => {
  it("is USERPROFILE for Claude Code's settings on Windows alone", () => {
    const site = new TestSite({}, { USERPROFILE: scratchFolder() });
    const install = () => site.install({ scope: 'user' }).targets[0].settingsPath;
    assert.equal(asWindows(install), join(site.env.USERPROFILE, '.claude/settings.json'));
    assert.deepEqual(readdirSync(site.env.HOME), []);
    assert.equal(install(), join(site.env.HOME, '.claude/settings.json'));
  });

  it('is guarded by either name', () => {
    const bench = new HookBench({}, { USERPROFILE: scratchFolder() });
    for (const home of ['~', bench.env.USERPROFILE]) {
      const call = shell(`Set-Content ${home}/.claude/settings.json x`, { tool_name: 'PowerShell' });
      assert.match(asWindows(() => bench.send(call)).reason, /settings that run the Truthgate hook/);
    }
  });

  it('gives the editor the blocks of a hook that Git Bash gave another HOME', () => {
    const bench = new HookBench({}, { USERPROFILE: scratchFolder() });
    asWindows(() => bench.send(shell(DESTRUCTIVE)));
    assert.equal(asWindows(() => readBlocks({ USERPROFILE: bench.env.USERPROFILE })).length, 1);
  });

  it('keeps a block log that is already under HOME', () => {
    const bench = new HookBench({}, { USERPROFILE: scratchFolder() });
    bench.send(shell(DESTRUCTIVE));
    asWindows(() => bench.send(shell(DESTRUCTIVE)));
    assert.equal(asWindows(() => readBlocks(bench.env)).length, 2);
  });

  it("may be in Git Bash's spelling", () => {
    assert.equal(
      asWindows(() => homeFolder({ HOME: '/c/Users/ada' })),
      'C:/Users/ada',
    );
  });

  it('is not taken for the project, in another spelling or through a link', () => {
    const home = scratchFolder({ '.claude/truthgate/config.json': {}, 'shop/a': '' });
    const [shop, link] = [join(home, 'shop'), join(scratchFolder(), 'home')];
    symlinkSync(home, link);
    assert.equal(findProjectFolder(shop, { HOME: link }), shop);
    assert.equal(
      asWindows(() => findProjectFolder(shop, { HOME: scratchFolder(), USERPROFILE: home.toUpperCase() })),
      shop,
    );
  });
});
