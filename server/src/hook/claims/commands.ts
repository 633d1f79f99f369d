// Finds the commands that a message says were run, in code spans and in fences.
import type { Packs } from '../../packs/index.ts';
import { findEvidenceEntry, findListedProgram } from '../../tools/index.ts';
import type { Fence, SourceLine } from '../message/markdown.ts';
import { type MessageExcerpt, excerptOf, first, type Match } from '../message/match.ts';
import type { ParsedMessage } from '../message/parsed-message.ts';
import { around, type Passage, spansOf, verbatim, wordsBetween, writtenOf } from '../message/passage.ts';
import { isStated } from './passes.ts';

export interface CitedCommand extends MessageExcerpt {
  /** As written in the code span or after the prompt. */
  readonly command: string;
}

/** A command that the message says was run, whether or not its program is known. */
interface Citation extends Passage {
  readonly clause: Passage;
  readonly command: string;
  /** The pack entry that knows its program. */
  readonly program: Match['entry'] | undefined;
}

interface FencedRun extends Citation {
  readonly output: readonly Passage[];
}

// The gate's own commands are no everyday words, so they need no backticks.
const COMMAND_SPAN = /`_+`|\btruthgate (prove|verify)\b/gi;
// A name or a path can pass, fail or be the output of something without being a command.
const COMMAND_LIKE = /^[a-z][a-z\d-]*$|^\S+ |^\.\//;
// Some runners are named like words: "ran standard checks" cites nothing.
const BARE_COMMAND = /^\S+(?:$| (?:test\b|[-./]|\S+[/.]\w))/;
// What may come between the commands of a list: "`a`, `b` (0 issues) and `c`".
const LIST_JOINT = /^(?: \([^)]*\))?[,+&]? ?(?:\S{1,5} ){0,2}$/;
const WORDS_BEFORE_RESULT = 2;

const PROMPT = /^\s*(?:[$%❯]|PS[^>]{0,200}>) +/;
// Programs print this mark too, so it is a prompt only on the first line.
const WEAK_PROMPT = /^\s*> +/;
const RESULT_SECTIONS = ['passed_output', 'failed_output', 'passed_check', 'failed_check'] as const;

export function findCitedCommands(message: ParsedMessage): CitedCommand[] {
  const citations = [...message.remember(findCitations), ...message.remember(findFencedRuns)];
  return citations.flatMap(({ program, clause, command, ...span }) =>
    program ? [{ ...excerptOf({ ...span, entry: program, within: clause }), command }] : [],
  );
}

/** Code spans next to words which say that they ran. */
export function findCitations(message: ParsedMessage): Citation[] {
  return message.passages('clauses', 'ran_command', 'command_result').flatMap((clause) => citationsIn(clause, message));
}

/** Commands in a fence that come with their output, or that the line above says were run. */
export function findFencedRuns(message: ParsedMessage): FencedRun[] {
  const { fences } = message.blocks;
  return fences.flatMap((fence, index) => {
    const next = fences[index + 1];
    const output = next && (next.leadIn === fence.leadIn || message.isUnder('output_heading', next)) ? next.lines : [];
    return runsIn(fence, output.map(verbatim), message);
  });
}

/** "Ran cargo check", with no backticks. It is too loose to hold against a transcript. */
export function citesBareCommand(message: ParsedMessage): boolean {
  const namesProgram = (match: Match) => {
    const rest = writtenOf({ ...around(match, match.within), start: match.end }).replace(/^:? /, '');
    const words = rest.replace(/[,:].*/, '');
    const isKnown =
      findListedProgram(words, message.packs) ?? (BARE_COMMAND.test(words) && findEvidenceEntry(words, message.packs));
    return Boolean(isKnown) && isStated(match, message);
  };
  return first(message.find('ran_command', 'clauses'), namesProgram) !== undefined;
}

function citationsIn(clause: Passage, message: ParsedMessage): Citation[] {
  const { line } = clause;
  const citations: Citation[] = [];
  let listEnd: number | undefined;
  for (const { start, end } of spansOf(COMMAND_SPAN, clause)) {
    const span = { line, start, end };
    const command = writtenOf(span).replaceAll('`', '').trim();
    const isListed = listEnd !== undefined && LIST_JOINT.test(line.text.slice(listEnd, start));
    const isRun = isListed || followsRunWords(span, clause, message);
    listEnd = isRun ? end : undefined;
    if (!isRun && !(COMMAND_LIKE.test(command) && precedesResult(span, clause, message))) continue;
    citations.push({ line, start, end, clause, command, program: findEvidenceEntry(command, message.packs) });
  }
  return citations;
}

function followsRunWords(span: Passage, clause: Passage, message: ParsedMessage): boolean {
  const isBareItem = span.start === 0 && message.isUnder('ran_command', span.line);
  // Under "Verification:", "`make e2e` was not run" cites nothing.
  if (isBareItem) return message.near('skipped_check', span, clause).length === 0;
  return message.near('ran_command', span, clause).some((match) => {
    // "Ran the suite with `make check`" cites a command, and "ran into trouble in `make`" does not.
    const gap = span.line.text.slice(match.end, span.start);
    return match.end <= span.start && /^ ?:? \(?$/.test(gap) && isStated({ ...match, within: clause }, message);
  });
}

function precedesResult(span: Passage, clause: Passage, message: ParsedMessage): boolean {
  const follows = ({ start }: Match) =>
    start >= span.end &&
    wordsBetween(span.line, span.end + 1, start) <= WORDS_BEFORE_RESULT &&
    !span.line.text.slice(span.end, start).includes('`');
  const result = message.near('command_result', span, clause).find(follows);
  return result !== undefined && isStated({ ...result, within: clause }, message);
}

function runsIn(fence: Fence, outputAfter: Passage[], message: ParsedMessage): FencedRun[] {
  const hasPrompts = fence.lines.some(({ source }) => PROMPT.test(source));
  const runs: (Citation & { output: Passage[] })[] = [];
  for (const line of fence.lines) {
    const startsRun = hasPrompts ? PROMPT.test(line.source) : runs.length === 0;
    if (startsRun) runs.push({ ...citationOf(line, message.packs), output: [] });
    else if (!line.source.trimStart().startsWith('# ')) runs.at(-1)?.output.push(verbatim(line));
  }
  const known = runs.filter(({ program }) => program);
  if (known.length === 0 || message.isUnder('plan_heading', fence)) return [];

  const last = runs.at(-1);
  const showsResult = (output: readonly Passage[]) =>
    RESULT_SECTIONS.some((section) => first(message.scan(section, output)));
  if (last?.output.length === 0 && showsResult(outputAfter)) last.output = outputAfter;
  // With no prompt to tell a command from its output, only a result shows that it ran.
  const hasRun = ({ output }: FencedRun) => (hasPrompts ? output.length > 0 : showsResult(output));
  return message.isUnder('ran_command', fence) ? known : known.filter(hasRun);
}

function citationOf(source: SourceLine, packs: Packs): Citation {
  const clause = verbatim(source);
  const span = { ...clause, start: (PROMPT.exec(source.source) ?? WEAK_PROMPT.exec(source.source))?.[0].length ?? 0 };
  const command = writtenOf(span).trim();
  return { ...span, clause, command, program: findEvidenceEntry(command, packs) };
}
