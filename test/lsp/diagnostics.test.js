import assert from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startServer, uriOf } from '../support/language-server.js';
import { writeFiles } from '../support/scratch.js';

const searching = (regex) =>
  `checks:\n  - name: a\n    type: file_contains\n    path: README.md\n    regex: '${regex}'\n`;
const codesOf = (diagnostics) => diagnostics.map(({ code }) => code);

describe('diagnostics', () => {
  let server;
  before(async () => {
    server = await startServer();
    writeFiles(server.folder, { 'README.md': 'MIT' });
  });
  after(() => server.stop());

  it('appear on the narrowest range of a spec, and clear when it is fixed', async () => {
    const spec = server.open('truthgate.yaml', searching('MIT|'));
    const [found, ...others] = await spec.diagnostics((all) => all.length > 0);
    assert.deepEqual([found.code, found.severity, found.source, others], ['regex-always-matches', 1, 'truthgate', []]);
    assert.equal(spec.textIn(found.range), '|');
    spec.edit(searching('MIT'));
    assert.deepEqual(await spec.diagnostics(), []);
    await spec.close();
  });

  it('appear and clear in a pack', async () => {
    const pack = server.open('.claude/truthgate/packs/destructive/house.txt', 'wipe(all\n');
    assert.deepEqual(codesOf(await pack.diagnostics((all) => all.length > 0)), ['regex-invalid']);
    pack.edit('wipeall\n');
    assert.deepEqual(await pack.diagnostics(), []);
    await pack.close();
  });

  it('follow incremental changes, counted in UTF-16 units', async () => {
    const line = `  - { name: é😀, type: file_contains, path: README.md, regex: MIT }`;
    const spec = server.open('inc.truthgate.yaml', `checks:\r\n${line}\r\n`);
    await spec.diagnostics();
    const position = { line: 1, character: line.indexOf('MIT') + 3 };
    await server.notify('textDocument/didChange', {
      textDocument: { uri: spec.uri, version: ++spec.version },
      contentChanges: [{ range: { start: position, end: position }, text: '|' }],
    });
    const [{ range }] = await spec.diagnostics((all) => all.length > 0);
    assert.deepEqual(range.start, position);
    await spec.close();
  });

  it('clear when the document closes', async () => {
    const spec = server.open('closing.truthgate.yaml', searching('.*'));
    await spec.diagnostics((all) => all.length > 0);
    await spec.close();
    await spec.diagnostics((all) => all.length === 0);
    assert.equal(spec.latest.version, undefined);
  });

  it('leave alone other YAML, ordinary text and the copy in a diff view', async () => {
    const ignored = [
      server.open('compose.yaml', 'services: {}'),
      server.open('notes.txt', '(', 'plaintext'),
      server.open(uriOf(join(server.folder, 'truthgate.yaml')).replace('file:', 'git:'), 'nonsense'),
    ];
    await server.open('last.truthgate.yml', 'nonsense').diagnostics();
    for (const document of ignored) {
      assert.equal(await document.ask('documentSymbol'), null);
      assert.equal(document.latest, undefined);
    }
  });

  it('notice a file that is created or deleted', async () => {
    const spec = server.open('paths.truthgate.yaml', 'checks:\n  - { name: a, type: file_exists, path: out.bin }\n');
    assert.deepEqual(codesOf(await spec.diagnostics()), ['missing-path']);
    assert.ok(server.registrations.some(({ method }) => method === 'workspace/didChangeWatchedFiles'));
    const path = join(server.folder, 'out.bin');
    writeFiles(server.folder, { 'out.bin': '' });
    await server.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uriOf(path), type: 1 }] });
    await spec.diagnostics((all) => all.length === 0);
    rmSync(path);
    await server.notify('textDocument/didSave', { textDocument: { uri: spec.uri } });
    assert.deepEqual(codesOf(await spec.diagnostics((all) => all.length > 0)), ['missing-path']);
  });

  it('never run a command', async () => {
    const spec = server.open(
      'run.truthgate.yaml',
      'checks:\n  - name: a\n    type: command\n    run: touch ran || true\n',
    );
    assert.deepEqual(codesOf(await spec.diagnostics((all) => all.length > 0)), ['command-cannot-fail']);
    assert.ok(!existsSync(join(server.folder, 'ran')));
  });

  it('refuse a spec past the size limit, and say so', async () => {
    const spec = server.open('huge.truthgate.yaml', `${searching('MIT')}#${'x'.repeat(5 * 1024 * 1024)}`);
    const [{ code, message }] = await spec.diagnostics();
    assert.equal(code, 'unreadable-file');
    assert.match(message, /limit of 5 MB/);
    assert.equal(await spec.ask('documentSymbol'), null);
    await spec.close();
  });
});
