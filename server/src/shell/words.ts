import type * as Syntax from 'unbash';
import type { Span } from '../system/index.ts';
import type { Word } from './command.ts';
import { outputOf } from './output.ts';

/** The variables that a line has set so far. One that may hold either of two values is there as undefined. */
export type Variables = ReadonlyMap<string, string | undefined>;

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
  if (PLAIN.test(node.text)) return plainWord(node.text, span);
  if (node.type === 'Assignment') {
    if (node.value.type === 'ArrayValue') return { ...plainWord(node.text, span), literal: false };
    const word = readWord(node.value, locate, variables);
    const name = node.text.slice(0, node.value.pos - node.pos);
    return { ...word, ...span, text: node.text, value: name + word.value, resolved: name + word.resolved };
  }

  const parts = node.parts?.flatMap((part) =>
    part.type === 'DoubleQuoted' || part.type === 'LocaleString' ? part.parts : part,
  );
  if (!parts) return { ...plainWord(node.type === 'Word' ? node.value : node.text, span), text: node.text };
  return {
    ...span,
    text: node.text,
    value: parts.map(valueOf).join(''),
    resolved: parts.map((part) => resolve(part, variables) ?? valueOf(part)).join(''),
    literal: parts.every((part) => 'value' in part || isGlob(part)),
    glob: parts.some(isGlob),
  };
}

export function plainWord(value: string, { start, end }: Span): Word {
  return { start, end, text: value, value, resolved: value, literal: true, glob: false };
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

function resolve(part: Syntax.WordPart, variables: Variables | undefined): string | undefined {
  switch (part.type) {
    case 'SimpleExpansion':
      return variables?.get(part.text.slice(1));
    case 'ParameterExpansion': {
      const keepsValue =
        !part.operation || (part.operation.type === 'Default' && !part.operation.operator.endsWith('+'));
      return keepsValue && !part.prefix && !part.index ? variables?.get(part.parameter) : undefined;
    }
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
  if (command?.type !== 'Command') return undefined;
  const name = command.name?.text;
  if (name === 'mktemp') return '$TMPDIR/tmp.XXXXXX';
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
