import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CURSOR, startServer, uriOf } from '../support/language-server.js';
import { CLI, SERVER } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';

const VACUOUS = 'checks:\n  - { name: a, type: command, run: make || true }\n';
const some = (diagnostics) => diagnostics.length > 0;
const none = (diagnostics) => diagnostics.length === 0;
const withSeverity = (wanted) => (diagnostics) => diagnostics[0]?.severity === wanted;

describe('the language server', () => {
  let server;
  afterEach(async () => assert.equal(await server.stop(), 0));

  for (const args of [
    [SERVER, '--stdio'],
    [SERVER, '--node-ipc'],
    [CLI, 'lsp'],
    [CLI, 'lsp', '--stdio'],
  ]) {
    it(`speaks as ${args[0] === CLI ? 'truthgate' : 'server.cjs'} ${args.slice(1).join(' ')}`, async () => {
      server = await startServer({ args });
      const [{ code }] = await server.open('truthgate.yaml', VACUOUS).diagnostics(some);
      assert.equal(code, 'command-cannot-fail');
    });
  }

  it("links each code to its section of the manual, on the user's disk", async () => {
    server = await startServer();
    const documents = [server.open('truthgate.yaml', VACUOUS), server.open('packs/destructive/a.txt', 'wipe(')];
    for (const document of documents) {
      for (const { code, codeDescription } of await document.diagnostics(some)) {
        const url = new URL(codeDescription.href);
        assert.equal(url.hash, `#${code}`);
        assert.ok(readFileSync(fileURLToPath(url), 'utf8').includes(`## ${code}\n`));
      }
    }
  });

  it('follows a change of severities without an edit', async () => {
    server = await startServer({ settings: { rules: { 'command-cannot-fail': 'info', other: 5 } } });
    const spec = server.open('truthgate.yaml', VACUOUS);
    assert.equal((await spec.diagnostics(some))[0].severity, 3);
    server.settings = { rules: { 'command-cannot-fail': 'off' } };
    await server.notify('workspace/didChangeConfiguration', { settings: null });
    await spec.diagnostics(none);
  });

  it('takes specs under other names, for as long as the setting names them', async () => {
    server = await startServer({ settings: { specFiles: ['./ci/*.yaml', ''] } });
    const [named, usual] = [server.open('ci/gate.yaml', VACUOUS), server.open('truthgate.yaml', VACUOUS)];
    await named.diagnostics(some);
    assert.equal(await usual.ask('documentSymbol'), null);
    server.settings = {};
    await server.notify('workspace/didChangeConfiguration', { settings: null });
    await named.diagnostics(none);
    await usual.diagnostics(some);
  });

  it('gives each folder its own settings and paths, and follows folders that are added', async () => {
    const [first, second] = [scratchFolder({ 'a.txt': '' }), scratchFolder()];
    const rules = { 'missing-path': 'hint' };
    const settings = (uri) => ({ specFiles: ['ci/gate.yaml'], rules: uri.startsWith(uriOf(second)) ? rules : {} });
    server = await startServer({ folders: [first], settings });
    const text = 'root: ..\nchecks:\n  - { name: a, type: file_exists, path: a.txt }\n';
    const [inFirst, inSecond] = [first, second].map((folder) => server.open(uriOf(join(folder, 'ci/gate.yaml')), text));
    assert.deepEqual(await inFirst.diagnostics(), []);
    assert.equal(await inSecond.ask('documentSymbol'), null);
    const event = { added: [{ uri: uriOf(second), name: 'second' }], removed: [] };
    await server.notify('workspace/didChangeWorkspaceFolders', { event });
    await inSecond.diagnostics(withSeverity(4));
  });

  it('serves a plain editor, which sends its settings and has no snippets', async () => {
    const level = (name) => ({ rules: { 'command-cannot-fail': name } });
    server = await startServer({ capabilities: {}, initializationOptions: level('warning') });
    const spec = server.open('truthgate.yaml', VACUOUS + CURSOR);
    await spec.diagnostics(withSeverity(2));
    await server.notify('workspace/didChangeConfiguration', { settings: { truthgate: level('hint') } });
    await spec.diagnostics(withSeverity(4));
    const item = (await spec.ask('completion')).find(({ label }) => label === 'regex check');
    assert.match(spec.apply(item), /- name: lists a release\n.*regex: '\(\?m\)\^## \[0-9\]\+'$/s);
  });
});
