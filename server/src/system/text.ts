/** A part of a text in UTF-16 offsets; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** At most `limit` characters, never cut inside a surrogate pair. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** A user's text on one line, with control characters spelled out so that they cannot drive a terminal. */
export function printable(text: string): string {
  // eslint-disable-next-line no-control-regex -- Control characters are the subject.
  return text.replace(/[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g, (character) => {
    const named = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }[character];
    return named ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

/** A user's text inside a message: quoted, on one line and of bounded length. */
export function quote(text: string, limit = 80): string {
  return `"${printable(shorten(text, limit))}"`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** "a", "a and b", "a, b and c". */
export function listOf(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1) ?? ''}`;
}

/** One word of a POSIX command line, so that a command that we print runs as printed. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A user's text as inline code, in which Markdown renders no link, image or HTML. */
export function inlineCode(text: string, limit = 200): string {
  const shown = printable(shorten(text, limit));
  if (shown === '') return '*(empty)*';
  const longestRun = Math.max(0, ...Array.from(shown.matchAll(/`+/g), ([run]) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  // Markdown strips one space from each end, unless there is nothing else.
  const padding = /^[` ]|[` ]$/.test(shown) && shown.trim() !== '' ? ' ' : '';
  return fence + padding + shown + padding + fence;
}
