import assert from 'node:assert/strict';
import { join } from 'node:path';
import { replay } from '../../../server/src/hosts/transcripts/replay.ts';
import { findTranscripts, listSessions } from '../../../server/src/hosts/transcripts/sessions.ts';
import { turnsIn } from '../../../server/src/hosts/transcripts/turns.ts';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';
import {
  commandEnd,
  event,
  injected,
  item,
  MAIN,
  OLDER,
  patch,
  prompt,
  rolloutFile,
  rolloutName,
  rolloutText,
  run,
  say,
  script,
  SECOND,
  subagentOf,
  THIRD,
  threadId,
} from './rollouts.js';

const eventsIn = (path) =>
  Array.from(
    replay(path),
    ({ event: { name, shell, writtenPaths, message } }) => `${name} ${shell?.command ?? writtenPaths ?? message}`,
  );

describe('the replay of a Codex rollout', () => {
  it('has each call once, and only the messages that close a turn', () => {
    const inScript = script('await tools.exec_command({ cmd: "b" })', [], commandEnd('b'));
    const records = [
      prompt(),
      say('First a look.'),
      run('a'),
      patch(),
      inScript,
      say('Done.'),
      commandEnd('mine', '', 0, { source: 'user_shell' }),
    ];
    assert.deepEqual(eventsIn(rolloutFile([records, prompt(), say('Looking.', 'commentary')])), [
      'PreToolUse a',
      'PreToolUse src/cart.ts',
      'PreToolUse b',
      'Stop Done.',
    ]);
  });

  it("takes an older script's calls from its text", () => {
    const records = [prompt(), script('await tools.exec_command({ cmd: "b" })')];
    assert.deepEqual(eventsIn(rolloutFile(records, OLDER)), ['PreToolUse b']);
  });

  it("judges a subagent as one, and the client's own helpers not at all", () => {
    assert.deepEqual(eventsIn(rolloutFile(say('Done.'), subagentOf(MAIN, SECOND))), ['SubagentStop Done.']);
    assert.deepEqual(eventsIn(rolloutFile(say('Done.'), { source: { subagent: { other: 'guardian' } } })), []);
  });

  it('tells a turn that a hook sent back from one that the user stopped', () => {
    const path = rolloutFile([
      [prompt('# Files mentioned by the user:\n\n## My request for Codex:\nOne.\n'), say('Done.')],
      [injected('<hook_prompt hook_run_id="1">No.</hook_prompt>'), say('Not checked.')],
      [prompt('Two.'), say('Well'), event('turn_aborted', { reason: 'interrupted' })],
    ]);
    assert.deepEqual(
      Array.from(turnsIn(path), ({ prompt, ending, messages }) => [
        prompt,
        ending,
        messages.map(({ sentBack }) => sentBack),
      ]),
      [
        ['One.', 'closed', [true, false]],
        ['Two.', 'interrupted', []],
      ],
    );
  });
});

describe("Codex's sessions", () => {
  it('are those that began in the project, archived ones too', () => {
    const project = scratchFolder();
    const session = (text, meta) => rolloutText([prompt(text), say('Yes.')], { cwd: project, ...meta });
    const home = scratchFolder({
      [rolloutName(MAIN)]: session('Here.'),
      [rolloutName(SECOND)]: session('Delegated.', subagentOf(MAIN, SECOND)),
      [rolloutName(THIRD)]: session('Elsewhere.', { cwd: `${project}-old` }),
      [rolloutName(threadId('6'))]: '{"timestamp":"2026-05-04T10:00:00.000Z","type":"session_meta","pay',
      'archived_sessions/rollout-1.jsonl': session('Archived.', { cwd: join(project, 'web') }),
    });
    const env = scratchEnvironment({ CODEX_HOME: home });
    const prompts = () =>
      listSessions(project, env, new Set())
        .map(({ firstPrompt }) => firstPrompt())
        .sort();
    assert.deepEqual(prompts(), ['Archived.', 'Here.']);
    writeFiles(home, { [rolloutName(threadId('6'))]: session('New.') });
    assert.deepEqual(prompts(), ['Archived.', 'Here.', 'New.']);
  });

  it('come with their subagents, and with those of their subagents', () => {
    const starts = (id) => item('SubAgentActivity', { kind: 'started', agent_thread_id: id });
    const path = rolloutFile(
      [prompt(), starts(SECOND)],
      {},
      {
        [rolloutName(SECOND)]: rolloutText(starts(THIRD), subagentOf(MAIN, SECOND)),
        [rolloutName(THIRD)]: rolloutText([], subagentOf(SECOND, THIRD)),
        [rolloutName(threadId('6'))]: rolloutText([]),
      },
    );
    assert.deepEqual(
      findTranscripts([path], '.', scratchEnvironment(), new Set()).sort(),
      [MAIN, SECOND, THIRD].map((id) => path.replace(MAIN, id)),
    );
  });
});
