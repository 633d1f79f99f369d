import { maskText } from '../../guard/index.ts';
import type { ChangedExpectation, ShownMutant } from '../../prove/index.ts';
import { plural, printable, shorten } from '../../system/index.ts';

const LINES_SHOWN = 20;
const COLUMNS = 200;

/** Each line starts with its sign, so none can close a fence around it. */
export function diffLines(removed: readonly string[], added: readonly string[]): string[] {
  return [...codeLines(removed).map((line) => `- ${line}`), ...codeLines(added).map((line) => `+ ${line}`)];
}

export const mutantLines = ({ removed, added }: ShownMutant) => diffLines(removed, added);
export const expectationLines = (expectation: ChangedExpectation) => diffLines(expectation.old, expectation.new);

/** Masked as one text, because a key can span lines. */
export function codeLines(lines: readonly string[]): string[] {
  const masked = lines.length > 0 ? maskText(lines.join('\n')).split(/\r?\n/) : [];
  const shown = masked.slice(0, LINES_SHOWN).map((line) => shorten(line.trimEnd().replaceAll('\t', '  '), COLUMNS));
  const rest = masked.length - shown.length;
  return [...shown.map(printable), ...(rest > 0 ? [`… ${plural(rest, 'more line')}`] : [])];
}
