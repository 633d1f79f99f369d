// JavaScript and TypeScript.
import { calleeOf, descend, fieldOf, isCall, namedIn, type Node, oneOf } from '../syntax/node.ts';
import type { Language } from './language.ts';

const isBlock = oneOf('statement_block class_body switch_body');
const isFunction = oneOf(
  'function_declaration function_expression generator_function generator_function_declaration arrow_function method_definition',
);
const hasBody = oneOf('if_statement for_statement for_in_statement while_statement do_statement');
const isCase = oneOf('switch_case switch_default');
const namesFunction = oneOf(
  'variable_declarator assignment_expression pair public_field_definition field_definition export_statement',
);
const isAnnotation = oneOf(
  'type_annotation type_arguments type_parameters accessibility_modifier override_modifier implements_clause type_predicate_annotation asserts_annotation readonly abstract',
);
const isCast = oneOf('as_expression satisfies_expression non_null_expression');
const mayBeOptional = oneOf('optional_parameter public_field_definition method_definition variable_declarator');
const isDeclarationOnly = oneOf(
  'import_statement import_alias export_statement export_clause namespace_export identifier string hash_bang_line empty_statement debugger_statement decorator interface_declaration type_alias_declaration enum_declaration ambient_declaration function_signature method_signature abstract_method_signature index_signature',
);
const declaresValues = oneOf('lexical_declaration variable_declaration');
const isField = oneOf('public_field_definition field_definition');
const isPlainReference = oneOf(
  'identifier property_identifier shorthand_property_identifier member_expression object pair spread_element assignment_expression',
);
const ENTRY_POINT = /^if \(require\.main === module\)[\s{]*\w+\(\)[;\s}]*$/;
const EXPORTS = /^(module\.)?exports\b/;

export const javascript: Language = {
  files: /\.([cm]?[jt]s|[jt]sx)$/,
  grammarOf: (path) => (path.endsWith('.tsx') ? 'tsx' : path.endsWith('ts') ? 'typescript' : 'javascript'),
  isBlock,
  isLooseBody(node) {
    const { parent, field } = node;
    if (isCase(parent)) return field === 'body';
    if (isBlock(node)) return false;
    return (
      parent?.type === 'else_clause' || (hasBody(parent) && /^(body|consequence)$/.test(field ?? '')) || isResult(node)
    );
  },
  isFunction,
  isClass: oneOf('class class_declaration abstract_class_declaration internal_module'),
  isType: (node) =>
    isAnnotation(node) ||
    (isCast(node.parent) && node !== node.parent?.children[0]) ||
    (mayBeOptional(node.parent) && (node.type === '?' || node.type === '!')),
  isInert(node) {
    if (isField(node)) return !fieldOf(node, 'value');
    if (declaresValues(node)) return namedIn(node).every((one) => isImported(fieldOf(one, 'value')));
    if (isExport(node)) return isOnlyReferences(fieldOf(node, 'right') ?? node);
    return isDeclarationOnly(node) || isImported(node) || (node.type === 'if_statement' && ENTRY_POINT.test(node.text));
  },
  isResult,
  methodBodyOf(node) {
    const method = node.type === 'pair' ? fieldOf(node, 'value') : node;
    return node.parent?.type === 'object' && isFunction(method) ? fieldOf(method, 'body') : undefined;
  },
  isExport: (node) => isExport(node) && isOnlyReferences(fieldOf(node, 'right') ?? node, isFunction),

  not: (condition) => `!(${condition})`,
  never: () => ({ text: 'false' }),
  drop: () => ({ text: ';', shownAs: '' }),
  stop: 'throw new Error("mutant");',
  probe: (message) => `throw new Error("${message.replace('-', '" + "-')}");`,
  otherValues({ type, text }) {
    if (type === 'regex') return [{ text: '/(?!)/' }, { text: '/(?:)/' }];
    if (type === 'null' || type === 'undefined') return [{ text: '"mutant"' }];
    return [{ text: 'undefined' }, { text: `!(${text})` }];
  },
  // A type error is no catch, and would leave most mutants untried.
  prepare: (text, path) =>
    path.endsWith('js') ? text : text.replace(/^\ufeff?(#!.*\n)?/, (start) => `${start}// @ts-nocheck\n`),
};

/** The expression of an arrow function that has a name. A callback's is part of the statement around it. */
function isResult(node: Node): boolean {
  const { field, parent } = node;
  return field === 'body' && parent?.type === 'arrow_function' && !isBlock(node) && namesFunction(parent.parent);
}

function isExport(node: Node): boolean {
  if (node.type === 'object') return node.parent?.type === 'export_statement';
  return node.type === 'assignment_expression' && EXPORTS.test(node.text);
}

function isOnlyReferences(value: Node, isExcused: (node: Node) => boolean = () => false): boolean {
  const isLeaf = (node: Node) => isExcused(node) || isImported(node);
  if (isLeaf(value)) return true;
  return [...descend(value, (node) => !isLeaf(node))].every(
    (node) => !node.isNamed || isPlainReference(node) || isLeaf(node),
  );
}

/** `require('x')`, a member of it, or no value at all. */
function isImported(value: Node | undefined): boolean {
  if (value?.type === 'member_expression') return isImported(value.children[0]);
  return value === undefined || (isCall(value) && calleeOf(value) === 'require');
}
