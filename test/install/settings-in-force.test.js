import assert from 'node:assert/strict';
import { join, resolve } from 'node:path';
import { localSettingsRoot } from '../../server/src/hosts/claude/wiring/settings.ts';
import { diagnose } from '../../server/src/install/doctor.ts';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';
import { asWindows } from '../support/windows.js';
import { POLICY_CASES } from './policies.js';
import { START_FOLDERS } from './start-folders.js';
import { group, SETTINGS, TestSite } from './support.js';

const LOCAL = '.claude/settings.local.json';
const PLUGIN = { enabledPlugins: { 'truthgate@truthgate': true } };

function complaintsOf(site, start = '.') {
  const { findings } = diagnose({ ...site, projectFolder: resolve(site.projectFolder, start) });
  return findings.flatMap(({ level, message }) => (level === 'ok' ? [] : `${level}: ${message}`)).join('\n');
}

const manage = (site, settings) => writeFiles(site.env.TRUTHGATE_MANAGED_DIR, { 'managed-settings.json': settings });

describe('the doctor, by the folder where Claude Code starts', () => {
  for (const [title, { scope, start, runs, remedy, arrange }] of Object.entries(START_FOLDERS)) {
    it(`finds the hook ${runs ? 'on' : 'off'} at ${title}`, () => {
      const site = new TestSite({ 'src/index.js': '' });
      arrange?.(site.projectFolder, site.env);
      site.install({ scope });
      if (runs) return assert.equal(complaintsOf(site, start), '');

      assert.match(complaintsOf(site, start), new RegExp(`^error: .*runs no hook.*install --scope ${remedy}\`$`));
      site.install({ scope: remedy });
      assert.doesNotMatch(complaintsOf(site, start), /^error/m);
    });
  }

  it('finds local scope off in a subfolder on Windows, also in a repository', () => {
    const site = new TestSite({ 'src/index.js': '', '.git/HEAD': '' });
    site.install({ scope: 'local' });
    assert.equal(complaintsOf(site, 'src'), '');
    assert.match(
      asWindows(() => complaintsOf(site, 'src')),
      /^error: .*does not read .*settings\.local\.json, and runs no hook.*--scope user`$/m,
    );
  });

  it('finds the hook off when neither of two installs is read', () => {
    const site = new TestSite({ 'src/index.js': '' });
    for (const scope of ['project', 'local']) site.install({ scope });
    assert.match(complaintsOf(site, 'src'), /^error: .*does not read .*settings\.json or .*settings\.local\.json/m);
  });

  it('goes by the disableAllHooks that is read there', () => {
    const site = new TestSite({ 'src/index.js': '', '.claude/truthgate/config.json': {} });
    site.install({ scope: 'user' });
    site.write({ [SETTINGS]: { disableAllHooks: true } });
    assert.equal(complaintsOf(site, 'src'), '');
    site.write({ [`src/${LOCAL}`]: { disableAllHooks: true } });
    assert.match(complaintsOf(site, 'src'), /^error: .*src\/\.claude\/settings\.local\.json:2: "disableAllHooks"/);
  });

  it("takes no local settings from a repository that is the home folder, or another user's", () => {
    const root = scratchFolder({ '.git/HEAD': '', 'src/index.js': '' });
    const rootFor = (env) => localSettingsRoot(join(root, 'src'), env);
    assert.deepEqual([rootFor(scratchEnvironment()), rootFor({ HOME: root })], [root, undefined]);
    const { getuid } = process;
    process.getuid = () => getuid() + 1;
    try {
      assert.equal(rootFor(scratchEnvironment()), undefined);
    } finally {
      process.getuid = getuid;
    }
  });
});

describe('managed settings', () => {
  for (const { title, managed, local, way, stoppedBy } of POLICY_CASES) {
    it(`${stoppedBy ? 'stop' : 'spare'} ${title}`, () => {
      const site = new TestSite({ [LOCAL]: local });
      writeFiles(site.env.TRUTHGATE_MANAGED_DIR, managed);
      if (way === 'plugin') writeFiles(site.env.HOME, { [SETTINGS]: PLUGIN });
      else assert.equal(site.install().notes.join().includes(`"${stoppedBy}"`), stoppedBy !== undefined);

      const expected = stoppedBy ? new RegExp(`^error: .*managed-settings.*json:2: "${stoppedBy}".*$`) : /^$/;
      assert.match(complaintsOf(site), expected);
      assert.equal(diagnose(site).verdict.state, stoppedBy ? 'failing' : 'on');
    });
  }

  it('bring no advice to disable the plugin where it alone runs', () => {
    const site = new TestSite();
    manage(site, { allowManagedHooksOnly: true, ...PLUGIN });
    assert.doesNotMatch(site.install().notes.join(), /twice/);
    assert.equal(complaintsOf(site), '');
  });

  it('may run the hook themselves', () => {
    const site = new TestSite();
    manage(site, { allowManagedHooksOnly: true, hooks: { Stop: [group('node /opt/truthgate/hook.cjs')] } });
    assert.equal(complaintsOf(site), '');
  });

  for (const [settings, expected] of [
    [{ enabledPlugins: { 'truthgate@truthgate': false } }, /^error: The hook is not installed/],
    [{ env: { TRUTHGATE_RULES: 'tamper' } }, /^warning: These rules block: tamper\./],
    ['{"model": "opus",}', /^error: .*managed-settings\.json:1:17: JSON allows no trailing comma.*administrator\.$/],
  ]) {
    it(`are reported as ${expected.source}`, () => {
      const site = new TestSite({ [SETTINGS]: PLUGIN });
      manage(site, settings);
      assert.match(complaintsOf(site), expected);
    });
  }
});
