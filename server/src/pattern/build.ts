// Trees that no source spells: the meaning of anchors, boundaries around pack entries, and questions for the prover.
import { ANY_CHARACTER, type CharacterSet, NEWLINE, NOT_NEWLINE } from './characters.ts';
import type { PatternNode } from './tree.ts';

const NOWHERE = { start: 0, end: 0 };

export const EMPTY = sequence();
export const TEXT_START = notAfter(ANY_CHARACTER);
export const TEXT_END = notBefore(ANY_CHARACTER);
export const LINE_START = notAfter(NOT_NEWLINE);
export const LINE_END = notBefore(NOT_NEWLINE);
export const TEXT_END_OR_FINAL_NEWLINE = look(sequence(repeat(oneOf(NEWLINE), 0, 1), TEXT_END), {});

export function oneOf(set: CharacterSet): PatternNode {
  return { ...NOWHERE, kind: 'character', set };
}

export function sequence(...items: readonly PatternNode[]): PatternNode {
  return { ...NOWHERE, kind: 'sequence', items };
}

export function either(...options: readonly PatternNode[]): PatternNode {
  return { ...NOWHERE, kind: 'alternation', options };
}

export function repeat(body: PatternNode, min = 0, max = Infinity): PatternNode {
  return { ...NOWHERE, kind: 'repeat', body, min, max, mode: 'greedy' };
}

export function look(body: PatternNode, { behind = false, negative = false }): PatternNode {
  return { ...NOWHERE, kind: 'look', body, behind, negative };
}

export function after(set: CharacterSet): PatternNode {
  return look(oneOf(set), { behind: true });
}

export function notAfter(set: CharacterSet): PatternNode {
  return look(oneOf(set), { behind: true, negative: true });
}

export function before(set: CharacterSet): PatternNode {
  return look(oneOf(set), {});
}

export function notBefore(set: CharacterSet): PatternNode {
  return look(oneOf(set), { negative: true });
}

export function wordStart(word: CharacterSet): PatternNode {
  return sequence(notAfter(word), before(word));
}

export function wordEnd(word: CharacterSet): PatternNode {
  return sequence(after(word), notBefore(word));
}

export function wordBoundary(word: CharacterSet): PatternNode {
  return either(wordStart(word), wordEnd(word));
}

export function notWordBoundary(word: CharacterSet): PatternNode {
  return look(wordBoundary(word), { negative: true });
}
