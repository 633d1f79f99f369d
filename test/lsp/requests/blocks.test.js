import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOOK, runNode } from '../../support/programs.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { useServer } from './client.js';

describe("requests about the hook's blocks", () => {
  const server = useServer();

  function isStopped(folder, command) {
    const event = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command }, cwd: folder };
    const env = { ...server.env, CLAUDE_PROJECT_DIR: folder };
    return runNode(HOOK, [], { cwd: folder, env, input: JSON.stringify(event) }).status === 2;
  }

  async function blockOf(folder, command) {
    assert.ok(isStopped(folder, command));
    return (await server.request('listBlocks', { folders: [folder] })).blocks[0];
  }

  it('lists those of the folders and of what is below them, newest first', async () => {
    const parent = scratchFolder({ 'shop/api/a': '', 'shop-old/a': '' });
    isStopped(join(parent, 'shop'), 'git reset --hard');
    isStopped(join(parent, 'shop-old'), 'rm -rf src');
    isStopped(join(parent, 'shop', 'api'), 'git clean -fdx');
    const { blocks } = await server.request('listBlocks', { folders: [join(parent, 'shop')] });
    assert.deepEqual(
      blocks.map(({ text }) => text),
      ['git clean -fdx', 'git reset --hard'],
    );
  });

  it('turns one into an entry that allows that command alone', async () => {
    const folder = scratchFolder({ '.claude/truthgate/packs/allow/approved.txt': '\ufeff^rm -rf old$\r\n' });
    const block = await blockOf(folder, 'cd tmp && rm -rf scratch.d');
    const { path, line } = await server.request('allowBlock', { block });

    assert.equal(readFileSync(path, 'utf8').split('\r\n')[line - 1], '^rm -rf scratch\\.d$');
    assert.deepEqual(
      ['rm -rf scratch.d', 'rm -rf old', 'rm -rf scratch.d src'].map((command) => isStopped(folder, command)),
      [false, false, true],
    );
    await assert.rejects(server.request('allowBlock', { block }), /needs no allow entry/);
  });

  it('allows one with a masked secret, or says that the mask is in the way', async () => {
    const folder = scratchFolder();
    const command = 'DB_PASS=swordfish docker rm -f test-db';
    await server.request('allowBlock', { block: await blockOf(folder, command) });
    assert.equal(isStopped(folder, command), false);
    const block = await blockOf(folder, 'redis-cli -a swordfish FLUSHALL');
    await assert.rejects(server.request('allowBlock', { block }), /masked as a secret/);
  });

  it('turns one into a sample that can be calibrated', async () => {
    const folder = scratchFolder();
    const path = join(folder, 'samples.json');
    const block = await blockOf(folder, 'git reset --hard');
    const { line } = await server.request('sampleBlock', { path, block, expect: 'allow' });
    const { wrong } = await server.request('calibrate', { path, folder });
    assert.deepEqual([wrong.length, wrong[0].line, wrong[0].got], [1, line, 'block']);
  });

  it("puts the entry among the user's packs when the hook is the user's, which takes none from a project", async () => {
    const folder = scratchFolder();
    const block = await blockOf(folder, 'rm -rf scratch.d');
    writeFiles(server.env.HOME, { '.claude/settings.json': { enabledPlugins: { 'truthgate@truthgate': true } } });
    const { path } = await server.request('allowBlock', { block });
    assert.equal(path, join(server.env.HOME, '.claude/truthgate/packs/allow/approved.txt'));
  });
});
