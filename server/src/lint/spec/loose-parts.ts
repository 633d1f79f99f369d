import {
  type Alternation,
  classifyTree,
  findText,
  type PatternNode,
  oneOf,
  type Pattern,
  type Repeat,
  setOfRanges,
  walk,
  widthOf,
} from '../../pattern/index.ts';
import { insertion, quote } from '../../system/index.ts';
import { isWildcard } from './lookarounds.ts';
import { deletion, type Repair, workingRepairs } from './repairs.ts';

const MOST_OPTIONS_CLASSIFIED = 50;
const LOWER_CASE_LETTER = oneOf(setOfRanges([[0x61, 0x7a]]));

/** Finds the part that lets a regex match far more than was meant, with the edit that tightens it. */
export function findLooseParts(pattern: Pattern): Repair[] {
  const nodes = walk(pattern.tree);
  const alternations = nodes.filter((node) => node.kind === 'alternation');
  const repeats = nodes.filter((node) => node.kind === 'repeat');
  const repairs = workingRepairs(pattern, [
    ...verboseComment(pattern),
    ...literalBars(pattern),
    ...alternations.flatMap((alternation) => looseOptions(pattern, alternation)),
    ...repeats.flatMap((repeat) => optionalPart(pattern, repeat)),
  ]);
  return repairs
    .filter(({ title }, index) => repairs.findIndex((first) => first.title === title) === index)
    .slice(0, 3);
}

function verboseComment({ source }: Pattern): Repair[] {
  const start = source.indexOf('#');
  if (!source.startsWith('(?x)') || start < 0) return [];
  const cause = 'with (?x) a # starts a comment';
  return [{ faultSpan: { start, end: source.length }, cause, title: 'Remove (?x)', edits: [deletion(0, 4)] }];
}

function literalBars({ source }: Pattern): Repair[] {
  const bars = Array.from(source.matchAll(/(?<!\\)\|/g), ({ index }) => index);
  const [start] = bars;
  // The forms of a shell's `a || b` and of a Markdown table's row.
  if (start === undefined || !/ \|\| |^\| .* \|$/.test(source)) return [];
  const cause = 'a | separates alternatives, and here one of them is empty';
  const edits = bars.map((index) => insertion(index, '\\'));
  return [{ faultSpan: { start, end: start + 1 }, cause, title: 'Escape each | to match a bar', edits }];
}

function looseOptions({ source }: Pattern, { options }: Alternation): Repair[] {
  const loose = options.filter(
    (option, index) =>
      option.start === option.end ||
      (index < MOST_OPTIONS_CLASSIFIED &&
        (/always|any-content/.test(classifyTree(option, []).kind) || matchesAnyWord(option))),
  );
  const [first] = loose;
  const firstKept = options.find((option) => !loose.includes(option));
  if (first === undefined || firstKept === undefined) return [];
  // Each goes with the bar on the side of the alternatives that stay.
  const withBar = ({ start, end }: typeof first) =>
    start < firstKept.start ? deletion(start, end + 1) : deletion(start - 1, end);
  const edits = loose.map(withBar);
  if (first.start === first.end) {
    const cause = 'the alternative beside this | is empty';
    return [{ faultSpan: withBar(first).span, cause, title: 'Drop the empty alternative', edits }];
  }
  const text = quote(source.slice(first.start, first.end), 40);
  const culprit = { start: first.start, end: first.end };
  return [{ faultSpan, cause: `the alternative ${text} is enough`, title: `Drop the alternative ${text}`, edits }];
}

function optionalPart({ source }: Pattern, { min, body, end }: Repeat): Repair[] {
  const culprit = { start: body.end, end };
  const quantifier = source.slice(body.end, end);
  // To demand any character, or a space, would end the finding and leave the check as empty as it was.
  if (min > 0 || isWildcard(body) || /^(?:\\[sSn]| )$/.test(source.slice(body.start, body.end))) return [];
  const required = quantifier.startsWith('?') ? '' : quantifier.replace('*', '+').replace(/^\{0*,/, '{1,');
  const part = quote(source.slice(body.start, body.end), 40);
  const cause = `${quantifier} lets ${part} be absent`;
  return [{ faultSpan, cause, title: `Require ${part}`, edits: [{ span: culprit, text: required }] }];
}

export function matchesAnyWord(tree: PatternNode): boolean {
  return widthOf(tree).min <= 1 && findText({ matching: [LOWER_CASE_LETTER], avoiding: [tree] }) === 'none';
}
