import { type CharacterSet, codeOf, has, type Reach } from './characters.ts';

// Examples are for people, so they are spelled with the earliest of these that will do.
const READABLE = 'xabcdefghijklmnopqrstuvwyz1234567890 XABCDEFGHIJKLMNOPQRSTUVWYZ-_.,:/!\n';
const READABLE_BEYOND_ASCII = 'éÉ٣—中';

let asciiByReadability: number[] | undefined;

/** One character of each kind that these sets can tell apart, the most readable first. */
export function alphabetOf(sets: Iterable<CharacterSet>, reach: Reach): number[] {
  const distinct = [...new Set(sets)];
  const kinds = new Map<string, number>();
  for (const code of candidates(distinct, reach)) {
    const membership = distinct.map((set) => (has(set, code) ? 'y' : 'n')).join('');
    if (!kinds.has(membership)) kinds.set(membership, code);
  }
  return [...kinds.values()];
}

/** The set's most readable member; undefined if it is empty. */
export function memberOf(set: CharacterSet): string | undefined {
  const isMember = (code: number) => has(set, code);
  const code = candidates([set], 'ascii').find(isMember) ?? candidates([set], 'unicode').find(isMember);
  return code === undefined ? undefined : String.fromCodePoint(code);
}

function candidates(sets: readonly CharacterSet[], reach: Reach): number[] {
  asciiByReadability ??= [
    ...new Set([...Array.from(READABLE, codeOf), ...Array.from({ length: 0x80 }, (_, index) => (index + 0x21) % 0x80)]),
  ];
  if (reach === 'ascii') return asciiByReadability;
  // Membership changes only at the edges of ranges, so these stand for every character. Text holds no surrogates.
  const edges = sets.flatMap((set) => set(reach).flatMap(([low, high]) => [low, high + 1]));
  const beyond = [...edges, 0x80, 0xe000].filter((code) => code >= 0x80 && code <= 0x10ffff && code >> 11 !== 0x1b);
  return [...asciiByReadability, ...Array.from(READABLE_BEYOND_ASCII, codeOf), ...beyond];
}
