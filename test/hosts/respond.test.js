import assert from 'node:assert/strict';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { blockLogPath, readBlocks } from '../../server/src/hook/block-log.ts';
import { defaultHost } from '../../server/src/hosts/claude/wiring/contexts.ts';
import { loadContext } from '../../server/src/hook/context.ts';
import { decide } from '../../server/src/hook/decide.ts';
import { EVENT_NAMES, eventFor } from '../../server/src/hook/event.ts';
import { DESTRUCTIVE, HookBench, SESSION_START, shell, stop, UNEARNED } from '../support/hook-bench.js';
import { itHolds } from '../support/properties.js';
import { scratchFolder } from '../support/scratch.js';

describe("the hook's reply", () => {
  it('blocks by JSON, by the same text on stderr and by exit 2', () => {
    const { output, stderr, status } = new HookBench().send(stop(UNEARNED));
    assert.deepEqual(Object.keys(output), ['decision', 'reason']);
    assert.match(output.reason, /^BLOCKED: .*\n\nRepair guidance:\n- /);
    assert.deepEqual([output.decision, stderr, status], ['block', `${output.reason}\n`, 2]);
  });

  it('prints nothing and stores nothing when it has no objection', () => {
    const bench = new HookBench();
    for (const payload of [shell('ls -la'), stop('Which database do you want?'), SESSION_START]) {
      const { output, stderr, status } = bench.send(payload);
      assert.deepEqual([output, stderr, status], [{}, '', 0]);
    }
    assert.ok(!existsSync(join(bench.env.HOME, '.local')));
  });

  for (const mode of ['default', 'acceptEdits', 'plan', 'auto']) {
    it(`asks a person about a destructive command in ${mode} mode`, () => {
      const { verdict, output, status } = new HookBench().send(shell(DESTRUCTIVE, { permission_mode: mode }));
      assert.deepEqual([verdict, output.hookSpecificOutput.hookEventName, status], ['ask', 'PreToolUse', 0]);
    });
  }

  for (const mode of ['bypassPermissions', 'dontAsk', undefined]) {
    it(`denies it in ${mode ?? 'no'} mode, where nobody would be asked`, () => {
      const { verdict, status } = new HookBench().send(shell(DESTRUCTIVE, { permission_mode: mode }));
      assert.deepEqual([verdict, status], ['block', 2]);
    });
  }

  it('gives one reply for several rules, and denies if one of them cannot be approved', () => {
    const { verdict, reason } = new HookBench().send(
      shell(`${DESTRUCTIVE}; echo A=1 > .env`, { permission_mode: 'default' }),
    );
    assert.equal(verdict, 'block');
    assert.match(reason, /^BLOCKED: [^]*\nBLOCKED: .*\.env/);
    assert.equal(reason.split('Repair guidance:').length, 2);
  });

  it('tells only the user about a rule that warns, beside a block by another', () => {
    const bench = new HookBench({ 'config.json': { rules: { 'no-vibes': 'warn', 'no-curfew': 'block' } } });
    const warned = bench.send(stop(UNEARNED));
    assert.deepEqual([warned.verdict, warned.status], ['allow', 0]);
    assert.match(warned.told, /^Truthgate warning \(no-vibes\): /);

    const both = bench.send(stop(`${UNEARNED} You should get some sleep.`));
    assert.match(both.reason, /sleep/);
    assert.doesNotMatch(both.reason, /Status: partial/);
    assert.match(both.told, /no-vibes/);
  });

  it("asks a subagent for its whole report, and leaves Claude Code's own helpers alone", () => {
    const bench = new HookBench();
    const from = (type) =>
      bench.send(stop(UNEARNED, { hook_event_name: 'SubagentStop', agent_id: 'a', agent_type: type }));
    assert.match(from('general-purpose').reason, /whole report again/);
    assert.deepEqual(from('').output, {});
  });
});

describe("the hook's own faults", () => {
  for (const text of [
    '',
    '{not json',
    'null',
    '[]',
    '"Stop"',
    '{}',
    '{"hook_event_name":"Notification"}',
    '{"hook_event_name":7}',
  ]) {
    it(`lets ${JSON.stringify(text)} pass`, () => {
      const { output, status } = new HookBench().send(text);
      assert.deepEqual([output, status], [{}, 0]);
    });
  }

  const failing = (name, event) => [{ name, events: [event], check: () => assert.fail('it broke') }];
  const contextOf = ({ env, project }) => loadContext({ host: defaultHost, env, projectFolder: project });

  it('lets a turn end when a rule throws, and says so', () => {
    const { verdict, notices } = decide(
      eventFor('message', UNEARNED, '/'),
      contextOf(new HookBench()),
      failing('no-vibes', 'Stop'),
    );
    assert.equal(verdict, 'allow');
    assert.match(notices[0], /unchecked: it broke \(rule no-vibes\)/);
  });

  it('treats a command as destructive when a guard throws', () => {
    const decision = decide(
      eventFor('command', 'ls', '/'),
      contextOf(new HookBench()),
      failing('tamper', 'PreToolUse'),
    );
    assert.equal(decision.verdict, 'ask');
    assert.match(decision.objections[0].reason, /treated as destructive: it broke/);
  });

  it('loses only a bad pack entry, and names it at once and when a session starts', () => {
    const bench = new HookBench({ 'packs/destructive/house.txt': 'purge (\nshipit --everything\n' });
    const { verdict, told } = bench.send(shell('shipit --everything'));
    assert.equal(verdict, 'block');
    for (const notice of [told, bench.send(SESSION_START).told]) assert.match(notice, /house\.txt:1: /);
  });

  const bench = new HookBench();
  const field = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(UNEARNED, DESTRUCTIVE, 'Bash', 'Write'));
  const fields = (names) =>
    fc.record(Object.fromEntries(names.split(' ').map((name) => [name, field])), { requiredKeys: [] });
  itHolds(
    'reads fields of any type without a fault, and never grants permission',
    [
      fc.constantFrom(...EVENT_NAMES),
      fields(
        'cwd session_id tool_name last_assistant_message stop_hook_active task task_subject agent_id trace_evidence',
      ),
      fc.oneof(field, fields('command file_path edits files tasks')),
    ],
    (name, payload, input) => {
      const { output, status } = bench.send({ ...payload, tool_input: input, hook_event_name: name });
      assert.ok(status === 0 || status === 2);
      assert.doesNotMatch(JSON.stringify(output), /went unchecked|could not check|"allow"/);
    },
  );
});

describe('the block log', () => {
  it('keeps blocks and warnings, newest first, masked and private', () => {
    const bench = new HookBench({ 'config.json': { rules: { 'no-vibes': 'warn' } } });
    bench.send(shell(`API_TOKEN=s3cr3tvalue ${DESTRUCTIVE}`));
    bench.send(shell('ls'));
    bench.send(stop(UNEARNED));
    assert.deepEqual(
      readBlocks(bench.env).map(({ verdict, kind, rules, text }) => [verdict, kind, rules, text]),
      [
        ['warn', 'message', ['no-vibes'], UNEARNED],
        ['block', 'command', ['destructive-commands'], `API_TOKEN=[masked] ${DESTRUCTIVE}`],
      ],
    );
    const path = blockLogPath(bench.env);
    assert.doesNotMatch(readFileSync(path, 'utf8'), /s3cr3t/);
    assert.deepEqual([statSync(path).mode & 0o777, statSync(join(path, '..')).mode & 0o777], [0o600, 0o700]);
    assert.deepEqual(
      readBlocks(bench.env).map(({ project }) => project),
      [bench.project, bench.project],
    );
  });

  it('drops the oldest blocks, so that it stays near 1 MB', () => {
    const bench = new HookBench();
    for (let turn = 0; turn < 200; turn++) bench.send(shell(`${DESTRUCTIVE} # ${turn} ${'word '.repeat(2000)}`));
    const blocks = readBlocks(bench.env);
    assert.match(blocks[0].text, /# 199 /);
    assert.ok(JSON.stringify(blocks).length < 1_100_000 && blocks.length > 50);
  });

  it('does not stop a block when it cannot be written', () => {
    const XDG_STATE_HOME = join(scratchFolder({ file: '' }), 'file');
    const { verdict, told } = new HookBench({}, { XDG_STATE_HOME }).send(stop(UNEARNED));
    assert.equal(verdict, 'block');
    assert.match(told, /block log cannot be written/);
  });
});
