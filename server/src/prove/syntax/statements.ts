// A file as nested lists of the statements that do something. Imports, types and logging are left out.
import { createHash } from 'node:crypto';
import type { Packs } from '../../packs/index.ts';
import { oncePer, type Span } from '../../system/index.ts';
import { findIn } from '../../tools/index.ts';
import { calleeOf, descend, fieldOf, holds, isCall, namedIn, type Node, oneOf } from './node.ts';
import type { ParsedFile } from './parser.ts';
import { keyOf, type Token, tokensOf } from './tokens.ts';

/** Each clause, such as an `else if` or a `catch`, is a statement of its own, after the one that it continues. */
export interface Statement extends Span {
  readonly node: Node;
  /** Its tokens and nodes, without those of its bodies. */
  readonly head: readonly Token[];
  readonly nodes: readonly Node[];
  readonly headKey: string;
  /** The same for two statements that differ only in what is left out. */
  readonly key: string;
  readonly bodies: readonly Body[];
  /** The function or class that it declares. */
  readonly name: string | undefined;
  readonly isClause: boolean;
  /** It is a whole body, with no braces around it. */
  readonly isBare: boolean;
}

export interface Body extends Span {
  readonly statements: readonly Statement[];
  /** The function whose body it is. */
  readonly function: Node | undefined;
  readonly name: string | undefined;
  readonly key: string;
}

interface Clause {
  readonly node: Node;
  readonly parts: readonly Node[];
}

const isIf = oneOf('if_statement if_expression');
const startsClause = oneOf('else else_clause elif_clause except_clause catch_clause finally_clause');
const hasClauses = oneOf(
  'if_statement if_expression try_statement try_with_resources_statement for_statement while_statement',
);
export const isHandler = oneOf('except_clause catch_clause');
export const isCase = oneOf(
  'switch_case switch_default case_clause expression_case type_case default_case communication_case switch_block_statement_group switch_rule match_arm',
);
const isWrapper = oneOf('expression_statement export_statement decorated_definition');
const isBinding = oneOf(
  'variable_declarator assignment_expression assignment pair public_field_definition field_definition',
);

const VERSION_NUMBER = /^[\w ]{0,40}?\b_*version_*\b[^=(\n]{0,20}= *["'`]v?\d[\w.+-]*["'`];?$/i;

export const statementsOf = oncePer((file: ParsedFile, packs: Packs): Body => {
  const { language } = file;
  return bodyOf([file.root], file.root);

  function bodyOf(nodes: readonly Node[], first: Node): Body {
    const items = nodes.flatMap(itemsOf).filter((item) => !isLeftOut(item));
    const isBare = first.parent !== undefined && !language.isBlock(first) && !isCase(first.parent);
    const statements = items.flatMap((item) => {
      const clauses = clausesOf(coreOf(item), [item]).map((clause, index) => statementOf(clause, index > 0, isBare));
      // Such as `if (verbose) console.log(…)`.
      return clauses.every(doesNothing) ? [] : clauses;
    });
    const owner = language.isFunction(first.parent) ? first.parent : undefined;
    const name = owner && nameOfFunction(owner);
    const key = digest([name ?? '', ...statements.map((statement) => statement.key)]);
    return { start: first.start, end: (nodes.at(-1) ?? first).end, statements, function: owner, name, key };
  }

  function itemsOf(node: Node): Node[] {
    return !node.parent || language.isBlock(node) ? namedIn(node).flatMap(itemsOf) : [node];
  }

  function isLeftOut(item: Node): boolean {
    const core = coreOf(item);
    const isInert = language.isInert(core) && !language.isResult?.(item);
    return isInert || language.isTestModule?.(core) === true || isLogging(core) || VERSION_NUMBER.test(core.text);
  }

  function isLogging(node: Node): boolean {
    const call = isCall(node) ? node : assignedIn(node);
    if (!call || !isCall(call) || [...descend(call)].some(language.isBlock)) return false;
    if (call !== node) return findIn(packs, 'logger_call', calleeOf(call)) !== undefined;
    return (
      (findIn(packs, 'log_call', calleeOf(call)) ?? findIn(packs, 'debug_line', `${calleeOf(call)}()`)) !== undefined
    );
  }

  function statementOf({ node, parts }: Clause, isClause: boolean, isBare: boolean): Statement {
    const bodies: Body[] = [];
    const nodes: Node[] = [];
    const visit = (part: Node): Token[] | undefined => {
      // The methods of an object are functions of their own, and no part of the statement around them.
      const member = language.methodBodyOf?.(part);
      if (member) bodies.push(bodyOf([member], member));
      if (member || (part.start < (bodies.at(-1)?.end ?? 0) && part.end > part.start)) return [];
      const isLoose = part.isNamed && language.isLooseBody(part) && !holds(part, node);
      if (!isLoose && !language.isBlock(part)) return void nodes.push(part);
      bodies.push(bodyOf(isLoose ? namedIn(part.parent).filter(language.isLooseBody) : [part], part));
      return [{ start: part.start, end: part.start, text: '{}', kind: 'sign' }];
    };
    const head = tokensOf(parts, language, visit);
    const headKey = keyOf(head);
    const key = digest([headKey, ...bodies.map((body) => body.key)]);
    const [start, end] = [(parts[0] ?? node).start, (parts.at(-1) ?? node).end];
    const name = bodies.length > 0 ? declaredBy(node) : undefined;
    return { start, end, node, head, nodes, headKey, key, bodies, name, isClause, isBare };
  }

  function doesNothing({ node, bodies, nodes }: Statement): boolean {
    const isEmpty = bodies.length > 0 && bodies.every(({ statements }) => statements.length === 0);
    return isEmpty && !isCase(node) && !language.isFunction(node) && !nodes.some((one) => actsIn(node, one));
  }

  /** A call in the head of a loop, or in front of a condition, may be what the statement is for. */
  function actsIn(statement: Node, node: Node): boolean {
    const isOnlyAsked = isIf(statement) && fieldOf(statement, 'initializer') === undefined;
    return language.isFunction(node) || (isCall(node) && !isOnlyAsked);
  }

  function declaredBy(node: Node): string | undefined {
    const declared = assignedIn(node) ?? node;
    if (language.isFunction(declared)) return nameOfFunction(declared) ?? 'default';
    return language.isClass(declared) ? (fieldOf(declared, 'name', 'type')?.text ?? 'default') : undefined;
  }
});

/** Each statement of a body, and of the bodies in it. */
export function allIn(statements: readonly Statement[]): Statement[] {
  return statements.flatMap((statement) => [statement, ...statement.bodies.flatMap((body) => allIn(body.statements))]);
}

/** The statement itself, without `export`, decorators or the node that makes an expression a statement. */
export function coreOf(node: Node): Node {
  const inner = isWrapper(node) ? (fieldOf(node, 'declaration', 'definition', 'value') ?? namedIn(node)[0]) : undefined;
  return inner ? coreOf(inner) : node;
}

/** The value of a statement that gives one name a value. */
export function assignedIn(node: Node): Node | undefined {
  const [binding, ...others] = isBinding(node) ? [node] : node.children.filter(isBinding);
  return others.length === 0 ? fieldOf(binding, 'value', 'right') : undefined;
}

export function nameOfFunction(node: Node): string | undefined {
  const bound = isBinding(node.parent) ? fieldOf(node.parent, 'name', 'left', 'key', 'property') : undefined;
  return (bound ?? fieldOf(node, 'name'))?.text.split('.').at(-1);
}

/** `whole` is what stands for a node that has no clauses. */
function clausesOf(node: Node, whole: readonly Node[], lead: readonly Node[] = []): Clause[] {
  const firstClause = hasClauses(node) ? node.children.findIndex(startsClause) : -1;
  if (firstClause < 0) return [{ node, parts: [...lead, ...whole] }];
  const rest = node.children.slice(firstClause);
  const clauses = rest.flatMap((child, index): Clause[] => {
    if (!startsClause(child)) return [];
    const parts = child.isNamed ? child.children : rest.slice(index, index + 2);
    const last = parts.at(-1);
    const isElseIf = last !== undefined && isIf(last) && parts.length === 2;
    return isElseIf ? clausesOf(last, [last], parts.slice(0, 1)) : [{ node: child, parts }];
  });
  return [{ node, parts: [...lead, ...node.children.slice(0, firstClause)] }, ...clauses];
}

function digest(parts: readonly string[]): string {
  return createHash('sha1').update(parts.join('\0')).digest('base64');
}
