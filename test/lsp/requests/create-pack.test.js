import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { loadPacks } from '../../../server/src/packs/packs.ts';
import { PACK_FOLDERS } from '../../../server/src/packs/sections/section.ts';
import { runCli } from '../../support/programs.js';
import { scratchFolder } from '../../support/scratch.js';
import { useServer } from './client.js';

describe('truthgate/createPack', () => {
  const server = useServer();

  for (const kind of PACK_FOLDERS) {
    it(`writes a ${kind} pack that changes nothing, and whose sample works once it is uncommented`, async () => {
      const folder = scratchFolder();
      const hash = () => loadPacks({ env: server.env, projectFolder: folder }).hash();
      const findings = (path) => JSON.parse(runCli(['lint', path, '--json'], { cwd: folder }).stdout);
      const before = hash();
      const { path } = await server.request('createPack', { kind, name: 'house', folder });
      assert.deepEqual([hash(), findings(path)], [before, []]);

      writeFileSync(path, readFileSync(path, 'utf8').replace(/(match: .*\n)# (?!no-match)/g, '$1'));
      assert.deepEqual(findings(path), []);
      assert.notEqual(hash(), before);
    });
  }

  it("puts a pack without a project in the user's folder", async () => {
    const { path } = await server.request('createPack', { kind: 'allow', name: ' mine.txt ' });
    assert.equal(path, join(server.env.HOME, '.claude/truthgate/packs/allow/mine.txt'));
  });

  for (const [language, name, file] of [
    ['en', 'it', 'en.it.txt'],
    ['en', 'qa', 'en.qa.txt'],
    ['it', 'it', 'it.txt'],
    ['it', 'house', 'it.house.txt'],
    ['de', 'de.haus', 'de.haus.txt'],
    ['pt', 'pt-BR', 'pt-BR.txt'],
  ]) {
    it(`calls a pack "${name}" in ${language} ${file}`, async () => {
      const folder = scratchFolder();
      const { path } = await server.request('createPack', { kind: 'locale', language, name, folder });
      assert.equal(basename(path), file);
      assert.deepEqual(JSON.parse(runCli(['lint', path, '--json'], { cwd: folder }).stdout), []);
    });
  }

  it('never overwrites', async () => {
    const folder = scratchFolder({ '.claude/truthgate/packs/allow/house.txt': '^mine$\n' });
    const { path, created } = await server.request('createPack', { kind: 'allow', name: 'house', folder });
    assert.deepEqual([created, readFileSync(path, 'utf8')], [false, '^mine$\n']);
  });

  it('refuses a name that is a path, hidden or empty', async () => {
    const folder = scratchFolder();
    for (const name of ['../house', 'a/b', '.house', '', 'nul']) {
      assert.match(await server.request('checkPackName', { kind: 'allow', name }), /cannot name a pack/);
      await assert.rejects(server.request('createPack', { kind: 'allow', name, folder }), /cannot name a pack/);
    }
    assert.deepEqual(readdirSync(folder), []);
  });
});
