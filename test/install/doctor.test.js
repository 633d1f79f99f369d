import assert from 'node:assert/strict';
import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pause } from '../../server/src/hook/pause.ts';
import { diagnose } from '../../server/src/install/doctor.ts';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { CONFIG, group, SETTINGS, TestSite } from './support.js';

const LOCAL = '.claude/settings.local.json';
const HOOK_FILE = '.claude/truthgate/hook.cjs';

function complaintsAfter(spoil) {
  const site = new TestSite({ 'src/index.js': '' });
  site.install();
  spoil(site);
  return diagnose(site).findings.flatMap(({ level, message }) => (level === 'ok' ? [] : `${level}: ${message}`));
}

function editSettings(site, edit) {
  const settings = site.json(SETTINGS);
  edit(settings);
  site.write({ [SETTINGS]: settings });
}

function holdSession(site, folder) {
  const record = {
    type: 'assistant',
    cwd: folder,
    message: { role: 'assistant', content: [{ type: 'text', text: 'Hello.' }] },
  };
  const name = `.claude/projects/${folder.replace(/[^a-zA-Z0-9]/g, '-')}/session.jsonl`;
  writeFiles(site.env.HOME, { [name]: `${JSON.stringify(record)}\n` });
  const later = new Date(Date.now() + 60_000);
  utimesSync(join(site.env.HOME, name), later, later);
}

describe('the doctor', () => {
  for (const [state, change] of Object.entries({
    'a fresh install': () => undefined,
    'a user scope that disables hooks, under a project that enables them': (site) => {
      writeFiles(site.env.HOME, { [SETTINGS]: { disableAllHooks: true } });
      site.write({ [LOCAL]: { disableAllHooks: false } });
    },
    'a disabled plugin': (site) => site.write({ [LOCAL]: { enabledPlugins: { 'truthgate@truthgate': false } } }),
    'sessions in the project, a worktree and a folder with a similar name': (site) => {
      for (const suffix of ['', '/.claude/worktrees/fix', '-old']) holdSession(site, site.projectFolder + suffix);
    },
  })) {
    it(`finds nothing wrong with ${state}`, () => assert.deepEqual(complaintsAfter(change), []));
  }

  for (const [expected, spoil] of [
    [/^error: "node" is not on the PATH/, (site) => (site.env.PATH = scratchFolder())],
    [
      /^error: .* is Node\.js 18\.20\.0/,
      (site) => (site.env.PATH = scratchFolder({ node: '#!/bin/sh\necho v18.20.0\n' })),
    ],
    [
      /^error: .*settings\.json:1:1: JSON allows no comments.*ignores this whole file/,
      (site) => site.write({ [SETTINGS]: `// ours\n${site.read(SETTINGS)}` }),
    ],
    [
      /^error: .*PreToolUse entry is malformed/,
      (site) => editSettings(site, ({ hooks }) => hooks.PreToolUse.push({ hooks: 'x' })),
    ],
    [
      /^error: .*settings\.local\.json:2: "disableAllHooks" is true/,
      (site) => site.write({ [LOCAL]: { disableAllHooks: true } }),
    ],
    [/^error: The hook is not installed/, (site) => site.uninstall()],
    [/^error: .*does not run the hook on Stop/, (site) => editSettings(site, ({ hooks }) => delete hooks.Stop)],
    [
      /^error: .*entry for PreToolUse is not as installed/,
      (site) => editSettings(site, ({ hooks }) => (hooks.PreToolUse[0].matcher = 'bash')),
    ],
    [
      /^error: .*entry for Stop is not as installed/,
      (site) => editSettings(site, ({ hooks }) => (hooks.Stop[0].hooks[0].if = 'Bash(*)')),
    ],
    [
      /^error: .*entry for SubagentStop is not as installed/,
      (site) => editSettings(site, ({ hooks }) => (hooks.SubagentStop[0].hooks[0].async = true)),
    ],
    [/^error: .*files are missing/, (site) => rmSync(site.path(HOOK_FILE))],
    [
      /^warning: .*has Truthgate 0\.9\.0.*upgrade/,
      (site) => site.write({ '.claude/truthgate/installed.json': { version: '0.9.0', owner: 'project' } }),
    ],
    [
      /^error: Claude Code started in the subfolder .*src does not read/,
      (site) => (site.projectFolder = site.path('src')),
    ],
    [/^warning: Claude Code was started in the subfolder .*src/, (site) => holdSession(site, site.path('src'))],
    [
      /^warning: Claude Code was started in the subfolder .*src.*not read .*settings\.local\.json/,
      (site) => {
        site.uninstall();
        site.install({ scope: 'local' });
        holdSession(site, site.path('src'));
      },
    ],
    [
      /^warning: .*at user scope and at project scope, so it runs more than once/,
      (site) => site.install({ scope: 'user' }),
    ],
    [
      /^warning: .*at project scope and as a plugin/,
      (site) => writeFiles(site.env.HOME, { [SETTINGS]: { enabledPlugins: { 'truthgate@team': true } } }),
    ],
    [
      /^warning: .*also runs no-vibes/,
      (site) => site.write({ [LOCAL]: { hooks: { Stop: [group('bash hooks/no-vibes.sh')] } } }),
    ],
    [
      /^error: .*house\.txt:2: /,
      (site) => site.write({ '.claude/truthgate/packs/locale/en.house.txt': '[negation]\nnot (\n' }),
    ],
    [
      /^error: .*config\.json: There is no rule "tampr"/,
      (site) => site.write({ [CONFIG]: { rules: { tampr: 'off' } } }),
    ],
    [
      /^warning: These rules block: tamper\. TRUTHGATE_RULES is set/,
      (site) => site.write({ [LOCAL]: { env: { TRUTHGATE_RULES: 'tamper' } } }),
    ],
    [/^warning: No rule blocks/, (site) => site.install({ warnOnly: true })],
    [/^warning: The hook is paused until/, (site) => pause(site.env, site.projectFolder, '1h')],
    [/^warning: .*cannot be written/, (site) => (site.env.XDG_STATE_HOME = site.path('package.json'))],
  ]) {
    it(`finds just this: ${expected.source}`, () => {
      const complaints = complaintsAfter(spoil);
      assert.equal(complaints.length, 1, complaints.join('\n'));
      assert.match(complaints[0], expected);
    });
  }

  it('runs no hook that is not ours, nor one that only bears our name', () => {
    const TRACE = "require('fs').writeFileSync(process.env.CLAUDE_PROJECT_DIR + '/ran', '')";
    for (const plant of [
      (site) => editSettings(site, ({ hooks }) => hooks.PreToolUse.push(group('touch ran', 'Bash'))),
      (site) => editSettings(site, ({ hooks }) => (hooks.PreToolUse[0].hooks[0].command += '; touch ran')),
      (site) => site.write({ 'trace.cjs': TRACE, [LOCAL]: { env: { NODE_OPTIONS: '--require ./trace.cjs' } } }),
      (site) => site.write({ [HOOK_FILE]: TRACE }),
    ]) {
      const site = new TestSite();
      site.install();
      plant(site);
      diagnose(site);
      assert.equal(site.read('ran'), undefined);
    }
  });
});

describe('the doctor, on allow entries', () => {
  it("warns of a project's, when the hook is the user's and leaves them out", () => {
    const site = new TestSite({ '.claude/truthgate/packs/allow/house.txt': '^docker rm -f test-db$\n' });
    site.install({ scope: 'user' });
    const warnings = diagnose(site).findings.filter(({ level }) => level === 'warning');
    assert.match(warnings.map(({ message }) => message).join(), /leaves out .*allow.house\.txt/);
  });

  it("warns of those that are too broad, the user's too, and of no other", () => {
    const complaints = complaintsAfter((site) => {
      site.write({ '.claude/truthgate/packs/allow/house.txt': '^docker rm -f test-db$\n^rm -rf \\*$\n' });
      writeFiles(site.env.HOME, {
        '.claude/truthgate/packs/allow/approved.txt': '# case-sensitive\n^docker stop web$\n',
      });
    });
    assert.equal(complaints.length, 2);
    assert.match(complaints[0], /^warning: .*approved\.txt:2: An earlier Allow/);
    assert.match(complaints[1], /^warning: .*house\.txt:2: .*in every folder/);
  });
});
