import { ancestorsOf, calleeOf, fieldOf, isCall, type Node, oneOf } from '../syntax/node.ts';
import type { Language } from './language.ts';

const isDeclarationOnly = oneOf(
  'import_statement import_from_statement future_import_statement pass_statement global_statement nonlocal_statement type_alias_statement string concatenated_string ellipsis',
);
const METADATA = /^__(all|slots|version|author|email|license|copyright|docformat)__$/;
const MAKES_TYPE = /^(\w+\.)?(TypeVar|TypeVarTuple|ParamSpec|NewType|TypedDict)$/;
const TYPE_ALIAS = /^(\w+\.)?(Union|Optional|Callable|Literal|Annotated|List|Dict|Tuple|Sequence|Mapping)\[/;
const ENUMERATION = /(Enum|Flag)\)$/;
const ENTRY_POINT = /^if __name__ == .__main__.:\s+[\w. ]+\([\w.()[\]:]*\)$/;
const FOR_TYPE_CHECKERS = /^(\w+\.)?TYPE_CHECKING$/;

export const python: Language = {
  files: /\.py$/,
  grammarOf: () => 'python',
  isBlock: oneOf('block'),
  isLooseBody: isResult,
  isFunction: oneOf('function_definition lambda'),
  isClass: oneOf('class_definition'),
  isType: ({ type, parent }) =>
    type === 'type' ||
    type === '->' ||
    type === 'type_parameter' ||
    (type === ':' && /^(typed_|assignment)/.test(parent?.type ?? '')),
  isInert(node) {
    if (node.type === 'if_statement')
      return FOR_TYPE_CHECKERS.test(fieldOf(node, 'condition')?.text ?? '') || ENTRY_POINT.test(node.text);
    if (node.parent?.children.some(({ type, text }) => type === 'decorator' && text.endsWith('overload'))) return true;
    if (!node.type.endsWith('assignment')) return isDeclarationOnly(node);
    if (ENUMERATION.test(fieldOf(ancestorsOf(node)[2], 'superclasses')?.text ?? '')) return true;
    const value = fieldOf(node, 'right');
    if (!value || METADATA.test(fieldOf(node, 'left')?.text ?? '')) return true;
    if (fieldOf(node, 'type')?.text.includes('TypeAlias') || TYPE_ALIAS.test(value.text)) return true;
    return isCall(value) && MAKES_TYPE.test(calleeOf(value));
  },
  isResult,
  isIndented: true,

  not: (condition) => `not (${condition})`,
  never: () => ({ text: 'False' }),
  drop: () => ({ text: 'pass' }),
  stop: 'raise AssertionError("mutant");',
  probe: (message) => `raise AssertionError("${message.replace('-', '" + "-')}");`,
  otherValues: ({ type, text }) =>
    type === 'none' ? [{ text: '"mutant"' }] : [{ text: 'None' }, { text: `(not (${text}))` }],
};

/** The expression of a lambda that has a name. */
function isResult({ field, parent }: Node): boolean {
  return field === 'body' && parent?.type === 'lambda' && parent.parent?.type === 'assignment';
}
