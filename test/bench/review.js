import assert from 'node:assert/strict';
import { join } from 'node:path';
import { CLI, runNode } from '../support/programs.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';
import { timeInTurns } from './measure.js';
import { transcriptOf } from './session.js';

const MEGABYTE = 1024 * 1024;
const MEMORY_LIMIT_MB = 300;
const REPORT_MEMORY = `process.on('exit', () => console.error(process.resourceUsage().maxRSS / 1024));`;

/** For a transcript of so many megabytes, the rounds of 30 tool calls in each turn. */
const SHAPES = { 'turns of 6 tool calls': () => 0.2, 'two huge turns': (megabytes) => megabytes * 8.4 };

/** Time is linear if ten times the transcript takes at most ten times as long. */
export function benchReview() {
  return Object.entries(SHAPES).flatMap(([shape, roundsFor]) => {
    const cwd = scratchFolder({ 'package.json': { scripts: { test: 'vitest run' } }, 'memory.cjs': REPORT_MEMORY });
    const env = scratchEnvironment({ NODE_OPTIONS: `--require "${join(cwd, 'memory.cjs')}"` });
    let memory = 0;
    const jobs = [10, 100].map((megabytes) => {
      writeFiles(cwd, { [`${megabytes}.jsonl`]: transcriptOf(cwd, megabytes * MEGABYTE, roundsFor(megabytes)) });
      return () => {
        const { status, stdout, stderr } = runNode(CLI, ['review', `${megabytes}.jsonl`, '--json'], { cwd, env });
        // A review that gave up early would be quick too.
        assert.deepEqual([status, JSON.parse(stdout).turns.at(-1).files.length > 0], [0, true], stderr);
        memory = Math.max(memory, Number(stderr));
      };
    });
    const [small, large] = timeInTurns(jobs, 1);
    return [
      { work: `review, ${shape}: 100 MB against 10 MB`, ours: large, baseline: small, target: 11 },
      { work: `review, ${shape}: peak memory`, ours: memory, baseline: MEMORY_LIMIT_MB, target: 1, unit: 'MB' },
    ];
  });
}
