// What a test checks, and how closely.
import type { Packs } from '../../packs/index.ts';
import { findIn } from '../../tools/index.ts';
import {
  ancestorsOf,
  argumentsOf,
  calleeOf,
  descend,
  fieldOf,
  holds,
  isCall,
  namedIn,
  type Node,
  oneOf,
  withoutParentheses,
} from '../syntax/node.ts';
import type { ParsedFile } from '../syntax/parser.ts';
import { isBoolean, isNothing, keyOf, type Token, tokensOf } from '../syntax/tokens.ts';

/**
 * No value fails a `TRIVIAL` assertion, and many pass a `LOOSE` one. One that expects `true`, `0`, `null` or the like is
 * in `BETWEEN`: it may take the place of an exact one, and a loose one may take its place.
 */
export const [TRIVIAL, LOOSE, BETWEEN, EXACT] = [0, 2, 3, 4];

export function isAsStrong(now: Assertion, old: Assertion): boolean {
  return now.strength >= old.strength - 1 && !(now.error === 'any' && old.error === 'named');
}

export interface Assertion {
  readonly node: Node;
  /** Without its message. */
  readonly tokens: readonly Token[];
  readonly key: string;
  readonly strength: number;
  /** It is a row of a table of cases. */
  readonly isRow?: boolean;
  /** It expects an error, and says which or does not. */
  readonly error?: 'named' | 'any';
}

const isIf = oneOf('if_statement if_expression');
const isThrow = oneOf('throw_statement raise_statement');
const isComparison = oneOf('binary_expression comparison_operator boolean_operator');
const isNegation = oneOf('not_operator unary_expression');
const isReference = oneOf('identifier shorthand_property_identifier');
const FAILS_OUTRIGHT = /(^|\.)(error|fatal|fail|failnow)f?$|^(process|sys)\.exit$|^panic!?$/i;
const NAMED_LIKE_ASSERTION = /(^|\.)_?(check|verify|expect|ensure|test|run_?test)(?![a-z])\w*$/;
/** A name with another word in it, such as `assertBalance`, is the project's own, and may find the value itself. */
const OWN_ASSERTION =
  /(^|\.)assert(?!(_|not|deep|strict|almost|count|list|dict|set|tuple|sequence|multi|line|array|equals?|eq|ne|true|false|is|in|none|null|same|greater|less|regex|instance|that)*$)\w+$/i;
const TAKES_ONE_VALUE = /(^|[._])(assert!?|ok|assert_?(true|false)|(is)?true|(is)?false|truthy|falsy)$/i;
const COMPARES =
  /(equals?|includes|contains|with|prefix|suffix|match(es|string)?|search|test|close|\.is|\.has|\.as|^all|^any|every|some)$/i;
const EXPECTS_EVENT = /throw|raise|reject|warn|called|snapshot|panic/i;
const EXPECTS_NOTHING = /(\.toBe|assert_?(Is)?|assert\.(is)?)(Null|None|Nil|Undefined|NaN|Empty)$/i;
const CASTS = /^(Boolean|bool)\(/;
const SKIPS_ROW = /\bmarks *=[^]*\b(xfail|skip)\b|\b(skip|todo): *true/i;
const OUTPUT_COMMENT = /^\/[/*]\s*(unordered )?output:/i;
const NOTHING_MUCH = /^(0|""|''|``|\[\]|\{\}|\(\))$/;

/** `helpers` names the functions of the file that hold assertions. */
export function assertionAt(
  node: Node,
  file: ParsedFile,
  helpers: ReadonlySet<string>,
  packs: Packs,
): Assertion | undefined {
  const made = (place: Node, parts: readonly Node[], strength: number): Assertion => {
    const tokens = tokensOf(parts, file.language);
    const isLoose = strength > LOOSE && findIn(packs, 'loose_assertion', place.text.replace(/\s+/g, ' ').slice(0, 300));
    return { node: place, tokens, key: keyOf(tokens), strength: isLoose ? LOOSE : strength };
  };
  if (node.type === 'assert_statement') {
    const [condition = node] = namedIn(node);
    return made(node, [condition], strengthOf(condition, true));
  }
  const condition = isIf(node) ? fieldOf(node, 'condition') : undefined;
  if (condition) {
    const fails = (one: Node) =>
      isThrow(one) || (isCall(one) && FAILS_OUTRIGHT.test(calleeOf(one)) && !findIn(packs, 'log_call', calleeOf(one)));
    const body = fieldOf(node, 'consequence');
    const isOwn = (one: Node) =>
      !isIf(one) && !file.language.isFunction(one) && !/^(for|switch|expression_switch)/.test(one.type);
    const parts = [fieldOf(node, 'initializer') ?? [], condition].flat();
    return body && [...descend(body, isOwn)].some(fails) ? made(node, parts, strengthOf(condition, false)) : undefined;
  }
  if (!isCall(node) || isInChain(node)) return undefined;

  const callee = calleeOf(node);
  if (
    helpers.has(callee.replace(/^(self|this|cls)\./, '')) ||
    (NAMED_LIKE_ASSERTION.test(callee) &&
      isStatement(node) &&
      !findIn(packs, 'assertion_call', callee) &&
      !/\.(test|expect|check)$/.test(callee))
  ) {
    return made(node, [node], EXACT);
  }
  if (!findIn(packs, 'assertion_call', callee.slice(0, 300))) return undefined;
  if (FAILS_OUTRIGHT.test(callee))
    return ancestorsOf(node).some(isIf) ? undefined : made(node, node.children.slice(0, 1), LOOSE);
  // Go's assertions take the test first.
  const values = [...descend(node, (one) => one.field !== 'arguments')]
    .filter(isCall)
    .reverse()
    .flatMap(argumentsOf)
    .filter(({ text }) => text !== 't');
  const [first] = values;
  if (first && TAKES_ONE_VALUE.test(callee) && node.type !== 'macro_invocation')
    return made(node, [first], strengthOf(first, true));
  // Alone, `expect(x)` checks nothing.
  if (callee === 'expect') return made(node, [node], node.field === 'object' ? LOOSE : TRIVIAL);
  if (node.type === 'macro_invocation') return made(node, [node], strengthOfMacro(node));
  return { ...made(node, [node], strengthOfCall(callee, values)), error: errorOf(callee, values) };
}

/** The rows of a table that a loop or a runner goes through. */
export function rowsAt(node: Node, file: ParsedFile, looped: ReadonlySet<string>): Assertion[] {
  if (!/^(array|list|tuple|literal_value|array_expression)$/.test(node.type)) return [];
  const table = node.type === 'literal_value' ? node.parent : node;
  const holder =
    table?.parent?.type === 'expression_list' || table?.parent?.type === 'as_expression' ? table.parent : table;
  const { parent, field } = holder ?? node;
  const name = /^(right|value)$/.test(field ?? '') ? fieldOf(parent, 'name', 'left')?.text : undefined;
  const call = parent?.parent;
  const isTable =
    (/^(for_|range_clause)/.test(parent?.type ?? '') && parent?.type !== 'for_in_clause') ||
    looped.has(name ?? '') ||
    (field === 'object' && fieldOf(parent, 'property')?.text === 'forEach') ||
    (call !== undefined &&
      isCall(call) &&
      /\.(each|for|parametrize)$/.test(calleeOf(call)) &&
      argumentsOf(call).findLast((one) => !/keyword/.test(one.type)) === holder);
  if (!isTable) return [];
  return namedIn(node).map((row) => {
    const tokens = tokensOf([row], file.language);
    return { node: row, tokens, key: keyOf(tokens), strength: SKIPS_ROW.test(row.text) ? TRIVIAL : EXACT, isRow: true };
  });
}

/** Go runs an example, and compares what it prints, only where a comment gives its output. */
export function outputOfExample(name: string, body: Node, { path, text, comments }: ParsedFile): Assertion[] {
  const inside =
    path.endsWith('_test.go') && name.startsWith('Example') ? comments.filter((one) => holds(body, one)) : [];
  const first = inside.findLast(({ start, end }) => OUTPUT_COMMENT.test(text.slice(start, end)));
  if (!first) return [];
  const span = { start: first.start, end: inside.at(-1)?.end ?? first.end };
  const written = text.slice(span.start, span.end);
  const lines = written
    .replace(OUTPUT_COMMENT, '')
    .replace(/^\s*\/\/|\*\/$/gm, '')
    .trim()
    .split(/\s*\n\s*/);
  const tokens = lines.map((line): Token => ({ ...span, text: `"${line}"`, kind: 'literal' }));
  return [{ node: { ...body, ...span, text: written, children: [] }, tokens, key: keyOf(tokens), strength: EXACT }];
}

/** The names that a loop or a runner goes through. */
export function loopedNamesIn(text: string): Set<string> {
  const loops =
    /\b(?:of|in|range) (?:self\.)?(\w+)\s*[):{]|\b(\w+)\.forEach\(|\.each\((\w+)\)|parametrize\([^)]*\)?, *(\w+)\s*[,)]/g;
  return new Set(Array.from(text.matchAll(loops)).flatMap((match) => match.slice(1).filter(Boolean)));
}

/** Such as `expect(x)` in `expect(x).not.toBe(1)`. */
function isInChain(call: Node): boolean {
  let link = call;
  while (link.field === 'object' && link.parent) link = link.parent;
  return link !== call && (link.field === 'function' || isCall(link));
}

function isStatement({ parent }: Node): boolean {
  return parent?.type === 'expression_statement' || parent?.type.startsWith('await') === true;
}

/** `holds` is whether the test passes when the condition is true. */
function strengthOf(written: Node, holds: boolean): number {
  const node = withoutParentheses(written);
  const [left, right] = namedIn(node);
  if (isConstant(node)) return TRIVIAL;
  if (isNegation(node) && left) return strengthOf(left, !holds);
  if (isCall(node)) return COMPARES.test(calleeOf(node)) && argumentsOf(node).length > 0 ? EXACT : LOOSE;
  if (!isComparison(node) || !left || !right) return LOOSE;
  const operator = node.text.slice(left.end - node.start, right.start - node.start).trim();
  if (/^(&&|\|\||and|or)$/.test(operator)) {
    const strengths = [strengthOf(left, holds), strengthOf(right, holds)];
    const needsBoth = /^(&&|and)$/.test(operator) === holds;
    return needsBoth ? Math.max(...strengths) : Math.min(...strengths);
  }
  if (left.text === right.text) return TRIVIAL;
  if (/^(not )?in$/.test(operator)) return EXACT;
  const isEquality = (holds ? /^(===?|is)$/ : /^(!==?|is not)$/).test(operator);
  return isEquality ? strengthOfEquality(left, right) : LOOSE;
}

function strengthOfCall(callee: string, values: readonly Node[]): number {
  const [first, second] = values;
  if (EXPECTS_EVENT.test(callee.replace(/\(.*\)/, '')) || OWN_ASSERTION.test(callee)) return EXACT;
  if (first && (values.every(isConstant) || first.text === second?.text)) return TRIVIAL;
  if (first && EXPECTS_NOTHING.test(callee)) return BETWEEN;
  return first && second ? strengthOfEquality(first, second) : LOOSE;
}

function errorOf(callee: string, values: readonly Node[]): Assertion['error'] {
  const name = callee.replace(/\(.*\)/s, '');
  if (!/throw|raise|reject/i.test(name) || /not/i.test(name)) return undefined;
  // JavaScript's assertions take the code first, and Python's the error.
  const matchers = /raise/i.test(name) ? values : values.slice(1);
  return matchers.some(({ text }) => !/^(Base)?(Error|Exception)$/.test(text)) ? 'named' : 'any';
}

/** Whether the statement before gave the name this very value. */
function isCopyOf(name: Node, value: Node): boolean {
  const statement = ancestorsOf(name).find(({ type }) => type.endsWith('_statement'));
  const siblings = namedIn(statement?.parent);
  const before = statement && siblings[siblings.indexOf(statement) - 1];
  return before?.text.replace(/^(const|let|var) |;$/g, '') === `${name.text} = ${value.text}`;
}

function strengthOfEquality(one: Node, other: Node): number {
  if (isCopyOf(other, one) || isCopyOf(one, other)) return TRIVIAL;
  const [value, expected] = saysLittle(one) ? [other, one] : [one, other];
  if (!saysLittle(expected)) return EXACT;
  const isCondition = isBoolean(expected) && (isComparison(value) || isNegation(value) || CASTS.test(value.text));
  return isCondition ? strengthOf(value, /true/i.test(expected.text)) : BETWEEN;
}

/** The grammar does not parse the arguments of a macro. */
function strengthOfMacro({ text }: Node): number {
  if (/^\w+!\((true\s*[,)]|(.+),\s*\2\s*\)$)/.test(text)) return TRIVIAL;
  return /^\w+_(eq|matches)!|==|matches!|contains\(|_with\(/.test(text) ? EXACT : LOOSE;
}

function isConstant(node: Node): boolean {
  return ![...descend(node)].some(isReference) && node.text !== 'this';
}

/** Comparing with one of these is the same as asking whether a value is truthy. */
function saysLittle(node: Node): boolean {
  return isBoolean(node) || isNothing(node) || NOTHING_MUCH.test(node.text);
}
