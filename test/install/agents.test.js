import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { selfTest } from '../../server/src/install/self-test.ts';
import { findPowerShell, POWERSHELL_ENV } from '../support/powershell.js';
import { runCli } from '../support/programs.js';
import { writeFiles } from '../support/scratch.js';
import { CONFIG, group, SETTINGS, TestSite } from './support.js';

const FILES = {
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  copilot: '.github/hooks/truthgate.json',
  opencode: '.opencode/plugins/truthgate.js',
  cursor: '.cursor/hooks.json',
};
const OTHERS = Object.keys(FILES);

const cli = (site, ...args) => runCli(['hooks', ...args], { cwd: site.projectFolder, env: site.env });
const flags = (agents) => agents.flatMap((agent) => ['--agent', agent]);

describe('an install for other agents', () => {
  for (const scope of ['project', 'user']) {
    it(`answers each one's sample at ${scope} scope, changes nothing when repeated, and leaves nothing behind`, () => {
      const site = new TestSite();
      const before = [site.snapshot(), site.snapshot(site.env.HOME)];
      const { targets } = site.install({ scope, agents: OTHERS });
      assert.deepEqual(
        targets.map(({ settingsPath }) => existsSync(settingsPath)),
        OTHERS.map(() => true),
      );
      assert.equal(site.read(SETTINGS), undefined);
      assert.deepEqual(site.install({ scope, agents: OTHERS }).changes, []);
      const { passed, message } = selfTest(
        { ...site, env: { ...site.env, XDG_CACHE_HOME: new TestSite().env.HOME } },
        targets,
      );
      assert.ok(passed, message);
      site.uninstall(scope, OTHERS);
      assert.deepEqual([site.snapshot(), site.snapshot(site.env.HOME)], before);
    });
  }

  for (const [what, agent, text] of [
    [
      "the user's own hooks, with CRLF and tabs",
      'codex',
      `${JSON.stringify({ hooks: { Stop: [group('./notify')] } }, null, '\t').replaceAll('\n', '\r\n')}`,
    ],
    ['comments and a BOM', 'gemini', '\ufeff// Ours.\n{\n  "ui": { "theme": "dark" } // At night.\n}\n'],
    ['nothing but a comment', 'gemini', '{\n  // At night.\n}\n'],
    ['a commented-out hook', 'gemini', '{\n  "hooks": {\n    // At night.\n  }\n}\n'],
    ['nothing', 'gemini', ''],
    ['only its version', 'cursor', '{ "version": 1 }'],
    ['no version', 'cursor', '{\n  "hooks": { "stop": [{ "command": "./notify" }] }\n}\n'],
    ['an empty object', 'cursor', '{}'],
  ]) {
    it(`keeps a file of ${agent} with ${what}, and restores it byte for byte`, () => {
      const site = new TestSite({ [FILES[agent]]: text });
      site.install({ agents: [agent] });
      const installed = site.read(FILES[agent]);
      for (const kept of text.match(/At night|\.\/notify/g) ?? []) assert.ok(installed.includes(kept), installed);
      assert.match(installed, agent === 'cursor' ? /"version": 1[^]*hook\.cjs|hook\.cjs[^]*"version": 1/ : /hook\.cjs/);
      assert.deepEqual(site.install({ agents: [agent] }).changes, []);
      site.uninstall('project', [agent]);
      assert.equal(site.read(FILES[agent]), text);
    });
  }

  it("replaces Claude Code's entries that Gemini migrated", () => {
    const migrated = group('node -e "require(\'./.claude/truthgate/hook.cjs\')"; exit $LASTEXITCODE');
    const site = new TestSite({
      [FILES.gemini]: { hooks: { AfterAgent: [migrated, migrated], AfterTool: [migrated] } },
    });
    site.install({ agents: ['gemini'] });
    const { hooks } = site.json(FILES.gemini);
    assert.deepEqual(Object.keys(hooks).sort(), ['AfterAgent', 'BeforeTool', 'SessionStart']);
    assert.deepEqual(hooks.AfterAgent, [group('node .claude/truthgate/hook.cjs gemini')]);
  });

  it('gives every installed agent the events of a rule that is turned on', () => {
    const site = new TestSite();
    site.install({ agents: ['codex'] });
    assert.equal(site.json(FILES.codex).hooks.UserPromptSubmit, undefined);
    const { notes } = site.install({ rules: { 'time-anchor': 'block' } });
    assert.equal(site.json(FILES.codex).hooks.UserPromptSubmit.length, 1);
    assert.match(notes.join(), /until you trust it/);
  });

  it('keeps the one copy until the last agent is uninstalled, even one whose settings are broken', () => {
    const site = new TestSite();
    site.install({ agents: ['claude', 'codex'] });
    const wired = site.read(FILES.codex);
    site.write({ [FILES.codex]: `${wired},` });
    assert.match(site.uninstall().notes.join(), /still installed at project scope for Codex/);
    assert.deepEqual([site.read(SETTINGS), existsSync(site.path(CONFIG))], [undefined, true]);
    site.write({ [FILES.codex]: wired });
    site.uninstall('project', ['codex']);
    assert.ok(!existsSync(site.path('.claude')));
  });

  it('keeps a folder that a variable names', () => {
    const site = new TestSite();
    mkdirSync((site.env.CODEX_HOME = join(site.env.HOME, 'work')));
    site.install({ scope: 'user', agents: ['codex'] });
    assert.ok(existsSync(join(site.env.CODEX_HOME, 'hooks.json')));
    site.uninstall('user', ['codex']);
    assert.deepEqual(site.snapshot(site.env.HOME), [['work', false]]);
  });

  it('runs for Codex from a subfolder, in sh and in PowerShell', () => {
    const site = new TestSite({ 'src/deep/a.js': '' });
    site.install({ agents: ['codex'] });
    const { command } = site.json(FILES.codex).hooks.PreToolUse[0].hooks[0];
    const input = JSON.stringify({
      hook_event_name: 'PreToolUse',
      tool_name: 'apply_patch',
      tool_input: { command: '*** Add File: .env' },
    });
    for (const [shell, ...args] of [
      ['/bin/sh', '-c'],
      [findPowerShell(), '-NoProfile', '-Command'],
    ]) {
      const options = { cwd: site.path('src/deep'), env: { ...site.env, ...POWERSHELL_ENV }, input, encoding: 'utf8' };
      assert.match(spawnSync(shell, [...args, command], options).stdout, /"deny"/);
    }
  });
});

describe('truthgate hooks, with --agent', () => {
  it('previews, then installs and tests each agent, and gives the step for trust without taking it', () => {
    const site = new TestSite();
    const agents = flags(['codex', 'copilot', 'codex']);
    assert.match(
      cli(site, 'install', ...agents, '--dry-run').stdout,
      /Would create .*hooks\.json\n[^]*\+ +"PreToolUse"/,
    );
    assert.equal(site.read(FILES.codex), undefined);
    const { status, stdout } = cli(site, 'install', ...agents);
    assert.equal(status, 0);
    assert.match(stdout, /Note: Codex skips[^]*Note: Copilot CLI skips[^]*objected to .* Codex and Copilot CLI\./);
    assert.deepEqual(
      ['.codex', '.copilot'].filter((name) => existsSync(join(site.env.HOME, name))),
      [],
    );
  });

  it('means Claude Code without it, and mentions the others that it finds', () => {
    const site = new TestSite({ '.cursor/rules.md': '' });
    writeFiles(site.env.HOME, { '.gemini/settings.json': '{}' });
    const { stdout } = cli(site, 'install');
    assert.match(
      stdout,
      /Gemini CLI.*Cursor, which you seem to use:\n.* hooks install --scope project .*--agent gemini .*--agent cursor\n/,
    );
    assert.deepEqual(
      OTHERS.filter((agent) => site.read(FILES[agent])),
      [],
    );
    assert.equal(readFileSync(join(site.env.HOME, '.gemini/settings.json'), 'utf8'), '{}');
  });

  it('names the installs that an uninstall leaves', () => {
    const site = new TestSite();
    site.install({ agents: ['opencode'] });
    assert.match(
      cli(site, 'uninstall').stdout,
      /hooks uninstall --scope project --agent opencode`\nThe hook is not installed .* Claude Code/,
    );
    assert.ok(site.read(FILES.opencode));
  });

  for (const [args, files, message] of [
    [['--agent', 'aider'], {}, /claude, codex, gemini, copilot, opencode, cursor/],
    [['--agent', 'codex', '--scope', 'local'], {}, /no local scope in Codex/],
    [
      flags(['claude', 'codex']),
      { [FILES.codex]: '{\n  "hooks": {},\n}' },
      /hooks\.json:2:14: JSON allows no trailing comma/,
    ],
    [
      flags(['gemini']),
      { [FILES.gemini]: '// Ours.\n{ "hooks": { "AfterAgent": {} } }' },
      /settings\.json:2: "AfterAgent" must be a list/,
    ],
    [flags(['opencode']), { [FILES.opencode]: 'export const Mine = 1;' }, /is another plugin/],
  ]) {
    it(`refuses ${args.join(' ')} with ${message}, and writes nothing`, () => {
      const site = new TestSite(files);
      const before = site.snapshot();
      const { status, stderr } = cli(site, 'install', ...args);
      assert.match(stderr, message);
      assert.deepEqual([status, site.snapshot()], [1, before]);
    });
  }
});
