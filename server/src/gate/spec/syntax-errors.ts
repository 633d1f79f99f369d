import type { YAMLError } from 'yaml';
import { replaceFix, type Fix } from '../../system/edits.ts';
import { lineAt } from '../../system/places.ts';
import { printable, shorten, type Span } from '../../system/text.ts';
import type { Mistake } from './mistake.ts';

/** One mistake for each faulty line, since a parser that has stumbled goes on to report the same fault again. */
export function explainSyntaxErrors(text: string, errors: readonly YAMLError[]): Mistake[] {
  const mistakes: Mistake[] = [];
  let reportedUpTo = -1;
  for (const error of errors.toSorted((a, b) => a.pos[0] - b.pos[0])) {
    const start = Math.min(error.pos[0], text.length);
    if (start <= reportedUpTo) continue;
    const line = lineAt(text, start);
    reportedUpTo = line.end;
    const span = { start, end: Math.max(start, Math.min(error.pos[1], line.end)) };
    mistakes.push({ code: 'yaml-syntax', span, ...explain(error, text, line) });
  }
  return mistakes;
}

function explain(error: YAMLError, text: string, line: Span): { message: string; fixes?: Fix[] } {
  return { message: printable(shorten(error.message, 200)), fixes: [replaceFix('', line, text)].slice(1) };
}
