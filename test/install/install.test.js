import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DESTRUCTIVE, SESSION_START, shell, stop, UNEARNED } from '../support/hook-bench.js';
import { ROOT, runNode } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';
import { CONFIG, group, SETTINGS, TestSite } from './support.js';

const MANIFEST = '.claude/truthgate/installed.json';
const PACK = '.claude/truthgate/packs/destructive/house.txt';

function git(site, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...identity, ...args], {
    cwd: site.projectFolder,
    env: site.env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

describe('an install', () => {
  it("blocks in a teammate's clone, after the programs that it came from are gone", () => {
    const site = new TestSite({ [PACK]: '^shipit\n' });
    const programs = scratchFolder();
    cpSync(join(ROOT, 'dist'), programs, { recursive: true });
    runNode(join(programs, 'cli.cjs'), ['hooks', 'install'], { cwd: site.projectFolder, env: site.env });
    rmSync(programs, { recursive: true });
    site.write({ '.claude/truthgate/config.local.json': { rules: { 'no-vibes': 'off' } } });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Add the hook']]) git(site, ...args);

    const clone = new TestSite();
    rmSync(clone.projectFolder, { recursive: true });
    git(site, 'clone', '--config', 'core.autocrlf=true', '.', clone.projectFolder);
    assert.deepEqual(
      [stop(UNEARNED), shell('shipit'), shell('ls')].map((payload) => clone.fire(payload).status),
      [2, 2, 0],
    );
    assert.equal(site.fire(stop(UNEARNED)).status, 0);
    assert.deepEqual(clone.install().changes, []);
  });

  it('leaves nothing for git to see at local scope', () => {
    const site = new TestSite();
    site.install({ scope: 'local', warnOnly: true });
    git(site, 'init');
    assert.equal(git(site, 'status', '--short', '--untracked-files', '.claude'), '');
    assert.match(site.fire(shell(DESTRUCTIVE), { settings: site.path('.claude/settings.local.json') }).told, /warning/);
  });

  for (const theirs of ['plans', '\ufeffplans\r\n', 'settings.local.json\n']) {
    it(`has git ignore the local settings beside a .gitignore of ${JSON.stringify(theirs)}, and restores that`, () => {
      const site = new TestSite({ '.claude/.gitignore': theirs });
      const before = site.snapshot();
      site.install({ scope: 'local' });
      assert.deepEqual(site.install({ scope: 'local' }).changes, []);
      git(site, 'init');
      assert.equal(git(site, 'status', '--short', '--untracked-files', '.claude'), '?? .claude/.gitignore\n');
      assert.ok(git(site, 'check-ignore', `.claude/${theirs.trim()}`));
      rmSync(site.path('.git'), { recursive: true });
      site.uninstall('local');
      assert.deepEqual(site.snapshot(), before);
    });
  }

  it('keeps local settings that outlast it out of git', () => {
    const site = new TestSite();
    site.install({ scope: 'local' });
    site.write({ '.claude/settings.local.json': { ...site.json('.claude/settings.local.json'), env: { KEY: 'x' } } });
    site.uninstall('local');
    git(site, 'init');
    assert.equal(git(site, 'status', '--short', '--untracked-files', '.claude'), '');
  });

  for (const name of [CONFIG, '.claude/truthgate/config.local.json']) {
    it(`is refused while ${name} is not JSON, and can still be removed`, () => {
      const site = new TestSite();
      site.install();
      site.write({ [name]: '{\n  "tasks": "all",\n}\n' });
      assert.throws(() => site.install(), /json:2:17: JSON allows no trailing comma/);
      site.uninstall();
      assert.deepEqual([site.read(SETTINGS), site.read(name)], [undefined, '{\n  "tasks": "all",\n}\n']);
    });
  }

  it("goes under Claude Code's config folder at user scope, and leaves the project alone", () => {
    const CLAUDE_CONFIG_DIR = join(scratchFolder(), 'Application Support', 'claude');
    const site = new TestSite({}, { CLAUDE_CONFIG_DIR });
    site.install({ scope: 'user' });
    assert.ok(!existsSync(site.path('.claude')));
    assert.equal(site.fire(shell(DESTRUCTIVE), { settings: join(CLAUDE_CONFIG_DIR, 'settings.json') }).status, 2);
    site.uninstall('user');
    assert.ok(!existsSync(CLAUDE_CONFIG_DIR));
  });

  it('is refused at project scope in the home folder, also one that is reached by a link', () => {
    const site = new TestSite();
    site.env.HOME = join(scratchFolder(), 'home');
    symlinkSync(site.projectFolder, site.env.HOME);
    assert.throws(() => site.install(), /holds your user settings/);
  });

  it('wires only the events that the enabled rules need', () => {
    const site = new TestSite();
    const eventsAfter = (rules) => site.install({ rules }) && Object.keys(site.json(SETTINGS).hooks).sort().join(' ');
    assert.equal(eventsAfter({}), 'PostToolUse PreToolUse SessionStart Stop SubagentStop TaskCompleted TaskCreated');
    assert.equal(
      eventsAfter({
        'no-vibes': 'off',
        'task-ownership': 'off',
        'task-evidence': 'off',
        'secret-writes': 'off',
        'time-anchor': 'block',
      }),
      'PreToolUse SessionStart UserPromptSubmit',
    );
  });

  it('says at the start of a session that a rule turned on by hand is not wired, with a remedy that runs', () => {
    const site = new TestSite();
    site.install();
    site.write({ [CONFIG]: { rules: { 'time-anchor': 'block' } } });
    const [, remedy] = /time-anchor would need.*`(.*)`/.exec(site.fire(SESSION_START).told);
    assert.equal(spawnSync(remedy, { shell: true, cwd: site.projectFolder, env: site.env }).status, 0);
    assert.equal(site.fire(SESSION_START).told, '');
  });

  it('turns the review-and-release pack on and off, and leaves it as it is on an upgrade', () => {
    const site = new TestSite();
    const guardAfter = (choices) => site.install(choices) && site.json(CONFIG).guard;
    const choices = [{}, { guardReleases: true }, {}, { guardReleases: false }];
    assert.deepEqual(choices.map(guardAfter), [undefined, ['review-and-release'], ['review-and-release'], []]);
  });

  it('writes choices into the config, and keeps the rest as the user wrote it', () => {
    const site = new TestSite({ [CONFIG]: '{\n    "tasks":   "all",\n    "rules": {"tamper": "off"}\n}' });
    site.install({ warnOnly: true, allowDisposable: true, evidence: 'message', rules: { 'no-curfew': 'block' } });
    const { rules, allow, evidence } = site.json(CONFIG);
    assert.deepEqual(
      [rules.tamper, rules['no-vibes'], rules['no-curfew'], allow, evidence],
      ['off', 'warn', 'warn', ['disposable'], 'message'],
    );
    assert.match(site.read(CONFIG), /^\{\n {4}"tasks": {3}"all",\n/);
    assert.equal(site.install({ warnOnly: false }).config.rules['no-vibes'], 'block');
  });

  it("upgrades an older install and its wiring, and touches neither the user's config nor packs", () => {
    const mine = { [CONFIG]: '{"rules":{"tamper":"warn"}}', [PACK]: '^shipit\r\n' };
    const site = new TestSite({
      ...mine,
      [MANIFEST]: { format: 1, version: '0.9.0', owner: 'project' },
      '.claude/truthgate/hook.cjs': '// old',
      [SETTINGS]: { hooks: { PreToolUse: [group('node .claude/truthgate/hook.cjs', 'Bash')] } },
    });
    site.install();
    for (const [name, text] of Object.entries(mine)) assert.equal(site.read(name), text);
    assert.equal(site.json(SETTINGS).hooks.PreToolUse.length, 2);
    assert.equal(site.fire(shell('shipit')).status, 2);
    assert.deepEqual([site.json(MANIFEST).format, site.json(MANIFEST).version > '0.9.0'], [2, true]);
  });

  for (const manifest of [
    { format: 1, version: '10.0.0' },
    { format: 3, version: '1.0.0' },
  ]) {
    it(`neither downgrades nor half removes ${JSON.stringify(manifest)}`, () => {
      const site = new TestSite({ [MANIFEST]: manifest, '.claude/truthgate/hook.cjs': '// newer' });
      const before = site.snapshot();
      assert.throws(() => site.install(), /will not downgrade/);
      if (manifest.format > 1) assert.throws(() => site.uninstall(), /newer/);
      assert.deepEqual(site.snapshot(), before);
    });
  }
});

describe('an uninstall', () => {
  it('leaves no trace where there was nothing', () => {
    const site = new TestSite();
    for (const scope of ['project', 'local']) {
      site.install({ scope });
      site.uninstall(scope);
      assert.deepEqual(readdirSync(site.projectFolder), ['package.json']);
    }
  });

  it("keeps the user's packs and a config that they changed", () => {
    const site = new TestSite({ [PACK]: '^shipit\n' });
    site.install({ warnOnly: true });
    assert.match(site.uninstall().notes.join(), /Kept, as your own/);
    assert.deepEqual(readdirSync(site.path('.claude/truthgate')), ['config.json', 'packs']);
    assert.equal(site.read(PACK), '^shipit\n');
  });

  it('keeps the programs while the other scope of the project still runs them', () => {
    const site = new TestSite();
    site.install();
    assert.match(site.install({ scope: 'local' }).notes.join(), /also installed at project scope/);
    site.uninstall('local');
    assert.equal(site.fire(shell(DESTRUCTIVE)).status, 2);
  });
});
