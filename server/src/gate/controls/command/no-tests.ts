import { stripVTControlCharacters } from 'node:util';
import type { Hit, Packs, RunnerSection } from '../../../packs/index.ts';
import { lineAt, quote } from '../../../system/index.ts';
import type { Control } from '../../result.ts';
import { isTest } from '../../trace/file-kinds.ts';
import { checksSomething, type Step } from '../../trace/step.ts';
import { runsTests } from '../../trace/tools.ts';
import { isInverted } from './absence.ts';
import type { Subject } from './subject.ts';

/** Asks only that the tests build or load, or runs benchmarks or fuzzing in their place. */
const MEANS_TO_RUN_NONE = /^--?(co|collect-only|no-run|list.*|dry-run|bench.*|fuzz.*|c)$|(^|=)\^\$$/;
const NAME_FILTER = /^--test-(name-pattern|skip-pattern|only)/;

/** The verdict on a test command whose real run executed no test. It would still fail on a syntax error. */
export function judgeRunWithoutTests({ check, trace }: Subject, output: string, packs: Packs): Control | undefined {
  const runs = trace.steps.filter(isTestRun);
  if (runs.length === 0 || isInverted(trace, check.expectExit) || runs.some(hidesOrSkipsTests)) return undefined;
  const lines = stripVTControlCharacters(output).split(/[\r\n]+/);
  const sign = signOfNoTests(lines.map((line) => line.trim()).join('\n'), runs, packs);
  if (sign === undefined) return undefined;

  const strategy = 'no_tests';
  const detail = `it executes no test: its output says ${quote(sign)}`;
  return trace.steps.some((step) => !runs.includes(step) && checksSomething(step))
    ? { outcome: 'weak', strategy, detail: `${detail}; only its other steps can fail` }
    : { outcome: 'survived', strategy, detail, mutatedState: 'verified' };
}

function isTestRun({ use, tool, args, scripts }: Step): boolean {
  return use === 'tests' || (use === 'script' && (scripts.some(isTest) || runsTests(tool, args)));
}

function hidesOrSkipsTests({ args, command }: Step): boolean {
  return (
    args.some(({ value }) => MEANS_TO_RUN_NONE.test(value)) ||
    command.within.some((construct) => construct === 'piped' || construct === 'substitution') ||
    command.redirects.some(({ access = 'read' }) => access !== 'read')
  );
}

/** The line that shows it. With several runs, each must have one, since a run may pass in words that no pack knows. */
function signOfNoTests(text: string, runs: readonly Step[], packs: Packs): string | undefined {
  const all = (section: RunnerSection) => packs.section(section).findAll(text);
  const mayHave = (section: RunnerSection) => {
    let isUndecided = false;
    return packs.section(section).find(text, () => (isUndecided = true)) !== undefined || isUndecided;
  };
  const lineOf = (hit: Hit) => text.slice(lineAt(text, hit.start).start, lineAt(text, hit.start).end);
  if (mayHave('passed_test')) return undefined;

  const isFiltered = runs.some(({ command }) => command.words.some(({ value }) => NAME_FILTER.test(value)));
  const files = isFiltered ? all('test_file').map((hit) => ({ ...hit, text: '' })) : [];
  const [totals, skips] = [all('total_count'), [...all('skipped_count'), ...files]];
  const skip = skips.findLast((hit) => sumOf([hit]) > 0 && totals.some(({ entry }) => entry.file === hit.entry.file));
  const ofItsPack = (hits: Hit[]) => hits.filter(({ entry }) => entry.file === skip?.entry.file);
  if (runs.length === 1 && skip && sumOf(ofItsPack(skips)) >= sumOf(ofItsPack(totals))) return lineOf(skip);

  const signs = [...new Map(all('no_tests').map((hit) => [lineAt(text, hit.start).start, lineOf(hit)])).values()];
  return signs.length >= runs.length && !mayHave('tests_passed') ? signs[0] : undefined;
}

function sumOf(hits: readonly Hit[]): number {
  return hits.reduce((sum, { text }) => sum + Number(/\d+/.exec(text)?.[0] ?? 1), 0);
}
