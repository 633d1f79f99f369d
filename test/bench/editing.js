import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver/node';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';

// The peer would otherwise download its schema catalogues.
const SETTINGS = { yaml: { validate: true, schemaStore: { enable: false }, kubernetesCRDStore: { enable: false } } };
const INCREMENTAL = 2;

// One home for all starts, as a user has: what a server caches there counts.
const env = scratchEnvironment();

/** Starts any stdio language server on a document. Each time runs until the diagnostics agree with the edited line. */
export async function openInServer(program, { name, languageId, lines: original, editedLine, edit }) {
  const lines = original.with(editedLine, edit(0, true));
  const text = () => `${lines.join('\n')}\n`;
  const folder = scratchFolder({ [name]: text() });
  const [rootUri, uri] = [folder, join(folder, name)].map((path) => pathToFileURL(path).href);
  const workspaceFolders = [{ uri: rootUri, name: 'bench' }];

  const startedAt = performance.now();
  const child = spawn(process.execPath, [program, '--stdio'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = createMessageConnection(child.stdout, child.stdin);
  connection.onRequest(() => null);
  connection.onRequest('workspace/configuration', ({ items }) => items.map(({ section }) => SETTINGS[section] ?? {}));
  connection.listen();
  const untilFlagged = (expected) =>
    new Promise((resolve) =>
      connection.onNotification('textDocument/publishDiagnostics', ({ diagnostics }) => {
        const isOnLine = ({ range, severity }) => severity === 1 && range.start.line === editedLine;
        if (diagnostics.some(isOnLine) === expected) resolve(performance.now());
      }),
    );

  const client = { workspace: { configuration: true } };
  const { capabilities } = await connection.sendRequest('initialize', {
    rootUri,
    workspaceFolders,
    capabilities: client,
  });
  const isIncremental = (capabilities.textDocumentSync.change ?? capabilities.textDocumentSync) === INCREMENTAL;
  const opened = untilFlagged(true);
  connection.sendNotification('initialized', {});
  connection.sendNotification('textDocument/didOpen', { textDocument: { uri, languageId, version: 0, text: text() } });

  let version = 0;
  return {
    pid: child.pid,
    startMs: (await opened) - startedAt,
    async edit() {
      const broken = ++version % 2 === 0;
      const at = (character) => ({ line: editedLine, character });
      const range = { start: at(0), end: at(lines[editedLine].length) };
      lines[editedLine] = edit(version, broken);
      const change = isIncremental ? { range, text: lines[editedLine] } : { text: text() };
      const answered = untilFlagged(broken);
      const editedAt = performance.now();
      connection.sendNotification('textDocument/didChange', {
        textDocument: { uri, version },
        contentChanges: [change],
      });
      return (await answered) - editedAt;
    },
    close() {
      child.kill();
      return once(child, 'exit');
    },
  };
}
