// What a runner printed.
import type { Hit, Packs, RunnerSection } from '../packs/index.ts';
import type { Command } from '../shell/index.ts';
import { lineAt } from '../system/index.ts';
import { findAllIn, findIn } from './sections.ts';

export interface OutputLine extends Hit {
  /** The whole line that holds the match. */
  readonly line: string;
}

const HEAD_CHARACTERS = 4000;
const TAIL_CHARACTERS = 12_000;
const LONGEST_LINE = 400;
/** What turbo, pnpm, mise, Docker Compose and the Read tool put in front of each line. */
const LINE_LABEL =
  /^(?:[@\w./-]+[: ](?:test|build|lint|check|type|e2e|unit)[\w:-]*:(?: |$)|\[(?:\d\d?|(?:[\w/.-]*:)?(?:test|lint|build|check|type)[\w:-]*)\] |[\w-]+[-_]\d+ +\| | *\d+[→\t])/;
/** The marks that we and an agent's client leave where output was left out. */
const SHORTENED = /…\n…|characters truncated|lines truncated|<persisted-output>|^\[\.\.\.\]$/m;
const NAME_FILTER = /^--test-(name-pattern|skip-pattern|only)/;

/** An output as pack entries see it: trimmed lines, without colours or labels. */
export function plainLines(output: string): string {
  const text = output.includes('\x1b')
    ? process.getBuiltinModule('node:util').stripVTControlCharacters(output)
    : output;
  return text
    .split(/[\r\n]+/)
    .map((line) => line.slice(0, LONGEST_LINE).replace(LINE_LABEL, '').trim())
    .join('\n')
    .trim();
}

/** The same for the two ends of a long output, where runners sum up. */
export function plainOutput(output: string): string {
  const isLong = output.length > HEAD_CHARACTERS + TAIL_CHARACTERS;
  return plainLines(isLong ? `${output.slice(0, HEAD_CHARACTERS)}…\n…${output.slice(-TAIL_CHARACTERS)}` : output);
}

/** Whether a part of plain output was left out. */
export function isShortened(output: string): boolean {
  return SHORTENED.test(output);
}

/** A line of plain output that a section describes. */
export function findLine(packs: Packs, section: RunnerSection, output: string): OutputLine | undefined {
  const hit = findIn(packs, section, output);
  return hit && { ...hit, line: lineOf(hit, output) };
}

/**
 * The line of plain output which shows that these test commands executed no test. With several, each must have one,
 * since a run may pass in words that no pack knows.
 */
export function findNoTestsLine(output: string, runs: readonly Command[], packs: Packs): string | undefined {
  const mayHave = (section: RunnerSection) => {
    let isUndecided = false;
    return packs.section(section).find(output, () => (isUndecided = true)) !== undefined || isUndecided;
  };
  const [only, ...others] = runs;
  const skip = only && others.length === 0 && !isOutputCut(only) ? findSkipOfAll(output, only, packs) : undefined;
  const signs = firstOfEachLine(findAllIn(packs, 'no_tests', output), output);
  const sign = skip ?? (signs.length >= runs.length && !mayHave('tests_passed') ? signs[0] : undefined);
  return sign && !mayHave('passed_test') ? lineOf(sign, output) : undefined;
}

/**
 * The line which shows that no test passed in a run. Where the output is not whole, only a total tells, since what is
 * left may be one part of many.
 */
export function findNoPassLine(output: string, run: Command, isWhole: boolean, packs: Packs): string | undefined {
  const has = (section: RunnerSection) => findIn(packs, section, output) !== undefined;
  const skip = findSkipOfAll(output, run, packs);
  const sign = () => {
    if (skip && (isWhole || /\d/.test(skip.text))) return skip;
    if (has('tests_passed') || (!isWhole && has('part_summary'))) return undefined;
    return findIn(packs, 'no_tests', output) ?? findIn(packs, 'none_passed', output);
  };
  const found = sign();
  return found && !has('passed_test') ? lineOf(found, output) : undefined;
}

/** The number of passing tests in each summary of plain output. Empty when a part of it was left out. */
export function passedCountsIn(output: string, packs: Packs): number[] {
  const countsFiles = ({ start }: Hit) => /(?:suites:|files) +$/i.test(output.slice(Math.max(0, start - 20), start));
  const summaries = SHORTENED.test(output) ? [] : findAllIn(packs, 'passed_count', output);
  return firstOfEachLine(summaries.filter((hit) => !countsFiles(hit)).reverse(), output).map(countIn);
}

/** Whether a pipe or a redirect may have taken some of the command's output. */
export function isOutputCut(command: Command): boolean {
  return command.within.includes('piped') || command.within.includes('substitution') || logsOf(command).length > 0;
}

/** The files that the command's output goes to. */
export function logsOf({ redirects, wrappers }: Command): string[] {
  return [...redirects, ...wrappers.flatMap((wrapper) => wrapper.redirects)]
    .filter(({ access, descriptor }) => (access === 'overwrite' || access === 'append') && descriptor !== 2)
    .map(({ target }) => target.value);
}

/** The last count of skipped tests, if they add up to the same pack's total. */
function findSkipOfAll(output: string, run: Command, packs: Packs): Hit | undefined {
  if (SHORTENED.test(output)) return undefined;
  const isFiltered = run.words.some(({ value }) => NAME_FILTER.test(value));
  const files = isFiltered ? findAllIn(packs, 'test_file', output).map((hit) => ({ ...hit, text: '' })) : [];
  const skips = [...findAllIn(packs, 'skipped_count', output), ...files].filter((hit) => countIn(hit) > 0);
  const totals = skips.length > 0 ? findAllIn(packs, 'total_count', output) : [];
  const skip = skips.findLast((hit) => totals.some(({ entry }) => entry.file === hit.entry.file));
  const sumOf = (hits: Hit[]) =>
    hits.filter(({ entry }) => entry.file === skip?.entry.file).reduce((sum, hit) => sum + countIn(hit), 0);
  return sumOf(skips) >= sumOf(totals) ? skip : undefined;
}

function countIn({ text }: Hit): number {
  return Number(/\d+/.exec(text)?.[0] ?? 1);
}

function firstOfEachLine(hits: readonly Hit[], output: string): Hit[] {
  const byLine = new Map(hits.toReversed().map((hit) => [lineAt(output, hit.start).start, hit]));
  return [...byLine.values()].reverse();
}

function lineOf(hit: Hit, output: string): string {
  const { start, end } = lineAt(output, hit.start);
  return output.slice(start, end);
}
