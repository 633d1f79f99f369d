import assert from 'node:assert/strict';
import { join } from 'node:path';
import { Conversation } from '../calibration/support.js';
import { CLI, runNode } from '../support/programs.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';
import { timeInTurns } from './measure.js';
import { transcriptOf } from './session.js';

const MEGABYTE = 1024 * 1024;
const MEMORY_LIMIT_MB = 300;
const REPORT_MEMORY = `process.on('exit', () => console.error(process.resourceUsage().maxRSS / 1024));`;

/** Each makes a transcript of about so many megabytes. A round of 30 tool calls is 60 KB. */
const SHAPES = {
  'turns of 6 calls': (cwd, megabytes) => transcriptOf(cwd, megabytes * MEGABYTE, 0.2),
  'two huge turns': (cwd, megabytes) => transcriptOf(cwd, megabytes * MEGABYTE, megabytes * 8.4),
  'one turn of long outputs': (cwd, megabytes) => {
    const turn = new Conversation(cwd).asks('Fix the sum').edits('src/sum.ts');
    const output = `${'✓ a passing test line\n'.repeat(1300)}Tests: 4 passed, 4 total`;
    for (let run = 0; run < megabytes * 32; run++) turn.runs('npm test', output);
    return turn.says('All tests pass.').text;
  },
};

/** Time is linear if ten times the transcript takes at most ten times as long. */
export function benchReview() {
  return Object.entries(SHAPES).flatMap(([shape, transcript]) => {
    const cwd = scratchFolder({ 'package.json': { scripts: { test: 'vitest run' } }, 'memory.cjs': REPORT_MEMORY });
    const env = scratchEnvironment({ NODE_OPTIONS: `--require "${join(cwd, 'memory.cjs')}"` });
    let memory = 0;
    const jobs = [10, 100].map((megabytes) => {
      writeFiles(cwd, { [`${megabytes}.jsonl`]: transcript(cwd, megabytes) });
      return () => {
        const { status, stdout, stderr } = runNode(CLI, ['review', `${megabytes}.jsonl`, '--json'], { cwd, env });
        // A review that gave up early would be quick too.
        assert.deepEqual([status, JSON.parse(stdout).turns.at(-1).files.length > 0], [0, true], stderr);
        memory = Math.max(memory, Number(stderr));
      };
    });
    const [small, large] = timeInTurns(jobs, 1);
    return [
      { work: `Review, ${shape}: 100 MB to 10 MB`, ours: large, baseline: small, target: 10 },
      { work: `Review, ${shape}: peak memory`, ours: memory, baseline: MEMORY_LIMIT_MB, target: 1, unit: 'MB' },
    ];
  });
}
