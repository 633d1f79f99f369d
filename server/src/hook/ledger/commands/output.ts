import type { Hit, Packs, RunnerSection } from '../../../packs/index.ts';
import { lineAt } from '../../../system/index.ts';
import { findIn } from '../vocabulary.ts';

const HEAD_CHARACTERS = 4000;
const TAIL_CHARACTERS = 12_000;
const LONGEST_LINE = 400;
/** What turbo, pnpm, mise, Docker Compose and the Read tool put in front of each line. */
const LINE_LABEL =
  /^(?:[@\w./-]+[: ](?:test|build|lint|check|type)[\w:-]*: |\[(?:test|lint|build)[\w:-]*\] |[\w-]+[-_]\d+ +\| | *\d+[→\t])/;

/** The part of an output where runners sum up, as bare lines. */
export function plainOutput(output: string): string {
  const isLong = output.length > HEAD_CHARACTERS + TAIL_CHARACTERS;
  const kept = isLong ? `${output.slice(0, HEAD_CHARACTERS)}…\n…${output.slice(-TAIL_CHARACTERS)}` : output;
  return withoutColour(kept)
    .split(/[\r\n]+/)
    .map((line) => line.slice(0, LONGEST_LINE).replace(LINE_LABEL, '').trim())
    .join('\n')
    .trim();
}

export interface Sign extends Hit {
  /** The whole line that holds the match. */
  readonly line: string;
}

/** A line of plain output that a section describes. */
export function findSign(packs: Packs, section: RunnerSection, output: string): Sign | undefined {
  const hit = findIn(packs, section, output);
  if (!hit) return undefined;
  const { start, end } = lineAt(output, hit.start);
  return { ...hit, line: output.slice(start, end) };
}

function withoutColour(text: string): string {
  return text.includes('\x1b') ? process.getBuiltinModule('node:util').stripVTControlCharacters(text) : text;
}
