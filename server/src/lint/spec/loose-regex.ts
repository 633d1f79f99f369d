import { addEntry, fixOf, ownEntries, renameKey, replaceValue } from '../../gate/index.ts';
import {
  type Alternation,
  classifyTree,
  findText,
  oneOf,
  type Pattern,
  type PatternNode,
  type Repeat,
  setOfRanges,
  walk,
  widthOf,
} from '../../pattern/index.ts';
import { type Fix, insertion, quote, type Span } from '../../system/index.ts';
import { banFix } from './absence-fix.ts';
import type { Field, LintedSpec, RegexField } from './linted-spec.ts';
import { isWildcard, negativeLooks } from './lookarounds.ts';
import { deletion, inSpec, type Repair, spanAtFault, workingRepairs } from './repairs.ts';

interface LooseRegex {
  readonly span: Span;
  /** `, because …`, or nothing. */
  readonly because: string;
  readonly fixes: readonly Fix[];
}

const MOST_OPTIONS_CLASSIFIED = 50;
const LOWER_CASE_LETTER = oneOf(setOfRanges([[0x61, 0x7a]]));

/** What the rules about regexes that match too much have in common: where the fault is, and how to fix it. */
export function explainLooseRegex(spec: LintedSpec, regex: RegexField): LooseRegex {
  const { pattern, forbids } = regex;
  const [look] = negativeLooks(pattern.tree);
  // Whoever wrote a lookahead wanted an absence. Any other fix would hide that.
  const bans = look ? banFix(spec, regex, look) : [];
  if (bans.length > 0) return { span: regex.value.span, because: '', fixes: bans };
  const repairs = spec.prove(`loose parts ${pattern.source}`, () => findLooseParts(pattern)) ?? [];
  return {
    span: spanAtFault(regex, repairs),
    because: repairs[0] ? `, because ${repairs[0].cause}` : '',
    fixes: [...inSpec(regex, repairs), ...(forbids ? [] : nonEmptyFix(spec, regex))],
  };
}

/** Turns a search that any content satisfies into the check that says so. */
export function nonEmptyFix({ document: { text } }: LintedSpec, { entry, owner }: Field): Fix[] {
  if (owner === undefined) return [];
  const { mapping } = owner;
  const type = ownEntries(mapping).find(({ key }) => key === 'type');
  return fixOf(
    'Check that the file is not empty instead',
    renameKey(mapping, entry, 'non_empty'),
    replaceValue(text, entry, 'true'),
    type ? replaceValue(text, type, 'file_exists') : addEntry(text, mapping, 'type: file_exists'),
  );
}

/** Finds the part that lets a regex match far more than was meant, with the edit that tightens it. */
function findLooseParts(pattern: Pattern): Repair[] {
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
        (/always|any-content/.test(classifyTree(option).kind) || matchesAnyWord(option))),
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
  const faultSpan = { start: first.start, end: first.end };
  return [{ faultSpan, cause: `the alternative ${text} is enough`, title: `Drop the alternative ${text}`, edits }];
}

function optionalPart({ source }: Pattern, { min, body, end }: Repeat): Repair[] {
  const faultSpan = { start: body.end, end };
  const quantifier = source.slice(body.end, end);
  // To demand any character, or a space, would end the finding and leave the check as empty as it was.
  if (min > 0 || isWildcard(body) || /^(?:\\[sSn]| )$/.test(source.slice(body.start, body.end))) return [];
  const required = quantifier.startsWith('?') ? '' : quantifier.replace('*', '+').replace(/^\{0*,/, '{1,');
  const part = quote(source.slice(body.start, body.end), 40);
  const cause = `${quantifier} lets ${part} be absent`;
  return [{ faultSpan, cause, title: `Require ${part}`, edits: [{ span: faultSpan, text: required }] }];
}

export function matchesAnyWord(tree: PatternNode): boolean {
  return widthOf(tree).min <= 1 && findText({ matching: [LOWER_CASE_LETTER], avoiding: [tree] }) === 'none';
}
