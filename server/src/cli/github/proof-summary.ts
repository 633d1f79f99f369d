// A proof as Markdown. Users' text is only ever inline code, a signed line of a diff, or escaped in a <pre>.
import { maskText } from '../../guard/index.ts';
import {
  type ChangedExpectation,
  type Proof,
  type ProofCheck,
  type RangeResult,
  type ShownMutant,
  summarizeProof,
  type Waiver,
  type Weakening,
} from '../../prove/index.ts';
import { inlineCode, plural } from '../../system/index.ts';
import { codeLines, mutantLines } from './diffs.ts';

/** GitHub drops a step's whole summary above 1 MB, and the gate's shares it. */
const BYTES_PER_SECTION = 60_000;
const ON_BASE = { passes: ' It passes on the base.', fails: ' It fails on the base too.', unknown: '' };

export function proofSummary(proof: Proof): string {
  const { base, baseName, checks, changes, weakened, changedExpectations, waivers, notes } = proof;
  const ranges = (...outcomes: string[]) => changes.filter(({ outcome }) => outcomes.includes(outcome));
  const failing = checks.filter(({ verdict }) => verdict !== 'verified');
  return [
    `## Truthgate ${summarizeProof(proof)}`,
    `Base: ${inlineCode(base.slice(0, 7))}${baseName === base ? '' : `, ${text(baseName)}`}.`,
    ...section('Checks that do not pass', failing.map(checkItem)),
    ...section('Weakened', weakened.map(weakeningItem)),
    ...section('Unnoticed', ranges('unnoticed').map(unnoticedItem)),
    ...section('Inconclusive', ranges('inconclusive').map(rangeItem)),
    ...section('Changed expectations', changedExpectations.map(expectationItem)),
    ...section('Waivers', waivers.map(waiverItem)),
    ...section('Covered, but the checks also pass without it', ranges('covered').map(placeItem)),
    ...section('Pinned', ranges('pinned').map(placeItem)),
    ...section(
      'Notes',
      notes.map((note) => `- ${text(note)}`),
    ),
  ].join('\n\n');
}

function section(heading: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  let bytes = 0;
  const shown = items.filter((item) => (bytes += Buffer.byteLength(item)) <= BYTES_PER_SECTION);
  const rest = items.length - shown.length;
  return [`### ${heading}`, shown.join('\n'), ...(rest > 0 ? [`And ${rest} more, in \`verdict.json\`.`] : [])];
}

function checkItem({ name, verdict, detail, onBase = 'unknown' }: ProofCheck): string {
  return `- **${verdict}** ${text(name)}: ${text(detail)}.${ON_BASE[onBase]}`;
}

function weakeningItem({ file, line, detail }: Weakening): string {
  return `- ${placeOf(file, line)}: ${text(detail)}`;
}

function unnoticedItem(range: RangeResult): string {
  return rangeItem(range) + (range.mutant ? mutantBlock(range.mutant) : '');
}

function rangeItem(range: RangeResult): string {
  return `${placeItem(range)}: ${text(range.detail)}`;
}

function placeItem(range: RangeResult): string {
  const within = range.function === undefined ? '' : ` in ${text(range.function)}`;
  return `- ${placeOf(range.file, range.line, range.endLine)}${within}`;
}

/** Indented, so that it stays in its item of the list. */
function mutantBlock(mutant: ShownMutant): string {
  const lines = ['This mutant survives:', '```diff', ...mutantLines(mutant), '```'];
  return `\n\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

function expectationItem(expectation: ChangedExpectation): string {
  const { file, line, name, kind } = expectation;
  const cells = [expectation.old, expectation.new].map((lines) => `<td><pre>${asHtml(codeLines(lines))}</pre></td>`);
  const table = `<table><tr><th>Old</th><th>New</th></tr><tr>${cells.join('')}</tr></table>`;
  return `- ${placeOf(file, line)}, ${kind}: ${text(name)}\n\n  ${table}\n`;
}

/** On one line, because Markdown resumes after a blank one. */
function asHtml(lines: readonly string[]): string {
  return lines.join('\n').replace(/[&<>\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function waiverItem({ file, line, reason, covers }: Waiver): string {
  return `- ${placeOf(file, line)}, for ${plural(covers, 'finding')}: ${text(reason)}`;
}

function placeOf(file: string, line: number, endLine = line): string {
  return inlineCode(`${file}:${line}${endLine > line ? `-${endLine}` : ''}`, 500);
}

function text(said: string): string {
  return inlineCode(maskText(said), 500);
}
