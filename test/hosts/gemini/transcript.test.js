import assert from 'node:assert/strict';
import { appendFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { openTranscript } from '../../../server/src/hosts/gemini/transcript/open.ts';
import { LIMITS } from '../../../server/src/system/limits.ts';
import { JEST_FAIL, JEST_PASS } from '../../hook/ledger/support.js';
import { scratchFolder } from '../../support/scratch.js';
import { endingIn, entriesIn, outlineOf, reasonAgainst } from '../reading.js';
import {
  call,
  copyOfReply,
  documentOf,
  edit,
  info,
  now,
  PROJECT,
  prompt,
  run,
  say,
  sessionFile,
  shell,
} from './sessions.js';

const open = (transcriptPath, event, payload = {}) =>
  openTranscript({ name: 'Stop', cwd: PROJECT, message: '', transcriptPath, ...event }, {}, payload);
const read = (...records) => open(sessionFile(records));
const fileWith = (text) => join(scratchFolder({ 'session.json': text }), 'session.json');

describe('a transcript of Gemini CLI', () => {
  describe('commands', () => {
    const older = (code, signal) =>
      `Command: make\nDirectory: (root)\nOutput: built\nError: (none)\nExit Code: ${code}\nSignal: ${signal}\nBackground PIDs: (none)\nProcess Group PGID: 7`;
    const background = () => shell('make', 'Command moved to background (PID: 30). Output hidden.');
    const list = (output) => call('list_background_processes', {}, { output });
    const poll = (pid, output) => call('read_background_output', { pid }, { output });
    const cancelled = (reason) =>
      call(
        'run_shell_command',
        { command: 'make' },
        { error: `[Operation Cancelled] Reason: ${reason}` },
        { status: 'cancelled' },
      );
    for (const [title, records, ending] of [
      ['a failure whose call is a success', run('make', 'broken', 2), ['exited', 2, 'broken']],
      ['no output', run('make', '(empty)'), ['exited', 0, '']],
      ['output that names an exit code', run('make', 'Exit Code: 1\nfine'), ['exited', 0, 'Exit Code: 1\nfine']],
      [
        "a hook's context after the result",
        shell('make', 'Output: no\nExit Code: 1\n\n<hook_context>Note</hook_context>'),
        ['exited', 1, 'no'],
      ],
      ['an older result', shell('make', older(0, '(none)')), ['exited', 0, 'built']],
      ['a signal', shell('make', older('(none)', 9)), ['stopped', undefined, 'built']],
      [
        'a timeout',
        shell('make', 'Command was automatically cancelled. Below is the output:\nslow'),
        ['stopped', undefined, 'slow'],
      ],
      ['a summarised result', shell('make', 'It built.'), ['unclear', undefined, 'It built.']],
      ['no result yet', shell('make'), ['awaited', undefined, '']],
      [
        "a hook's denial",
        call('run_shell_command', { command: 'make' }, { error: 'Tool execution blocked: no' }),
        ['refused', undefined, ''],
      ],
      ["the user's denial", cancelled('User denied execution.'), ['refused', undefined, '']],
      ['an interruption', cancelled('Operation cancelled by user'), ['stopped', undefined, '']],
      [
        'the background',
        [background(), poll(30, 'half'), poll(301, 'other'), list('- [PID 301] EXITED: `x` (Exit Code: 0)')],
        ['running', undefined, 'half'],
      ],
      [
        'the end of a background command',
        [background(), list('- [PID 30] EXITED: `make` (Exit Code: 2)'), poll(30, 'broken')],
        ['exited', 2, 'broken'],
      ],
      [
        'what the user ran',
        prompt(
          'I ran the following shell command:\n```sh\nmake\n```\n\nThis produced the following result:\n```\nbuilt\n```',
        ),
        ['unclear', undefined, 'built'],
      ],
    ]) {
      it(`reads ${title}`, () => assert.deepEqual(endingIn(read(records)), ending));
    }

    it('knows the folder of a command, and PowerShell by a Windows project', () => {
      const path = sessionFile([run('npm test', '', 0, { dir_path: 'api' })]);
      const placeIn = (cwd) => entriesIn(open(path, { cwd })).map((entry) => [entry.cwd, entry.dialect]);
      assert.deepEqual(placeIn(PROJECT), [['/work/shop/api', 'posix']]);
      assert.deepEqual(placeIn('C:\\shop'), [['C:/shop/api', 'powershell']]);
    });
  });

  it("places an edit in the project when the event's command runs below it", () => {
    const transcript = open(sessionFile([edit()]), { name: 'PreToolUse', cwd: `${PROJECT}/api` }, { cwd: PROJECT });
    assert.equal(entriesIn(transcript)[0].cwd, PROJECT);
  });

  it('holds a claim against the order of edits and runs', () => {
    assert.equal(reasonAgainst(read(prompt(), edit(), run('npm test', JEST_PASS))), 'allowed');
    assert.match(reasonAgainst(read(prompt(), edit(), run('npm test', JEST_FAIL, 1))), /`npm test` failed/);
    assert.match(reasonAgainst(read(prompt(), run('npm test', JEST_PASS), edit())), /src\/cart\.ts/);
  });

  it('sees a test that a write of the whole file skipped', () => {
    const originalContent = "it('adds', () => {\n  expect(sum(1, 2)).toBe(3);\n});\n";
    const args = { file_path: 'src/cart.test.ts', content: originalContent.replace('it(', 'it.skip(') };
    const red = run('npm test', `FAIL src/cart.test.ts\n${JEST_FAIL}`, 1);
    const write = call('write_file', args, { output: 'Overwrote.' }, { resultDisplay: { originalContent } });
    assert.match(reasonAgainst(read(prompt(), red, write, run('npm test', JEST_PASS))), /skipped/);
  });

  it('reads refused edits and the tools of MCP servers', () => {
    const records = [
      call('replace', { file_path: 'a.ts', old_string: 'a', new_string: 'b' }, { error: 'No match.' }),
      call('mcp_playwright_browser_click', {}, { output: '' }),
      call('run', { command: 'make' }, { output: '' }, { displayName: 'run (box MCP Server)' }),
    ];
    assert.deepEqual(outlineOf(read(records)), [
      'failed-edit a.ts',
      'tool mcp__playwright__browser_click',
      'shell make',
    ]);
  });

  it('takes for a prompt only what the user typed', () => {
    const transcript = read(
      prompt('<session_context>\nToday</session_context>'),
      prompt('', { content: [{ text: 'Fix it.' }, { text: '<hook_context>Note</hook_context>' }] }),
      say('Done.'),
      prompt('BLOCKED: no test has run.\nRepair guidance: run one.'),
      prompt('System: Please continue.'),
      prompt('See @a.ts --- its content', { displayContent: [{ text: 'See @a.ts' }] }),
      info('An update is available.'),
    );
    assert.deepEqual(outlineOf(transcript), ['prompt Fix it.', 'remark Done.', 'prompt See @a.ts']);
  });

  it('keeps what a compaction drops, and leaves out the copies that it makes', () => {
    const before = [prompt('Fix it.'), edit()].flat();
    const copies = [
      prompt('<state_snapshot>So far</state_snapshot>'),
      copyOfReply('Got it.'),
      prompt('Fix it.'),
      copyOfReply(''),
    ];
    assert.deepEqual(
      outlineOf(read(before, copies, { $patch: { removeIds: before.map(({ id }) => id) } }, say('Done.'))),
      ['prompt Fix it.', 'edit src/cart.ts', 'summary <state_snapshot>So far</state_snapshot>', 'remark Done.'],
    );
  });

  it('keeps a prompt that was interrupted before its reply', () => {
    const records = [
      prompt('One.'),
      copyOfReply('[The previous response was interrupted before it completed.]'),
      prompt('Two.'),
    ];
    assert.deepEqual(outlineOf(read(records)), ['prompt One.', 'prompt Two.']);
  });

  it('leaves out what was rewound', () => {
    const second = prompt('Two.');
    const transcript = read(
      prompt('One.'),
      say('A'),
      second,
      edit(),
      say('B'),
      { $rewindTo: second.id },
      prompt('Three.'),
    );
    assert.deepEqual(outlineOf(transcript), ['prompt One.', 'remark A', 'prompt Three.']);
  });

  it('skips a last line that is half written', () => {
    const path = sessionFile([prompt('One.'), say('A')]);
    appendFileSync(path, '{"id":"x","type":"gemini","content":"B');
    assert.deepEqual(outlineOf(open(path)), ['prompt One.', 'remark A']);
  });

  it('reads an older document as it reads JSONL, with a BOM and CRLF too', () => {
    const records = [prompt(), edit(), run('npm test', 'no', 1), say('Done.')];
    const document = documentOf(records);
    for (const text of [document, JSON.stringify(JSON.parse(document)), `\uFEFF${document.replaceAll('\n', '\r\n')}`]) {
      assert.deepEqual(outlineOf(open(fileWith(text))), outlineOf(read(records)));
    }
  });

  it('refuses a document past the limit, or cut short', () => {
    const path = fileWith(documentOf([prompt()]).slice(0, -5));
    assert.throws(() => open(path), /session\.json: its JSON is broken or cut short/);
    truncateSync(path, LIMITS.transcriptDocumentBytes + 1);
    assert.throws(() => open(path), /larger than the limit of 100 MB/);
  });

  it('is undefined for a file that is missing or in another format', () => {
    for (const path of [undefined, '/no/such/file', fileWith('{"role":"user"}\n')]) assert.equal(open(path), undefined);
  });

  describe('subagents', () => {
    const invoke = () => call('invoke_agent', { agent_name: 'generalist' });
    const report = (response) => call('complete_task', { result: { response } });
    const stopOf = (path, response) =>
      open(path, { name: 'SubagentStop', subagent: { id: '' } }, { tool_input: { result: { response } } });

    it('puts their work in its place', () => {
      const [start, work] = [prompt('Go.'), [prompt('Help.'), edit(), say('Edited.')]];
      const ended = call('invoke_agent', {}, { output: 'Finished.' }, { agentId: 's1', timestamp: now() });
      assert.deepEqual(outlineOf(open(sessionFile([start, ended], { s1: work }))), ['prompt Go.', 'edit src/cart.ts']);
      assert.deepEqual(outlineOf(read(start, ended)), ['prompt Go.', 'delegation']);
    });

    it('gives a tool event inside one the runs of that subagent', () => {
      const during = (output, code) => {
        const main = [prompt(), edit(), run('npm test', JEST_FAIL, 1), invoke()];
        const s1 = [prompt(), edit(), run('npm test', output, code), shell('git commit -m "Tests pass"')];
        return open(sessionFile(main, { s1 }), { name: 'PreToolUse' });
      };
      assert.equal(reasonAgainst(during(JEST_PASS, 0)), 'allowed');
      assert.match(reasonAgainst(during(JEST_FAIL, 1)), /failed/);
    });

    it('finds the one that reports among those at work, and no other', () => {
      const old = [prompt('Old.'), report('Done.')];
      const main = [prompt(), invoke()];
      const path = sessionFile(main, {
        old,
        s1: [prompt('One.'), report('Done.')],
        s2: [prompt('Two.'), report('Fixed.')],
      });
      assert.equal(outlineOf(stopOf(path, 'Done.'))[0], 'prompt One.');
      assert.equal(outlineOf(stopOf(path, 'Fixed.'))[0], 'prompt Two.');
      assert.equal(stopOf(path, 'Neither.'), undefined);
      assert.equal(stopOf(sessionFile(main, { old }), 'Done.'), undefined);
    });
  });
});
