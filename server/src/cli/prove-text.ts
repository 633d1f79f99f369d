// A proof for the terminal.
import type { ChangedExpectation, Lines, Proof, ProofCheck, RangeResult } from '../prove/index.ts';
import { plural, printable, quote, shorten, VERSION } from '../system/index.ts';
import { colours } from './output.ts';
import { resultLines } from './verify-text.ts';

const LABEL_COLUMNS = 14;
const INDENT = ' '.repeat(18);
const CODE_COLUMNS = 200;
const MOST_DIFF_LINES = 20;
const COLOURS = { pinned: 'green', covered: 'cyan', unnoticed: 'red', inconclusive: 'yellow' } as const;
const ON_BASE = {
  passes: 'it passes on the base, so the change broke it',
  fails: 'it does not pass on the base either',
  unknown: 'whether it passes on the base is not known',
};
const EXPECTATIONS = { rewritten: 'was rewritten', removed: 'went with what it tested', snapshot: 'was stored anew' };

/** All but the closing lines. */
export function proofLines(proof: Proof, verbose: boolean): string[] {
  const { base, baseName, checks, changes, weakened, changedExpectations, waivers, notes } = proof;
  const checksPass = checks.every(({ verdict }) => verdict === 'verified');
  const section = (title: string, lines: readonly string[]) =>
    lines.length > 0 ? ['', colours.bold(title), ...lines] : [];
  return [
    `truthgate ${VERSION}: the change since ${base.slice(0, 10)} (${printable(baseName)})`,
    ...section(
      'Checks',
      checks.flatMap((check) => checkLines(check, verbose)),
    ),
    ...section(
      'Would they notice?',
      checksPass ? changes.flatMap((range, index) => rangeLines(range, changes[index - 1], verbose)) : [],
    ),
    ...section(
      'Weakened',
      weakened.flatMap((found) => [row(colours.red, 'weakened', found), INDENT + printable(found.detail)]),
    ),
    ...section('Changed expectations, for a person to read', changedExpectations.flatMap(expectationLines)),
    ...section(
      'Waivers',
      waivers.flatMap((waiver) => [
        row(colours.yellow, 'waived', waiver, `for ${plural(waiver.covers, 'finding')}`),
        INDENT + printable(waiver.reason),
      ]),
    ),
    ...(notes.length > 0 ? ['', ...notes.map((note) => colours.dim(printable(note)))] : []),
  ];
}

function checkLines(check: ProofCheck, verbose: boolean): string[] {
  // A proof runs no controls, so it has nothing to say of them.
  const [title = '', ...details] = resultLines(check, false);
  if (check.onBase) return [title, ...details, INDENT + ON_BASE[check.onBase]];
  return verbose ? [title, INDENT + printable(check.detail)] : [title];
}

function rangeLines(range: RangeResult, previous: RangeResult | undefined, verbose: boolean): string[] {
  const { outcome, detail, mutant } = range;
  const title = row(colours[COLOURS[outcome]], outcome, range, range.function && `in ${printable(range.function)}`);
  const isRepeat = outcome === 'inconclusive' && previous?.detail === detail;
  if ((outcome === 'pinned' && !verbose) || isRepeat) return [title];
  const diff = mutant && (verbose || outcome === 'unnoticed') ? diffLines(mutant.removed, mutant.added) : [];
  return [title, INDENT + (outcome === 'unnoticed' ? printable(detail) : colours.dim(printable(detail))), ...diff];
}

function expectationLines(expectation: ChangedExpectation): string[] {
  const { name, kind, old, new: now } = expectation;
  return [row(colours.yellow, 'changed', expectation, `${quote(name)} ${EXPECTATIONS[kind]}`), ...diffLines(old, now)];
}

function row(
  paint: (text: string) => string,
  label: string,
  place: Omit<Lines, 'endLine'> & Partial<Lines>,
  remark?: string,
): string {
  const { file, line, endLine = line } = place;
  const lines = endLine > line ? `${line}-${endLine}` : line;
  return `  ${paint(label.padEnd(LABEL_COLUMNS))} ${printable(file)}:${lines}${remark ? `  ${colours.dim(remark)}` : ''}`;
}

function diffLines(removed: readonly string[], added: readonly string[]): string[] {
  const [before, after] = [removed, added].map((lines) => lines.map((line) => line.replaceAll('\t', '  '))) as [
    string[],
    string[],
  ];
  const indent = Math.min(
    ...[...before, ...after].filter((line) => line.trim() !== '').map((line) => line.search(/\S/)),
  );
  const side = (sign: string, lines: readonly string[]) => [
    ...lines.slice(0, MOST_DIFF_LINES).map((line) => `${sign} ${printable(shorten(line.slice(indent), CODE_COLUMNS))}`),
    ...(lines.length > MOST_DIFF_LINES ? [`${sign} …`] : []),
  ];
  return [...side('-', before).map(colours.red), ...side('+', after).map(colours.green)].map((line) => INDENT + line);
}
