import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../support/scratch.js';
import { useServer } from './client.js';

describe('requests about spec files', () => {
  const server = useServer();

  describe('truthgate/listChecks', () => {
    const list = async (text) =>
      (await server.request('listChecks', { path: join(scratchFolder({ 'a.yaml': text }), 'a.yaml') })).checks;

    it('lists disabled, nameless and unfinished checks, each with an id of its own', async () => {
      const checks = await list('checks:\n  - name: a\n  - {name: a, enabled: no}\n  - type: command\n');
      assert.deepEqual(
        checks.map(({ index, name, enabled, range }) => [index, name, enabled, range.start.line]),
        [
          [0, 'a', true, 1],
          [1, 'a', false, 2],
          [2, 'unnamed check', true, 3],
        ],
      );
      assert.equal(new Set(checks.map(({ id }) => id)).size, 3);
    });

    it('gives the same for a file with a BOM and CRLF', async () => {
      const text = 'checks:\n  - name: café\n    type: file_exists\n    path: a\n  - name: b\n';
      assert.deepEqual(await list(`\ufeff${text.replaceAll('\n', '\r\n')}`), await list(text));
    });

    it('prefers unsaved text, and is null for a spec that is gone', async () => {
      const folder = scratchFolder({ 'truthgate.yaml': 'checks: [{name: saved}]' });
      const path = join(folder, 'truthgate.yaml');
      await server.open(path, 'checks: [{name: typed}]');
      assert.equal((await server.request('listChecks', { path })).checks[0].name, 'typed');
      assert.equal(await server.request('listChecks', { path: join(folder, 'gone.yaml') }), null);
    });
  });

  describe('truthgate/createSpec', () => {
    it('starts a spec from what the project has', async () => {
      const folder = scratchFolder({ 'package.json': { scripts: { test: 'node --test' } } });
      const { path, created } = await server.request('createSpec', { folder });
      assert.ok(created);
      assert.match(readFileSync(path, 'utf8'), /run: npm (run )?test/);
    });

    it('leaves a spec that is there, under either name', async () => {
      const folder = scratchFolder({ 'truthgate.yml': '# Mine.\n' });
      const path = join(folder, 'truthgate.yml');
      assert.deepEqual(await server.request('createSpec', { folder }), { path, created: false });
      assert.equal(readFileSync(path, 'utf8'), '# Mine.\n');
    });
  });

  describe('truthgate/checkReceipts', () => {
    it("checks the log under the spec's root", async () => {
      const spec = 'root: ..\nchecks:\n  - {name: notes, type: file_exists, path: notes.txt}\n';
      const folder = scratchFolder({ 'ci/gate.yaml': spec, 'notes.txt': '' });
      const path = join(folder, 'ci', 'gate.yaml');
      assert.equal((await server.request('checkReceipts', { path })).valid, false);

      await server.request('verify', { path });
      const intact = await server.request('checkReceipts', { path });
      assert.deepEqual([intact.path, intact.valid], [join(folder, '.truthgate', 'receipts.jsonl'), true]);
      assert.match(intact.lastRun.verdict, /^Last verdict: PASS \(1 verified\) from verify/);
      assert.equal(intact.lastRun.standing, 'unknown');

      writeFileSync(intact.path, readFileSync(intact.path, 'utf8').replace('notes', 'other'));
      const { valid, line } = await server.request('checkReceipts', { path });
      assert.deepEqual([valid, line], [false, 1]);
    });
  });
});
