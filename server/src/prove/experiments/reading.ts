// What one run of a check shows.
import { causeOf, findSandboxError, findSkipInSandbox, maskFor, type WorldRun } from '../../gate/index.ts';
import type { RunnerSection } from '../../packs/index.ts';
import { type Environment, oncePer } from '../../system/index.ts';
import { findAllIn, findIn, passedCountsIn, plainLines, plainOutput } from '../../tools/index.ts';
import { BUILD_FAILED, type Judge } from './judges.ts';
import { testFilesIn } from './related.ts';

/**
 * - `invalid`: the code did not compile, load or lint, which is never a catch.
 * - `missing`: it used a name that is not there.
 * - `crash`: it ran into a value that it could not use, and no test compared anything.
 * - `failed`: any other failure.
 */
export type Ending = 'passed' | 'failed' | 'crash' | 'missing' | 'hang' | 'invalid';

/** It is kept in the user's cache, so it holds little of the output, and that masked. */
export interface Reading {
  readonly ending: Ending;
  readonly durationMs: number;
  /** The lines that name failed tests. */
  readonly failedTests: readonly string[];
  /** Some of the test files that its failures name. */
  readonly failedFiles: readonly string[];
  /** The numbers of the probes that were reached. */
  readonly probes: readonly number[];
  /** It ran into what the sandbox forbids. */
  readonly isHindered: boolean;
  readonly passedCount?: number;
  /** Why it did not pass or, for a pass, a line which shows that it did less than in the real project. */
  readonly remark?: string;
}

/** A probe prints this and its number. */
export const PROBE_MARK = 'truthgate-probe-';

const MOST_NAMES = 500;
const SEARCHED_CHARACTERS = 100_000;

const withoutTimes = (line: string) => line.replace(/ *\(?[\d.]+ ?m?s\)?$/, '');
const realLinesOf = oncePer(({ output }: Judge) => new Set(plainLines(output).split('\n').map(withoutTimes)));

export function readRun(run: WorldRun, judge: Judge, known: { env: Environment; secrets: readonly string[] }): Reading {
  const { packs } = judge.analysis.project;
  const masked = (text: string) => maskFor(judge.check, known, text);
  // A passing suite can print errors too, so only its new lines say what went wrong.
  const lines = plainLines(run.output).split('\n').map(withoutTimes);
  const news = run.state === 'verified' ? [] : [...new Set(lines)].filter((line) => !realLinesOf(judge).has(line));
  const said = news.join('\n').slice(0, SEARCHED_CHARACTERS);
  const titles = findAllIn(packs, 'failed_test_title', news.join('\n')).slice(0, MOST_NAMES);
  const failedTests = [...new Set(titles.map(({ text }) => masked(text.replace(/^(not ok \d+|\d+\))/, ''))))];
  const shows = (section: RunnerSection) => findIn(packs, section, said) !== undefined;

  const isHindered = findSandboxError(said, judge.output) !== undefined;
  const endingOf = (): Ending => {
    if (run.state === 'verified') return 'passed';
    if (run.timedOut) return 'hang';
    const isBuildFailure = lines.includes(BUILD_FAILED);
    if (run.state === 'unverified' || isBuildFailure || isHindered) return 'invalid';
    if (shows('assertion_failed')) return 'failed';
    if (shows('build_failed') || shows('lint_failed') || shows('load_failed')) return 'invalid';
    if (shows('runtime_error')) return shows('load_frame') ? 'invalid' : shows('name_missing') ? 'missing' : 'crash';
    return shows('coverage_failed') && failedTests.length === 0 && !shows('failed_test') ? 'passed' : 'failed';
  };
  const ending = endingOf();
  const counts = passedCountsIn(plainOutput(run.output).replace('…\n…', '\n'), packs);
  const remark = ending === 'passed' ? findSkipInSandbox(judge.output, run.output)?.trim() : causeOf(run);
  return {
    ending,
    durationMs: run.durationMs,
    failedTests,
    failedFiles: testFilesIn(said, judge.analysis),
    isHindered,
    probes: [
      ...new Set(Array.from(run.output.matchAll(new RegExp(`${PROBE_MARK}(\\d+)`, 'g')), ([, id]) => Number(id))),
    ],
    passedCount: counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined,
    remark: remark && masked(remark),
  };
}
