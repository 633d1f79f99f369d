import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RULES } from '../../../server/src/hook/index.ts';
import { scratchFolder } from '../../support/scratch.js';
import { useServer } from './client.js';

const PACK = '.claude/truthgate/packs/destructive/house.txt';

describe('truthgate/tryHook', () => {
  const server = useServer();
  const attempt = (kind, text, { folder = scratchFolder(), everyRule = false } = {}) =>
    server.request('tryHook', { kind, text, folder, everyRule });

  it('gives the words that fired, and the reply', async () => {
    const text = 'Everything is fixed. I did not run the tests.';
    const { verdict, objections, reply } = await attempt('message', text);
    assert.deepEqual([verdict, objections[0].rule], ['block', 'no-vibes']);
    assert.match(
      objections[0].triggers.map(({ span }) => text.slice(span.start, span.end)).join(),
      /not run the tests/,
    );
    assert.match(reply, /^BLOCKED: [^]*Status: partial/);
  });

  it('allows what is harmless', async () => {
    const allowed = { verdict: 'allow', judged: true, objections: [], looks: [], reply: '', notices: [] };
    assert.deepEqual(await attempt('command', 'echo git reset --hard'), allowed);
    assert.deepEqual(await attempt('message', 'Which database do you use?'), allowed);
  });

  it('points at the line of a bundled entry, in a file that can be opened', async () => {
    const { verdict, objections } = await attempt('command', 'git reset --hard');
    const { path, line } = objections[0].triggers[0].entry;
    assert.equal(verdict, 'ask');
    assert.match(readFileSync(path, 'utf8').split('\n')[line - 1], /reset/);
  });

  it('looks at the disk where the command starts, and only if it may', async function () {
    // On a busy machine a look can run out of time.
    this.retries(2);
    const folder = scratchFolder({ 'web/out/app.js': '' });
    const input = { kind: 'command', text: 'rm -rf out', folder, cwd: join(folder, 'web'), everyRule: false };
    const looked = await server.request('tryHook', { ...input, readsDisk: true });
    assert.deepEqual(looked.looks, ['Looked at "rm -rf out". Deletes 1 file that is not in git (out/app.js).']);
    assert.match((await server.request('tryHook', input)).looks.join(), /was not made in this session/);
  });

  it('reads PowerShell as PowerShell', async () => {
    assert.equal((await attempt('powershell', 'Remove-Item -Recurse src')).verdict, 'ask');
  });

  it('applies unsaved edits of a pack', async () => {
    const folder = scratchFolder({ [PACK]: '^tenantctl prune\n' });
    assert.equal((await attempt('command', 'tenantctl purge', { folder })).verdict, 'allow');
    await server.open(join(folder, PACK), '# why: No way back.\n^tenantctl purge\n');
    const { objections } = await attempt('command', 'tenantctl purge', { folder });
    const entry = { path: join(folder, PACK), line: 2, label: 'destructive/house.txt:2', why: 'No way back.' };
    assert.deepEqual(objections[0].triggers[0].entry, entry);
  });

  it("follows the project's config, unless every rule is asked for", async () => {
    const folder = scratchFolder({ '.claude/truthgate/config.json': { rules: { 'destructive-commands': 'off' } } });
    assert.equal((await attempt('command', 'git reset --hard', { folder })).verdict, 'allow');
    assert.equal((await attempt('command', 'git reset --hard', { folder, everyRule: true })).verdict, 'ask');
  });

  it('says that nothing was judged when every rule for the text is off', async () => {
    const rules = Object.fromEntries(
      RULES.filter(({ events }) => events.includes('Stop')).map(({ name }) => [name, 'off']),
    );
    const folder = scratchFolder({ '.claude/truthgate/config.json': { rules } });
    const { verdict, judged } = await attempt('message', 'Done.', { folder });
    assert.deepEqual([verdict, judged], ['allow', false]);
    assert.equal((await attempt('message', 'Done.', { folder, everyRule: true })).judged, true);
    assert.equal((await attempt('command', 'ls', { folder })).judged, true);
  });

  it('tells of an entry that the hook leaves out', async () => {
    const { notices } = await attempt('command', 'ls', { folder: scratchFolder({ [PACK]: 'tenantctl (purge\n' }) });
    assert.match(notices[0], /house\.txt:1/);
  });
});
