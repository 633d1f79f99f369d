import type * as Syntax from 'unbash';
import type { Span } from '../system/index.ts';
import type { Word } from './command.ts';
import { outputOf } from './output.ts';
import { isCertain, type Value } from './scope.ts';
import { FRESH_PATH, isTemporary } from './temporary.ts';

/** Looks up a variable that the line has set so far. */
export type Variables = (name: string) => Value | undefined;

/** Turns a span of a nested script into a span of the whole line. */
export type Locate = (start: number, end: number) => Span;

const inPlace: Locate = (start, end) => ({ start, end });

/** Stands for the output of a substitution, so that its flags are not taken for those of the command around it. */
export const OUTPUT = '$()';

const PLAIN = /^[\w@%+=:,./~-]*$/;

export function readWord(
  node: Syntax.Word | Syntax.Assignment | Syntax.HereDocBody,
  locate = inPlace,
  variables?: Variables,
): Word {
  const span = locate(node.pos, node.end);
  if (PLAIN.test(node.text) && !node.text.includes('~')) return plainWord(node.text, span);
  if (node.type === 'Assignment') {
    if (node.value.type === 'ArrayValue') return { ...plainWord(node.text, span), literal: false, certain: false };
    const word = readWord(node.value, locate, variables);
    const name = node.text.slice(0, node.value.pos - node.pos);
    // An assignment does not split its value.
    const certain = isCertainWord(node.value, variables, false);
    return { ...word, ...span, text: node.text, value: name + word.value, resolved: name + word.resolved, certain };
  }

  const parts = node.parts?.flatMap((part) =>
    part.type === 'DoubleQuoted' || part.type === 'LocaleString' ? part.parts : part,
  );
  const certain = isCertainWord(node, variables, node.type === 'Word');
  if (!parts) return { ...plainWord(node.type === 'Word' ? node.value : node.text, span), text: node.text, certain };
  return {
    ...span,
    text: node.text,
    value: parts.map(valueOf).join(''),
    resolved: parts.map((part) => resolve(part, variables) ?? valueOf(part)).join(''),
    certain,
    guessed: parts.some((part) => isGuess(valueIn(part, variables))),
    literal: parts.every((part) => 'value' in part || isGlob(part)),
    glob: parts.some(isGlob),
  };
}

export function plainWord(value: string, { start, end }: Span): Word {
  return { start, end, text: value, value, resolved: value, certain: true, literal: true, glob: false };
}

/** The text to fill in for a variable. A temporary path makes a deletion pass, so it must be more than possible. */
export function textOf(value: Value | undefined): string | undefined {
  return value?.sure || !isTemporary(value?.text) ? value?.text : undefined;
}

/** Whether `textOf` gives a text that the variable may not hold. */
export function isGuess(value: Value | undefined): boolean {
  return !value?.sure && textOf(value) !== undefined;
}

/** The rest of a word, such as the value in `--file=x`. */
export function wordAfter(word: Word, length: number): Word {
  return { ...word, value: word.value.slice(length), resolved: word.resolved.slice(length) };
}

/** Several words as the one text that `eval` or `ssh` makes of them. */
export function joinWords(words: readonly Word[]): Word | undefined {
  const [first] = words;
  if (!first || words.length === 1) return first;
  return {
    start: first.start,
    end: words.at(-1)?.end ?? first.end,
    text: '',
    value: words.map((word) => word.value).join(' '),
    resolved: words.map((word) => word.resolved).join(' '),
    certain: words.every((word) => word.certain && !word.glob),
    guessed: words.some((word) => word.guessed),
    literal: words.every((word) => word.literal),
    glob: false,
  };
}

/** `rm` for `/bin/rm` and `git` for `C:\Git\git.exe`. Empty when a variable holds the name. */
export function programName(word: Word | undefined): string {
  if (!word) return '';
  const lookedUp = word.literal ? undefined : /^\$\((?:which|command -v) ([\w.-]+)\)$/.exec(word.value)?.[1];
  if (lookedUp) return lookedUp;
  // Scripts set it to `sudo` or to nothing, and the command after it runs either way.
  if (/^\$(SUDO|\{SUDO(:?-\w*)?\})$/.test(word.value)) return 'sudo';
  const name = word.value.slice(Math.max(word.value.lastIndexOf('/'), word.value.lastIndexOf('\\')) + 1);
  if (!word.literal && /[$`)}]/.test(name)) return '';
  return /\.(exe|cmd)$/i.test(name) ? name.slice(0, -4).toLowerCase() : name;
}

function valueOf(part: Syntax.WordPart): string {
  return 'value' in part ? part.value : part.text;
}

function isGlob({ type }: Syntax.WordPart): boolean {
  return type === 'Glob' || type === 'ExtendedGlob' || type === 'BraceExpansion';
}

function isCertainWord(node: Syntax.Word | Syntax.HereDocBody, variables: Variables | undefined, splits: boolean) {
  const isCertainPart = (part: Syntax.WordPart, isSplit: boolean): boolean => {
    if (part.type === 'DoubleQuoted') return part.parts.every((inner) => isCertainPart(inner, false));
    if ('value' in part) return part.type !== 'Glob' || !/[$`]/.test(part.text);
    const value = valueIn(part, variables);
    // An empty value gives way to a default, and unquoted it is no word at all.
    if (!value?.text || !isCertain(value)) return false;
    if (value.text.startsWith('~') && variables?.('HOME')) return false;
    return !isSplit || (!/[\s*?[(]/.test(value.text) && !variables?.('IFS'));
  };
  // Only a bare `~` is the home folder, and only while the line leaves `HOME` alone.
  const hasTilde = node.type === 'Word' && node.value.startsWith('~');
  if (hasTilde && (!/^~(\/|$)/.test(node.text) || variables?.('HOME'))) return false;
  return node.parts?.every((part) => isCertainPart(part, splits)) ?? true;
}

/** The value that this part takes from a variable. */
function valueIn(part: Syntax.WordPart, variables: Variables | undefined): Value | undefined {
  if (part.type === 'SimpleExpansion') return /^\$\w/.test(part.text) ? variables?.(part.text.slice(1)) : undefined;
  if (part.type !== 'ParameterExpansion' || part.prefix || part.index || !/^\w/.test(part.parameter)) return undefined;
  if (part.operation?.type === 'Remove') return trimmed(variables?.(part.parameter), part.operation);
  const keepsValue = !part.operation || (part.operation.type === 'Default' && !part.operation.operator.endsWith('+'));
  return keepsValue ? variables?.(part.parameter) : undefined;
}

/** `${name#start}` and `${name%end}`, where that is plain text. */
function trimmed(value: Value | undefined, { operator, operand }: Syntax.ParameterRemoveOperation): Value | undefined {
  const { text } = operand;
  if (value?.text === undefined || !isCertain(value) || !/^[\w./-]+$/.test(text) || value.text.startsWith('~'))
    return undefined;
  if (operator.startsWith('#'))
    return value.text.startsWith(text) ? { ...value, text: value.text.slice(text.length) } : value;
  return value.text.endsWith(text) ? { ...value, text: value.text.slice(0, -text.length) } : value;
}

function resolve(part: Syntax.WordPart, variables: Variables | undefined): string | undefined {
  switch (part.type) {
    case 'SimpleExpansion':
    case 'ParameterExpansion':
      return textOf(valueIn(part, variables));
    case 'CommandExpansion':
      return (part.script?.commands.length === 1 ? knownOutput(part.script.commands[0]?.command) : undefined) ?? OUTPUT;
    case 'ProcessSubstitution':
      return OUTPUT;
    default:
      return undefined;
  }
}

/** What the line tells of a substitution: an `echo`, a heredoc through `cat`, a fresh temporary path or a search. */
function knownOutput(command: Syntax.Statement['command'] | undefined): string | undefined {
  if (command?.type === 'Pipeline') return searchBy(command.commands[0]);
  if (command?.type === 'AndOr' && !command.operators.includes('&&'))
    return command.commands.every((one) => one.type === 'Command' && one.name?.text === 'mktemp')
      ? FRESH_PATH
      : undefined;
  if (command?.type !== 'Command') return undefined;
  const name = command.name?.text;
  if (name === 'mktemp') return FRESH_PATH;
  if (
    (name === 'echo' || name === 'printf') &&
    command.name &&
    !command.args.some(({ text }) => /[$<>]\(|`/.test(text))
  ) {
    const words = [command.name, ...command.args].map((word) => readWord(word));
    return outputOf({ program: name, words, input: undefined })?.trimEnd();
  }
  const [redirect] = command.redirects;
  const isHeredoc = name === 'cat' && command.suffix.length === 1 && redirect?.type === 'HereDoc';
  return isHeredoc ? redirect.body.text.trimEnd() : searchBy(command);
}

/** A search for files or processes keeps its program and the end of its last word, as in `$(find:*.pyc)`. */
function searchBy(command: Syntax.SyntaxNode | undefined): string | undefined {
  if (command?.type !== 'Command' || !/^(find|fd|ls|pidof|pgrep)$/.test(command.name?.text ?? '')) return undefined;
  const sought = /[\w*.-]*(?=['"]?$)/.exec(command.args.at(-1)?.text.slice(-40) ?? '')?.[0] ?? '';
  return `$(${command.name?.text ?? ''}:${sought})`;
}
