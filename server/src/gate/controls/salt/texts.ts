import { guessTexts, parsePattern, type RegexDialect } from '../../../pattern/index.ts';
import { MEGABYTE } from '../../../system/index.ts';
import type { TraceStep } from '../../../tools/index.ts';
import { GARBAGE } from '../../worlds/world.ts';
import type { CheckAnalysis } from '../command/analysis.ts';
import { looseWordsIn, regexesIn, stringsIn } from '../command/literals.ts';

const MOST_PATTERNS = 500;
const SAMPLES_EACH = 4;

/**
 * Lines that match each of the command's patterns. `code` is the text of its programs and tests. The lines come after
 * a syntax error, because a forbidden text can be a command, and a salted file can be one that is executed.
 */
export function saltText({ trace }: CheckAnalysis, code: readonly string[]): string {
  const sought = trace.steps.flatMap(patternsOf);
  const guessed = [
    ...[...sought, ...code].flatMap((text) => [...stringsIn(text), ...regexesIn(text)]),
    ...trace.lines.flatMap(({ source }) => looseWordsIn(source)).map((word) => word.replace(/^\*|\*$/g, '')),
  ];
  const samples = [...new Set([...sought, ...guessed])].slice(0, MOST_PATTERNS).map(textsMatching);
  // `grep a | grep b` needs both on one line.
  const together = sought.map((pattern) => textsMatching(pattern).at(-1)).join(' ');
  return `${GARBAGE}\n${[...new Set([...samples.flat(), together])].join('\n')}\n`;
}

/** The salt at least twice, and more often than each number in the command, which may limit lines or matches. */
export function repeatedSalt({ trace }: CheckAnalysis, salt: string, code: readonly string[]): string {
  const texts = [...trace.lines.map(({ source }) => source), ...code];
  const limits = texts.flatMap((text) => [...text.matchAll(/(?:-[lg][te]|[<>]=?) *"?(\d{1,7})\b/g)]);
  const most = limits.reduce((largest, [, digits]) => Math.max(largest, Number(digits)), 0);
  const repeats = Math.min(most + 2, Math.ceil(MEGABYTE / salt.length));
  return salt.repeat(repeats) + (most > 0 ? `${'x'.repeat(most + 1)}${'\n'.repeat(most + 1)}` : '');
}

function patternsOf({ use, patterns, args }: TraceStep): string[] {
  const words = use === 'tool' || use === 'script' || use === 'inline' ? args : patterns;
  return words.map(({ resolved }) => resolved);
}

/** Which syntax a program reads is not worth knowing: the pattern is tried as each. */
function textsMatching(pattern: string): string[] {
  const basicAsExtended = pattern.replace(/\\[^]|[(){}|+?]/g, (token) => {
    if (token.length === 1) return `\\${token}`;
    return /[(){}|+?]/.test(token) ? token.slice(1) : token;
  });
  const readings: [string, RegexDialect][] = [
    [pattern, 'python'],
    [basicAsExtended, 'ere'],
    [pattern, 'ere'],
  ];
  const samples = readings.flatMap(([source, dialect]) => {
    const parsed = parsePattern(source, dialect);
    return 'problem' in parsed ? [] : guessTexts(parsed.tree, SAMPLES_EACH);
  });
  return [pattern, ...samples];
}
