import assert from 'node:assert/strict';
import { join } from 'node:path';
import { bash as ran, jsonLines } from '../hook/transcript/records.js';
import { runCli, runNode } from '../support/programs.js';
import { repositoryWith } from '../support/repositories.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';
import { featureTurn, REPORT } from './feature-turn.js';
import { timeInTurns } from './measure.js';
import { longMessage, manyClaims, MESSAGE, redAndGreenTurn, transcriptOf } from './session.js';

const MEGABYTE = 1024 * 1024;
const ROUNDS = 61;
const GROWTH_ROUNDS = 5;
// The hook adds to its code cache in its first runs.
const WARM_UP_ROUNDS = 20;

export function benchHook() {
  const cwd = scratchFolder({
    'package.json': { scripts: { test: 'vitest run', lint: 'eslint .', build: 'vite build' } },
    'empty.cjs': '',
  });
  const env = scratchEnvironment({ CLAUDE_PROJECT_DIR: cwd });
  assert.equal(runCli(['hooks', 'install'], { cwd, env }).status, 0);
  writeFiles(cwd, {
    '10.jsonl': transcriptOf(cwd, 10 * MEGABYTE),
    'feature.jsonl': transcriptOf(cwd, 10 * MEGABYTE) + featureTurn(cwd),
    '250.jsonl': redAndGreenTurn(cwd, 250),
    '1000.jsonl': redAndGreenTurn(cwd, 1000),
    '100.jsonl': transcriptOf(cwd, 100 * MEGABYTE),
  });

  const event = (fields) => ({ session_id: 'bench', cwd, permission_mode: 'default', ...fields });
  const bash = (command) => event({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } });
  const stop = (message, transcript) =>
    event({ hook_event_name: 'Stop', last_assistant_message: message, transcript_path: join(cwd, transcript) });
  const run = (program, input) => runNode(program, [], { cwd, env, input });
  const hook = join(cwd, '.claude', 'truthgate', 'hook.cjs');

  // A hook that gave up early would be quick too.
  assert.equal(run(hook, JSON.stringify(stop(MESSAGE.replace('240', '2400'), '10.jsonl'))).status, 2);
  assert.equal(run(hook, JSON.stringify(stop(REPORT.replace('317', '3170'), 'feature.jsonl'))).status, 2);
  assert.match(run(hook, JSON.stringify(bash('git reset --hard'))).stdout, /"ask"/);

  const repository = repositoryWith(Object.fromEntries(Array.from({ length: 2000 }, (_, at) => [`src/${at}.js`, ''])));
  writeFiles(cwd, {
    'scratch/a.txt': '',
    'made.jsonl': transcriptOf(cwd, 10 * MEGABYTE) + jsonLines(ran('mkdir scratch', '', 0, { cwd })),
  });

  const cases = [
    ['PreToolUse, an ordinary command', bash('git status --short && npm test 2>&1 | tail -20'), 1.5],
    ['PreToolUse, a look at git, 2,000 files', { ...bash('git reset --hard'), cwd: repository }],
    [
      'PreToolUse, a look at a 10 MB transcript',
      { ...bash('rm -rf scratch'), transcript_path: join(cwd, 'made.jsonl') },
    ],
    ['Stop: 1 KB message, 30 tool calls, 10 MB transcript', stop(MESSAGE, '10.jsonl'), 2.5],
    ['Stop: the same, 100 MB transcript', stop(MESSAGE, '100.jsonl'), 2.5],
    ['Stop: 2 KB report of many claims, 25 varied calls, 10 MB', stop(REPORT, 'feature.jsonl'), 2.5],
    ['Stop: 1 MB message', stop(longMessage(MEGABYTE), '10.jsonl'), 6],
  ];
  const jobOf = (payload) => {
    const input = JSON.stringify(payload);
    return () => {
      const { status, stdout, stderr } = run(hook, input);
      assert.deepEqual([status, stdout + stderr], [0, '']);
    };
  };
  const jobs = cases.map(([, payload]) => jobOf(payload));
  timeInTurns(jobs.slice(0, -1), WARM_UP_ROUNDS);
  const [baseline, ...times] = timeInTurns([() => run(join(cwd, 'empty.cjs'), ''), ...jobs], ROUNDS);
  const growth = [
    [
      'Stop: a turn of 4,000 calls, against 1,000',
      stop('All tests pass.', '1000.jsonl'),
      stop('All tests pass.', '250.jsonl'),
    ],
    ['Stop: 8,000 claims, against 2,000', stop(manyClaims(4000), '10.jsonl'), stop(manyClaims(1000), '10.jsonl')],
  ].map(([work, ...payloads]) => {
    const [ours, baseline] = timeInTurns(payloads.map(jobOf), GROWTH_ROUNDS);
    return { work, ours, baseline, target: 4 };
  });
  return [...cases.map(([work, , target], index) => ({ work, ours: times[index], baseline, target })), ...growth];
}
