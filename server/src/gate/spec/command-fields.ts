// Where a command runs, and with which variables.
import { posix } from 'node:path';
import { quote } from '../../system/index.ts';
import type { CommandCheck } from './check.ts';
import { readEnvValue, VARIABLE_NAME } from './env-value.ts';
import type { Fields } from './fields.ts';
import { entryOf, isEmpty, type MappingEntry } from './nodes.ts';
import { locate } from './scalar-text.ts';

/** Controls change, and protect, only what is under the root. */
export function readCwd(fields: Fields): CommandCheck['cwd'] {
  const value = fields.text('cwd');
  if (value === undefined) return undefined;
  const cwd = posix.join(value.text.replaceAll('\\', '/'), '.').replace(/(?<=.)\/$/, '');
  if (/^(\/|[a-z]:\/|\.\.(\/|$))/i.test(cwd)) {
    const message =
      '"cwd" takes a folder inside the root, by its path from there. To reach above the spec, set "root".';
    fields.report({ code: 'invalid-value', span: value.span, message });
  }
  return cwd === '.' ? undefined : cwd;
}

/** No message quotes a value, which may be a secret. */
export function readEnv(fields: Fields): CommandCheck['env'] {
  const entry = entryOf(fields.mapping, 'env');
  if (entry === undefined) return undefined;
  if (entry.value.kind !== 'mapping') {
    const message = '"env" takes a mapping. Write each variable on a line of its own below it, as "NAME: value".';
    fields.report({ code: 'invalid-value', span: entry.keySpan, message });
    return undefined;
  }
  const variables = entry.value.entries.flatMap((variable) => {
    const mistake = mistakeIn(variable);
    if (mistake) fields.report({ code: 'invalid-value', ...mistake });
    return variable.value.kind === 'scalar' ? [[variable.key, variable.value.text] as const] : [];
  });
  return variables.length > 0 ? variables : undefined;
}

function mistakeIn({ key, keySpan, value }: MappingEntry) {
  const onKey = (message: string) => ({ span: keySpan, message });
  if (!VARIABLE_NAME.test(key)) {
    return onKey('The name of a variable has only letters, digits and "_", and no digit first. Write "NAME: value".');
  }
  if (isEmpty(value)) return onKey(`${quote(key)} has no value. Write '' for an empty one.`);
  if (value.kind !== 'scalar') return onKey(`${quote(key)} takes text. If brackets are part of it, put it in quotes.`);
  if (value.text.includes('\0')) return onKey(`${quote(key)} holds a NUL character, which no variable can.`);
  const { invalid } = readEnvValue(value.text);
  const message = 'A value in "env" can use only $NAME, ${NAME} and ${NAME:-default}. Write $$ for a dollar sign.';
  return invalid && { span: locate(value, invalid), message };
}
