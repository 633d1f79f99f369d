import { insertion } from '../../system/index.ts';
import { ancestorsOf, fieldOf, namedIn, type Node, oneOf } from '../syntax/node.ts';
import type { Language, Replacement } from './language.ts';

const isFunction = oneOf('function_declaration method_declaration func_literal');
const isDeclarationOnly = oneOf('package_clause import_declaration type_declaration empty_statement');
const declaresValues = oneOf('var_declaration');
const NUMBER = /^(u?int\d*|float\d+|byte|rune|time\.Duration)$/;
const REFLECT = 'truthgateReflect';

/** Go refuses an unused variable or import, so its mutants keep the code that they switch off. */
export const go: Language = {
  files: /\.go$/,
  grammarOf: () => 'go',
  isBlock: oneOf('block statement_list'),
  isLooseBody: oneOf('expression_case type_case default_case communication_case'),
  isFunction,
  isClass: () => false,
  isType: ({ field, parent }) =>
    field === 'result' ||
    (field === 'type' && parent?.type === 'parameter_declaration') ||
    // `_ = f()` is `f()`, written for a linter.
    (parent?.type === 'assignment_statement' && field !== 'right' && /^_(, _)* = /.test(parent.text)),
  // `var _ Reader = (*File)(nil)` only asks the compiler a question.
  isInert: (node) =>
    isDeclarationOnly(node) || isEnumeration(node) || (declaresValues(node) && /^[^=]*$|^var _ /.test(node.text)),

  not: (condition) => `!(${condition})`,
  never: (condition) => ({ text: `false && (${condition})`, shownAs: 'false' }),
  drop: (statement) => ({ text: `if false { ${statement} }`, shownAs: '' }),
  stop: 'panic("mutant");',
  // A panic would end all the other tests too.
  probe: (message, test) =>
    `${/^[^{]*\b([a-z]\w*) \*?testing\.T/.exec(test)?.[1]?.concat('.Error') ?? 'panic'}("${message}");`,
  otherValues({ text }, type) {
    if (type === undefined) return [];
    if (type === 'bool') return [{ text: `!(${text})` }];
    if (type === 'string') return [{ text: `(${text}) + "~"` }, { text: `(${text})[:0] + "~"`, shownAs: '"~"' }];
    if (NUMBER.test(type)) return [{ text: `(${text}) + 1` }];
    const instead = (value: string, shownAs: string): Replacement => ({
      text: `func(_, other ${type}) ${type} { return other }(${text}, ${value})`,
      shownAs,
    });
    const zero = instead(
      `*new(${type})`,
      /^(\*|\[\]|map\[|func|error$|any$|interface)/.test(type) ? 'nil' : `*new(${type})`,
    );
    const other = otherThanZero(type);
    const others = other ? [instead(other.text, other.shownAs ?? other.text)] : [];
    return text === 'nil' || /^[\w.]+\{\}$/.test(text) ? others : [zero, ...others];
  },
  resultType: (func, index) => resultTypesOf(func)[index],
  otherResults(call, func) {
    const types = resultTypesOf(func);
    if (types.length < 2) return undefined;
    const [list, zeros] = [types.join(', '), types.map((type) => `*new(${type})`).join(', ')];
    return { text: `func(${list}) (${list}) { return ${zeros} }(${call.text})`, shownAs: zeros };
  },
  resetAfter(binding) {
    const names =
      binding.type === 'var_spec'
        ? binding.children.filter(({ field }) => field === 'name')
        : namedIn(fieldOf(binding, 'left'));
    const name = names.find(({ text }) => text !== '_')?.text;
    const statement = [binding, ...ancestorsOf(binding)].find(({ parent }) =>
      /^(statement_list|source_file)$/.test(parent?.type ?? ''),
    );
    if (name === undefined || !statement || binding.field === 'initializer' || binding.type === 'const_spec')
      return undefined;
    const reset = `${REFLECT}.ValueOf(&${name}).Elem().Set(${REFLECT}.Zero(${REFLECT}.TypeOf(&${name}).Elem()))`;
    const text = ancestorsOf(binding).some((node: Node) => isFunction(node)) ? reset : `func init() { ${reset} }`;
    return { ...insertion(statement.end, `; ${text}`), shownAs: `; ${name} = <its zero value>` };
  },
  prepare: (text) =>
    text.includes(REFLECT) ? text.replace(/^package \w+/m, (clause) => `${clause}; import ${REFLECT} "reflect"`) : text,
};

function otherThanZero(type: string): Replacement | undefined {
  if (type === 'error') return { text: 'struct{ error }{}', shownAs: 'errors.New("mutant")' };
  if (type === 'any' || type === 'interface{}') return { text: '"mutant"' };
  if (type.startsWith('*')) return { text: `new(${type.slice(1)})` };
  if (type.startsWith('[]')) return { text: `make(${type}, 1)` };
  // A named type is often a number, whose first constant is its zero value.
  return /^[\w.]+$/.test(type) ? { text: `*new(${type}) + 1` } : undefined;
}

function isEnumeration({ type, text }: Node): boolean {
  return type === 'const_declaration' && /= iota$/m.test(text);
}

function resultTypesOf(func: Node): string[] {
  const result = fieldOf(func, 'result');
  if (result?.type !== 'parameter_list') return result ? [result.text] : [];
  return namedIn(result).flatMap((one) => {
    const names = one.children.filter(({ field }) => field === 'name');
    return (names.length > 0 ? names : [one]).map(() => fieldOf(one, 'type')?.text ?? '');
  });
}
