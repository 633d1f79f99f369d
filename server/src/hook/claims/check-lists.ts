// The names that one statement of a result is about: "Build, lint and the tests pass".
import type { Match } from '../message/match.ts';
import type { ParsedMessage } from '../message/parsed-message.ts';
import { around, cut, isInBrackets, type Passage, spansOf, textOf, wordsBetween } from '../message/passage.ts';

const MARK_BETWEEN = /, | ?[/+&] ?(?=[a-z`])/gi;
const LABEL_END = /[:—–→]| - /g;
const ITEM_END = /[,:;(—–]| - /g;
const ASIDE = /\([^()]*\)/g;
const LONGEST_ITEM = 4;
const NOT_IN_A_NAME = [
  'change_report',
  'positive_closeout',
  'passed_check',
  'pass_word',
  'negation',
  'trouble_word',
  'skipped_check',
] as const;

/** The item that holds the statement, and then those that are listed before it, from the nearest. */
export function listedBefore(match: Match, message: ParsedMessage): Passage[] {
  const whole = around(match, match.within);
  const clause = isInBrackets(match)
    ? { ...whole, start: Math.max(whole.start, whole.line.text.lastIndexOf('(', match.start) + 1) }
    : withoutAsides(whole);
  const { line } = clause;
  const firstWordOf = (joint: Passage) => ({ ...joint, end: joint.start + (textOf(joint).split(' ')[0]?.length ?? 0) });
  const joints = Array.from(message.scan('phrase_break', [clause]), firstWordOf);
  // In "PHPStan: clean", the label is the name.
  const labels = spansOf(LABEL_END, { ...clause, end: match.start }).filter(
    ({ end }) => /[\w`]/.test(line.text.slice(end, match.start)) || match.entry.section !== 'pass_word',
  );
  const start = labels.at(-1)?.end ?? clause.start;
  const ends = [
    ...spansOf(ITEM_END, { line, start: match.end, end: clause.end }),
    ...joints.filter((each) => each.start >= match.end),
  ];
  const end = Math.min(clause.end, ...ends.map((each) => each.start));
  const cuts = [...spansOf(MARK_BETWEEN, { line, start, end: match.start + 1 }), ...joints].filter(
    (each) => each.start >= start && each.end <= match.start,
  );
  const [own = match, ...listed] = cut({ line, start, end }, cuts).reverse();

  const lengthOf = (item: Passage) => wordsBetween(line, item.start, item.end);
  const isName = (item: Passage) =>
    lengthOf(item) <= LONGEST_ITEM && !NOT_IN_A_NAME.some((section) => message.hasIn(section, item));
  const stop = listed.find((item) => !isName(item));
  // In "Updated the docs and tests, lint is clean", the tests belong to the verb.
  const isObjectList = stop !== undefined && lengthOf(stop) > 1 && message.hasIn('change_report', stop);
  const ownWords = isName({ ...own, end: match.start }) ? own : { ...own, start: codeStart(match) };
  return [ownWords, ...(isObjectList ? [] : listed.slice(0, stop && listed.indexOf(stop)))].map((item) => ({
    ...item,
    line: match.line,
  }));
}

/** What stands in brackets is masked, as code spans are. */
export function withoutAsides(passage: Passage): Passage {
  const text = textOf(passage).replace(ASIDE, (aside) => `(${'_'.repeat(aside.length - 2)})`);
  if (text === textOf(passage)) return passage;
  const { line, start, end } = passage;
  return { start, end, line: { ...line, text: line.text.slice(0, start) + text + line.text.slice(end) } };
}

/** A statement about a command starts with the backtick that closes it. */
function codeStart({ line, start }: Match): number {
  return line.text.charAt(start) === '`' ? Math.max(0, line.text.lastIndexOf('`', start - 1)) : start;
}
