import { type Command, lists, scanWord, type Word } from '../../shell/index.ts';
import { isOrdinary, isSetting, kindOfName, looksGenerated, looksRandom } from '../../system/index.ts';
import { dataWords } from '../data.ts';
import { type Secret, secretIn } from './secret.ts';

export interface Assignment {
  readonly name: string;
  /** The value, in each of its spellings. */
  readonly secrets: readonly Secret[];
  /** `stored` goes to a store of secrets, `variable` sets one, `likely` seems to, and `other` is any `name=value`. */
  readonly kind: 'stored' | 'variable' | 'likely' | 'other';
}

// What `env` and `sudo` set is listed with the command that they start.
const ASSIGNERS = 'export declare typeset local readonly set make gmake just rake';
const ASSIGNING_OPTIONS =
  '-e --env -E --setenv --build-arg --from-literal -var --var --set --set-string --set-env-vars --extra-vars';
const STORES_SECRETS = /(?:^| )(?:create secret|secrets? set|kv put) /;
/** Names whose values are often long and contain digits. */
const IDENTIFIER = /(?:sha|hash|commit|rev|ref|head|base|branch|tag|version|image|model|target|host|bucket|dir|file)$/i;
const ASSIGNMENT = /^((?:--?[a-z-]+=(?=[\w.-]+=[^=])|-[eD](?=[A-Za-z]))?)([\w.:/-]{1,200})\+?=(?!=)/;
const POWERSHELL_ASSIGNMENT =
  /(?:\$\{?(env:)?(\w{1,200})\}?[ \t]*\+?=(?![=~])|SetEnvironmentVariable\(\s*["'](\w{1,200})["']\s*,)[ \t]*(?=@?["']|\w)/gi;

/** Each `NAME=value` of a command. `isCommand` is false for words that may be a sentence, or code. */
export function assignmentsOf(command: Command, isCommand: boolean): Assignment[] {
  const { program, words, assignments } = command;
  const data = dataWords(command);
  const isAssigner =
    lists(ASSIGNERS, program) || words.slice(1, 3).some(({ value }) => /^(?:env|config:set)$/.test(value));
  const subcommand = words.slice(1, 8).map(({ value }) => value);
  const storesSecrets = STORES_SECRETS.test(subcommand.join(' '));
  const read = (list: readonly Word[]) =>
    list.flatMap((word, index): Assignment | [] => {
      const [whole, option = '', name = ''] = ASSIGNMENT.exec(word.value) ?? [];
      if (whole === undefined) return [];
      const introducer = option.replace('=', '') || (list[index - 1]?.value ?? '');
      const isUpperCase = /^[A-Z][A-Z\d_]*$/.test(name);
      const assigns = list === assignments || isAssigner || storesSecrets || lists(ASSIGNING_OPTIONS, introducer);
      // In `sh -c 'A=1 make'`, the word only starts with one.
      const isLikely = isUpperCase && !/\s/.test(word.value);
      const isSure = isCommand && !data.has(word) && !name.startsWith('-') && (assigns || isLikely);
      // In `"user=app password=x host=db"` and `"token=x&page=2"`, the value ends before the word does.
      const isList = !isSure && !name.startsWith('-') && /[\s;&]/.test(word.value);
      if (isList || (!isCommand && !isUpperCase && !name.startsWith('-'))) return [];
      const kind = isSure ? (storesSecrets ? 'stored' : 'variable') : isUpperCase ? 'likely' : 'other';
      return { name, kind, secrets: secretIn(list, index, whole.length) };
    });
  // `read NAME <<< VALUE`
  const name = words.at(-1)?.value ?? '';
  const value = command.redirects.find(({ operator }) => operator === '<<<')?.target;
  const fed: Assignment[] =
    program === 'read' && value ? [{ name, kind: 'likely', secrets: secretIn([value], 0) }] : [];
  return [...read(assignments), ...read(words), ...fed];
}

/** PowerShell's assignments are not commands, so its reader does not list them. */
export function powerShellAssignmentsIn(script: string, isCommand: boolean): Assignment[] {
  const assignments: Assignment[] = [];
  const pattern = new RegExp(POWERSHELL_ASSIGNMENT);
  const plain = script.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  for (let match; (match = pattern.exec(plain));) {
    const [before, environment, variable, argument] = match;
    const { end, value, literal } = scanWord(plain, pattern.lastIndex, (from) => from);
    const secrets = [{ before, value, expands: !literal }];
    const written = plain.slice(pattern.lastIndex, end);
    if (literal && written.includes('`')) secrets.push({ before, value: written, expands: false });
    // A bare word is the command whose output is assigned.
    const isString = /^[@"'\d]/.test(written);
    const kind = isCommand || environment || argument ? 'variable' : 'other';
    if (isString || (environment && looksGenerated(value)))
      assignments.push({ name: variable ?? argument ?? '', kind, secrets });
    pattern.lastIndex = end;
  }
  return assignments;
}

/**
 * A variable of any name may hold a secret, so its value is kept only where the name or the value shows that it is
 * something else.
 */
export function assignedSecrets({ name, kind, secrets }: Assignment): readonly Secret[] {
  const { value = '', expands } = secrets[0] ?? {};
  const named = kindOfName(name);
  if (isSetting(value)) return [];
  if (kind === 'stored') return secrets;
  if (named === 'secret') return kind !== 'variable' && /^[<*([{%.]/.test(value) ? [] : secrets;
  const text = expands ? value.replace(/^\$\{\w+:?[-=]([^$}]*)\}$/, '$1') : value;
  if ((expands && /[$`]/.test(text)) || isOrdinary(text)) return [];
  if (named === 'plain') {
    const isTooLong = text.length >= 16 && looksGenerated(text) && !IDENTIFIER.test(name);
    return kind === 'variable' && (isTooLong || looksRandom(text)) ? secrets : [];
  }
  if (looksGenerated(text)) return kind !== 'other' || named === 'doubtful' ? secrets : [];
  return kind === 'variable' ? secrets.map((secret) => ({ ...secret, doubtful: true })) : [];
}
