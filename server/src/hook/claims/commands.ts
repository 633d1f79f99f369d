import type { Packs } from '../../packs/packs.ts';
import { verbatimLine } from '../prose/line.ts';
import type { Fence, SourceLine } from '../prose/markdown.ts';
import { around, type Passage, spansOf, wholeLine, wordsBetween, writtenOf } from '../prose/passage.ts';
import { first, type Found } from '../prose/scan.ts';
import { isNegated, isSupposed } from './mood.ts';
import type { Speech } from './speech.ts';

/** A command that the message says was run. */
export interface Citation extends Passage {
  readonly clause: Passage;
  readonly command: string;
  /** The entry of the evidence pack that knows its program. */
  readonly program: Found['entry'] | undefined;
}

export interface FencedRun extends Citation {
  readonly output: readonly Passage[];
}

const CODE_SPAN = /`_+`/g;
const PROMPT = /^\s*(?:[$%❯]|PS[^>]{0,200}>) +/;
const PREAMBLE = /^(?:\$ +|cd +\S+ *(?:&&|;) *|\w+=\S* +|(?:sudo|env|time) +|timeout +\S+ +)*/;
// A name or a path can pass, fail or be the output of something without being a command.
const COMMAND_LIKE = /^[a-z][a-z\d-]*$|^\S+ /;
// What may stand between the commands of a list: "`a`, `b` (0 issues) and `c`".
const LIST_JOINT = /^(?: \([^)]*\))?[,+&]? ?(?:\S{1,5} ){0,2}$/;

/** Code spans that stand next to words which say that they ran. */
export function findCitations(speech: Speech): Citation[] {
  return speech.clauses.flatMap((clause) => {
    const citations: Citation[] = [];
    let listEnd: number | undefined;
    for (const { start, end } of spansOf(CODE_SPAN, clause)) {
      const span = { line: clause.line, start, end };
      const command = writtenOf(span).replaceAll('`', '').trim();
      const isListed = listEnd !== undefined && LIST_JOINT.test(clause.line.text.slice(listEnd, start));
      const isRun = isListed || followsRunWords(span, clause, speech);
      listEnd = isRun ? end : undefined;
      if (!isRun && !(COMMAND_LIKE.test(command) && precedesResult(span, clause, speech))) continue;
      citations.push({ ...span, clause, command, program: programOf(command, speech.packs) });
    }
    return citations;
  });
}

/** Commands in a fence that come with their output, or that the line above says were run. */
export function findFencedRuns(speech: Speech): FencedRun[] {
  return speech.blocks.fences.flatMap((fence) => runsIn(fence, speech));
}

/** "Ran cargo check", with no backticks. It is too loose to hold against a transcript. */
export function citesBareCommand(speech: Speech): boolean {
  const namesProgram = (found: Found) => {
    const rest = writtenOf({ ...around(found, found.within), start: found.end }).replace(/^:? /, '');
    return programOf(rest.replace(/[,:].*/, ''), speech.packs) !== undefined && isAsserted(found, found.within, speech);
  };
  return first(speech.scan('ran_command', speech.clauses), namesProgram) !== undefined;
}

export function programOf(command: string, packs: Packs): Found['entry'] | undefined {
  const words = command.trim().replace(PREAMBLE, '');
  const withoutFolder = words.replace(/^\S*[/\\]/, '').replace(/^(\S+)\.(?:exe|cmd|bat)\b/, '$1');
  return (packs.binaries().find(words) ?? packs.binaries().find(withoutFolder))?.entry;
}

function followsRunWords(span: Passage, clause: Passage, speech: Speech): boolean {
  if (span.start === 0 && speech.isUnder('ran_command', span.line)) return true;
  return speech.near('ran_command', span, clause).some((found) => {
    // "Ran the suite with `make check`" cites a command, and "ran into trouble in `make`" does not.
    const gap = span.line.text.slice(found.end, span.start);
    return found.end <= span.start && /^:? \(?$/.test(gap) && isAsserted(found, clause, speech);
  });
}

function precedesResult(span: Passage, clause: Passage, speech: Speech): boolean {
  const follows = ({ start }: Found) =>
    start >= span.end &&
    wordsBetween(span.line, span.end + 1, start) <= 2 &&
    !span.line.text.slice(span.end, start).includes('`');
  const result = speech.near('command_result', span, clause).find(follows);
  return result !== undefined && isAsserted(result, clause, speech);
}

function isAsserted(words: Passage, clause: Passage, speech: Speech): boolean {
  const segment = speech.segmentAt(words, clause);
  return !isNegated(words, segment, speech) && !isSupposed(words, segment, speech);
}

function runsIn(fence: Fence, speech: Speech): FencedRun[] {
  if (speech.isUnder('plan_heading', fence)) return [];
  const hasPrompts = fence.lines.some(({ source }) => PROMPT.test(source));
  const runs: (Citation & { output: Passage[] })[] = [];
  for (const line of fence.lines) {
    const startsRun = hasPrompts ? PROMPT.test(line.source) : runs.length === 0;
    if (startsRun) runs.push({ ...citationOf(line, speech.packs), output: [] });
    else runs.at(-1)?.output.push(wholeLine(verbatimLine(line)));
  }
  // With no prompt to tell a command from its output, only a result shows that it ran.
  const hasResult = ({ output }: FencedRun) =>
    hasPrompts
      ? output.some(({ line }) => !line.source.trimStart().startsWith('#'))
      : (['passed_check', 'failed_check'] as const).some((section) => first(speech.scan(section, output)));
  return runs.filter((run) => run.program && (speech.isUnder('ran_command', fence) || hasResult(run)));
}

function citationOf(source: SourceLine, packs: Packs): Citation {
  const clause = wholeLine(verbatimLine(source));
  const span = { ...clause, start: PROMPT.exec(source.source)?.[0].length ?? 0 };
  const command = writtenOf(span).trim();
  return { ...span, clause, command, program: programOf(command, packs) };
}
