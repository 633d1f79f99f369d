import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { entriesIn } from '../../../server/src/hosts/claude/transcript/entries.ts';
import { transcriptAt } from '../../../server/src/hosts/claude/transcript/open.ts';
import { HookBench, stop } from '../../support/hook-bench.js';
import { itHolds } from '../../support/properties.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { allows, blocks, JEST_FAIL, JEST_PASS, judge } from '../../hook/ledger/support.js';
import {
  background,
  bash,
  call,
  edit,
  jsonLines,
  notification,
  PROJECT,
  prompt,
  record,
  say,
  transcriptFile,
} from '../../hook/transcript/records.js';

const UNCHECKED = '`src/cart.ts` was edited';
const FAILED = 'the last `npm test` failed';
const cart = () => edit('src/cart.ts');
const savedOutput = (text) => join(scratchFolder({ output: text }), 'output');
const changed = (records, fields) => records.flat().map((each) => ({ ...each, ...fields }));

describe('reading a transcript', () => {
  describe('subagents', () => {
    const at = (minute, records) => changed(records, { timestamp: `2026-01-01T10:0${minute}:00Z` });
    const agent = () => call('Agent', {}, 'Finished.', { details: { agentId: 'a1', status: 'completed' } });
    const withSubagent = (before, work, after = []) =>
      transcriptAt(
        transcriptFile([at(0, [prompt(), ...before]), at(1, [agent()]).map(answeredLater), at(4, after)], {
          'session/subagents/agent-a1.jsonl': jsonLines(changed(at(2, work), { isSidechain: true })),
        }),
      );
    const answeredLater = (each) => (each.type === 'user' ? at(3, [[each]])[0] : each);
    const turn = (...parts) => ({
      ownEntries: () => withSubagent(...parts).ownEntries(),
      subagent: (id) => withSubagent(...parts).subagent(id),
    });

    allows('a check that a subagent ran', turn([cart()], [bash('npm test', JEST_PASS)]));
    blocks("a subagent's unchecked edit", turn([], [cart()]), UNCHECKED);
    blocks("a subagent's failed check", turn([cart()], [bash('npm test', JEST_FAIL, 1)]), FAILED);
    blocks("an edit after a subagent's check", turn([], [bash('npm test', JEST_PASS)], [cart()]), UNCHECKED);
    allows('a subagent whose work cannot be seen', [cart(), agent()]);
    blocks(
      'a subagent that only explores',
      [cart(), call('Agent', { subagent_type: 'Explore' }, 'Found it.')],
      UNCHECKED,
    );
    blocks(
      'a failure that an older client wrote inline',
      [cart(), changed([bash('npm test', JEST_FAIL, 1)], { isSidechain: true })],
      FAILED,
    );
    allows('a pass that an older client nested', [
      cart(),
      bash('npm test', JEST_PASS).map((message) => ({ type: 'progress', data: { message } })),
    ]);
  });

  describe('background tasks', () => {
    const started = () => [cart(), background('npm test', 'b1')];
    allows('one that passed', [started(), notification('b1', 0)]);
    blocks('one that failed', [started(), notification('b1', 1)], FAILED);
    blocks('one that is said to pass while it runs', started(), 'has not finished', 'Done, all tests pass.');
    blocks('an edit made while it ran', [background('npm test', 'b1'), cart(), notification('b1', 0)], UNCHECKED);

    it('reads the output file when the exit status is masked', () => {
      const turn = [cart(), background('npm test | tail', 'b1'), notification('b1', 0, savedOutput(JEST_FAIL))];
      assert.match(judge(turn).reason, /failed/);
    });
  });

  it('reads the end of persisted output', () => {
    const ending = (summary) => {
      const details = { persistedOutputPath: savedOutput(`${'noise\n'.repeat(50_000)}${summary}`) };
      return judge([cart(), call('Bash', { command: 'npm test | cat' }, '<persisted-output>\nnoise', { details })]);
    };
    assert.equal(ending(JEST_PASS), undefined);
    assert.match(ending(JEST_FAIL).reason, /failed/);
  });

  describe('other ways to run a check', () => {
    const mcp = (output) => call('mcp__shell__run_command', { command: 'npm test' }, JSON.stringify(output));
    allows('a pass in an MCP shell', [cart(), mcp({ stdout: JEST_PASS, exit_code: 0 })]);
    blocks('a failure in an MCP shell', [cart(), mcp({ stdout: '', exit_code: 1 })], FAILED);
    allows("the user's own command", [
      cart(),
      record('user', '<bash-input>npm test</bash-input>'),
      record('user', `<bash-stdout>${JEST_PASS}</bash-stdout>`),
    ]);
    blocks(
      'a check that the user refused',
      [cart(), call('Bash', { command: 'npm test' }, 'No.', { isError: true, toolDenialKind: 'user' })],
      'not allowed to run',
    );
  });

  describe('records that do not start a turn', () => {
    for (const [title, between] of Object.entries({
      compaction: [
        { type: 'system', subtype: 'compact_boundary' },
        record('user', 'So far…', { isCompactSummary: true }),
      ],
      "the hook's own block": [say('Done.'), record('user', 'Stop hook feedback:\nBLOCKED', { isMeta: true })],
      'an unknown record': [{ type: 'hologram', message: { content: 'npm test' } }],
    })) {
      blocks(`an edit before ${title}`, [cart(), between], UNCHECKED);
    }
  });

  describe('from a file', () => {
    const reasonOf = (path) => judge(transcriptAt(path))?.reason;

    it('passes over a half-written last line', () => {
      const path = transcriptFile([prompt(), cart()]);
      appendFileSync(path, jsonLines(bash('npm test')).slice(0, 90));
      assert.ok(reasonOf(path).includes(UNCHECKED));
    });

    it('reads CRLF and a BOM', () => {
      const text = `\ufeff${jsonLines([cart()]).replaceAll('\n', '\r\n')}`;
      assert.ok(reasonOf(savedOutput(text)).includes(UNCHECKED));
    });

    it('reads no further back than it needs', () => {
      const history = Array.from({ length: 500 }, () => [prompt(), bash('ls'), say('Listed.')]);
      const transcript = transcriptAt(transcriptFile([history, prompt(), cart(), bash('npm test', JEST_PASS)]));
      let read = 0;
      function* lines() {
        for (const bytes of transcript.lines()) yield (read++, { bytes, again: () => bytes });
      }
      assert.equal(judge({ ...transcript, ownEntries: () => entriesIn(lines()) }), undefined);
      assert.ok(read < 20, `${read} lines`);
    });

    it('finds it by its id when the given path is missing, and says so when it cannot', () => {
      const bench = new HookBench();
      const event = stop('The total is in cents now.', {
        cwd: PROJECT,
        transcript_path: join(bench.project, 'gone.jsonl'),
      });
      assert.match(bench.send(event).told, /judged by its wording alone/);
      writeFiles(bench.env.HOME, { '.claude/projects/-worktree/session.jsonl': jsonLines([prompt(), cart()]) });
      assert.match(bench.send(event).reason, /cart\.ts` was edited/);
    });

    it('falls back to wording, and says so, when no record is of a known form', () => {
      const transcript_path = savedOutput('Not JSON\n{"role":"user","text":"Hello"}\n');
      const { reason, told } = new HookBench().send(stop('Done.', { transcript_path }));
      assert.match(reason, /gives no evidence/);
      assert.match(told, /judged by its wording alone/);
    });

    const junk = fc.oneof(
      fc.string({ unit: 'binary' }).map((text) => text.replace(/[\r\n]/g, ' ')),
      fc.jsonValue().map((value) => JSON.stringify({ type: 'assistant', message: value })),
      fc.nat(600_000).map((length) => JSON.stringify({ type: 'system', content: 'é'.repeat(length) })),
    );
    itHolds(
      'gives the same verdict whatever junk lies between the records',
      [fc.array(fc.tuple(fc.nat(5), junk), { maxLength: 6 }), fc.constantFrom(0, 1)],
      (insertions, exitCode) => {
        const records = [prompt(), cart(), bash('npm test', '', exitCode)].flat();
        for (const [index, line] of insertions) records.splice(index, 0, line);
        assert.equal(reasonOf(transcriptFile(records))?.includes(FAILED), exitCode ? true : undefined);
      },
      60,
    );
  });
});
