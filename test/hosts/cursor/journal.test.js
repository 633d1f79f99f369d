// Payloads in the shapes that Cursor documents. Cursor is not run.
import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DESTRUCTIVE, HookBench } from '../../support/hook-bench.js';
import { writeFiles } from '../../support/scratch.js';

class Conversation {
  bench = new HookBench();
  serial = 0;

  constructor() {
    this.send('beforeSubmitPrompt', { prompt: 'Fix the cart.' });
  }

  send(name, fields, entry = 'cursor') {
    const common = { conversation_id: 'c', generation_id: `g${++this.serial}`, cursor_version: '3.0.0' };
    return this.bench.send({ ...common, hook_event_name: name, transcript_path: null, ...fields }, entry);
  }

  edit(name = 'src/cart.ts', text = 'sum(a, b)') {
    this.send('afterFileEdit', {
      file_path: join(this.bench.project, name),
      edits: [{ old_string: 'a', new_string: text }],
    });
    return this;
  }

  run(command, stdout, exitCode = 0) {
    this.send('postToolUse', {
      tool_name: 'Shell',
      tool_input: { command },
      tool_output: JSON.stringify({ exitCode, stdout }),
    });
    return this;
  }

  /** The message with which Cursor sends the agent back, if any. */
  close(text, loops = 0, status = 'completed') {
    this.send('afterAgentResponse', { text });
    const { output, status: exitCode } = this.send('stop', { status, loop_count: loops });
    assert.equal(exitCode, 0);
    if (output.followup_message) this.send('beforeSubmitPrompt', { prompt: output.followup_message });
    return output.followup_message;
  }
}

describe('a conversation in Cursor', () => {
  it('has a false pass blocked, and its repair allowed', () => {
    const talk = new Conversation().edit().run('npm test | tail', 'Tests: 1 failed, 3 passed, 4 total');
    assert.match(talk.close('All tests pass.'), /^BLOCKED: .*1 failed/);
    assert.equal(talk.edit().run('npm test', 'Tests: 4 passed, 4 total').close('All tests pass.', 1), undefined);
  });

  it('has an earned "Done" allowed, and one after a later edit blocked', () => {
    const passed = () => new Conversation().edit().run('npm test', 'Tests: 4 passed, 4 total');
    assert.equal(passed().close('Done.'), undefined);
    assert.match(passed().edit().close('Done.'), /^BLOCKED: /);
  });

  it('takes a failure event for a failed run', () => {
    const talk = new Conversation().edit();
    talk.send('postToolUseFailure', {
      tool_name: 'Shell',
      tool_input: { command: 'npm test' },
      failure_type: 'error',
      error_message: 'Tests: 1 failed, 1 total',
    });
    assert.match(talk.close('All tests pass.'), /failed/);
  });

  it('is let go after two blocks, and is left alone when the user stopped it', () => {
    const talk = new Conversation().edit();
    assert.deepEqual(
      [0, 1, 2].map((loops) => talk.close('Done.', loops) !== undefined),
      [true, true, false],
    );
    assert.equal(new Conversation().edit().close('Done.', 0, 'aborted'), undefined);
  });

  it("is not blocked for a subagent's work, which it does not show", () => {
    const talk = new Conversation().edit();
    talk.send('postToolUse', { tool_name: 'Task', tool_output: 'All 4 tests pass.' });
    assert.equal(talk.close('All tests pass.'), undefined);
  });

  it('is kept privately, without its secrets', () => {
    const talk = new Conversation()
      .edit('.env', 'plain-words')
      .run('API_TOKEN=s3cr3tvalue99 npm test', 'password=hunter2hunter2');
    const path = join(talk.bench.env.HOME, '.local/state/truthgate/cursor/c.jsonl');
    assert.match(readFileSync(path, 'utf8'), /npm test/);
    assert.doesNotMatch(readFileSync(path, 'utf8'), /plain-words|s3cr3tvalue99|hunter2/);
    assert.equal(statSync(path).mode & 0o777, 0o600);
  });

  it("leaves a command that came by Claude Code's settings to the entry that can ask", () => {
    const talk = new Conversation();
    const call = () =>
      talk.send('preToolUse', { tool_name: 'Shell', tool_input: { command: DESTRUCTIVE } }, null).output.permission;
    assert.equal(call(), 'deny');
    const hooks = { beforeShellExecution: [{ command: 'node .claude/truthgate/hook.cjs cursor' }] };
    writeFiles(talk.bench.project, { '.cursor/hooks.json': { version: 1, hooks } });
    assert.equal(call(), undefined);
  });
});
