import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { diagnose } from '../../server/src/install/doctor.ts';
import { hookStatus } from '../../server/src/install/status.ts';
import { DESTRUCTIVE, shell } from '../support/hook-bench.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { asWindows } from '../support/windows.js';
import { group, TestSite } from './support.js';

const FALLBACK = ` || echo '{"systemMessage":"Truthgate is off: its hook did not start. It needs Node.js 20.19 or later on the PATH."}'`;
const CD_COMMAND = 'cd "${CLAUDE_PROJECT_DIR:-.}"; node .claude/truthgate/hook.cjs';
const NODE_COMMAND = `node -e "require((process.env.CLAUDE_PROJECT_DIR||process.cwd())+'/.claude/truthgate/hook.cjs')"`;

/** The scope, the command for a hook's folder, and what followed it at SessionStart. */
const WRITTEN_BY_1_0_0 = {
  'project scope': ['project', () => CD_COMMAND, FALLBACK],
  'project scope on Windows': ['project', () => NODE_COMMAND, ''],
  'local scope': ['local', (folder) => `node '${folder.replaceAll("'", "'\\''")}/hook.cjs'`, FALLBACK],
  'user scope': ['user', (folder) => `node ${folder}/hook.cjs`, FALLBACK],
  'user scope on Windows': ['user', (folder) => `node "${folder}/hook.cjs"`, ''],
};

/** An install with old entries. The user has since raised their timeouts, and added a hook of their own after them. */
function oldInstall([scope, commandFor, fallback]) {
  const site = new TestSite();
  const { folder, settingsPath } = site.install({ scope }).targets[0];
  const settings = JSON.parse(readFileSync(settingsPath, 'utf8'));
  const handlers = Object.entries(settings.hooks).map(([event, [{ hooks }]]) => [event, hooks[0]]);
  for (const [, handler] of handlers) handler.timeout = 60;
  settings.hooks.Stop.push(group('notify'));
  const upgraded = JSON.stringify(settings, null, '\t');
  for (const [event, handler] of handlers) {
    handler.command = commandFor(folder) + (event === 'SessionStart' ? fallback : '');
  }
  writeFileSync(settingsPath, JSON.stringify(settings, null, '\t'));
  return { site, scope, folder, settingsPath, upgraded };
}

const complaintsOf = (site) =>
  diagnose(site).findings.flatMap(({ level, message }) => (level === 'ok' ? [] : `${level}: ${message}`));
const isOutdated = (site) => diagnose(site).verdict.state === 'outdated';

describe('the entries that version 1.0.0 wrote', () => {
  for (const [where, written] of Object.entries(WRITTEN_BY_1_0_0)) {
    it(`still block at ${where}, are named, and are upgraded in place`, () => {
      const { site, scope, settingsPath, upgraded } = oldInstall(written);
      assert.equal(site.fire(shell(DESTRUCTIVE), { settings: settingsPath }).status, 2);
      const [complaint, ...others] = complaintsOf(site);
      assert.match(complaint, new RegExp(`^warning: .*old entries for .*SessionStart.*install --scope ${scope}\``));
      assert.deepEqual([others, isOutdated(site)], [[], true]);

      site.install({ scope });
      assert.equal(readFileSync(settingsPath, 'utf8'), upgraded);
      assert.deepEqual([complaintsOf(site), isOutdated(site)], [[], false]);
    });

    it(`are removed from ${where}`, () => {
      const { site, scope, settingsPath } = oldInstall(written);
      site.uninstall(scope);
      assert.deepEqual(JSON.parse(readFileSync(settingsPath, 'utf8')), { hooks: { Stop: [group('notify')] } });
    });
  }

  it('are named also while the programs are old', () => {
    const { site, folder } = oldInstall(WRITTEN_BY_1_0_0['project scope']);
    writeFiles(folder, { 'installed.json': { version: '0.9.0', owner: 'project' } });
    assert.match(complaintsOf(site).join('\n'), /has old entries.*\n.*has Truthgate 0\.9\.0/);
  });

  it('are an error on a Windows that has only PowerShell', () => {
    const { site } = oldInstall(WRITTEN_BY_1_0_0['project scope']);
    site.env.PATH = scratchFolder();
    assert.match(asWindows(() => complaintsOf(site)).join('\n'), /^error: .*has old entries/m);
  });
});

describe('the programs of an earlier version', () => {
  function oldPrograms(version) {
    const site = new TestSite();
    const before = site.snapshot();
    const { folder } = site.install().targets[0];
    for (const name of readdirSync(folder).filter((each) => /\.(bundled|gitattributes)$/.test(each)))
      rmSync(join(folder, name));
    const later = ['grammars.data', 'hook-yaml.cjs', 'hook-opencode.cjs'];
    for (const name of ['cli.cjs', 'hook.cjs', 'hook-engine.cjs', 'hook-tools.cjs', ...later])
      writeFiles(folder, { [name]: '// old' });
    writeFiles(folder, { 'installed.json': { format: 1, version, owner: 'project' } });
    if (version === '1.0.0') for (const name of later) rmSync(join(folder, name));
    return { site, before };
  }

  for (const version of ['1.0.0', '1.1.0']) {
    it(`are outdated at ${version}, and an upgrade leaves only the files of a new install`, () => {
      const { site } = oldPrograms(version);
      assert.equal(hookStatus(site).installs[0].state, 'outdated');
      site.install();
      const fresh = new TestSite();
      fresh.install();
      assert.deepEqual(site.snapshot(), fresh.snapshot());
    });

    it(`are all removed from ${version} by an uninstall`, () => {
      const { site, before } = oldPrograms(version);
      site.uninstall();
      assert.deepEqual(site.snapshot(), before);
    });
  }
});
