import { LIMITS } from '../system/index.ts';
import { parseEre } from './ere/parser.ts';
import { parsePython } from './python/parser.ts';
import { SyntaxProblem } from './scanner.ts';
import type { RegexDialect, Pattern, PatternError } from './tree.ts';

/** Tell the results apart with `'problem' in result`. */
export function parsePattern(
  source: string,
  dialect: RegexDialect,
  { ignoreCase = false } = {},
): Pattern | PatternError {
  if (source.length > LIMITS.regexCharacters) {
    const problem = `it is longer than the limit of ${LIMITS.regexCharacters} characters`;
    return { problem, start: 0, end: source.length };
  }
  try {
    return { source, dialect, ignoreCase, tree: (dialect === 'python' ? parsePython : parseEre)(source, ignoreCase) };
  } catch (error) {
    if (error instanceof SyntaxProblem) return error.error;
    throw error;
  }
}

/** The source of a pattern that matches just this text, in either dialect. */
export function escapePattern(text: string): string {
  return text.replace(/[\\^$.|?*+()[{]/g, '\\$&');
}
