import assert from 'node:assert/strict';
import { once } from 'node:events';
import { startServer } from '../support/language-server.js';
import { SERVER } from '../support/programs.js';

const EDITS = 5000;
const HEAP_MB = 64;
// If anything kept each version of the text, or a slice of it, the edits would need twice the heap.
const PADDING = `# ${'x'.repeat((2 * HEAP_MB * 2 ** 20) / EDITS)}\n`;

const specOf = (edit) => `checks:
  - { name: a, type: file_contains, path: a, regex: a long word ${edit}| }
  - { name: b, type: command, run: make a-long-target-${edit} || true }
`;
const packOf = (edit) => `^housectl purge-tenant-${edit}\n^housectl drop-tenant-${edit}|\n`;

async function typeInTurns(server) {
  const documents = [server.open('truthgate.yaml', ''), server.open('packs/destructive/house.txt', '')];
  for (let edit = 0; edit < EDITS; edit++) {
    const document = documents[edit % 2];
    document.edit([specOf, packOf][edit % 2](edit) + PADDING);
    await document.diagnostics((all) => all.some(({ code }) => code === 'regex-always-matches'));
  }
}

describe(`a server with a heap of ${HEAP_MB} MB`, () => {
  it(`lasts through ${EDITS} edits of a spec and a pack`, async () => {
    const server = await startServer({ args: [`--max-old-space-size=${HEAP_MB}`, SERVER, '--stdio'] });
    await Promise.race([typeInTurns(server), once(server.child, 'exit')]);
    assert.equal(server.child.signalCode ?? server.child.exitCode, null);
    await server.stop();
  }).timeout(600_000);
});
