import type { Span } from '../../system/index.ts';

/** A stretch of a value in `env`: text, or a reference to a variable. */
export type EnvPart = { readonly text: string } | { readonly name: string; readonly fallback: string | undefined };

export const VARIABLE_NAME = /^[A-Za-z_]\w*$/;

const PART = /\$(\$)|\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*)(?::-([^${}]*))?\}|\$[{(]|(\$|[^$]+)/g;

/** Reads `$NAME`, `${NAME}`, `${NAME:-default}` and `$$`. `invalid` is the first `${` or `$(` that is none of them. */
export function readEnvValue(value: string): { parts: EnvPart[]; invalid: Span | undefined } {
  const parts: EnvPart[] = [];
  let invalid: Span | undefined;
  for (const { 0: whole, 1: dollar, 2: bare, 3: braced, 4: fallback, 5: text, index } of value.matchAll(PART)) {
    const name = bare ?? braced;
    if ((name ?? dollar ?? text) === undefined) invalid ??= { start: index, end: index + whole.length };
    parts.push(name === undefined ? { text: dollar ?? whole } : { name, fallback });
  }
  return { parts, invalid };
}

export function variablesIn(value: string): string[] {
  return readEnvValue(value).parts.flatMap((part) => ('name' in part ? part.name : []));
}
