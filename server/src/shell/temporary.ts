// Variables that hold a path from `mktemp`. Deleting one passes, so such a value must be more than a possibility.
import type * as Syntax from 'unbash';

/** Stands for the output of `mktemp`. */
export const FRESH_PATH = '$TMPDIR/tmp.XXXXXX';

const TEMPORARY = /\$\{?(TMPDIR|env:TE?MP)\b|^(\/private)?(\/var)?\/tmp(\/|$)/i;
/** Each name that is not just being expanded, with its value if that is from `mktemp` or empty. */
const MENTION =
  /(?:(?<![\w${/.-])|(?<=\{)(?=\w+:?=))([a-z_]\w*)(=(?:(["']?)(?:\$\(mktemp\b[^()]{0,200}\)|`mktemp\b[^`]{0,200}`)?\3)(?![^\s;&|)]))?/gi;
/** By convention, the environment's names are in capitals and say what they are for. */
const OWN_NAME = /^([a-z_]\w*|[A-Z]\w?|(TE?MP|TEST|WORK|SCRATCH)_?(D|DIR|ROOT|REPO|HOME)\d*)$/;
/** Systems, shells or many scripts set these. */
const SHARED_NAME = /^(TE?MPDIR|_|dir|root|home|src|base|[a-z]*path|npm_\w+)$/;

export function isTemporary(text: string | undefined): boolean {
  return TEMPORARY.test(text ?? '');
}

/** The variables that nothing outside is likely to set, and that the line sets only from `mktemp` or to nothing. */
export function freshOrEmptyIn(line: string): Set<string> {
  const mentions = Array.from(line.matchAll(MENTION), ([, name = '', value]) => ({ name, value }));
  const names = new Set(mentions.map(({ name }) => name));
  for (const { name, value } of mentions)
    if (!value || !OWN_NAME.test(name) || SHARED_NAME.test(name)) names.delete(name);
  return names;
}

/** Whether an empty variable makes this word harmless: `rm -rf ""` deletes nothing, but `rm -rf ""/*` and `cd ""` do harm. */
export function isHarmlessIfEmpty({ name }: Syntax.Command, { text }: Syntax.CommandArgument): boolean {
  return (name?.text === 'rm' && /^"?\$(\w+|\{\w+\})"?$/.test(text)) || /^"?\$\{\w+:\?[^$]*$/.test(text);
}
