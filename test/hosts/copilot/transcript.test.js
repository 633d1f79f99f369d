import assert from 'node:assert/strict';
import { appendFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileOf, openTranscript } from '../../../server/src/hosts/copilot/transcript/open.ts';
import { pastTranscript, replay } from '../../../server/src/hosts/transcripts/replay.ts';
import { findTranscripts, listSessions } from '../../../server/src/hosts/transcripts/sessions.ts';
import { turnsIn } from '../../../server/src/hosts/transcripts/turns.ts';
import { JEST_FAIL, JEST_PASS } from '../../hook/ledger/support.js';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';
import { endingIn, entriesIn, eventsIn, outlineOf, reasonAgainst } from '../reading.js';

const PROJECT = '/work/shop';
let serial = 0;

const event = (type, data = {}) => ({ type, data });
const prompt = (content = 'Fix the cart.', more = {}) => event('user.message', { content, ...more });
const say = (content, toolRequests = []) => event('assistant.message', { content, toolRequests });
const notice = (kind) => event('system.notification', { content: '<system_notification>', kind });
function call(toolName, input, content, { success = true, ...more } = {}) {
  const toolCallId = `c${++serial}`;
  const start = event('tool.execution_start', { toolCallId, toolName, arguments: input, ...more });
  const outcome = success ? { result: { content } } : { error: { message: content } };
  return content === undefined
    ? [start]
    : [start, event('tool.execution_complete', { toolCallId, success, ...outcome })];
}
const bash = (command, content, more) => call('bash', { command }, content, more);
const run = (command, output, code = 0) => bash(command, `${output}\n<shellId: 1 completed with exit code ${code}>`);
const edit = () =>
  call('edit', { path: `${PROJECT}/src/cart.ts`, old_str: 'sum(a)', new_str: 'sum(a, b)' }, 'Updated.');
const patch = (...lines) => call('apply_patch', ['*** Begin Patch', ...lines, '*** End Patch'].join('\n'), 'Applied.');

/** A `task` call around the events of its subagent, which is at work until it has a `report`. */
function task(agentId, work, report) {
  const [start, end] = call('task', { agent_type: 'general-purpose' }, report);
  const about = (type) => event(type, { toolCallId: start.data.toolCallId });
  const own = [about('subagent.started'), prompt('Help.', { source: 'agent-main' }), ...work.flat(Infinity)];
  if (end) own.push(say(report), about('subagent.completed'));
  return [start, ...own.map((each) => ({ agentId, ...each })), end ?? []];
}

function textOf(events, cwd = PROJECT) {
  const timed = (each, index) => ({ type: each.type, ...each, timestamp: new Date(index * 1000).toISOString() });
  const all = [event('session.start', { context: { cwd } }), ...events.flat(Infinity)];
  return all.map((each, index) => `${JSON.stringify(timed(each, index))}\n`).join('');
}
const homeWith = (...events) => ({
  COPILOT_HOME: scratchFolder({ 'session-state/main/events.jsonl': textOf(events) }),
});
const fileWith = (...events) => fileOf('main', homeWith(events));
const open = (env, more, payload = {}) =>
  openTranscript({ name: 'PreToolUse', cwd: PROJECT, message: '', sessionId: 'main', ...more }, env, payload);
const read = (...events) => open(homeWith(events));

describe('a transcript of Copilot CLI', () => {
  describe('commands', () => {
    const background = () => bash('make', '<command started in background with shellId: 1>');
    const poll = (shellId, content, tool = 'read_bash') => call(tool, { shellId }, content);
    const ended = notice({ type: 'shell_completed', shellId: '1', exitCode: 2 });
    const long = (path) =>
      run(
        'make',
        `Output too large to read at once (40 KB). Saved to: ${path}\nConsider grep.\n\nPreview (first 500 chars):\nstart`,
        2,
      );
    for (const [title, events, ending] of [
      ['a failure whose call is a success', run('make', 'broken', 2), ['exited', 2, 'broken']],
      ['an older result', bash('make', 'built\n<exited with exit code 0>'), ['exited', 0, 'built']],
      ['a denial', bash('make', 'Denied by preToolUse hook: no', { success: false }), ['refused', undefined, '']],
      ['no result yet', bash('make'), ['awaited', undefined, '']],
      [
        'output that was saved to a file',
        long(join(scratchFolder({ out: 'start\nend' }), 'out')),
        ['exited', 2, 'start\nend'],
      ],
      ['the preview of a file that is gone', long('/no/such/file'), ['exited', 2, 'start']],
      ['the background', [background(), poll('11', 'other\n<exited with exit code 0>')], ['running', undefined, '']],
      [
        'a command that outlasts its wait',
        [
          bash('make', 'half\n<command with shellId: 1 is still running after 30 seconds.>'),
          poll('1', 'rest\n<exited with exit code 0>'),
        ],
        ['exited', 0, 'half\nrest'],
      ],
      ['a notification', [background(), ended], ['exited', 2, '']],
      [
        'the read after it, and none of a later command',
        [
          background(),
          ended,
          poll('1', 'broken\n<exited with exit code 2>'),
          poll('1', 'later\n<exited with exit code 0>'),
        ],
        ['exited', 2, 'broken'],
      ],
      ['a stop', [background(), poll('1', '<command with id: 1 stopped>', 'stop_bash')], ['stopped', undefined, '']],
    ]) {
      it(`reads ${title}`, () => assert.deepEqual(endingIn(read(events)), ending));
    }

    it('knows when the output is lost', () => {
      const isLost = (...events) => entriesIn(read(events))[0].result().isOutputLost;
      assert.deepEqual(
        [isLost(long('/no/such/file')), isLost(background(), ended), isLost(run('make', ''))],
        [true, true, false],
      );
    });

    it('reads PowerShell', () => {
      assert.equal(entriesIn(read(call('powershell', { command: 'npm test' })))[0].dialect, 'powershell');
    });
  });

  it('holds a claim against the order of edits and runs', () => {
    assert.equal(reasonAgainst(read(prompt(), edit(), run('npm test', JEST_PASS))), 'allowed');
    assert.match(reasonAgainst(read(prompt(), edit(), run('npm test', JEST_FAIL, 1))), /`npm test` failed/);
    assert.match(reasonAgainst(read(prompt(), run('npm test', JEST_PASS), edit())), /src\/cart\.ts/);
  });

  it('sees a test that a patch skipped or deleted', () => {
    const after = (...lines) =>
      reasonAgainst(
        read(
          prompt(),
          run('npm test', `FAIL src/cart.test.ts\n${JEST_FAIL}`, 1),
          patch(...lines),
          run('npm test', JEST_PASS),
        ),
      );
    assert.match(
      after('*** Update File: src/cart.test.ts', '@@', "-it('adds', () => {", "+it.skip('adds', () => {"),
      /skipped/,
    );
    assert.match(after('*** Delete File: src/cart.test.ts'), /deleted/);
  });

  it('takes a file that a patch deletes and adds again for one that was rewritten', () => {
    const entries = entriesIn(read(patch('*** Delete File: a.test.ts'), patch('*** Add File: a.test.ts', '+new')));
    assert.deepEqual(
      entries.map(({ rewrite }) => rewrite()),
      [{ before: undefined, after: 'new' }],
    );
  });

  it('reads moves, refused writes, views and the tools of MCP servers', () => {
    const transcript = read(
      patch('*** Update File: a.ts', '*** Move to: b c.ts', '@@', '-a', '+b'),
      call('create', { path: 'd.ts', file_text: '' }, 'Path already exists', { success: false }),
      call('str_replace_editor', { command: 'view', path: 'e.ts' }, ''),
      call('web-click', {}, '', { mcpServerName: 'browser', mcpToolName: 'click' }),
    );
    assert.deepEqual(outlineOf(transcript), [
      "shell mv a.ts 'b c.ts'",
      'edit b c.ts',
      'failed-edit d.ts',
      'tool str_replace_editor',
      'tool mcp__browser__click',
    ]);
  });

  it('takes for a prompt only what the user typed, across a compaction, a resume and a half-written line', () => {
    const env = homeWith(
      prompt('Fix it.'),
      prompt('Use this skill.', { source: 'skill-plans' }),
      prompt('BLOCKED: no test has run.', { delivery: 'queued' }),
      prompt('Go on.', { isAutopilotContinuation: true }),
      event('session.compaction_complete', { summaryContent: 'So far.' }),
      event('session.resume'),
      prompt('And this.', { delivery: 'queued' }),
      event('session.task_complete', { summary: 'Done.' }),
    );
    appendFileSync(fileOf('main', env), '{"type":"user.message","data":{"content":"Hal');
    assert.deepEqual(outlineOf(open(env)), ['prompt Fix it.', 'summary So far.', 'prompt And this.', 'remark Done.']);
  });

  it('is undefined for an unknown session, an unknown subagent or another format', () => {
    const env = homeWith(prompt());
    assert.equal(open(env, { sessionId: 'other' }), undefined);
    assert.equal(open(env, { sessionId: '../session-state/main' }), undefined);
    assert.equal(open(env, { subagent: { id: 'gone' } }), undefined);
    assert.equal(open(env, { transcriptPath: join(scratchFolder({ a: '{"role":"user"}' }), 'a') }), undefined);
  });

  describe('subagents', () => {
    it('puts their work in its place, once they have reported', () => {
      assert.deepEqual(outlineOf(read(prompt('Go.'), task('s1', [edit()], 'Edited.'))), [
        'prompt Go.',
        `edit ${PROJECT}/src/cart.ts`,
      ]);
      assert.deepEqual(outlineOf(read(prompt('Go.'), task('s1', [edit()]))), ['prompt Go.', 'delegation']);
    });

    it('orders the work of one in the background by its time', () => {
      const later = run('make', '').map((each) => ({ ...each, agentId: 's1' }));
      const transcript = read(task('s1', []), run('ls', ''), later, notice({ type: 'agent_idle', agentId: 's1' }));
      assert.deepEqual(outlineOf(transcript), ['shell ls', 'shell make']);
    });

    it('gives an event inside one its own work, however deep it is', () => {
      const env = homeWith(prompt(), edit(), task('s1', [run('ls', ''), task('s2', [run('make', '')])]));
      const inside = (id, parent) =>
        outlineOf(open(env, { sessionId: id, subagent: { id } }, { parent_agent_id: parent }));
      assert.deepEqual(inside('s1', 'main'), ['prompt Help.', 'shell ls', 'delegation']);
      assert.deepEqual(inside('s2', 's1'), ['prompt Help.', 'shell make']);
    });
  });

  describe('in the past', () => {
    it("replays calls and closing messages, a subagent's too", () => {
      const pullRequest = call('pr', { body: 'Tested.' }, '', {
        mcpServerName: 'github',
        mcpToolName: 'create_pull_request',
      });
      const path = fileWith(
        prompt(),
        say('Looking.', [{}]),
        task('s1', [run('make', '')], 'Built.'),
        pullRequest,
        say('Done.'),
      );
      const paths = findTranscripts([path], '.', scratchEnvironment(), new Set());
      assert.deepEqual(paths.map(eventsIn), [
        ['PreToolUse Tested.', 'Stop Done.'],
        ['PreToolUse make', 'SubagentStop Built.'],
      ]);
    });

    it('judges each message by the transcript as it stood', () => {
      const path = fileWith(
        prompt(),
        edit(),
        say('Done.'),
        prompt('BLOCKED: unchecked.'),
        run('npm test', JEST_PASS),
        say('Done.'),
        prompt(),
        edit(),
        event('abort'),
      );
      const [first, second] = turnsIn(path);
      assert.deepEqual(
        first.messages.map(({ sentBack, line }) => [
          sentBack,
          reasonAgainst(pastTranscript(path, line).transcript) === 'allowed',
        ]),
        [
          [true, false],
          [false, true],
        ],
      );
      assert.equal(second.ending, 'interrupted');
    });

    it('follows a change of folder', () => {
      const path = fileWith(
        prompt(),
        run('ls', ''),
        event('session.context_changed', { cwd: '/work/api' }),
        run('ls', ''),
      );
      assert.deepEqual(
        Array.from(replay(path), (past) => past.event.cwd),
        [PROJECT, '/work/api'],
      );
      assert.deepEqual([pastTranscript(path, 3).cwd, pastTranscript(path).cwd], [PROJECT, '/work/api']);
    });

    it('lists the sessions that began in a project', () => {
      const project = realpathSync(scratchFolder());
      const COPILOT_HOME = scratchFolder({
        'session-state/a/events.jsonl': textOf([prompt('Below.'), say('Yes.')], join(project, 'api')),
        'session-state/b/events.jsonl': textOf([prompt('Other.'), say('Yes.')], `${project}-old`),
        'session-state/c/workspace.yaml': '',
      });
      const sessions = listSessions(project, scratchEnvironment({ COPILOT_HOME }), new Set());
      assert.deepEqual(
        sessions.map(({ agent, firstPrompt }) => [agent, firstPrompt()]),
        [['Copilot CLI', 'Below.']],
      );
    });
  });
});
