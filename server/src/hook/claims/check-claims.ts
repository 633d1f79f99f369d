// Cuts each statement that checks pass into one claim for each check: "Build, lint and tests pass" is three.
import { type CheckKind, commandsIn, purposeOf } from '../../tools/index.ts';
import { excerptOf, first, type Match, type MessageExcerpt, scan } from '../message/match.ts';
import type { ParsedMessage } from '../message/parsed-message.ts';
import {
  around,
  cut,
  type Passage,
  sentenceAround,
  spansOf,
  textOf,
  wordsBetween,
  writtenOf,
} from '../message/passage.ts';
import { checksIn, findPassWords, reportOf } from './passes.ts';

export interface CheckClaim extends MessageExcerpt {
  readonly check: CheckKind | 'ci';
  /** The words that name the check. */
  readonly name: string;
  readonly sentence: string;
  /** `all` is "all tests" or "the suite", and `part` is "the new tests" or "on Windows". */
  readonly scope: 'all' | 'e2e' | 'part' | 'unstated';
  readonly standsAlone: boolean;
}

const LIST_JOINT = /, | ?[/+&] ?(?=[a-z`])| and /gi;
const LIST_START = /[:—–]| - /g;
const ASIDE = /\([^()]*\)/g;
const LONGEST_ITEM = 4;
const CHECK_KINDS: readonly string[] = ['test', 'build', 'typecheck', 'lint'];
const TICKED_BOX = /^\s*(?:[-*+]|\d+[.)]) +\[[xX]\] /;

export function findCheckClaims(message: ParsedMessage): CheckClaim[] {
  return [
    ...message.remember(findPassWords).flatMap((match) => claimsOfPass(match, message)),
    ...claimsOfBoxes(message),
  ];
}

function claimsOfPass(match: Match, message: ParsedMessage): CheckClaim[] {
  const { checks, standsAlone } = reportOf(match, message);
  const clause = around(match, match.within);
  const items = itemsOf(match, clause, message);
  const isCi = items.some((item) => has('ci_check', item, message)) && !has('local_run', clause, message);
  const named = items.flatMap((item) => checksOfItem(item, message).map((check) => ({ check, item })));
  const [own = match] = items;
  // "Ran the suite: 42 passed" names its check further off.
  const kinds = checks.length === 0 && message.isIn('test_count', match, match.within) && /^\d/.test(textOf(own)) ? ['test' as const] : checks;
  const implied = named.length === 0 && kinds.length === 1 ? kinds.map((check) => ({ check, item: own })) : named;
  const local = implied.filter(({ item }) => !has('ci_check', item, message) || !isCi);
  const all = [
    ...(isCi ? [{ check: 'ci' as const, item: items.find((item) => has('ci_check', item, message)) ?? own }] : []),
    ...local,
  ];
  return all.map(({ check, item }) =>
    claimOf(check, { ...match, ...(item === own ? {} : item) }, item, standsAlone, message),
  );
}

/** "- [x] Unit tests" says that they pass, with no word for it. */
function claimsOfBoxes(message: ParsedMessage): CheckClaim[] {
  if (!message.blocks.prose.some(({ source }) => TICKED_BOX.test(source))) return [];
  const stated = new Set(message.remember(findPassWords).map(({ line }) => line));
  return [...message.find('ticked_check', 'sentences')]
    .filter(({ line }) => TICKED_BOX.test(line.source) && !stated.has(line))
    .flatMap((match) => checksOfItem(match, message).map((check) => claimOf(check, match, match, true, message)));
}

function claimOf(
  check: CheckClaim['check'],
  words: Match,
  item: Passage,
  standsAlone: boolean,
  message: ParsedMessage,
): CheckClaim {
  const sentence = writtenOf(sentenceAround(words));
  return { ...excerptOf(words), check, name: writtenOf(item), sentence, scope: scopeOf(item, message), standsAlone };
}

function scopeOf(item: Passage, message: ParsedMessage): CheckClaim['scope'] {
  if (has('e2e_check', item, message)) return 'e2e';
  if (has('whole_suite', item, message)) return 'all';
  return first(scan(message.packs.section('narrow_check'), [item], writtenOf)) ? 'part' : 'unstated';
}

/** The item that holds the statement, and then those that are listed before it. */
function itemsOf(match: Match, clause: Passage, message: ParsedMessage): Passage[] {
  const text = textOf(clause).replace(ASIDE, (aside) => `(${'_'.repeat(aside.length - 2)})`);
  const masked = { ...clause.line, text: clause.line.text.slice(0, clause.start) + text };
  const before = { line: masked, start: clause.start, end: match.start };
  const start = spansOf(LIST_START, before).at(-1)?.end ?? clause.start;
  const joints = spansOf(LIST_JOINT, { line: masked, start, end: match.start + 1 }).filter(
    ({ end }) => end <= match.start,
  );
  const after = spansOf(/[,:;(—–]| and | - /g, { line: masked, start: match.end, end: clause.end });
  const pieces = cut({ line: masked, start, end: after[0]?.start ?? clause.end }, joints).reverse();
  const [own = match, ...listed] = pieces.map((piece) => ({ ...piece, line: clause.line }));
  const isName = (item: Passage) =>
    wordsBetween(masked, item.start, item.end) <= LONGEST_ITEM &&
    (
      ['change_report', 'positive_closeout', 'passed_check', 'negation', 'trouble_word', 'skipped_check'] as const
    ).every((section) => !has(section, item, message));
  const stop = listed.find((item) => !isName(item));
  // In "Updated the docs and tests, lint is clean", the tests belong to the verb.
  const isObjectList =
    stop !== undefined && wordsBetween(masked, stop.start, stop.end) > 1 && has('change_report', stop, message);
  const ownWords = isName({ ...own, end: match.start }) ? own : { ...own, start: codeStart(match) };
  return [ownWords, ...(isObjectList ? [] : listed.slice(0, stop && listed.indexOf(stop)))];
}

/** A statement about a command starts with the backtick that closes it. */
function codeStart({ line, start }: Match): number {
  return line.text.charAt(start) === '`' ? Math.max(0, line.text.lastIndexOf('`', start - 1)) : start;
}

/** Words in a code span are a command, or else a name that says nothing of checks. */
function checksOfItem(item: Passage, message: ParsedMessage): CheckKind[] {
  const commands = (writtenOf(item).match(/`[^`]+`/g) ?? []).flatMap((span) => commandsIn(span.slice(1, -1)));
  const purposes = commands.map((command) => purposeOf(command, message.packs)).filter(({ isGuess }) => !isGuess);
  const run = purposes.map(({ kind }) => kind).filter((kind): kind is CheckKind => CHECK_KINDS.includes(kind));
  const plain = {
    ...item,
    line: { ...item.line, written: item.line.text.replace(ASIDE, (aside) => ' '.repeat(aside.length)) },
  };
  return [...new Set(run.length > 0 ? run : checksIn(plain, message))];
}

function has(section: Parameters<ParsedMessage['scan']>[0], passage: Passage, message: ParsedMessage): boolean {
  return first(message.scan(section, [passage])) !== undefined;
}
