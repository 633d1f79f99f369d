// What an edit changed, as far as its lines tell in any language.

export interface TextReplacement {
  readonly before: string;
  readonly after: string;
}

/** Values that took the place of others. Strings have no quotes. */
export interface ValueChange {
  readonly from: readonly string[];
  readonly to: readonly string[];
}

const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#+(?:\s|$)|--\s|;;|<!--|\{\/\*|\{#|"""[^"]*"""\s*$)/;
const TRAILING_COMMENT = /\s+(?:\/\/|#) [^"'`]*$/;
const LONGEST_LINE = 500;
// A string with a placeholder in it is code.
const LITERAL =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`$]*`|#[\da-f]{3,8}\b|(?<![\w.])-?\.?\d[\d_.]*(?:e-?\d+)?|\b(?:true|false|null|nil|none)\b/gi;

/** The lines that are neither blank nor comments, with their indentation. */
export function codeLinesOf(text: string): string[] {
  return withoutDocstrings(text)
    .split('\n')
    .filter((line) => line.trim() !== '' && !COMMENT_LINE.test(line))
    .map((line) => (line.length > LONGEST_LINE ? line : line.replace(TRAILING_COMMENT, '')).trimEnd());
}

/** Undefined unless two lines differ in nothing but literal values. */
export function changedValues(before: string, after: string): ValueChange | undefined {
  if (Math.max(before.length, after.length) > LONGEST_LINE) return undefined;
  if (before.replace(LITERAL, '0') !== after.replace(LITERAL, '0')) return undefined;
  const valuesOf = (line: string) => (line.match(LITERAL) ?? []).map((value) => value.replace(/^["'`]|["'`]$/g, ''));
  const [old, current] = [valuesOf(before), valuesOf(after)];
  return {
    from: old.filter((value, index) => value !== current[index]),
    to: current.filter((value, index) => value !== old[index]),
  };
}

/** A triple-quoted string that starts its line. One that is assigned or passed is data. */
function withoutDocstrings(text: string): string {
  return text.replace(/^[ \t]*"""[^]*?"""/gm, '');
}
