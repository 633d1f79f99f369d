import type { Packs } from '../../packs/index.ts';
import { verbatimLine } from '../prose/line.ts';
import type { Fence, SourceLine } from '../prose/markdown.ts';
import { type Passage, wholeLine, writtenOf } from '../prose/passage.ts';
import { first } from '../prose/scan.ts';
import { type Citation, programOf } from './commands.ts';
import type { Speech } from './speech.ts';

export interface FencedRun extends Citation {
  readonly output: readonly Passage[];
}

const PROMPT = /^\s*(?:[$%❯]|PS[^>]{0,200}>) +/;
// Programs print this mark too, so it is a prompt only on the first line.
const WEAK_PROMPT = /^\s*> +/;
const RESULT_SECTIONS = ['passed_output', 'failed_output', 'passed_check', 'failed_check'] as const;

/** Commands in a fence that come with their output, or that the line above says were run. */
export function findFencedRuns(speech: Speech): FencedRun[] {
  const { fences } = speech.blocks;
  return fences.flatMap((fence, index) => {
    const next = fences[index + 1];
    const output = next && (next.leadIn === fence.leadIn || speech.isUnder('output_heading', next)) ? next.lines : [];
    return runsIn(fence, output, speech);
  });
}

function runsIn(fence: Fence, outputAfter: readonly SourceLine[], speech: Speech): FencedRun[] {
  const hasPrompts = fence.lines.some(({ source }) => PROMPT.test(source));
  const runs: (Citation & { output: Passage[] })[] = [];
  for (const line of fence.lines) {
    const startsRun = hasPrompts ? PROMPT.test(line.source) : runs.length === 0;
    if (startsRun) runs.push({ ...citationOf(line, speech.packs), output: [] });
    else if (!line.source.trimStart().startsWith('# ')) runs.at(-1)?.output.push(passageOf(line));
  }
  const known = runs.filter(({ program }) => program);
  if (known.length === 0 || speech.isUnder('plan_heading', fence)) return [];

  const last = runs.at(-1);
  const showsResult = (output: readonly Passage[]) =>
    RESULT_SECTIONS.some((section) => first(speech.scan(section, output)));
  if (last?.output.length === 0 && showsResult(outputAfter.map(passageOf))) last.output = outputAfter.map(passageOf);
  // With no prompt to tell a command from its output, only a result shows that it ran.
  const hasRun = ({ output }: FencedRun) => (hasPrompts ? output.length > 0 : showsResult(output));
  return speech.isUnder('ran_command', fence) ? known : known.filter(hasRun);
}

function citationOf(source: SourceLine, packs: Packs): Citation {
  const clause = passageOf(source);
  const span = { ...clause, start: (PROMPT.exec(source.source) ?? WEAK_PROMPT.exec(source.source))?.[0].length ?? 0 };
  const command = writtenOf(span).trim();
  return { ...span, clause, command, program: programOf(command, packs) };
}

function passageOf(line: SourceLine): Passage {
  return wholeLine(verbatimLine(line));
}
