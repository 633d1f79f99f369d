import { isEveryday, type Span } from '../../system/index.ts';
import type { Secret } from './secret.ts';

/** What quoting, escaping and joining words put in or take out. The search skips it. */
const PUNCTUATION = /\\+[nrt]?|[\s"'`‘’“”,]/y;
const CONTEXT_LENGTH = 20;
const SHORTEST_REMAINDER = 3;

/** A state of the Aho-Corasick automaton, which finds any number of values in one pass. */
interface TrieNode {
  readonly depth: number;
  /** How many of its first characters are context, and stay. */
  context: number;
  next?: Map<string, TrieNode>;
  fallback?: TrieNode;
  /** The secret that ends here. */
  found?: { readonly value: string; readonly context: number; readonly wholeWord: boolean };
  /** The nearest fallback at which one ends. */
  shorter?: TrieNode;
}

/** Where secrets are in a text, however they are quoted there, and also where an ellipsis has cut one short. */
export function occurrencesOf(secrets: readonly Secret[], text: string): Span[] {
  return occurrenceFinder(secrets)(text);
}

/** The same for many texts. */
export function occurrenceFinder(secrets: readonly Secret[]): (text: string) => Span[] {
  const root = automatonOf(secrets);
  return (text) => (root.next ? search(root, text) : []);
}

function search(root: TrieNode, text: string): Span[] {
  const spans: Span[] = [];
  const offsets = significantOffsets(text);
  const spanUpTo = (index: number, length: number): Span => ({
    start: offsets[index - length + 1] ?? 0,
    end: (offsets[index] ?? 0) + 1,
  });
  let state = root;
  offsets.forEach((offset, index) => {
    const character = text.charAt(offset);
    const remainder = state.depth - state.context;
    if (character === '…' && remainder >= (state.context > 0 ? 1 : SHORTEST_REMAINDER)) {
      spans.push(spanUpTo(index - 1, remainder));
    }
    state = step(state, character) ?? root;
    for (let ending = state.found ? state : state.shorter; ending?.found; ending = ending.shorter) {
      const { value, context, wholeWord } = ending.found;
      const span = spanUpTo(index, ending.depth - context);
      if (wholeWord && !standsAlone(span, text, context > 0)) continue;
      spans.push(withBalancedQuotes(span, text, value));
      break;
    }
  });
  return spans;
}

function automatonOf(secrets: readonly Secret[]): TrieNode {
  const root: TrieNode = { depth: 0, context: 0 };
  for (const { value, before } of secrets) {
    const characters = significant(value);
    if (characters === '') continue;
    const wholeWord = isEveryday(characters);
    const lead = wholeWord ? significant(before).slice(-CONTEXT_LENGTH) : '';
    const context = lead.length;
    let state = root;
    for (const character of (lead + characters).split('')) {
      const next = state.next?.get(character) ?? { depth: state.depth + 1, context };
      (state.next ??= new Map()).set(character, next);
      next.context = Math.min(next.context, context);
      state = next;
    }
    if (context <= (state.found?.context ?? context)) state.found = { value: withoutEdges(value), context, wholeWord };
  }

  const queue = [root];
  for (const state of queue) {
    for (const [character, next] of state.next ?? []) {
      next.fallback = step(state.fallback, character) ?? root;
      next.shorter = next.fallback.found ? next.fallback : next.fallback.shorter;
      queue.push(next);
    }
  }
  return root;
}

function step(from: TrieNode | undefined, character: string): TrieNode | undefined {
  for (let state = from; state; state = state.fallback) {
    const next = state.next?.get(character);
    if (next) return next;
  }
  return undefined;
}

function significant(text: string): string {
  return text.replace(new RegExp(PUNCTUATION, 'g'), '');
}

function withoutEdges(text: string): string {
  const offsets = significantOffsets(text);
  return text.slice(offsets[0], (offsets.at(-1) ?? 0) + 1);
}

function significantOffsets(text: string): number[] {
  const offsets: number[] = [];
  for (let offset = 0; offset < text.length;) {
    PUNCTUATION.lastIndex = offset;
    if (PUNCTUATION.test(text)) offset = PUNCTUATION.lastIndex;
    else offsets.push(offset++);
  }
  return offsets;
}

function standsAlone({ start, end }: Span, text: string, hasContext: boolean): boolean {
  return !/\w/.test(text.charAt(end)) && (hasContext || !/(?<!\\)\w$/.test(text.slice(Math.max(0, start - 2), start)));
}

/** A mask over `b'c` in `'b'c` takes the first quote too, so that the line still parses. */
function withBalancedQuotes(span: Span, text: string, value: string): Span {
  let { start, end } = span;
  for (const quote of `'"`) {
    if (text[start - 1] !== quote && text[end] !== quote) continue;
    // The bound keeps this linear for a long value that overlaps itself.
    if (end - start > 200 || (text.slice(start, end).split(quote).length - value.split(quote).length) % 2 === 0)
      continue;
    if (text[start - 1] === quote) start--;
    else end++;
  }
  return { start, end };
}
