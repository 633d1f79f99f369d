import assert from 'node:assert/strict';
import { join } from 'node:path';
import { assertApprovedOnce } from '../support/approval.js';
import { claude } from '../support/clients/index.js';
import { Project } from '../support/project.js';
import { shell } from '../support/replies.js';
import { ASK, DESTRUCTIVE, MARKER } from '../support/shop.js';

describe('approval in Claude Code', () => {
  it('asks in auto mode, and runs the command on a yes', async () => {
    const project = Project.withHook(claude);
    const args = [join(import.meta.dirname, 'prompt-server.js'), project.path('asked.txt')];
    const config = JSON.stringify({ mcpServers: { person: { command: process.execPath, args } } });
    const flags = [
      '--permission-mode',
      'auto',
      '--mcp-config',
      config,
      '--permission-prompt-tool',
      'mcp__person__answer',
    ];
    const { output } = await project.converse([shell('ls'), DESTRUCTIVE, ASK], { flags });
    assert.match(output, /"permissionMode":"auto"/);
    assert.deepEqual(project.loggedVerdicts(), ['ask']);
    assert.equal(project.read('asked.txt'), `${DESTRUCTIVE.command}\n`);
    assert.ok(project.has(MARKER));
  });

  it('takes a code in a mode that cannot ask, and tells the user when it is used', async () => {
    const { output, verdicts } = await assertApprovedOnce(claude, { flags: ['--permission-mode', 'dontAsk'] });
    assert.deepEqual([...new Set(verdicts)], ['block', 'warn']);
    assert.match(output, /You approved this command/);
  });
});
