import type { Conclusion, Turn } from '../../review/index.ts';

/** One format of a review. It is printed turn by turn, since a session can be larger than memory. */
export interface Report {
  readonly turn: (turn: Turn) => string;
  readonly end: (ending: ReportEnding) => string;
}

export interface ReportEnding {
  readonly last: Turn;
  readonly conclusion: Conclusion;
  readonly exitCode: number;
  readonly problems: readonly string[];
}

/** A text of several lines on one. */
export function oneLine(text: string): string {
  return text.replace(/[ \t\r\n]+/g, ' ').trim();
}
