import type { Span } from '../../system/index.ts';
import { TEXT_KEYS } from './check.ts';

/** A one-line value, such as `[a-z]+` or `Status: ok`, that means its text although YAML would not take it so. */
export interface BareValue {
  readonly span: Span;
  readonly text: string;
}

interface ValueLine {
  readonly key: string;
  /** Everything after the key, a comment included. */
  readonly rest: string;
  readonly start: number;
}

const LINE = /^(\ufeff?)( *(?:- +)*)(?:([\w-]+|<<|"[^"\r\n]*"|'[^'\r\n]*') *:(?:[ \t]+|$))?(.*)/gm;
const NO_VALUE = /^(?:(?:&\S+|!!\w+)(?:\s+|$))*(?:#|$)|^(?:-|---|\.\.\.)\s*(?:#|$)|^%YAML/;
const QUOTED = /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?:\s+#.*|\s*)$/;
const UNCLOSED_QUOTE = /^(?:"(?:[^"\\]|\\.)*\\?|'(?:[^']|'')*)$/;
const TAG_OR_BLOCK_HEADER = /^!!\w+\s|^[|>](?:[+-]?\d?|\d[+-])$/;
const NOT_PLAIN = /^[[\]{},&*!|>%@`"']|^[-?:](?:\s|$)|:(?:\s|$)/;

/** The Python truthgate reads each line by itself, so specs written for it hold such values. */
export function findBareValues(text: string): BareValue[] {
  const lines = singleLineValues(text).filter(({ key, rest }) => TEXT_KEYS.has(key) && NOT_PLAIN.test(rest));
  const isReference = referenceTest(text);
  return lines.flatMap(({ key, rest, start }) => {
    if (QUOTED.test(rest)) return [];
    const written = withoutComment(rest);
    if (written === undefined || !NOT_PLAIN.test(written) || TAG_OR_BLOCK_HEADER.test(written)) return [];
    if (isReference(key, written)) return [];
    const isWrapped = /^(["']).*\1$/.test(written);
    // Its escapes could mean two things, so YAML is left to reject it.
    if (isWrapped && written.startsWith('"') && written.includes('\\')) return [];
    return { span: { start, end: start + written.length }, text: isWrapped ? written.slice(1, -1) : written };
  });
}

/** The `key: value` lines of block mappings that no deeper line continues. */
function singleLineValues(text: string): ValueLine[] {
  const found: ValueLine[] = [];
  // A line that has a value owns the deeper lines after it: they are text or flow content, and hold no block keys.
  let owner: { indent: number; line?: ValueLine } | undefined;
  for (const match of text.matchAll(LINE)) {
    const [whole, , lead = '', key, rest = ''] = match;
    if (key === undefined && /^\s*(?:#|$)/.test(rest) && !lead.includes('-')) continue;
    if (owner && lead.search(/-|$/) > owner.indent) {
      owner.line = undefined;
      continue;
    }
    if (owner?.line) found.push(owner.line);
    if (NO_VALUE.test(rest) && !(key !== undefined && isLoneAnchorText(key, rest))) owner = undefined;
    else if (key === undefined) owner = { indent: lead.includes('-') ? lead.lastIndexOf('-') : lead.length - 1 };
    else owner = { indent: lead.length, line: { key, rest, start: match.index + whole.length - rest.length } };
  }
  return owner?.line ? [...found, owner.line] : found;
}

function isLoneAnchorText(key: string, rest: string): boolean {
  return TEXT_KEYS.has(key) && rest !== '' && !rest.startsWith('#');
}

/** Tells anchors and aliases from text such as `&mut self` and `*args`: a reference has a counterpart. */
function referenceTest(text: string): (key: string, written: string) => boolean {
  let references: Set<string> | undefined;
  return (key, written) => {
    const [, sigil, name = ''] = /^(&(?=\S+\s)|\*(?=\S+$))(\S+)/.exec(written) ?? [];
    if (sigil === undefined) return false;
    // No command or path starts with an ampersand, so there it is an anchor even before anything uses it.
    if (sigil === '&' && !/contains|regex/.test(key)) return true;
    references ??= new Set(text.match(/(?<=[\s[{,])[&*][^\s[\]{},]+/g));
    return references.has((sigil === '&' ? '*' : '&') + name);
  };
}

/** A `#` between quotes starts no comment. A value that opens a quote and never closes it is left to YAML. */
function withoutComment(rest: string): string | undefined {
  if (UNCLOSED_QUOTE.test(rest)) return undefined;
  const tokens = rest.matchAll(/"[^"]*"|'[^']*'|(?<=\s)#/g);
  const comment = Array.from(tokens).find(([token]) => token === '#');
  return rest.slice(0, comment?.index).trimEnd();
}
