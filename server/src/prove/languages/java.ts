import { fieldOf, namedIn, oneOf } from '../syntax/node.ts';
import type { Language } from './language.ts';

const isBlock = oneOf('block constructor_body class_body interface_body enum_body_declarations switch_block');
const hasBody = oneOf('if_statement for_statement enhanced_for_statement while_statement do_statement');
const isCase = oneOf('switch_block_statement_group switch_rule');
const isAnnotation = oneOf('modifiers type_arguments type_parameters throws super_interfaces');
const isTyped = oneOf('formal_parameter local_variable_declaration field_declaration method_declaration');
const isDeclarationOnly = oneOf(
  'package_declaration import_declaration module_declaration annotation_type_declaration',
);
const declaresValues = oneOf('local_variable_declaration field_declaration');

export const java: Language = {
  files: /\.java$/,
  grammarOf: () => 'java',
  isBlock,
  isLooseBody(node) {
    if (isCase(node.parent)) return node.type !== 'switch_label';
    return !isBlock(node) && hasBody(node.parent) && /^(body|consequence|alternative)$/.test(node.field ?? '');
  },
  isFunction: oneOf('method_declaration constructor_declaration compact_constructor_declaration lambda_expression'),
  isClass: oneOf('class_declaration interface_declaration enum_declaration record_declaration'),
  isType: (node) => isAnnotation(node) || (node.field === 'type' && isTyped(node.parent)),
  isInert(node) {
    if (declaresValues(node)) return !namedIn(node).some((one) => fieldOf(one, 'value'));
    return isDeclarationOnly(node) || (node.type === 'method_declaration' && !fieldOf(node, 'body'));
  },

  not: (condition) => `!(${condition})`,
  // The compiler refuses code that a constant makes unreachable.
  never: (condition) => ({ text: `(${condition}) && Boolean.FALSE`, shownAs: 'false' }),
  drop: (statement) => ({ text: `{ if (false) { ${statement} } }`, shownAs: '' }),
  stop: 'if (true) throw new AssertionError("mutant");',
  probe: (message) => `if (true) throw new AssertionError("${message}");`,
  otherValues({ text }, type) {
    if (type === undefined || type === 'var') return [];
    if (/^boolean$/i.test(type)) return [{ text: `!(${text})` }];
    if (/^(int|long|float|double|Integer|Long|Double)$/.test(type)) return [{ text: `(${text}) + 1` }];
    if (/^(byte|short|char)$/.test(type)) return [{ text: `(${type}) ((${text}) + 1)` }];
    if (type === 'String') return [{ text: `(${text}) + "~"` }, { text: '"~"' }];
    return text === 'null' ? [] : [{ text: 'null' }];
  },
  resultType: (func) => fieldOf(func, 'type')?.text,
};
