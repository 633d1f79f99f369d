import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOOK, runNode } from '../../support/programs.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { useServer } from './client.js';

const APPROVED = '.claude/truthgate/packs/allow/approved.txt';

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

  async function allow(block) {
    return server.request('allowBlock', { block, shown: await server.request('previewAllow', { block }) });
  }

  it('shows the entry for one, and writes it only when asked, in the manner of the file', async () => {
    const before = '\ufeff^rm -rf old$\r\n';
    const folder = scratchFolder({ [APPROVED]: before });
    const block = await blockOf(folder, 'cd tmp && rm -rf scratch.d');
    const shown = await server.request('previewAllow', { block });
    assert.equal(readFileSync(shown.path, 'utf8'), before);

    const { path, line } = await server.request('allowBlock', { block, shown });
    const after = readFileSync(path, 'utf8');
    assert.equal(after, `${before}\r\n${shown.added.replaceAll('\n', '\r\n')}`);
    assert.equal(after.split('\r\n')[line - 1], '^in \\./tmp: rm -rf scratch\\.d$');
    assert.deepEqual(
      [block.text, 'rm -rf old', 'rm -rf scratch.d'].map((command) => isStopped(folder, command)),
      [false, false, true],
    );
    await assert.rejects(allow(block), /needs no allow entry/);
  });

  it('writes nothing but what was shown', async () => {
    const folder = scratchFolder();
    const block = await blockOf(folder, 'rm -rf a && shipit purge');
    const shown = await server.request('previewAllow', { block });
    writeFiles(folder, { '.claude/truthgate/packs/destructive/house.txt': '^shipit purge\n' });
    await assert.rejects(server.request('allowBlock', { block, shown }), /changed since the preview/);
    assert.ok(!existsSync(shown.path));
  });

  it('approves one for a single run, and offers that only while its code waits', async () => {
    const folder = scratchFolder();
    const command = 'docker rm -f shop-db';
    const { approvalCode: code, isApprovable } = await blockOf(folder, command);
    assert.equal(isApprovable, true);
    assert.match((await server.request('approveBlock', { code })).message, /one run.*docker rm -f shop-db/);
    assert.equal((await server.request('listBlocks', { folders: [folder] })).blocks[0].isApprovable, false);
    assert.deepEqual([isStopped(folder, command), isStopped(folder, command)], [false, true]);
    await assert.rejects(server.request('approveBlock', { code }), /already used/);
    assert.equal((await blockOf(folder, 'echo A=1 > .env')).isApprovable, false);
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
    const { path } = await allow(block);
    assert.equal(path, join(server.env.HOME, APPROVED));
  });
});
