// Cuts each statement that checks pass into one claim for each check: "Build, lint and tests pass" is three.
import { oncePer } from '../../system/index.ts';
import { type CheckKind, commandsIn, purposeOf } from '../../tools/index.ts';
import { LIST_ITEM } from '../message/markdown.ts';
import { excerptOf, first, type Match, type MessageExcerpt, scan } from '../message/match.ts';
import type { ParsedMessage } from '../message/parsed-message.ts';
import { overlap, type Passage, sentenceAround, textOf, wordsBetween, writtenOf } from '../message/passage.ts';
import { listedBefore, withoutAsides } from './check-lists.ts';
import { CHECK_SECTIONS, checksIn, findPassWords, isStated, reportOf, withoutOverlaps } from './passes.ts';

export interface CheckClaim extends MessageExcerpt {
  /** `any` is "all checks" or "everything". */
  readonly check: CheckKind | 'ci' | 'any';
  /** The words that name the check. */
  readonly name: string;
  readonly sentence: string;
  /** The sentence from the name on. */
  readonly rest: string;
  /** `all` is "all tests", `entire` is "the whole suite", and `part` is "the new tests" or "on Windows". */
  readonly scope: 'entire' | 'all' | 'e2e' | 'part' | 'unstated';
  /** "The tests pass because the clock is mocked" may only explain. */
  readonly explains: boolean;
  readonly isListed: boolean;
}

type Check = CheckClaim['check'];

const TICK = /^\s*(?:(?:[-*+]|\d+[.)]) +)?(?:\[[xX]\]|✅|✓|✔)/;
const MARKS = /[^\w ./:@`-]+/g;
const LONGEST_NAME = 2;

export function findCheckClaims(message: ParsedMessage): CheckClaim[] {
  const isOfNow = (match: Match) => message.near('not_now', match, sentenceAround(match)).length === 0;
  const passes = message.remember(findPassWords);
  const byLine = new Map<Match['line'], Match[]>(passes.map(({ line }) => [line, []]));
  for (const pass of passes) byLine.get(pass.line)?.push(pass);
  const isNew = (match: Match) => !byLine.get(match.line)?.some((pass) => overlap(pass, match));
  const results = withoutOverlaps(
    message.find('pass_word', 'clauses'),
    (match) => isNew(match) && isStated(match, message),
  );
  return [
    ...passes.filter(isOfNow).flatMap((match) => claimsOfPass(match, message)),
    ...results.filter(isOfNow).flatMap((match) => claimsOfResult(match, message)),
    ...claimsOfTicks(new Set([...byLine.keys(), ...results.map(({ line }) => line)]), message),
  ];
}

function claimsOfPass(match: Match, message: ParsedMessage): CheckClaim[] {
  const items = listedBefore(match, message);
  const named = items.flatMap((item) =>
    checksOfItem(item, match, message).map((check) => claimOf(check, match, item, message)),
  );
  const [own = match] = items;
  if (named.length > 0) return named;
  // "Ran the suite: 42 passed" names its check further off, and "12/12 pass" not at all.
  const { checks } = reportOf(match, message);
  const isCount = checks.length === 0 && /^\d/.test(textOf(own)) && message.isIn('test_count', match, match.within);
  const check = isCount ? 'test' : checks.length === 1 && !message.hasIn('any_check', match) ? checks[0] : undefined;
  return [claimOf(check ?? 'any', match, own, message)];
}

/** A word such as "clean" is a claim only after the name of a check or of a tool: "PHPStan: clean". */
function claimsOfResult(match: Match, message: ParsedMessage): CheckClaim[] {
  const [own = match, ...listed] = listedBefore(match, message);
  const name = message.hasIn('ci_check', own) ? own : { ...own, end: match.start };
  const isName =
    wordsBetween(match.line, name.start, match.start) <= LONGEST_NAME + 1 &&
    checksOfItem(name, match, message).length > 0;
  return (isName ? [name, ...listed] : []).flatMap((item) =>
    checksOfItem(item, match, message).map((check) => claimOf(check, match, item === name ? own : item, message)),
  );
}

/** "- [x] Unit tests" says that they pass, with no word for it. */
function claimsOfTicks(stated: ReadonlySet<unknown>, message: ParsedMessage): CheckClaim[] {
  if (!message.blocks.prose.some(({ source }) => TICK.test(source))) return [];
  return [...message.find('ticked_check', 'sentences')]
    .filter(({ line }) => TICK.test(line.source) && !stated.has(line) && !message.isUnder('choice_heading', line))
    .flatMap((match) => checksOfItem(match, match, message).map((check) => claimOf(check, match, match, message)));
}

function claimOf(check: Check, match: Match, item: Passage, message: ParsedMessage): CheckClaim {
  const sentence = sentenceAround(match);
  const words =
    item.end < match.start - 1 ? { ...match, ...item } : { ...match, start: Math.min(item.start, match.start) };
  return {
    ...excerptOf(words),
    check,
    name: writtenOf(item),
    sentence: writtenOf(sentence),
    rest: writtenOf({ ...sentence, start: Math.min(item.start, match.start) }),
    scope: scopeOf(withoutAsides(item), message),
    explains: message.isIn('explanation', match, sentence),
    isListed: LIST_ITEM.test(match.line.source),
  };
}

function scopeOf(item: Passage, message: ParsedMessage): CheckClaim['scope'] {
  if (message.hasIn('e2e_check', item)) return 'e2e';
  if (message.hasIn('entire_suite', item)) return 'entire';
  if (message.hasIn('whole_suite', item)) return 'all';
  return first(scan(message.packs.section('narrow_check'), [item], writtenOf)) ? 'part' : 'unstated';
}

function checksOfItem(item: Passage, { within }: Match, message: ParsedMessage): Check[] {
  const plain = withoutAsides(item);
  if (message.hasIn('ci_check', plain) && !saysLocally(within, message)) return ['ci'];
  // Words in a code span are a command, or else a name that says nothing of checks.
  const run = kindsOfCommands(writtenOf(item).match(/(?<=`)[^`]+(?=`)/g) ?? [], message);
  const named =
    run.length > 0 ? run : checksIn({ ...plain, line: { ...plain.line, written: plain.line.text } }, message);
  const [word = '', second = ''] = textOf(plain)
    .toLowerCase()
    .replace(MARKS, '')
    .replace(/:( |$)/g, '$1')
    .trim()
    .split(' ');
  return [
    ...new Set(
      named.length > 0 || word.length < 3 || word.includes('`')
        ? named
        : kindsOfCommands([`${word} ${second}`], message),
    ),
  ];
}

// A clause may be of any length, and hold any number of claims.
const saysLocally = oncePer((clause: Passage, message: ParsedMessage) => message.hasIn('local_run', clause));

function kindsOfCommands(texts: readonly string[], { packs }: ParsedMessage): CheckKind[] {
  return texts
    .flatMap(commandsIn)
    .map((command) => purposeOf(command, packs))
    .flatMap(({ kind, isGuess }) => (!isGuess && kind in CHECK_SECTIONS ? [kind as CheckKind] : []));
}
