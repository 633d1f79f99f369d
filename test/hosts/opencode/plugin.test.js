// The built plugin with a stand-in for OpenCode, for what the real client's scenarios cannot bring about.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ROOT } from '../../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';

const { Truthgate } = createRequire(import.meta.url)(join(ROOT, 'dist', 'hook-opencode.cjs'));

const call = (tool, input, output, metadata) => ({
  info: { role: 'assistant' },
  parts: [{ type: 'tool', tool, state: { status: 'completed', input, output, metadata } }],
});

async function pluginWith(messages) {
  const [toasts, prompts] = [[], []];
  const session = { messages, get: async () => ({ data: {} }), prompt: async ({ body }) => prompts.push(body) };
  const tui = { showToast: async ({ body }) => toasts.push(body.message) };
  const hooks = await Truthgate({ client: { session, tui }, directory: scratchFolder() });
  const say = (text) => hooks['experimental.text.complete']({ sessionID: 's', messageID: 'm', partID: 'p' }, { text });
  return { hooks, say, toasts, prompts };
}

describe('the plugin for OpenCode', () => {
  const { env } = process;
  beforeEach(() => (process.env = scratchEnvironment()));
  afterEach(() => (process.env = env));

  it('judges a session that is larger than the limit on an event, and goes on with its agent and model', async () => {
    const info = { role: 'user', agent: 'plan', model: { providerID: 'a', modelID: 'b' } };
    const data = [
      ...Array(40).fill(call('write', { filePath: 'data.txt', content: 'x'.repeat(1_000_000) }, 'Wrote.')),
      { info, parts: [{ type: 'text', text: 'Run the tests.' }] },
      call('bash', { command: 'npm test' }, 'Tests: 1 failed, 1 total', { exit: 1 }),
    ];
    const { say, prompts } = await pluginWith(async () => ({ data }));
    await say('All tests pass.');
    assert.match(prompts[0].parts[0].text, /^BLOCKED: .*`npm test` failed/);
    assert.deepEqual([prompts[0].agent, prompts[0].model], [info.agent, info.model]);
  });

  it('lets a turn end when the session cannot be read, and says so', async () => {
    const { say, toasts } = await pluginWith(() => Promise.reject(new Error('it broke')));
    await say('All tests pass.');
    assert.deepEqual(toasts, ['Truthgate: a message went unchecked: it broke']);
  });

  it('denies a command when there is no Node', async () => {
    const { hooks } = await pluginWith(async () => ({}));
    process.env.PATH = scratchFolder();
    const before = (tool) =>
      hooks['tool.execute.before']({ tool, sessionID: 's', callID: 'c' }, { args: { command: 'ls' } });
    await assert.rejects(before('bash'), /needs Node\.js/);
    await before('read');
  });
});
