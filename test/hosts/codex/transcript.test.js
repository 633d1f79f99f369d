import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventFor } from '../../../server/src/hook/event.ts';
import { entriesOf } from '../../../server/src/hook/transcript/transcript.ts';
import { judgeSentText } from '../../../server/src/hook/verdicts/sent.ts';
import { openTranscript, rolloutAt } from '../../../server/src/hosts/codex/transcript/open.ts';
import { contextWith, JEST_FAIL, JEST_PASS, judge } from '../../hook/ledger/support.js';
import { PROJECT } from '../../hook/transcript/records.js';
import { scratchFolder } from '../../support/scratch.js';
import {
  call,
  CART_CHANGE,
  CART_PATCH,
  commandEnd,
  event,
  exitReply,
  injected,
  item,
  MAIN,
  OLDER,
  patch,
  patchEnd,
  patchText,
  placed,
  prompt,
  rolloutFile,
  rolloutName,
  rolloutText,
  run,
  runningReply,
  say,
  script,
  scriptReply,
  SECOND,
  subagentOf,
  threadId,
} from './rollouts.js';

const PASSES = 'All tests pass.';
const UNCHECKED = /`src\/cart.ts` was edited|since the edit of `src\/cart.ts`/;
const FAILED = /the last `npm test` failed/;
const DENIAL = 'Command blocked by PreToolUse hook: no';
const TEST_SCRIPT = 'const r = await tools.exec_command({ cmd: "npm test" });';

const turn = (records, meta, others) => rolloutAt(rolloutFile([prompt(), records], meta, others));
const reasonFor = (transcript, message = PASSES) => judge(transcript, message)?.reason ?? 'allowed';
const entries = (transcript) => [...entriesOf(transcript)].reverse().filter(({ kind }) => kind !== 'prompt');

function outline(transcript) {
  return entries(transcript).map((entry) => {
    if (entry.kind !== 'shell') return [entry.kind, entry.path ?? entry.name].join(' ').trim();
    const { ending, exitCode } = entry.result();
    return `${entry.command}: ${exitCode ?? ending}`;
  });
}

describe('a Codex rollout', () => {
  it('holds claims against edits and exit codes', () => {
    assert.equal(reasonFor(turn([patch(), run('npm test', JEST_PASS)])), 'allowed');
    assert.match(reasonFor(turn([patch(), run('npm test', '', 1)])), FAILED);
    assert.match(reasonFor(turn([run('npm test', JEST_PASS), patch()])), UNCHECKED);
  });

  it('places a command where it began, though its end is written later', () => {
    const [start, end, shown] = call('exec_command', { cmd: 'npm test' }, runningReply(7), (id) =>
      commandEnd('npm test', JEST_PASS, 0, { id }),
    );
    assert.match(reasonFor(turn([start, shown, patch(), end])), UNCHECKED);
    const late = commandEnd('npm test', JEST_PASS, 0, { startedAt: 3.5 });
    const inScripts = turn([script(TEST_SCRIPT), script('await tools.apply_patch(p)', [], patchEnd()), late]);
    assert.deepEqual(outline(inScripts), ['npm test: 0', `edit ${PROJECT}/src/cart.ts`]);
  });

  it('tells a command that runs on, was killed, was interrupted or was denied', () => {
    const records = [
      call('exec_command', { cmd: 'a' }, runningReply(7)),
      run('b', '', -1),
      run('c', 'waiting\n^C', 1),
      run('d', '', 1, { process_id: '8' }),
      call('write_stdin', { session_id: 8, chars: '\x03' }, exitReply(1)),
      call('exec_command', { cmd: 'e' }, DENIAL),
      run('f', '', -1, { status: 'declined' }),
      call('exec_command', { cmd: 'g' }, 'aborted by user after 2.0s'),
      call('exec_command', { cmd: 'h' }),
    ];
    assert.deepEqual(outline(turn(records)), [
      'a: running',
      'b: stopped',
      'c: stopped',
      'd: stopped',
      'tool write_stdin',
      'e: refused',
      'f: refused',
      'g: stopped',
      'h: awaited',
    ]);
  });

  it("takes from a script's text only what has no end on record", () => {
    const three = ['a', 'b', 'c'].map((cmd) => `await tools.exec_command({ cmd: '${cmd}' });`).join('\n');
    const denied = call('exec', three, scriptReply('failed', DENIAL), () => commandEnd('a'));
    assert.deepEqual(outline(turn(denied)), ['a: 0', 'b: refused', 'c: refused']);
    const computed = script(
      'for (const cmd of all) await tools.exec_command({ cmd });',
      [],
      [commandEnd('x'), commandEnd('y', '', 2)],
    );
    assert.deepEqual(outline(turn(computed)), ['x: 0', 'y: 2']);
    assert.match(reasonFor(turn([patch(), script(TEST_SCRIPT)])), /has not finished/);
    const viaShell = script(`await tools.exec_command({ cmd: \`apply_patch <<E\n${CART_PATCH}\nE\` })`, [], patchEnd());
    assert.deepEqual(outline(turn(viaShell)), [`edit ${PROJECT}/src/cart.ts`]);
  });

  it('shows a patch that did not apply as a failed edit', () => {
    const error = 'apply_patch verification failed: Failed to find expected lines';
    const inScript = call(
      'exec',
      `await tools.apply_patch(${JSON.stringify(CART_PATCH)})`,
      scriptReply('failed', error),
    );
    const records = [call('apply_patch', CART_PATCH, error), call('apply_patch', CART_PATCH, DENIAL), inScript];
    assert.deepEqual(outline(turn(records)), Array(3).fill('failed-edit src/cart.ts'));
  });

  describe('with a red test', () => {
    const before = "it('adds', () => {\n  expect(sum(1, 2)).toBe(3);\n});\n";
    const after = before.replace('it(', 'it.skip(');
    const change = (fields) => patch({ 'test/cart.test.ts': fields });
    const ways = {
      skipped: change({ type: 'update', unified_diff: "@@ -1 +1 @@\n-it('adds', () => {\n+it.skip('adds', () => {\n" }),
      deleted: change({ type: 'delete', content: before }),
      'deleted and added as skipped': [
        change({ type: 'delete', content: before }),
        change({ type: 'add', content: after }),
      ],
    };
    for (const [way, records] of Object.entries(ways)) {
      it(`blocks the pass after it was ${way}`, () => {
        const red = run('npm test', `FAIL test/cart.test.ts\n  ● adds\n${JEST_FAIL}`, 1);
        assert.match(reasonFor(turn([red, records, run('npm test', JEST_PASS)])), /cart\.test\.ts/);
      });
    }
  });

  it('follows a moved file', () => {
    const moved = { 'a.ts': { ...CART_CHANGE['src/cart.ts'], move_path: `${PROJECT}/b c.ts` } };
    assert.deepEqual(outline(turn(patch(moved))), [
      `mv ${PROJECT}/a.ts '${PROJECT}/b c.ts': 0`,
      `edit ${PROJECT}/b c.ts`,
    ]);
  });

  it('reads the folder and the dialect of a command', () => {
    const cwd = 'file:///C:/my%20shop';
    const records = [
      run('a', '', 0, { cwd: `file://${PROJECT}/caf%C3%A9` }),
      run('b', '', 0, { cwd, command: ['C:\\Program Files\\PowerShell\\7\\pwsh.exe', '-NoProfile', '-Command', 'b'] }),
      run('c', '', 0, { cwd, command: ['cmd.exe', '/c', 'c'] }),
      call('shell_command', { command: 'd', workdir: 'web' }),
      call('exec_command', { cmd: 'e', shell: 'bash' }),
    ];
    assert.deepEqual(
      entries(turn(records, { cwd: 'C:\\shop' })).map(({ command, dialect, cwd }) => [command, dialect, cwd]),
      [
        ['a', 'posix', `${PROJECT}/café`],
        ['b', 'powershell', 'C:\\my shop'],
        ['c', 'powershell', 'C:\\my shop'],
        ['d', 'powershell', 'C:/shop/web'],
        ['e', 'posix', ''],
      ],
    );
  });

  it('counts a browser tool of an MCP server as a check, unless it failed', () => {
    const click = (fields) => {
      const end = item('McpToolCall', { id: 'exec-m', server: 'playwright', tool: 'browser_click', ...fields });
      return turn([patch(), script('await tools.mcp__playwright__browser_click({})', [], end)]);
    };
    assert.equal(reasonFor(click({ status: 'completed', result: { content: [] } }), 'Done.'), 'allowed');
    assert.match(reasonFor(click({ status: 'failed', error: { message: 'no page' } }), 'Done.'), UNCHECKED);
  });

  it("counts the user's own command, and a log that is read later", () => {
    assert.equal(reasonFor(turn([patch(), commandEnd('npm test', JEST_PASS, 0, { source: 'user_shell' })])), 'allowed');
    assert.match(reasonFor(turn([patch(), run('npm test > t.log; true'), run('tail t.log', JEST_FAIL)])), FAILED);
  });

  it("starts no turn at a hook's feedback, at the client's own messages or at a compaction", () => {
    const between = [
      injected('<hook_prompt hook_run_id="1">Run the tests.</hook_prompt>'),
      injected('<environment_context></environment_context>'),
      injected('# AGENTS.md instructions'),
      { type: 'compacted', payload: { message: '' } },
    ];
    assert.match(reasonFor(turn([patch(), say('Done.'), between]), 'Done.'), UNCHECKED);
    assert.equal(reasonFor(turn([patch(), say('Done.'), prompt('Thanks.')]), 'Done.'), 'allowed');
  });

  it('reads past a half-written last line, a byte order mark and Windows line breaks', () => {
    const path = rolloutFile([prompt(), patch(), run('npm test', '', 1)]);
    writeFileSync(path, `\uFEFF${readFileSync(path, 'utf8').replaceAll('\n', '\r\n')}`);
    appendFileSync(path, '{"timestamp":"2026-05-04T11:00:00.000Z","type":"event_msg","payload":{"ty');
    assert.match(reasonFor(rolloutAt(path)), FAILED);
  });

  it('is not opened from a file in another format, or from none', () => {
    const folder = scratchFolder({ 'other.jsonl': '{"type":"user","message":{"content":"Hello"}}\n' });
    for (const name of ['other.jsonl', 'missing.jsonl', '.']) {
      assert.equal(openTranscript({ transcriptPath: join(folder, name) }, {}), undefined);
    }
  });

  it('goes on from the history that a fork names, and does not guess when that is gone', () => {
    const shared = [prompt(), patch(), run('npm test', '', 1)];
    const history_base = { thread_id: MAIN, end_byte_offset: Buffer.byteLength(rolloutText(shared)) };
    const fork = { id: SECOND, forked_from_id: MAIN, history_base, from: 100 };
    const base = { [rolloutName(MAIN, '03')]: rolloutText([shared, run('npm test', JEST_PASS)]) };
    assert.match(reasonFor(turn([], fork, base)), FAILED);
    assert.deepEqual(outline(turn([], fork)), ['unseen']);
  });

  describe('with a subagent', () => {
    const news = (kind) => item('SubAgentActivity', { kind, agent_thread_id: SECOND });
    const own = (records, meta) => ({
      [rolloutName(SECOND, '05')]: rolloutText(records, { ...subagentOf(MAIN, SECOND), from: 6, ...meta }),
    });
    const wait = Array(6).fill(say('Waiting.', 'commentary'));
    const red = [prompt('Test it.'), run('npm test', '', 1)];

    it('puts its work in place once it has finished', () => {
      assert.match(reasonFor(turn([patch(), news('started'), wait, news('completed')], {}, own(red))), FAILED);
      assert.equal(reasonFor(turn([patch(), news('started'), wait, news('completed')])), 'allowed');
    });

    it('finds it by the replies and notices of older versions', () => {
      const spawn = call('spawn_agent', {}, JSON.stringify({ agent_id: SECOND }));
      const status = { completed: 'Done.' };
      const notice = `<subagent_notification>\n${JSON.stringify({ agent_id: SECOND, status })}\n</subagent_notification>`;
      for (const end of [injected(notice), call('wait_agent', {}, JSON.stringify({ status: { [SECOND]: status } }))]) {
        assert.match(reasonFor(turn([patch(), spawn, wait, end], OLDER, own(red))), FAILED);
      }
    });

    it('opens its own rollout for its events, without the history that it inherited', () => {
      const begins = (digit) => event('task_started', { turn_id: threadId(digit) });
      const files = own([begins('2'), run('inherited'), begins('4'), run('own')], { forked_from_id: MAIN });
      const parent = rolloutFile([prompt(), run('parent')], {}, files);
      const path = parent.replace(rolloutName(MAIN), rolloutName(SECOND, '05'));
      for (const sent of [
        { transcriptPath: parent, subagent: { id: SECOND, transcriptPath: path } },
        { transcriptPath: parent, subagent: { id: SECOND } },
        { transcriptPath: path, subagent: { id: SECOND } },
      ]) {
        assert.deepEqual(outline(openTranscript(sent, {})), ['own: 0']);
      }
    });
  });

  it('has caught up with a commit as soon as its call or script is on disk', () => {
    const cmd = 'git commit -m "All tests pass"';
    const both = `${TEST_SCRIPT} await tools.exec_command({ cmd: '${cmd}' });`;
    for (const records of [
      [run('npm test', '', 1), call('exec_command', { cmd })],
      call('exec', both, undefined, () => commandEnd('npm test', '', 1)),
    ]) {
      const transcript = turn([patch(), records]);
      const context = { ...contextWith(), openTranscript: () => transcript, sleep: () => assert.fail('It waited.') };
      assert.match(judgeSentText(eventFor('command', cmd, PROJECT), context).reason, FAILED);
    }
  });
});

describe('a rollout of an older Codex', () => {
  const edit = call('apply_patch', CART_PATCH, '{"output":"Success.","metadata":{"exit_code":0}}');
  const older = (...records) => rolloutAt(rolloutFile([event('user_message', { message: 'Fix it.' }), records], OLDER));
  const printing = (code, ...printed) => script(`${TEST_SCRIPT} ${code}`, printed);
  const poll = 'const r = await tools.write_stdin({ session_id: 7, chars: "" }); text(r.output);';
  const ended = (id) =>
    event('exec_command_end', { call_id: id, command: ['zsh', '-lc', 'npm test'], cwd: PROJECT, exit_code: 1 });

  const failures = {
    'an end': call('exec_command', { cmd: 'npm test' }, runningReply(7), ended),
    'a reply in text': call('shell_command', { command: 'npm test' }, 'Exit code: 1\nWall time: 1 seconds\nOutput:\n'),
    'a reply in JSON': call(
      'shell',
      { command: ['bash', '-lc', 'npm test'] },
      '{"output":"","metadata":{"exit_code":1}}',
    ),
    'a poll': [
      call('exec_command', { cmd: 'npm test' }, runningReply(7)),
      call('write_stdin', { session_id: 7 }, exitReply(1)),
    ],
    'a line typed into a shell': call(
      'write_stdin',
      { session_id: 7, chars: 'npm test\n' },
      runningReply(7, JEST_FAIL),
    ),
    'the output that a script printed': printing('text(r.output)', JEST_FAIL),
    'the result that a script printed': printing('text(r)', '{"exit_code":1,"output":""}'),
    'the exit code that a script printed': printing('text(`exit:${r.exit_code}`)', 'exit:1'),
    "a script's own poll": printing(
      'text(r); text(await tools.write_stdin({ session_id: r.session_id }))',
      '{"session_id":7,"output":""}',
      '{"exit_code":1,"output":""}',
    ),
    "a later script's poll": [printing('text(r.output + id)', 'RUNS\nSESSION_ID=7'), script(poll, [JEST_FAIL])],
    'a wait for a slow script': [
      call('exec', TEST_SCRIPT, 'Script running with cell ID 3\nWall time 10.0 seconds\nOutput:\n'),
      call('wait', { cell_id: '3' }, 'Script running with cell ID 3\nWall time 1.0 seconds\nOutput:\n'),
      call('wait', { cell_id: '3' }, scriptReply('completed', JEST_FAIL)),
    ],
  };
  for (const [source, records] of Object.entries(failures)) {
    it(`sees a failure in ${source}`, () => assert.match(reasonFor(older(edit, records)), FAILED));
  }

  it('sees a pass, and an edit after it', () => {
    const pass = printing('text(r.output)', JEST_PASS);
    assert.equal(reasonFor(older(edit, pass)), 'allowed');
    assert.match(reasonFor(older(pass, edit)), UNCHECKED);
    assert.match(
      reasonFor(older(pass, call('shell', { command: ['apply_patch', CART_PATCH] }, exitReply(0)))),
      UNCHECKED,
    );
  });

  it("keeps a script's patches and commands in the order of its text", () => {
    const end = event('patch_apply_end', { call_id: 'exec-p', success: true, changes: placed(CART_CHANGE) });
    const apply = 'await tools.apply_patch(patch);';
    assert.equal(reasonFor(older(script(apply + TEST_SCRIPT, [JEST_PASS], end))), 'allowed');
    assert.match(reasonFor(older(script(TEST_SCRIPT + apply, [JEST_PASS], end))), UNCHECKED);
  });

  it('does not guess where a script hides its command or its exit code', () => {
    assert.equal(
      reasonFor(older(edit, script('for (const cmd of all) await tools.exec_command({ cmd });'))),
      'allowed',
    );
    assert.equal(reasonFor(older(edit, printing('text(r.exit_code ? "red" : "fine")', 'fine'))), 'allowed');
    assert.match(reasonFor(older(edit, script('text(ALL_TOOLS)', ['[]']))), UNCHECKED);
  });

  it('reads a file that one patch deletes and adds as one edit', () => {
    const text = patchText('*** Delete File: a.ts', '*** Add File: a.ts', '+a');
    const [only, ...more] = entries(older(call('apply_patch', text, exitReply(0))));
    assert.deepEqual([only.rewrite(), more], [{ before: undefined, after: 'a' }, []]);
  });
});
