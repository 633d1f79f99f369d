import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { useServer } from './client.js';

const SETTINGS = '.claude/settings.json';
const NO_VIBES = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'bash hooks/no-vibes.sh' }] }] } };

describe('requests that change the hook, or tell its state', () => {
  const server = useServer();
  const stateOf = (folder) => server.request('doctor', { folder, mayRun: true });

  async function apply(change) {
    const { fingerprint } = await server.request('previewHookChange', change);
    return server.request('applyHookChange', { ...change, fingerprint });
  }

  it('previews an install as a diff, and writes nothing', async () => {
    const folder = scratchFolder({ [SETTINGS]: NO_VIBES });
    const install = { scope: 'project', replaceNoVibes: true, rules: { tamper: 'warn' }, allowDisposable: true };
    const { files, replaceable, config } = await server.request('previewHookChange', { folder, install });

    const fileNamed = (name) => files.find(({ path }) => path === join(folder, name));
    assert.equal(fileNamed(SETTINGS).action, 'change');
    assert.match(fileNamed(SETTINGS).hunks.flat().join('\n'), /^-.*no-vibes\.sh/m);
    assert.match(fileNamed(SETTINGS).hunks.flat().join('\n'), /^\+.*hook\.cjs/m);
    assert.deepEqual(fileNamed('.claude/truthgate/hook.cjs').hunks, []);
    assert.deepEqual([replaceable, config.rules.tamper, config.allowDisposable], [['no-vibes'], 'warn', true]);
    assert.equal(config.guardReleases, false);
    assert.deepEqual(readdirSync(join(folder, '.claude')), ['settings.json']);
  });

  it('installs, tests the install, notices that it is altered, and uninstalls', async () => {
    const folder = scratchFolder();
    assert.deepEqual((await server.request('hookSetup', { folder })).agents[0].installs, []);

    const { selfTest } = await apply({ folder, install: { scope: 'local' } });
    assert.ok(selfTest.passed, selfTest.message);
    const install = { scope: 'local', folder: join(folder, '.claude/truthgate') };
    const { setup, verdict } = await stateOf(folder);
    assert.deepEqual([setup.agents[0].installs, verdict.state], [[install], 'on']);
    appendFileSync(join(folder, '.claude/truthgate/cli.cjs'), '// An older build.\n');
    assert.equal((await stateOf(folder)).verdict.state, 'failing');

    await apply({ folder, uninstall: 'local' });
    assert.deepEqual(readdirSync(folder), []);
  });

  it('refuses a change that is no longer the one previewed', async () => {
    const folder = scratchFolder({ [SETTINGS]: '{}' });
    const change = { folder, install: { scope: 'project' } };
    const { fingerprint } = await server.request('previewHookChange', change);
    writeFiles(folder, { [SETTINGS]: '{"model": "opus"}' });
    await assert.rejects(server.request('applyHookChange', { ...change, fingerprint }), /Nothing was written/);
    assert.equal(readFileSync(join(folder, SETTINGS), 'utf8'), '{"model": "opus"}');
    assert.ok(!existsSync(join(folder, '.claude/truthgate')));
  });

  it('pauses one project for a time, and resumes it', async () => {
    const [folder, other] = [scratchFolder(), scratchFolder()];
    await assert.rejects(server.request('pauseHook', { folder, duration: 'a while' }), /is not a duration/);
    await server.request('pauseHook', { folder, duration: '2d' });
    assert.ok((await stateOf(folder)).pause.endsAt > Date.now() + 86_400_000);
    assert.equal((await stateOf(other)).pause, undefined);
    await server.request('pauseHook', { folder });
    assert.equal((await stateOf(folder)).pause, undefined);
  });

  it('pauses the project that the hook is installed in, from a workspace below it', async () => {
    const folder = scratchFolder({ 'web/index.html': '' });
    await apply({ folder, install: { scope: 'project' } });
    await server.request('pauseHook', { folder: join(folder, 'web'), duration: '1h' });
    assert.equal((await stateOf(folder)).verdict.state, 'paused');
  });

  it("gives the doctor's findings", async () => {
    const folder = scratchFolder();
    const errors = async () => (await stateOf(folder)).findings.filter(({ level }) => level === 'error');
    await apply({ folder, install: { scope: 'project' } });
    assert.deepEqual(await errors(), []);
    writeFiles(folder, { '.claude/settings.local.json': { disableAllHooks: true } });
    assert.match((await errors())[0].message, /disableAllHooks/);
  });
});
