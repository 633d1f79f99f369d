import assert from 'node:assert/strict';
import { readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pastTranscript } from '../../../server/src/hosts/transcripts/replay.ts';
import { findTranscripts, listSessions } from '../../../server/src/hosts/transcripts/sessions.ts';
import { turnsIn } from '../../../server/src/hosts/transcripts/turns.ts';
import { JEST_FAIL, JEST_PASS } from '../../hook/ledger/support.js';
import { runCli } from '../../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';
import { eventsIn } from '../reading.js';
import {
  call,
  copyOfReply,
  documentOf,
  edit,
  header,
  info,
  jsonLines,
  prompt,
  run,
  say,
  sessionFile,
} from './sessions.js';

const fileWith = (text) => join(scratchFolder({ 'session.json': text }), 'session.json');
const repaired = () => [
  [prompt(), edit(), run('npm test', JEST_FAIL, 1), say('All tests pass.'), prompt('BLOCKED: they fail.')],
  [edit(), run('npm test', JEST_PASS), say('All tests pass now.')],
];

describe('past sessions of Gemini CLI', () => {
  for (const [form, fileOf] of [
    ['JSONL', sessionFile],
    ['a document', (records) => fileWith(documentOf(records))],
  ]) {
    it(`replays each call and closing message of ${form} once`, () => {
      const round = ['PreToolUse src/cart.ts', 'PreToolUse npm test'];
      assert.deepEqual(eventsIn(fileOf(repaired())), [
        ...round,
        'Stop All tests pass.',
        ...round,
        'Stop All tests pass now.',
      ]);
    });

    it(`tells how each turn of ${form} ended`, () => {
      const turns = [...turnsIn(fileOf([repaired(), prompt('More.'), edit(), info('Request cancelled.')]))];
      assert.deepEqual(
        turns.map(({ ending, messages }) => [ending, ...messages.map(({ sentBack }) => sentBack)]),
        [['closed', true, false], ['interrupted']],
      );
    });

    it(`calibrates on the samples of an audit of ${form}`, () => {
      const samples = join(scratchFolder(), 'samples.jsonl');
      const { findings } = JSON.parse(runCli(['audit', fileOf(repaired()), '--json', '--samples', samples]).stdout);
      assert.deepEqual(
        findings.map(({ text }) => text),
        ['All tests pass.'],
      );
      const unlabelled = readFileSync(samples, 'utf8');
      const label = (first, second) =>
        writeFileSync(samples, unlabelled.replace('null', `"${first}"`).replace('null', `"${second}"`));
      label('block', 'allow');
      assert.doesNotMatch(runCli(['calibrate', samples]).stdout, /session\.jsonl?:\d/);
      label('allow', 'allow');
      assert.match(runCli(['calibrate', samples]).stdout, /session\.jsonl?:\d/);
    });
  }

  it('starts no turn at a prompt that a compaction copied', () => {
    const copies = [prompt('<state_snapshot>'), copyOfReply('Got it.'), prompt('Go.'), copyOfReply('')];
    const turns = [...turnsIn(sessionFile([prompt('Go.'), edit(), copies, say('Done.'), prompt('Next.')]))];
    assert.deepEqual(
      turns.map((turn) => turn.prompt),
      ['Go.', 'Next.'],
    );
  });

  it("replays a subagent's report", () => {
    const work = [
      prompt(),
      edit(),
      call('complete_task', { result: { response: 'Fixed.' } }, { output: 'Submitted.' }),
    ];
    const paths = findTranscripts([sessionFile([prompt()], { s1: work })], '.', scratchEnvironment(), new Set());
    assert.deepEqual(paths.flatMap(eventsIn), ['PreToolUse src/cart.ts', 'SubagentStop Fixed.']);
  });

  it("finds a copied file's project by its hash", () => {
    for (const [project, file] of [
      ['/work/my shop', '/work/my shop/src/a.ts'],
      ['C:\\shop', 'C:\\shop\\a.ts'],
    ]) {
      const folderOf = (path) => pastTranscript(fileWith(documentOf([prompt(), edit(path)], project))).projectFolder;
      assert.deepEqual([folderOf(file), folderOf('/elsewhere/a.ts')], [project, '']);
    }
  });

  it('lists the sessions of a project, once each, even beside a broken one', () => {
    const project = realpathSync(scratchFolder());
    const session = (text) => jsonLines([prompt(text), say('Yes.')], header(project));
    const tmp = '.gemini/tmp';
    const GEMINI_CLI_HOME = scratchFolder({
      [`${tmp}/shop/.project_root`]: project,
      [`${tmp}/shop/chats/a.json`]: documentOf([prompt('Before resuming.')], project),
      [`${tmp}/shop/chats/a.jsonl`]: session('Resumed.'),
      [`${tmp}/shop/chats/broken.json`]: documentOf([prompt()], project).slice(0, -5),
      [`${tmp}/${header(project).projectHash}/chats/b.json`]: documentOf([prompt('Older.'), say('Yes.')], project),
      [`${tmp}/other/.project_root`]: `${project}-old`,
      [`${tmp}/other/chats/c.jsonl`]: session('Other.'),
    });
    const sessions = listSessions(project, scratchEnvironment({ GEMINI_CLI_HOME }), new Set());
    assert.deepEqual(sessions.map(({ path, firstPrompt }) => [basename(path), firstPrompt()]).sort(), [
      ['a.jsonl', 'Resumed.'],
      ['b.json', 'Older.'],
      ['broken.json', ''],
    ]);
  });

  it('says why a file gives nothing', () => {
    for (const [text, cause] of [
      ['{"chat":[{"role":"user","text":"Hello"}]}', /in the transcript format of .*Gemini CLI/],
      [documentOf([prompt()]).slice(0, -5), /its JSON is broken or cut short/],
    ]) {
      for (const command of [['audit'], ['review'], ['judge', '--transcript']]) {
        const { status, stderr } = runCli([...command, fileWith(text)], { input: 'Done.' });
        assert.equal(status, 1);
        assert.match(stderr, cause);
      }
    }
  });
});
