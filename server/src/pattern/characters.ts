/** Code points from the first to the second, inclusive. */
export type Range = readonly [number, number];

/**
 * Unicode's letter tables take milliseconds to build, and most texts never need them. A set asked for with `ascii`
 * is right about every character but the letters and digits beyond ASCII.
 */
export type Reach = 'ascii' | 'unicode';

/** Gives its members as sorted ranges that do not touch. */
export type CharacterSet = (reach: Reach) => readonly Range[];

const LAST_CODE_POINT = 0x10ffff;
const END_OF_LETTER_PLANES = 0x40000;

export const ANY_CHARACTER = setOfRanges([[0, LAST_CODE_POINT]]);
export const NEWLINE = setOf('\n');
export const NOT_NEWLINE = complement(NEWLINE);

export function setOfRanges(ranges: readonly Range[]): CharacterSet {
  let sorted: readonly Range[] | undefined;
  return () => (sorted ??= merged(ranges));
}

/** The listed characters, where `a-z` stands for a range. */
export function setOf(listing: string): CharacterSet {
  return remembered(() =>
    merged(
      Array.from(listing.matchAll(/([^])(?:-([^]))?/g), ([, low = '', high = low]) => [codeOf(low), codeOf(high)]),
    ),
  );
}

/** Letters or digits: `ascii` lists them within ASCII, and `properties` is a class body that gives them all. */
export function unicodeSet(ascii: string, properties: string): CharacterSet {
  return remembered((reach) => {
    if (reach === 'ascii') return setOf(ascii)(reach);
    const runs = letterPlanes().matchAll(new RegExp(`[${properties}]+`, 'gu'));
    return merged(Array.from(runs, ([run]) => [codeOf(run), codeOf(Array.from(run.slice(-2)).at(-1) ?? run)]));
  });
}

export function union(...sets: readonly CharacterSet[]): CharacterSet {
  return remembered((reach) => merged(sets.flatMap((set) => set(reach))));
}

export function complement(set: CharacterSet): CharacterSet {
  return remembered((reach) => {
    const gaps: Range[] = [];
    let next = 0;
    for (const [low, high] of set(reach)) {
      if (low > next) gaps.push([next, low - 1]);
      next = high + 1;
    }
    return next > LAST_CODE_POINT ? gaps : [...gaps, [next, LAST_CODE_POINT]];
  });
}

export function has(set: CharacterSet, code: number): boolean {
  const ranges = set(code < 0x80 ? 'ascii' : 'unicode');
  let from = 0;
  for (let to = ranges.length; from < to;) {
    const middle = (from + to) >> 1;
    if ((ranges[middle]?.[1] ?? 0) < code) from = middle + 1;
    else to = middle;
  }
  return (ranges[from]?.[0] ?? Infinity) <= code;
}

/** The cheapest reach that is right about every character of the text. */
export function reachFor(text: string): Reach {
  // Dashes, quotes, arrows, box drawing and emoji are all that most English texts hold beyond ASCII.
  const perhapsLetter =
    /[^\ufe0f\0-\xa9\xab\xb0\xb1\xb7\xbb\xd7\u2000-\u206f\u2190-\u245f\u2500-\u2775\udc00-\udfff\ud83d]/;
  return perhapsLetter.test(text) ? 'unicode' : 'ascii';
}

export function codeOf(character: string): number {
  return character.codePointAt(0) ?? 0;
}

function remembered(compute: CharacterSet): CharacterSet {
  const known: Partial<Record<Reach, readonly Range[]>> = {};
  return (reach) => (known[reach] ??= compute(reach));
}

function merged(ranges: readonly Range[]): readonly Range[] {
  if (ranges.length < 2) return ranges;
  const result: [number, number][] = [];
  for (const [low, high] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && low <= last[1] + 1) last[1] = Math.max(last[1], high);
    else result.push([low, high]);
  }
  return result;
}

let allLetterPlanes: string | undefined;

/** Every character of the planes that hold letters or digits, in order. */
function letterPlanes(): string {
  if (allLetterPlanes !== undefined) return allLetterPlanes;
  const units = new Uint16Array(END_OF_LETTER_PLANES * 2);
  let length = 0;
  for (let code = 0; code < 0x10000; code++) if (code < 0xd800 || code > 0xdfff) units[length++] = code;
  for (let offset = 0; offset < END_OF_LETTER_PLANES - 0x10000; offset++) {
    units[length++] = 0xd800 + (offset >> 10);
    units[length++] = 0xdc00 + (offset & 0x3ff);
  }
  return (allLetterPlanes = Buffer.from(units.buffer, 0, length * 2).toString('utf16le'));
}
