import { once } from 'node:events';
import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { type Command, Option } from 'commander';
import { conclusionOf, latestSession, pastTurnsOf, SessionReviewer, type Turn } from '../../review/index.ts';
import { printable } from '../../system/index.ts';
import { enclosingProject } from '../input.ts';
import { printLines } from '../output.ts';
import { jsonReport } from '../review-formats/json.ts';
import { markdownReport } from '../review-formats/markdown.ts';
import { textReport } from '../review-formats/text.ts';

interface ReviewFlags {
  readonly json?: boolean;
  readonly markdown?: boolean;
}

export function addReviewCommand(program: Command): void {
  program
    .command('review')
    .description("hold each claim of an agent's session against what really ran")
    .argument('[transcript]', "by default this project's latest session")
    .addOption(new Option('--json', 'print the review as JSON').conflicts('markdown'))
    .option('--markdown', 'print a short block for a pull request')
    .action(runReview);
}

async function runReview(given: string | undefined, { json, markdown }: ReviewFlags): Promise<void> {
  // Left alone, the heap grows to four times the largest turn before the turns before it are collected.
  setFlagsFromString('--heap-growing-percent=30');
  const project = enclosingProject();
  const unlisted = new Set<string>();
  const path = given ?? latestSession(project, unlisted);
  const reviewer = new SessionReviewer(project);
  const report = (json ? jsonReport : markdown ? markdownReport : textReport)(resolve(path));

  let last: Turn | undefined;
  for (const past of pastTurnsOf(path)) {
    last = reviewer.review(past);
    await print(report.turn(last));
  }
  if (!last) return;
  const conclusion = conclusionOf(last);
  process.exitCode = conclusion.outcome === 'blocked' ? 2 : 0;
  const problems = [...unlisted, ...reviewer.faults()];
  await print(report.end({ last, conclusion, exitCode: process.exitCode, problems }));
  printLines(
    problems.map((problem) => `truthgate: ${printable(problem)}`),
    process.stderr,
  );
}

/** Waits for a slow reader, so that a long review does not pile up in memory. One that has left is not waited for. */
async function print(text: string): Promise<void> {
  const { stdout } = process;
  if (stdout.writable && !stdout.write(text)) await once(stdout, 'drain').catch(() => undefined);
}
