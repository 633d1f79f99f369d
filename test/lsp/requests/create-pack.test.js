import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { PACK_FOLDERS } from '../../../server/src/packs/sections/section.ts';
import { runCli } from '../../support/programs.js';
import { scratchFolder } from '../../support/scratch.js';
import { useServer } from './client.js';

describe('truthgate/createPack', () => {
  const server = useServer();

  for (const kind of PACK_FOLDERS) {
    it(`writes a ${kind} pack that the hook loads, and whose examples pass`, async () => {
      const folder = scratchFolder();
      const { path } = await server.request('createPack', { kind, name: 'house', folder });
      assert.match(readFileSync(path, 'utf8'), /^# match: /m);
      assert.deepEqual(JSON.parse(runCli(['lint', path, '--json'], { cwd: folder }).stdout), []);
    });
  }

  it("puts a pack without a project in the user's folder", async () => {
    const { path } = await server.request('createPack', { kind: 'allow', name: ' mine.txt ' });
    assert.equal(path, join(server.env.HOME, '.claude/truthgate/packs/allow/mine.txt'));
  });

  it('keeps the language that a locale pack is named for', async () => {
    const { path } = await server.request('createPack', { kind: 'locale', name: 'de.haus', folder: scratchFolder() });
    assert.equal(basename(path), 'de.haus.txt');
  });

  it('never overwrites', async () => {
    const folder = scratchFolder({ '.claude/truthgate/packs/allow/house.txt': '^mine$\n' });
    const { path, created } = await server.request('createPack', { kind: 'allow', name: 'house', folder });
    assert.deepEqual([created, readFileSync(path, 'utf8')], [false, '^mine$\n']);
  });

  it('refuses a name that is a path, hidden or empty', async () => {
    const folder = scratchFolder();
    for (const name of ['../house', 'a/b', '.house', '']) {
      await assert.rejects(server.request('createPack', { kind: 'allow', name, folder }), /cannot name a pack/);
    }
    assert.deepEqual(readdirSync(folder), []);
  });
});
