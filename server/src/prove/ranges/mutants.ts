// The mutants of one statement.
import { applyEdits, type Edit, insertion, lineAt, oncePer, type Span } from '../../system/index.ts';
import type { Replacement } from '../languages/index.ts';
import {
  ancestorsOf,
  descend,
  fieldOf,
  holds,
  namedIn,
  type Node,
  oneOf,
  overlap,
  withoutParentheses,
} from '../syntax/node.ts';
import type { ParsedFile } from '../syntax/parser.ts';
import { isCase, isHandler, type Statement } from '../syntax/statements.ts';
import { isLiteral, isString } from '../syntax/tokens.ts';
import type { EditedFile, Mutant } from './range.ts';
import { farValuesOf, isInLimit, otherLiteral, otherOperator, otherValuesOf } from './values.ts';

const isReturn = oneOf('return_statement return_expression yield_statement');
const isSubstitution = oneOf('template_substitution interpolation');
const isTuple = oneOf('expression_list');
export const isTernary = oneOf('ternary_expression conditional_expression');
const isEachLoop = oneOf('for_in_statement enhanced_for_statement for_expression range_clause');
const isBinding = oneOf(
  'variable_declarator assignment assignment_expression assignment_statement short_var_declaration var_spec const_spec let_declaration const_item static_item public_field_definition field_definition',
);
const isDefault = oneOf(
  'assignment_pattern default_parameter typed_default_parameter required_parameter optional_parameter object_assignment_pattern',
);
const isCollection = oneOf(
  'object array list dictionary set tuple composite_literal array_expression array_initializer reference_expression as_expression satisfies_expression',
);
const DECLARES = /_(declaration|definition|item)$/;

export const editedFileOf = oncePer(({ path, text, language, accepts }: ParsedFile): EditedFile => ({
  path,
  text,
  edited(edits) {
    const edited = applyEdits(text, edits);
    return accepts(edited) ? (language.prepare?.(edited, path) ?? edited) : undefined;
  },
}));

/** Makes the mutants of one file. `changed` is the part of a statement that they should aim at. */
export class Mutator {
  constructor(private readonly file: ParsedFile) {}

  /** The most telling first. The bodies of the statement are left alone. */
  of(statement: Statement, changed: readonly Span[] = [statement]): Mutant[] {
    const touched = statement.nodes.filter((node) => changed.some((span) => overlap(span, node)));
    if (statement.name !== undefined) return this.ofSignature(touched);
    const main = [
      ...this.ofResult(statement),
      ...this.ofControl(statement),
      ...this.ofBindings(statement, touched),
      ...this.ofEffect(statement),
    ];
    const inTemplates = touched.filter(isString).flatMap(({ children }) => children.filter(isSubstitution));
    return [
      ...main,
      ...this.ofOperands(touched, isCase(statement.node) ? 'strong' : 'weak'),
      ...this.ofOperands(
        inTemplates.flatMap((node) => [...descend(node)]),
        'weak',
      ),
    ];
  }

  ofValue(value: Node, description: string, strength: Mutant['strength'], type?: string): Mutant[] {
    const others = otherValuesOf(value, this.file.language, type);
    return others.map((other) => this.replacing(value, other, description, strength));
  }

  /** Undefined where no statement can go in front of it. */
  stopAt(statement: Statement): Mutant | undefined {
    const { language } = this.file;
    const { node, isClause, isBare, start } = statement;
    if (isClause || isCase(node) || !this.functionAround(node) || (language.isIndented && isBare)) return undefined;
    const indent = this.file.text.slice(lineAt(this.file.text, start).start, start);
    const gap = language.isIndented && indent.trim() === '' ? `\n${indent}` : ' ';
    if (!isBare && node.parent?.type !== 'match_arm') {
      return this.replacing({ start, end: start }, { text: language.stop + gap }, 'it throws', 'strong');
    }
    const body = language.isResult?.(node) && node.parent?.type !== 'match_arm' ? '' : this.textOf(statement);
    return this.replacing(statement, { text: `{ ${language.stop} ${body} }` }, 'it throws', 'strong');
  }

  /** One mutant that makes all of these changes that do not overlap. */
  together(mutants: readonly Mutant[], description: string): Mutant {
    const apart: Mutant[] = [];
    for (const mutant of mutants) if (!apart.some((other) => collide(other.edits, mutant.edits))) apart.push(mutant);
    const [edits, shown] = [apart.flatMap((one) => one.edits), apart.flatMap((one) => one.shown)];
    return { file: editedFileOf(this.file), edits, shown, description, strength: 'strong' };
  }

  private ofResult({ node }: Statement): Mutant[] {
    const { language } = this.file;
    const [returned] = isReturn(node) ? namedIn(node) : language.isResult?.(node) ? [node] : [];
    if (!returned) return [];
    const func = this.functionAround(node);
    const values = isTuple(returned) ? namedIn(returned) : [returned];
    const typeOf = (index: number) => func && language.resultType?.(func, index);
    const several = func && values.length === 1 ? language.otherResults?.(returned, func) : undefined;
    if (several) return [this.replacing(returned, several, 'the results are changed', 'result')];
    const each = values.map((value, index) => this.ofValue(value, 'the result is changed', 'result', typeOf(index)));
    // Beside an error, the other results mean nothing.
    if (typeOf(values.length - 1) === 'error' && !/^(nil|err)$/.test(values.at(-1)?.text ?? ''))
      each.splice(0, values.length - 1);
    return [...each.flatMap((mutants) => mutants.slice(0, 1)), ...each.flatMap((mutants) => mutants.slice(1))];
  }

  private ofControl(statement: Statement): Mutant[] {
    const { language } = this.file;
    const { node, nodes, bodies } = statement;
    const [body] = bodies;
    if (isHandler(node) && body?.statements.length === 0) {
      const text = language.isIndented ? language.stop : `{ ${language.stop} }`;
      return [this.replacing(body, { text }, 'the error is thrown on', 'strong')];
    }
    const description = 'the loop is skipped';
    if (body && node.type === 'for_statement' && language.isIndented) {
      return [this.replacing(fieldOf(node, 'right') ?? node, { text: '[]' }, description, 'strong')];
    }
    if (body && [node, ...nodes].some(isEachLoop)) {
      const isBraced = this.textOf(body).startsWith('{');
      const text = `{ if (true) { break; }; ${isBraced ? this.textOf(body).slice(1) : `${this.textOf(body)} }`}`;
      const edits = [{ span: body, text }];
      const shown = [insertion(isBraced ? body.start + 1 : body.start, isBraced ? ' break;' : 'break; ')];
      return [{ file: editedFileOf(this.file), edits, shown, description, strength: 'strong' }];
    }
    return nodes.filter((one) => isCondition(one, node)).flatMap((condition) => this.ofCondition(condition));
  }

  private ofCondition(written: Node): Mutant[] {
    const { not, never } = this.file.language;
    const condition = withoutParentheses(written);
    const [pattern, value] = [fieldOf(condition, 'pattern'), fieldOf(condition, 'value')];
    const isMatch = condition.type === 'let_condition' && pattern && value;
    const neverTrue = isMatch
      ? { text: `let (${pattern.text}, false) = (${value.text}, true)`, shownAs: 'false' }
      : never(condition.text);
    const mutants = [
      this.replacing(condition, { text: not(condition.text) }, 'the condition is flipped', 'strong'),
      this.replacing(condition, neverTrue, 'the condition never holds', 'strong'),
    ];
    // A flipped loop may never end, and each such run costs its whole time limit.
    const isLoop = /^(while|do|for)_/.test(written.parent?.type ?? '');
    return condition.type.startsWith('let_') || isLoop ? mutants.slice(1) : mutants;
  }

  private ofBindings({ node }: Statement, touched: readonly Node[]): Mutant[] {
    const { language } = this.file;
    const isConstant = !this.functionAround(node);
    const bindings = touched.filter((one) => isBinding(one) && one.parent?.type !== 'for_clause');
    return bindings.flatMap((binding) => {
      const written = fieldOf(binding, 'value', 'right');
      const [value] = isTuple(written) ? namedIn(written) : [written];
      if (!value || language.isFunction(value) || /^[^=]+=$/.test(fieldOf(binding, 'operator')?.text ?? '')) return [];
      const entries = isCollection(value) ? touched.filter((one) => holds(value, one) && one.field !== 'key') : [];
      const literals = this.ofOperands(entries.filter(isLiteral), 'strong');
      const far = entries.filter(isLiteral).flatMap((entry) =>
        farValuesOf(entry)
          .slice(-1)
          .map((text) => this.replacing(entry, { text }, '', 'strong')),
      );
      const inTable = [literals, far].flatMap((some) =>
        some.length > 0 ? this.together(some, 'its values are changed') : [],
      );
      // Without its table a program only crashes, which says nothing of the entries that changed.
      if (isConstant && inTable.length > 0) return inTable;
      const type = fieldOf(binding, 'type') ?? fieldOf(binding.parent, 'type');
      const others = this.ofValue(value, 'the value is changed', 'strong', type?.text);
      const reset = others.length === 0 ? language.resetAfter?.(binding) : undefined;
      return [
        ...others,
        ...(reset ? [this.replacing(reset.span, reset, 'the value is lost', 'strong')] : []),
        ...inTable,
      ];
    });
  }

  private ofEffect(statement: Statement): Mutant[] {
    const { language } = this.file;
    const { node, bodies } = statement;
    const givesValue = (isReturn(node) && namedIn(node).length > 0) || language.isResult?.(node);
    const declares =
      DECLARES.test(node.type) || (node.type === 'assignment' && fieldOf(node, 'left')?.type === 'identifier');
    if (givesValue || declares || isCase(node) || bodies.some((body) => !body.function)) return [];
    const dropped = this.replacing(
      statement,
      { ...language.drop(this.textOf(statement)), ...(statement.isBare && { shownAs: '{}' }) },
      'the statement is dropped',
      'strong',
    );
    if (node.type === 'continue_statement') {
      const text = this.textOf(statement).replace('continue', 'break');
      return [dropped, this.replacing(statement, { text }, 'the loop is left', 'strong')];
    }
    if (node.type === 'assert_statement') return [dropped, ...this.ofCondition(namedIn(node)[0] ?? node).slice(0, 1)];
    return [dropped];
  }

  private ofSignature(touched: readonly Node[]): Mutant[] {
    return touched.filter(isSetting).flatMap((node) => {
      if (node.type !== 'decorator') return this.ofValue(node, 'the default is changed', 'strong');
      return [this.replacing(node, { text: '' }, 'the decorator is dropped', 'strong')];
    });
  }

  private ofOperands(nodes: readonly Node[], strength: Mutant['strength']): Mutant[] {
    const operators = nodes.flatMap((node) => {
      const other = otherOperator(node);
      return other ? { ...this.replacing(node, other, other.description, 'weak'), isBoundary: isInLimit(node) } : [];
    });
    const literals = nodes.flatMap((node) => {
      const text = otherLiteral(node);
      return text === undefined
        ? []
        : [
            {
              ...this.replacing(node, { text }, 'the value is changed', strength),
              isOfLiteral: true,
              isBoundary: isInLimit(node),
            },
          ];
    });
    return [...operators, ...literals];
  }

  private replacing(
    { start, end }: Span,
    other: Replacement,
    description: string,
    strength: Mutant['strength'],
  ): Mutant {
    const span = { start, end };
    const [edits, shown] = [[{ span, text: other.text }], [{ span, text: other.shownAs ?? other.text }]];
    return { file: editedFileOf(this.file), edits, shown, description, strength };
  }

  private functionAround(node: Node): Node | undefined {
    return ancestorsOf(node).find(this.file.language.isFunction);
  }

  private textOf({ start, end }: Span): string {
    return this.file.text.slice(start, end);
  }
}

/** What in a function's head changes its behaviour: a default value or a decorator. */
export function isSetting({ type, field, parent }: Node): boolean {
  return type === 'decorator' || (isDefault(parent) && (field === 'value' || field === 'right'));
}

/** Whether two sets of edits cannot both be made. Two insertions at one place have no order. */
export function collide(edits: readonly Edit[], others: readonly Edit[]): boolean {
  return edits.some(({ span }) => others.some((other) => overlap(span, other.span) || span.start === other.span.start));
}

function isCondition(node: Node, statement: Node): boolean {
  const { field, parent, type } = node;
  if (field === 'condition')
    return !isTernary(parent) && type !== 'empty_statement' && !parent?.type.startsWith('switch');
  // Go's `for more {`.
  return (
    parent === statement && statement.type === 'for_statement' && node.isNamed && !field && !type.endsWith('_clause')
  );
}
