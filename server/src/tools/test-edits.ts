// How an edit makes tests easier to pass. It reads lines, so that a part of a file serves as well as the whole.
import type { Packs, RunnerSection } from '../packs/index.ts';
import { changedValues, codeLinesOf, type TextReplacement, type ValueChange } from './edited-text.ts';
import { findIn } from './sections.ts';

export interface Weakening {
  /** `emptied` is an assertion that was removed, or that no longer tells values apart. */
  readonly how: 'skipped' | 'deleted' | 'emptied' | 'expectation';
  /** Undefined when the edit does not reach back to the test's first line. */
  readonly test?: string;
  /** It is emptied, but still has an assertion, which may stand for the others. */
  readonly keepsSome?: boolean;
  /** For an expectation. Both lists are empty when it was negated, and it is undefined when it was loosened. */
  readonly values?: ValueChange;
}

interface TestText {
  readonly name: string | undefined;
  readonly lines: string[];
}

const ANNOTATION = /^(?:@\w|#\[|\[[A-Z])/;
const QUOTED = /(["'`])((?:(?!\1).)+)\1/;
const FUNCTION_NAME = /(\w+) ?\(/;
/** An edit may start after the word that makes its line an assertion. */
const COMPARISON = /^(?:[\w.()[\]]+ )?===? [^{]+$|^(?:to )?(?:eq|eql|be|equal)\(/;
const EQUALITY = / ===? |\.toBe\(|equals?\b|assertSame|[_. ]eql?\b/i;
const NEGATION = /\.not\b|\bnot[ _]|_not\b|Not(?=[A-Z])|!(?=[\w(])/g;

export function weakeningsIn({ before, after }: TextReplacement, packs: Packs): Weakening[] {
  const [old, current] = [testsIn(before, packs), testsIn(after, packs)];
  const oldNames = new Set(old.map(({ name }) => name));
  const byName = new Map(current.map((test) => [test.name, test]));
  const added = current.filter(({ name }) => !oldNames.has(name));
  const weakenings = [...new Map(old.map((test) => [test.name, test])).values()].flatMap((test): Weakening[] => {
    // A test that is gone while another has come was renamed.
    const now = byName.get(test.name) ?? added.shift();
    const weakening = now ? compare(test.lines, now.lines, packs) : ({ how: 'deleted' } as const);
    return weakening ? [{ ...weakening, test: test.name }] : [];
  });
  const focusesIn = (tests: TestText[]) =>
    count(
      'test_focus',
      tests.flatMap(({ lines }) => lines),
      packs,
    );
  return focusesIn(current) > focusesIn(old) ? [...weakenings, { how: 'skipped' }] : weakenings;
}

/** The lines with which an edit of a manifest leaves tests out. */
export function exclusionsIn({ before, after }: TextReplacement, packs: Packs): string[] {
  const old = new Set(codeLinesOf(before));
  return findIn(packs, 'test_exclusion', after) ? codeLinesOf(after).filter((line) => !old.has(line)) : [];
}

/** The first has no name, and holds what comes before any test. */
function testsIn(text: string, packs: Packs): TestText[] {
  let test: TestText = { name: undefined, lines: [] };
  const tests = [test];
  const annotations: string[] = [];
  const declares = (line: string) => findIn(packs, 'test_declaration', line) !== undefined;
  for (const line of codeLinesOf(text).map((each) => each.trim())) {
    if (ANNOTATION.test(line) && !line.endsWith('{')) {
      annotations.push(line);
      continue;
    }
    if (declares(line) || annotations.some(declares)) tests.push((test = { name: nameIn(line), lines: [] }));
    test.lines.push(...annotations.splice(0), line);
  }
  test.lines.push(...annotations);
  return tests;
}

function nameIn(line: string): string {
  return QUOTED.exec(line)?.[2] ?? FUNCTION_NAME.exec(line)?.[1] ?? line.split(' ').at(-1) ?? line;
}

function compare(before: string[], after: string[], packs: Packs): Omit<Weakening, 'test'> | undefined {
  if (before.join('\n') === after.join('\n')) return undefined;
  const returnsAtOnce = (lines: string[]) => /^return;?$/.test(lines[1] ?? '');
  const isSkipped = count('test_skip', after, packs) > count('test_skip', before, packs);
  if (isSkipped || (returnsAtOnce(after) && !returnsAtOnce(before))) return { how: 'skipped' };
  const assertionsIn = (lines: string[]) =>
    lines.filter((line) => findIn(packs, 'test_assertion', line) && !findIn(packs, 'empty_assertion', line)).length;
  if (assertionsIn(after) < assertionsIn(before)) return { how: 'emptied', keepsSome: assertionsIn(after) > 0 };
  const values = changedExpectation(before, after, packs);
  if (values) return { how: 'expectation', values };
  const isLoosened = before.length === after.length && equalitiesIn(after) < equalitiesIn(before);
  return isLoosened ? { how: 'expectation' } : undefined;
}

/** Where anything else changed too, such as an input or a call, the test is another test. */
function changedExpectation(before: string[], after: string[], packs: Packs): ValueChange | undefined {
  if (before.length !== after.length) return undefined;
  const changes: ValueChange[] = [];
  let open = 0;
  for (const [index, line] of before.entries()) {
    const isExpectation = open > 0 || findIn(packs, 'test_assertion', line) !== undefined || COMPARISON.test(line);
    if (isExpectation) open += line.split(/[([]/).length - line.split(/[)\]]/).length;
    const now = after[index] ?? '';
    if (now === line || findIn(packs, 'test_declaration', line)) continue;
    const change = isExpectation && changedValues(withoutNegation(line), withoutNegation(now));
    if (!change) return undefined;
    changes.push(change);
  }
  if (changes.length === 0) return undefined;
  return { from: changes.flatMap(({ from }) => from), to: changes.flatMap(({ to }) => to) };
}

/** With as many assertions and fewer of these, one was loosened: from `== 2` to `>= 0`. */
function equalitiesIn(lines: readonly string[]): number {
  return lines.filter((line) => EQUALITY.test(line)).length;
}

function withoutNegation(line: string): string {
  return line
    .replace(/!=(?!=)/g, '==')
    .replace(/!==/g, '===')
    .replace(/_ne\b/g, '_eq')
    .replace(/\brefute/g, 'assert')
    .replace(NEGATION, '')
    .replace(/(?<=[a-z.])False\b|Falsy\b/g, (word) => (word === 'False' ? 'True' : 'Truthy'));
}

function count(section: RunnerSection, lines: readonly string[], packs: Packs): number {
  return lines.filter((line) => findIn(packs, section, line)).length;
}
