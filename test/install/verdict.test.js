import assert from 'node:assert/strict';
import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { levelsBy } from '../../server/src/hook/config.ts';
import { pause } from '../../server/src/hook/pause.ts';
import { diagnose } from '../../server/src/install/doctor.ts';
import { isFixedByInstall } from '../../server/src/install/verdict.ts';
import { runCli } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';
import { CONFIG, SETTINGS, TestSite } from './support.js';

const LOCAL = '.claude/settings.local.json';

const withTrailingComma = (site, name) => site.write({ [name]: site.read(name).replace(/\n\}\s*$/, ',\n}\n') });
const cliIn = ({ projectFolder: cwd, env }, ...args) => runCli(args, { cwd, env });

function installedSite(options) {
  const site = new TestSite({ 'src/a.js': '' });
  site.install(options);
  return site;
}

function withoutEntries(site) {
  const { hooks } = site.json(SETTINGS);
  site.write({ [SETTINGS]: { hooks: { ...hooks, PreToolUse: undefined, Stop: undefined } } });
}

/** The state, whether an install mends it, and how to get there. */
const CASES = {
  'a fresh install': ['on', false, () => undefined],
  'a second install': ['on', false, (site) => site.install({ scope: 'user' })],
  'no install': ['off', true, (site) => site.uninstall()],
  'broken settings that never had it': ['off', false, (site) => site.write({ [SETTINGS]: '{"model": "opus",}' })],
  'broken settings that have it': ['failing', false, (site) => withTrailingComma(site, SETTINGS)],
  disableAllHooks: ['failing', false, (site) => site.write({ [LOCAL]: { disableAllHooks: true } })],
  'every rule off': ['failing', false, (site) => site.write({ [CONFIG]: { rules: levelsBy(() => 'off') } })],
  'removed entries': ['failing', true, withoutEntries],
  'an invalid config': ['failing', false, (site) => withTrailingComma(site, CONFIG)],
  'a faulty pack': ['failing', false, (site) => site.write({ '.claude/truthgate/packs/destructive/a.txt': '(\n' })],
  'a deleted hook.cjs': ['failing', true, (site) => rmSync(site.path('.claude/truthgate/hook.cjs'))],
  'an altered program': ['failing', true, (site) => appendFileSync(site.path('.claude/truthgate/cli.cjs'), ';')],
  'no Node': ['failing', false, (site) => (site.env.PATH = scratchFolder())],
  'a start in a subfolder': ['failing', true, (site) => (site.projectFolder = site.path('src'))],
  'an earlier release': [
    'outdated',
    true,
    (site) => site.write({ '.claude/truthgate/installed.json': { version: '0.9.0', owner: 'project' } }),
  ],
  'warnings only': ['warn-only', false, (site) => site.install({ warnOnly: true })],
  'a pause': ['paused', false, (site) => pause(site.env, site.projectFolder, '1h')],
  'a pause and a fault': ['failing', true, (site) => pause(site.env, site.projectFolder, '1h') && withoutEntries(site)],
};

describe("the doctor's verdict", () => {
  for (const [situation, [state, installHelps, change]] of Object.entries(CASES)) {
    it(`is "${state}" with ${situation}, whether or not it may run anything`, () => {
      const site = installedSite();
      change(site);
      for (const mayRun of [true, false]) {
        const { verdict, findings } = diagnose(site, { mayRun });
        assert.deepEqual(verdict, { state, agents: state === 'off' ? [] : ['claude'] });
        assert.equal(
          findings.some(({ level }) => level === 'error'),
          ['off', 'failing'].includes(state),
        );
        assert.equal(findings.some(isFixedByInstall), installHelps);
      }
    });
  }

  it('names the agent at fault, or all for a fault that they share', () => {
    const site = installedSite({ agents: ['claude', 'opencode'] });
    withoutEntries(site);
    assert.deepEqual(diagnose(site).verdict.agents, ['claude']);
    withTrailingComma(site, CONFIG);
    assert.deepEqual(diagnose(site).verdict.agents, ['claude', 'opencode']);
  });

  it('starts no program unless it may', () => {
    const site = installedSite();
    const ran = join(site.env.HOME, 'ran');
    site.env.PATH = scratchFolder({ node: `#!/bin/sh\n: > '${ran}'\n` });
    const runsNode = (mayRun) => diagnose(site, { mayRun }) && existsSync(ran);
    assert.deepEqual([false, true].map(runsNode), [false, true]);
  });
});

describe('what a command says of the hook', () => {
  it('is that it only warns during a pause, but only if it works', () => {
    const site = installedSite();
    const said = () => cliIn(site, 'hooks', 'pause').stdout;
    assert.match(said(), /the hook only warns you/);
    site.write({ [LOCAL]: { disableAllHooks: true } });
    assert.match(said(), /but the hook has a fault/);
    site.uninstall();
    assert.match(said(), /but the hook is not installed/);
  });

  for (const [scope, name] of Object.entries({ project: SETTINGS, local: LOCAL })) {
    it(`is the mistake in its ${scope} settings, and not that it is absent`, () => {
      const site = installedSite({ scope });
      const text = site.read(name);
      withTrailingComma(site, name);
      assert.match(cliIn(site, 'hooks', 'uninstall').stderr, /json:\d+:\d+: JSON allows no trailing comma/);
      site.write({ [name]: Buffer.from(`\ufeff${text}`, 'utf16le') });
      assert.match(cliIn(site, 'hooks', 'uninstall').stderr, /save it as UTF-8/);
    });
  }
});
