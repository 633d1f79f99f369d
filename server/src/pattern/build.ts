// Trees that no source spells: the meaning of anchors, boundaries around pack entries, and questions for the prover.
import { ANY_CHARACTER, type CharacterSet, NEWLINE, NOT_NEWLINE } from './characters.ts';
import type { Node } from './tree.ts';

const NOWHERE = { start: 0, end: 0 };

export const EMPTY = sequence();
export const TEXT_START: Node = { ...NOWHERE, kind: 'anchor', name: 'text-start', meaning: notAfter(ANY_CHARACTER) };
export const TEXT_END: Node = { ...NOWHERE, kind: 'anchor', name: 'text-end', meaning: notBefore(ANY_CHARACTER) };
export const LINE_START = notAfter(NOT_NEWLINE);
export const LINE_END = notBefore(NOT_NEWLINE);
export const TEXT_END_OR_FINAL_NEWLINE = look(sequence(repeat(oneOf(NEWLINE), 0, 1), TEXT_END), {});

export function oneOf(set: CharacterSet): Node {
  return { ...NOWHERE, kind: 'character', set };
}

export function sequence(...items: readonly Node[]): Node {
  return { ...NOWHERE, kind: 'sequence', items };
}

export function either(...options: readonly Node[]): Node {
  return { ...NOWHERE, kind: 'alternation', options };
}

export function repeat(body: Node, min = 0, max = Infinity): Node {
  return { ...NOWHERE, kind: 'repeat', body, min, max, mode: 'greedy' };
}

export function look(body: Node, { behind = false, negative = false }): Node {
  return { ...NOWHERE, kind: 'look', body, behind, negative };
}

export function after(set: CharacterSet): Node {
  return look(oneOf(set), { behind: true });
}

export function notAfter(set: CharacterSet): Node {
  return look(oneOf(set), { behind: true, negative: true });
}

export function before(set: CharacterSet): Node {
  return look(oneOf(set), {});
}

export function notBefore(set: CharacterSet): Node {
  return look(oneOf(set), { negative: true });
}

export function wordStart(word: CharacterSet): Node {
  return sequence(notAfter(word), before(word));
}

export function wordEnd(word: CharacterSet): Node {
  return sequence(after(word), notBefore(word));
}

export function wordBoundary(word: CharacterSet): Node {
  return either(wordStart(word), wordEnd(word));
}

export function notWordBoundary(word: CharacterSet): Node {
  return look(wordBoundary(word), { negative: true });
}
