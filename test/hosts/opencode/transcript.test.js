import assert from 'node:assert/strict';
import { join } from 'node:path';
import { openTranscript } from '../../../server/src/hosts/opencode/transcript/open.ts';
import { pastTranscript } from '../../../server/src/hosts/transcripts/replay.ts';
import { turnsIn } from '../../../server/src/hosts/transcripts/turns.ts';
import { JEST_FAIL, JEST_PASS } from '../../hook/ledger/support.js';
import { scratchFolder } from '../../support/scratch.js';
import { endingIn, entriesIn, eventsIn, outlineOf, reasonAgainst } from '../reading.js';
import { call, edit, feedback, PROJECT, prompt, reply, run, say, task, text, tool, user } from './messages.js';

const open = (payload) => openTranscript({ name: 'Stop', cwd: PROJECT, message: '' }, {}, payload);
const read = (...messages) => open({ messages });

function exported(...messages) {
  const document = JSON.stringify({ info: { id: 'ses_a1', directory: PROJECT }, messages }, null, 2);
  return join(scratchFolder({ 'export.json': document }), 'export.json');
}

describe('a transcript of OpenCode', () => {
  const make = (...rest) => call('bash', { command: 'make' }, ...rest);
  for (const [title, message, ending] of [
    ['a failure', make('broken', { exit: 2 }), ['exited', 2, 'broken']],
    ['no output', make('(no output)', { exit: 0 }), ['exited', 0, '']],
    [
      'the end of long output',
      make('...output truncated...\n\nFull output saved to: /x\n\nend', { exit: 0 }),
      ['exited', 0, 'end'],
    ],
    [
      'a timeout',
      make('slow\n\n<shell_metadata>\nterminated\n</shell_metadata>', { exit: null }),
      ['stopped', undefined, 'slow'],
    ],
    ['an interruption', make('Tool execution aborted', { output: 'half' }, 'error'), ['stopped', undefined, 'half']],
    ['a denial', make('BLOCKED: no', {}, 'error'), ['refused', undefined, '']],
    ['a result without a code', make('built'), ['unclear', undefined, 'built']],
    ['no result yet', make(), ['awaited', undefined, '']],
  ]) {
    it(`reads ${title}`, () => assert.deepEqual(endingIn(read(prompt(), message)), ending));
  }

  it('knows the folder of a command, and PowerShell by a Windows project', () => {
    const inFolder = (cwd) => reply([tool('bash', { command: 'make', workdir: 'api' })], { path: { cwd } });
    const [, ...runs] = entriesIn(read(prompt(), inFolder(PROJECT), inFolder('C:\\shop')));
    assert.deepEqual(
      runs.map(({ cwd, dialect }) => [cwd, dialect]),
      [
        ['/work/shop/api', 'posix'],
        ['C:/shop/api', 'powershell'],
      ],
    );
  });

  it('holds a claim against the order of edits and runs', () => {
    assert.equal(reasonAgainst(read(prompt(), edit(), run('npm test', JEST_PASS))), 'allowed');
    assert.match(reasonAgainst(read(prompt(), edit(), run('npm test', JEST_FAIL, 1))), /`npm test` failed/);
    assert.match(reasonAgainst(read(prompt(), run('npm test', JEST_PASS), edit())), /src\/cart\.ts/);
  });

  it('knows what a write replaced from a whole read and the edits since', () => {
    const view = (total) =>
      call(
        'read',
        { filePath: 'a.ts' },
        `<content>\n1: one\n2: \n3: two\n\n(End of file - total ${total} lines)\n</content>`,
      );
    const write = (exists) => call('write', { filePath: `${PROJECT}/a.ts`, content: 'new' }, 'Wrote.', { exists });
    const before = (...messages) =>
      entriesIn(read(prompt(), ...messages))
        .at(-1)
        .rewrite().before;
    assert.equal(before(view(3), edit('a.ts', 'two', '$&'), write(true)), 'one\n\n$&\n');
    assert.equal(before(view(9), write(true)), undefined);
    assert.equal(before(view(3), edit('a.ts', 'unseen', 'x'), write(true)), undefined);
    assert.equal(before(write(false)), '');
  });

  it('reads patches, refused edits and the tools of MCP servers', () => {
    const patchText = '*** Begin Patch\n*** Add File: a.ts\n+a\n*** Delete File: b.ts\n*** End Patch';
    const transcript = read(
      prompt('Go.'),
      call('apply_patch', { patchText }, 'Success.'),
      call('edit', { filePath: 'c.ts', oldString: 'a', newString: 'b' }, 'Not found.', {}, 'error'),
      call('playwright_browser_click', {}, ''),
    );
    assert.deepEqual(outlineOf(transcript), [
      'prompt Go.',
      'edit a.ts',
      'shell rm b.ts',
      'failed-edit c.ts',
      'tool mcp__playwright__browser_click',
    ]);
  });

  it('takes for a prompt only what the user typed', () => {
    const transcript = read(
      user(text('Fix it.'), text('The content of a file', { synthetic: true })),
      say('Done.'),
      feedback(),
      user({ type: 'compaction', auto: true, overflow: true }),
      say('So far.', { summary: true }),
      prompt('Fix it.'),
      user(text('Continue.', { synthetic: true })),
    );
    assert.deepEqual(outlineOf(transcript), ['prompt Fix it.', 'remark Done.', 'summary So far.']);
  });

  it('puts the work of a subagent in its place, once it has reported', () => {
    const [start, work] = [prompt('Go.'), [prompt('Help.'), edit(), say('Edited.')]];
    const outline = (subagents, ...messages) => outlineOf(open({ messages: [start, ...messages], subagents }));
    const notice = user(text('<task id="ses_b" state="completed">', { synthetic: true }));
    assert.deepEqual(outline({ ses_b: work }, task('ses_b')), ['prompt Go.', 'edit src/cart.ts']);
    assert.deepEqual(outline({}, task('ses_b')), ['prompt Go.', 'delegation']);
    assert.deepEqual(outline({ ses_b: work }, task('ses_b', 'running')), ['prompt Go.', 'delegation']);
    assert.deepEqual(outline({ ses_b: work }, task('ses_b', 'running'), notice), ['prompt Go.', 'edit src/cart.ts']);
  });

  it('does not miss a run that may lie before the messages that were sent', () => {
    assert.match(reasonAgainst(read(prompt(), run('ls', ''))), /no test/);
    assert.equal(reasonAgainst(read(run('ls', ''))), 'allowed');
  });

  it('is undefined without messages in a known form', () => {
    for (const messages of [undefined, [], 'text', [{ role: 'user' }]]) assert.equal(open({ messages }), undefined);
  });

  describe('as an export', () => {
    it('replays what the hook saw, and no feedback that was withdrawn', () => {
      const looking = reply([text('Done, but let me look.'), tool('bash', { command: 'ls' }, '', { exit: 0 })]);
      const byUser = [user(text('The following tool was executed by the user', { synthetic: true })), run('pwd', '')];
      const stopped = [prompt(), say('I will', { error: { name: 'MessageAbortedError' } })];
      const path = exported(
        prompt(),
        looking,
        feedback(),
        say('Done.'),
        feedback(),
        say('Unchecked.'),
        ...byUser,
        ...stopped,
      );
      assert.deepEqual(eventsIn(path), ['PreToolUse ls', 'Stop Done.', 'Stop Unchecked.']);
      assert.deepEqual(
        Array.from(turnsIn(path), ({ ending, messages }) => [ending, ...messages.map(({ sentBack }) => sentBack)]),
        [['closed', true, false], ['interrupted']],
      );
    });

    it('gives the transcript as it stood at a line', () => {
      const path = exported(prompt('Go.'), edit(), say('Done.'), run('make', ''));
      assert.deepEqual(outlineOf(pastTranscript(path, 3).transcript), ['prompt Go.', 'edit src/cart.ts']);
      assert.throws(() => pastTranscript(path, 5), /past the end/);
    });
  });
});
