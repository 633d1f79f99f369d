import assert from 'node:assert/strict';
import { join } from 'node:path';
import { DESTRUCTIVE, HookBench, shell, stop, UNEARNED } from '../support/hook-bench.js';
import { scratchFolder } from '../support/scratch.js';

const AGAIN = { stop_hook_active: true };
const verdictsOf = (bench, payloads) => payloads.map((payload) => bench.send(payload).verdict);

describe('the loop limit', () => {
  it('blocks a turn twice, then lets it end and tells the user what still stands', () => {
    const bench = new HookBench();
    assert.deepEqual(verdictsOf(bench, [stop(UNEARNED), stop(UNEARNED, AGAIN)]), ['block', 'block']);
    const { verdict, told, status } = bench.send(stop(UNEARNED, AGAIN));
    assert.deepEqual([verdict, status], ['allow', 0]);
    assert.match(told, /warning \(no-vibes\)[^]*blocked twice already/);
  });

  it('starts afresh with each turn, also for a client that sends no prompt id', () => {
    for (const turn of [{ prompt_id: 'next' }, { prompt_id: undefined }]) {
      const round = [
        stop(UNEARNED, turn),
        stop(UNEARNED, { ...turn, ...AGAIN }),
        stop(UNEARNED, { ...turn, ...AGAIN }),
      ];
      assert.deepEqual(verdictsOf(new HookBench(), [...round, ...round]), [
        'block',
        'block',
        'allow',
        'block',
        'block',
        'allow',
      ]);
    }
  });

  it('counts each session and each subagent apart', () => {
    const agent = (id) => ({ hook_event_name: 'SubagentStop', agent_type: 'worker', agent_id: id });
    const speakers = [{}, { session_id: 'other' }, agent('one'), agent('two')];
    const round = (more) => speakers.map((speaker) => stop(UNEARNED, { ...speaker, ...more }));
    assert.deepEqual(verdictsOf(new HookBench(), [...round(), ...round(AGAIN)]), Array(8).fill('block'));
  });

  it('allows when a turn was blocked before and the count is unknown', () => {
    for (const active of [true, 'true']) {
      assert.equal(new HookBench().send(stop(UNEARNED, { stop_hook_active: active })).verdict, 'allow');
    }
    const unwritable = new HookBench({}, { XDG_STATE_HOME: join(scratchFolder({ file: '' }), 'file') });
    assert.deepEqual(verdictsOf(unwritable, [stop(UNEARNED), stop(UNEARNED, AGAIN)]), ['block', 'allow']);
  });

  it('refuses a task twice, though each attempt has a new id', () => {
    const created = (id, subject) => ({
      hook_event_name: 'TaskCreated',
      session_id: 's',
      task_id: id,
      task_subject: subject,
    });
    const attempts = ['1', '2', '3'].map((id) => created(id, 'Implement login'));
    assert.deepEqual(verdictsOf(new HookBench(), [...attempts, created('4', 'Implement logout')]), [
      'block',
      'block',
      'allow',
      'block',
    ]);
  });

  it('never gives way on a command', () => {
    assert.deepEqual(verdictsOf(new HookBench(), Array(5).fill(shell(DESTRUCTIVE))), Array(5).fill('block'));
  });
});
