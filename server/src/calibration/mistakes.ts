import { describeMistake, plural, UserError } from '../system/index.ts';

/** Lines and columns are counted from 1. */
export interface SampleMistake {
  readonly line: number;
  readonly column?: number;
  readonly message: string;
}

const MISTAKES_SHOWN = 20;

/** What is wrong with a samples file, as a message for the terminal and as places for the editor. */
export class SampleMistakes extends UserError {
  constructor(
    path: string,
    readonly mistakes: readonly SampleMistake[],
  ) {
    const heading = mistakes.length > 1 ? [`${plural(mistakes.length, 'mistake')} in ${path}`] : [];
    const lines = mistakes
      .slice(0, MISTAKES_SHOWN)
      .map(({ line, column, message }) => `${path}:${line}${column === undefined ? '' : `:${column}`}: ${message}`);
    super([...heading, ...lines].join('\n'));
  }
}

/** Why a text is not valid JSON. */
export function syntaxMistake(text: string): SampleMistake {
  const [, line, column, message = ''] = /^:(\d+)(?::(\d+))?: (.*)/s.exec(describeMistake(text)) ?? [];
  return { line: Number(line), ...(column !== undefined && { column: Number(column) }), message };
}
