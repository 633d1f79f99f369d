import { calleeOf, fieldOf, isCall, namedIn, type Node, oneOf } from '../syntax/node.ts';
import type { Language } from './language.ts';

const isBlock = oneOf('block declaration_list match_block');
const isDeclarationOnly = oneOf(
  'use_declaration extern_crate_declaration attribute_item inner_attribute_item struct_item enum_item union_item type_item associated_type function_signature_item foreign_mod_item macro_definition empty_statement shebang label',
);
const isAnnotation = oneOf(
  'visibility_modifier type_parameters type_arguments where_clause lifetime mutable_specifier ->',
);
const isTyped = oneOf('parameter let_declaration');
const NO_VALUE =
  /_(statement|declaration|item)$|^(if|match|for|while|loop|return|break|continue|assignment)_expression$|^compound_/;
const NUMBER = /^[iu](\d+|size)$/;
const DEFAULT = 'Default::default()';

export const rust: Language = {
  files: /\.rs$/,
  grammarOf: () => 'rust',
  isBlock,
  isLooseBody: (node) => node.field === 'value' && node.parent?.type === 'match_arm' && !isBlock(node),
  isFunction: oneOf('function_item closure_expression'),
  isClass: oneOf('impl_item trait_item mod_item'),
  isType: (node) =>
    isAnnotation(node) ||
    node.field === 'return_type' ||
    (isTyped(node.parent) && (node.field === 'type' || node.type === ':')),
  isInert: (node) => isDeclarationOnly(node) || (node.type === 'mod_item' && !fieldOf(node, 'body')),
  isResult: (node) =>
    !NO_VALUE.test(node.type) &&
    (node.parent?.type === 'match_arm' || (node.parent?.type === 'block' && namedIn(node.parent).at(-1) === node)),
  isTestModule: (node) => attributesOf(node).some(({ text }) => /^#\[(cfg\(test\)|([\w:]+::)?(rs)?test\b)/.test(text)),

  not: (condition) => `!(${condition})`,
  never: () => ({ text: 'false' }),
  drop: (statement) => ({ text: `if false { ${statement} }`, shownAs: '' }),
  stop: 'if true { panic!("mutant") };',
  probe: (message) => `if true { panic!("${message}") };`,
  otherValues(value, type = '') {
    const { text } = value;
    const maker = isCall(value) ? calleeOf(value) : text;
    if (type === 'bool') return [{ text: `!(${text})` }];
    if (NUMBER.test(type)) return [{ text: `(${text}) ^ 1` }];
    if (maker === 'Some') return [{ text: 'None' }];
    if (maker === 'None') return [{ text: `Some(${DEFAULT})` }];
    if (text === 'Ok(())') return [];
    if (maker === 'Ok' || maker === 'Err' || /^[\w:]*Result\b/.test(type)) return [{ text: `Ok(${DEFAULT})` }];
    return [{ text: `if true { ${DEFAULT} } else { ${text} }`, shownAs: DEFAULT }];
  },
  resultType: (func) => fieldOf(func, 'return_type')?.text,
  // A mutant often leaves a name unused.
  prepare: (text) => text.replace(/^#!\[(deny|forbid)\(/gm, '#![allow('),
};

/** The attributes in front of an item, which the grammar keeps beside it. */
export function attributesOf(item: Node): Node[] {
  if (!item.type.endsWith('_item')) return [];
  const before = item.parent?.children.slice(0, item.parent.children.indexOf(item)) ?? [];
  return before.slice(before.findLastIndex(({ type }) => type !== 'attribute_item') + 1);
}
