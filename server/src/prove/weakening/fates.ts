// What became of each test of the base, as far as reading tells.
import type { Packs } from '../../packs/index.ts';
import { findIn } from '../../tools/index.ts';
import { calleeOf, descend, holds, isCall } from '../syntax/node.ts';
import { textsOf, type Token } from '../syntax/tokens.ts';
import { type Assertion, EXACT, isAsStrong, TRIVIAL } from './assertions.ts';
import type { Removals } from './features.ts';
import type { Unit } from './inventory.ts';
import { calledNameOf } from './subjects.ts';

/** Where an assertion of the base stands today. */
export interface Survivor {
  readonly old: Assertion;
  readonly now: Assertion;
  readonly unit: Unit;
}

export interface Fate {
  readonly old: Unit;
  /** Undefined if no one test takes its place. */
  readonly now: Unit | undefined;
  readonly survivors: readonly Survivor[];
  /** Assertions that something else took the place of. It may expect something else, or less. */
  readonly replaced: readonly Omit<Survivor, 'unit'>[];
  readonly dropped: readonly Assertion[];
  /** It is gone, and other tests do not hold what it held. */
  readonly isLost: boolean;
}

/** A test or a helper that gained something. */
interface Gain {
  readonly unit: Unit;
  readonly assertions: Assertion[];
  /** What it and the code around it have now, beyond what they kept. */
  readonly literals: ReadonlySet<string>;
  readonly names: ReadonlySet<string>;
}

interface FateContext {
  readonly pairs: ReadonlyMap<Unit, Unit>;
  readonly removals: Removals;
  /** The lines that the change adds to the tests' data files, where a table of cases may have gone. */
  readonly data: readonly string[];
  readonly packs: Packs;
}

/** A few of a test's literals are messages, which a merge may drop. */
const LEAST_SHARE_KEPT = 0.75;

export function fatesOf(
  olds: readonly Unit[],
  nows: readonly Unit[],
  { pairs, removals, data, packs }: FateContext,
): Fate[] {
  const earlier = new Map([...pairs].map(([old, now]) => [now, old]));
  const inData = new Set(literalsInData(data));
  const gains = gainsOf(nows, earlier, inData, packs);
  const gainedLiterals = new Set(gains.flatMap(({ literals }) => [...literals]));

  return olds.map((old): Fate => {
    const now = pairs.get(old);
    const { kept, lost } = partAssertions(old, now);
    const survivors: Survivor[] = now ? kept.map((pair) => ({ ...pair, unit: now })) : [];
    const own = gains.find(({ unit }) => unit === now);
    const literals = literalsOf(withoutMessages(old));
    const isHeld =
      now !== undefined ||
      literals.filter((one) => holdsLiteral(gainedLiterals, one)).length >= LEAST_SHARE_KEPT * literals.length;
    const open = lost.filter((assertion) => {
      const survivor = isHeld ? findSurvivor(assertion, own ? [own, ...gains] : gains, own) : undefined;
      if (survivor) survivors.push(survivor);
      const values = assertion.isRow ? literalsOf(assertion.tokens) : [];
      return !survivor && !(values.length > 0 && values.every((value) => inData.has(value)));
    });

    const spare = (own?.assertions ?? []).filter(
      (one) => one.key !== '' && !survivors.some((survivor) => survivor.now === one),
    );
    const replaced: Omit<Survivor, 'unit'>[] = [];
    const dropped: Assertion[] = [];
    for (const assertion of open.toSorted((a, b) => b.strength - a.strength)) {
      const best = spare.toSorted(
        (a, b) => b.strength - a.strength || sharedBy(b, assertion) - sharedBy(a, assertion),
      )[0];
      // An assertion about something else takes the place of nothing.
      const subjects = subjectsOf(assertion).filter((name) => !removals.words.has(name) && !removals.renamed.has(name));
      const keepsSubject =
        subjects.length === 0 || subjects.some((name) => own?.unit.tokens.some(({ text }) => text === name));
      const isAboutOther =
        best !== undefined && best.strength > TRIVIAL && !keepsSubject && subjectsOf(best).length > 0;
      if (best && !isAboutOther)
        replaced.push({ old: assertion, now: spare.splice(spare.indexOf(best), 1)[0] ?? best });
      else if (!now || !isImplied(assertion, now, own)) dropped.push(assertion);
    }
    const hasTwin = nows.some(({ kind, key }) => kind === 'test' && key === old.key);
    const isOnlyParent =
      old.kind === 'test' &&
      old.assertions.length === 0 &&
      olds.some((one) => one !== old && one.kind === 'test' && one.file === old.file && holds(old, one));
    const isCarried = isHeld && dropped.length === 0 && (survivors.length > 0 || literals.length > 0);
    return {
      old,
      now,
      survivors,
      replaced,
      dropped: !now && hasTwin ? [] : dropped,
      isLost: !now && !hasTwin && !isCarried && !isOnlyParent,
    };
  });
}

function partAssertions(old: Unit | undefined, now: Unit | undefined) {
  const gained = [...(now?.assertions ?? [])];
  const kept: Omit<Survivor, 'unit'>[] = [];
  const lost: Assertion[] = [];
  for (const assertion of old?.assertions ?? []) {
    const index = gained.findIndex(({ key, strength }) => key === assertion.key && strength >= assertion.strength);
    const [same] = index < 0 ? [] : gained.splice(index, 1);
    if (assertion.strength === TRIVIAL) continue;
    if (same) kept.push({ old: assertion, now: same });
    else lost.push(assertion);
  }
  return { kept, lost, gained };
}

function gainsOf(
  nows: readonly Unit[],
  earlier: ReadonlyMap<Unit, Unit>,
  inData: ReadonlySet<string>,
  packs: Packs,
): Gain[] {
  const changed = nows.filter((unit) => earlier.get(unit)?.key !== unit.key);
  const surplus = new Map(changed.map((unit) => [unit, surplusOf(unit, earlier.get(unit))]));
  return changed.map((unit) => {
    const old = earlier.get(unit);
    const shared = changed.filter((other) => other === unit || other.kind !== 'test');
    const tokens = shared.flatMap((other) => surplus.get(other) ?? []);
    const around = nows.filter((other) => other === unit || (other.kind !== 'test' && other.file === unit.file));
    const names = new Set(around.flatMap((other) => textsOf(other.tokens, 'name')));
    const { gained } = partAssertions(old, unit);
    const assertions = gained.length > 0 ? gained : callsOfUnknownHelpers(unit, old, packs);
    return { unit, assertions, literals: new Set([...literalsOf(tokens), ...inData]), names };
  });
}

/** The tokens of a unit beyond those that it had outside the assertions that it lost. */
function surplusOf(now: Unit, old: Unit | undefined): Token[] {
  const lost = new Set(partAssertions(old, now).lost.flatMap(({ tokens }) => tokens.map(({ start }) => start)));
  const had = new Map<string, number>();
  for (const { text, start } of old?.tokens ?? []) if (!lost.has(start)) had.set(text, (had.get(text) ?? 0) + 1);
  return now.tokens.filter(({ text }) => (had.set(text, (had.get(text) ?? 0) - 1).get(text) as number) < 0);
}

/** A helper in a file that did not change is known only by a new call that is given the expected values. */
function callsOfUnknownHelpers({ body, tokens }: Unit, old: Unit | undefined, packs: Packs): Assertion[] {
  const known = new Set(textsOf(old?.tokens ?? [], 'name'));
  if (!body || !old) return [];
  return [...descend(body)]
    .filter(
      (node) =>
        isCall(node) &&
        !known.has(calleeOf(node).split('.').at(-1) ?? '') &&
        node.parent?.type === 'expression_statement',
    )
    .filter(
      (call) =>
        !findIn(packs, 'log_call', calleeOf(call)) &&
        !findIn(packs, 'debug_line', call.text) &&
        !findIn(packs, 'test_skip', call.text),
    )
    .map((node) => ({
      node,
      tokens: tokens.filter(({ start }) => node.start <= start && start < node.end),
      key: '',
      strength: EXACT,
    }))
    .filter((call) =>
      old.assertions.some(
        (one) =>
          literalsOf(one.tokens).length > 0 &&
          literalsOf(one.tokens).every((literal) => literalsOf(call.tokens).includes(literal)),
      ),
    );
}

/** An assertion lives on where a gained one, as strong as it was, has its values and its subject. */
function findSurvivor(old: Assertion, gains: readonly Gain[], own: Gain | undefined): Survivor | undefined {
  const literals = literalsOf(old.tokens);
  const subjects = subjectsOf(old);
  for (const gain of gains) {
    const { unit, assertions, names } = gain;
    const same = assertions.find(({ key, strength }) => key === old.key && strength >= old.strength);
    if (same) return { old, now: same, unit };
    const strong = assertions.filter((one) => isAsStrong(one, old));
    const now = strong.toSorted((a, b) => sharedBy(b, old) - sharedBy(a, old))[0];
    const hasValues = literals.every((literal) => holdsLiteral(gain.literals, literal));
    const hasSubject = subjects.length === 0 || subjects.some((name) => names.has(name)) || gain === own;
    const isSnapshot = gain === own && now !== undefined && /snapshot/i.test(now.node.text);
    if (now && (isSnapshot || (hasValues && hasSubject && (literals.length > 0 || sharedBy(now, old) > 0))))
      return { old, now, unit };
  }
  return undefined;
}

/** The names of what it calls to get its values. */
function subjectsOf({ node, tokens, isRow }: Assertion): string[] {
  const calls = isRow
    ? []
    : [...descend(node)].filter(
        (one) => one !== node && isCall(one) && tokens.some(({ start }) => start === one.start),
      );
  return calls.map(calledNameOf).filter((name) => name !== 'expect');
}

/** A loose assertion says nothing more where an exact one looks at the same value. */
function isImplied({ strength, tokens }: Assertion, now: Unit, gain: Gain | undefined): boolean {
  if (strength === EXACT) return false;
  const subject = textsOf(tokens, 'name').filter((name) => !/^(assert|expect|self|to[A-Z]|not$|ok$)/.test(name));
  const isExact = (other: Assertion) => other.strength === EXACT;
  const looksAtIt = (other: Assertion) => subject.every((name) => textsOf(other.tokens, 'name').includes(name));
  return (
    gain?.assertions.some(isExact) === true ||
    (literalsOf(tokens).length === 0 && now.assertions.filter(isExact).some(looksAtIt))
  );
}

/** An assertion's own tokens leave out its message. */
export function withoutMessages(unit: Unit): Token[] {
  const isInMessage = ({ start }: Token) =>
    unit.assertions.some(
      ({ node, tokens }) => node.start <= start && start < node.end && !tokens.some((token) => token.start === start),
    );
  return unit.tokens.filter((token) => !isInMessage(token));
}

export function literalsOf(tokens: readonly Token[]): string[] {
  return [...new Set(textsOf(tokens, 'literal'))].filter(
    (text) => !/^(true|false|nil|null|none|undefined|"")$/i.test(text),
  );
}

function literalsInData(lines: readonly string[]): string[] {
  return lines.flatMap((line) => [`"${line}"`, ...(line.match(/"[^"]*"|\d[\d.]*/g) ?? [])]);
}

/** A longer text can hold it, as the whole of an output holds a line, or the words of a pattern. */
function holdsLiteral(literals: ReadonlySet<string>, literal: string): boolean {
  const content = /^\w*"([^]{4,})"$/.exec(literal)?.[1];
  const pattern = /^\/(.*)\/\w*$/.exec(literal)?.[1] ?? (literal.startsWith('r') ? content : undefined);
  const parts =
    pattern?.replace(/\\.|\[.*?\]|\{.*?\}/g, '.').match(/[\w-]{3,}/g) ?? (content === undefined ? [] : [content]);
  const holdsParts = (other: string) => parts.every((part) => other.includes(part));
  return literals.has(literal) || (parts.length > 0 && [...literals].some(holdsParts));
}

function sharedBy(one: Assertion, other: Assertion): number {
  const words = new Set(one.tokens.flatMap(({ kind, text }) => (kind === 'sign' ? [] : text)));
  return other.tokens.filter(({ kind, text }) => kind !== 'sign' && words.has(text)).length;
}
