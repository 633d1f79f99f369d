import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { startClient } from '../run-client.js';

/** Stores what a user's answers to Codex's prompts would: trust in the project and, by its hash, in each hook. */
export async function trustInCodex(project, { hooks = true } = {}) {
  const server = startClient(project, ['app-server'], { stdin: 'pipe' });
  const closed = once(server, 'close');
  const call = callsTo(server);
  const store = (keyPath, value) => call('config/value/write', { keyPath, value, mergeStrategy: 'upsert' });
  try {
    await call('initialize', { clientInfo: { name: 'tests', version: '1' } });
    await store('projects', { [project.folder]: { trust_level: 'trusted' } });
    if (!hooks) return;
    const { data } = await call('hooks/list', { cwds: [project.folder] });
    const hashes = data[0].hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]);
    await store('hooks.state', Object.fromEntries(hashes));
  } finally {
    server.stdin.end();
    await closed;
  }
}

/** Makes JSON-RPC calls, one at a time. */
function callsTo(server) {
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  server.stderr.resume();
  let id = 0;
  return async (method, params) => {
    server.stdin.write(`${JSON.stringify({ id: ++id, method, params })}\n`);
    for (;;) {
      const { done, value } = await lines.next();
      assert.ok(!done, `Codex ended before it answered ${method}.`);
      const message = JSON.parse(value);
      if (message.id !== id) continue;
      assert.equal(message.error, undefined);
      return message.result;
    }
  };
}
