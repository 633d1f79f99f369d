import type { Hit } from '../../packs/entry-set.ts';
import type { Packs } from '../../packs/packs.ts';
import type { RunnerSection } from '../../packs/sections/runners.ts';
import { lineAt } from '../../system/places.ts';
import { findIn } from './vocabulary.ts';

const HEAD_CHARACTERS = 4000;
const TAIL_CHARACTERS = 12_000;
const LONGEST_LINE = 400;
// eslint-disable-next-line no-control-regex -- Colour codes start with an escape character.
const COLOUR = /\x1b\[[\d;]*[A-Za-z]/g;
/** What turbo, pnpm, mise and Docker Compose put in front of each line of a task. */
const TASK_LABEL =
  /^(?:[@\w./-]+[: ](?:test|build|lint|check|type)[\w:-]*: |\[(?:test|lint|build)[\w:-]*\] |[\w-]+-\d+ +\| )/;

/** The part of an output where runners sum up, as bare lines. */
export function plainOutput(output: string): string {
  const isLong = output.length > HEAD_CHARACTERS + TAIL_CHARACTERS;
  const kept = isLong ? `${output.slice(0, HEAD_CHARACTERS)}…\n…${output.slice(-TAIL_CHARACTERS)}` : output;
  return kept
    .replace(COLOUR, '')
    .split(/[\r\n]+/)
    .map((line) => line.slice(0, LONGEST_LINE).replace(TASK_LABEL, '').trim())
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
