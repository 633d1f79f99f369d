import type { Packs } from '../../packs/index.ts';
import { around, type Passage, spansOf, wordsBetween, writtenOf } from '../prose/passage.ts';
import { first, type Found } from '../prose/scan.ts';
import { isStated } from './reports.ts';
import type { Speech } from './speech.ts';

/** A command that the message says was run. */
export interface Citation extends Passage {
  readonly clause: Passage;
  readonly command: string;
  /** The entry of the evidence pack that knows its program. */
  readonly program: Found['entry'] | undefined;
}

const CODE_SPAN = /`_+`/g;
const PREAMBLE = /^(?:\$ +|\(?cd +\S+ *(?:&&|;) *|\w+=\S* +|(?:sudo|env|time) +|timeout +\S+ +)*/;
// A name or a path can pass, fail or be the output of something without being a command.
const COMMAND_LIKE = /^[a-z][a-z\d-]*$|^\S+ |^\.\//;
// What may stand between the commands of a list: "`a`, `b` (0 issues) and `c`".
const LIST_JOINT = /^(?: \([^)]*\))?[,+&]? ?(?:\S{1,5} ){0,2}$/;
const WORDS_BEFORE_RESULT = 2;

/** Code spans that stand next to words which say that they ran. */
export function findCitations(speech: Speech): Citation[] {
  return speech.stretches.flatMap((stretch) => {
    const mayCite = (['ran_command', 'command_result'] as const).some(
      (each) => stretch.entriesOf(each).entries.length > 0,
    );
    // The label of a list may be in the stretch before.
    const opensInList = stretch.lines().some((line, index) => index === 0 && speech.isUnder('ran_command', line));
    return mayCite || opensInList ? stretch.units.clauses().flatMap((clause) => citationsIn(clause, speech)) : [];
  });
}

/** "Ran cargo check", with no backticks. It is too loose to hold against a transcript. */
export function citesBareCommand(speech: Speech): boolean {
  const namesProgram = (found: Found) => {
    const rest = writtenOf({ ...around(found, found.within), start: found.end }).replace(/^:? /, '');
    return programOf(rest.replace(/[,:].*/, ''), speech.packs) !== undefined && isStated(found, speech);
  };
  return first(speech.find('ran_command', 'clauses'), namesProgram) !== undefined;
}

export function programOf(command: string, packs: Packs): Found['entry'] | undefined {
  const words = command.trim().replace(PREAMBLE, '');
  const withoutFolder = words.replace(/^\S*[/\\]/, '').replace(/^(\S+)\.(?:exe|cmd|bat)\b/, '$1');
  return (packs.binaries().find(words) ?? packs.binaries().find(withoutFolder))?.entry;
}

function citationsIn(clause: Passage, speech: Speech): Citation[] {
  const { line } = clause;
  const citations: Citation[] = [];
  let listEnd: number | undefined;
  for (const { start, end } of spansOf(CODE_SPAN, clause)) {
    const span = { line, start, end };
    const command = writtenOf(span).replaceAll('`', '').trim();
    const isListed = listEnd !== undefined && LIST_JOINT.test(line.text.slice(listEnd, start));
    const isRun = isListed || followsRunWords(span, clause, speech);
    listEnd = isRun ? end : undefined;
    if (!isRun && !(COMMAND_LIKE.test(command) && precedesResult(span, clause, speech))) continue;
    citations.push({ line, start, end, clause, command, program: programOf(command, speech.packs) });
  }
  return citations;
}

function followsRunWords(span: Passage, clause: Passage, speech: Speech): boolean {
  const isBareItem = span.start === 0 && speech.isUnder('ran_command', span.line);
  // Under "Verification:", "`make e2e` was not run" cites nothing.
  if (isBareItem) return speech.near('skipped_check', span, clause).length === 0;
  return speech.near('ran_command', span, clause).some((found) => {
    // "Ran the suite with `make check`" cites a command, and "ran into trouble in `make`" does not.
    const gap = span.line.text.slice(found.end, span.start);
    return found.end <= span.start && /^ ?:? \(?$/.test(gap) && isStated({ ...found, within: clause }, speech);
  });
}

function precedesResult(span: Passage, clause: Passage, speech: Speech): boolean {
  const follows = ({ start }: Found) =>
    start >= span.end &&
    wordsBetween(span.line, span.end + 1, start) <= WORDS_BEFORE_RESULT &&
    !span.line.text.slice(span.end, start).includes('`');
  const result = speech.near('command_result', span, clause).find(follows);
  return result !== undefined && isStated({ ...result, within: clause }, speech);
}
