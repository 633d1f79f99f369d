// A waiver is a comment with a reason, on the lines that it excuses or just above them.
import { placeFinder } from '../../system/index.ts';
import { linesOf } from '../ranges/plain.ts';
import type { Waiver } from '../result.ts';
import { descend, type Node } from '../syntax/node.ts';
import type { FileVersion } from './change.ts';

interface Written {
  readonly file: string;
  readonly line: number;
  readonly reason: string;
  readonly isAdded: boolean;
  /** What it excuses. In the spec it can name another file, and then excuses all of that. */
  readonly scope: { readonly file: string; readonly line: number; readonly endLine: number };
  covers: number;
}

export interface Versions {
  readonly old: Pick<FileVersion, 'text'> | undefined;
  readonly now: FileVersion | undefined;
}

const WAIVER = /(?:\/\/|#|\/\*|--|;|<!--)\s*truthgate-waive(?: +([^:]+))?:(.*?)(?:\*\/\}?|-->)?\s*$/;
const COMMENT_OR_BLANK = /^\s*($|\/\/|#(?!\[)|\{?\/\*|\*|--)/;
const COMMENT_STARTS = [
  {
    files: /\.([cm]?[jt]s|[jt]sx|go|rs|java|kts?|scala|groovy|gradle|swift|dart|zig|php|cs|[ch](pp|c)?|jsonc)$/i,
    start: '//',
  },
  { files: /\.(py|rb|(ba|z)?sh|pl|r|exs?|ya?ml|toml|ini|cfg|mk|ps1)$|(^|\/)((gnu)?makefile|justfile)$/i, start: '#' },
  { files: /\.(lua|hs|sql|elm)$/i, start: '--' },
];

/** What comes before the reason of a waiver in this file. Undefined where we know of no comments. */
export function waiverStart(path: string): string | undefined {
  const comment = COMMENT_STARTS.find(({ files }) => files.test(path));
  return comment && `${comment.start} truthgate-waive: `;
}

export class Waivers {
  private readonly written: Written[];
  /** The places of waivers that give no reason, and so do not count. */
  readonly withoutReason: string[];

  /** `fromTop` turns a path that the spec names into one from the root. */
  constructor(files: readonly Versions[], specPath: string, fromTop: (path: string) => string) {
    const all = files.flatMap(({ old, now }) =>
      now ? waiversIn(now, old?.text ?? '', now.path === specPath ? fromTop : undefined) : [],
    );
    this.written = all.filter(({ reason }) => reason !== '');
    this.withoutReason = all.filter(({ reason }) => reason === '').map(({ file, line }) => `${file}:${line}`);
  }

  /** Lines stay excused for as long as their waiver stands. */
  excusesLines(lines: { file: string; line: number; endLine: number }): boolean {
    return this.use(this.find(lines, false));
  }

  /** Each weakening needs a waiver of its own change, or an old one would excuse all that came after it. */
  excusesWeakening({ file, line }: { file: string; line: number }): boolean {
    return this.use(this.find({ file, line, endLine: line }, true));
  }

  /** Whether the change adds a waiver for this line. */
  standsAt({ file, line }: { file: string; line: number }): boolean {
    return this.find({ file, line, endLine: line }, true) !== undefined;
  }

  get added(): Waiver[] {
    return this.written
      .filter(({ isAdded }) => isAdded)
      .map(({ file, line, reason, covers }) => ({ file, line, reason, covers }));
  }

  private find({ file, line, endLine }: Written['scope'], mustBeAdded: boolean): Written | undefined {
    return this.written.findLast(
      ({ scope, isAdded }) =>
        (isAdded || !(mustBeAdded || scope.endLine === Infinity)) &&
        scope.file === file &&
        scope.line <= endLine &&
        line <= scope.endLine,
    );
  }

  private use(waiver: Written | undefined): boolean {
    if (waiver) waiver.covers++;
    return waiver !== undefined;
  }
}

function waiversIn(file: FileVersion, oldText: string, fromTop: ((path: string) => string) | undefined): Written[] {
  if (!file.text.includes('truthgate-waive')) return [];
  const lines = linesOf(file.text);
  const placeOf = placeFinder(file.text);
  const commented = file.parsed?.comments.map(({ start, end }) => [placeOf(start).line, placeOf(end).line] as const);
  const olds = linesOf(oldText).flatMap((line) => WAIVER.exec(line)?.[0].trim() ?? []);
  const waivers = lines.flatMap((text, index): Written[] => {
    const match = WAIVER.exec(text);
    const line = index + 1;
    if (!match || commented?.every(([first, last]) => line < first || last < line)) return [];
    const [whole, named, reason = ''] = match;
    if (named !== undefined && !fromTop) return [];
    const isAdded = !olds.includes(whole.trim()) || olds.splice(olds.indexOf(whole.trim()), 1).length === 0;

    const next = lines.findIndex((other, at) => at >= index && !COMMENT_OR_BLANK.test(other));
    const first = lines.findLastIndex((other, at) => at < index && !COMMENT_OR_BLANK.test(other)) + 2;
    const scope =
      named !== undefined && fromTop
        ? { file: fromTop(named.trim()), line: 1, endLine: Infinity }
        : { file: file.path, line: next === index ? line : first, endLine: endOfWhatStarts(next, lines, file) };
    return [{ file: file.path, line, reason: reason.trim(), isAdded, scope, covers: 0 }];
  });
  return waivers;
}

/** The last line of the statement, the function or the indented block that starts on the line with this index. */
function endOfWhatStarts(index: number, lines: readonly string[], { text, parsed }: FileVersion): number {
  if (index < 0) return lines.length + 1;
  if (parsed) {
    const placeOf = placeFinder(text);
    const isWhole = (node: Node) => node.parent !== undefined && node.isNamed && !parsed.language.isBlock(node);
    const starting = [...descend(parsed.root)].find((node) => isWhole(node) && placeOf(node.start).line === index + 1);
    if (starting) return placeOf(starting.end - 1).line;
  }
  const indentOf = (line = '') => line.search(/\S/);
  const after = lines.findIndex(
    (line, at) => at > index && line.trim() !== '' && indentOf(line) <= indentOf(lines[index]),
  );
  return after < 0 ? lines.length : after;
}
