// The words that the editor shows for each part of a proof.
import type {
  ChangedExpectation,
  Lines,
  Proof,
  RangeResult,
  ShownMutant,
  Waiver,
  Weakening,
} from '../../prove/index.ts';
import { plural, printable, quote, shorten } from '../../system/index.ts';
import type { ProofFinding } from '../protocol.ts';

/** A finding by the repository's path. One that can be waived says what its waiver would be for. */
export type UnplacedFinding = Lines &
  Pick<ProofFinding, 'kind' | 'message' | 'mutant'> & { readonly waivable?: string };

const OUTCOMES = { pinned: 'Pinned', covered: 'Covered', unnoticed: 'Unnoticed', inconclusive: 'Inconclusive' };
const EXPECTATIONS = { rewritten: 'was rewritten', removed: 'went with what it tested', snapshot: 'was stored anew' };

const MOST_LINES = 25;
const LONGEST_LINE = 1000;

export function findingsOf({ changes, weakened, changedExpectations, waivers }: Proof): UnplacedFinding[] {
  return [
    ...changes.map(rangeFinding),
    ...weakened.map(weakeningFinding),
    ...changedExpectations.map(expectationFinding),
    ...waivers.map(waiverFinding),
  ];
}

export function pendingFinding({ file, line, endLine }: Lines): UnplacedFinding {
  return { file, line, endLine, kind: 'pending', message: 'Not decided yet.' };
}

export function rangeFinding({ file, line, endLine, outcome, detail, mutant, ...range }: RangeResult): UnplacedFinding {
  const wasCaught = outcome === 'pinned' || outcome === 'covered';
  const subject = range.function === undefined ? 'change' : `change in ${quote(range.function)}`;
  return {
    file,
    line,
    endLine,
    kind: outcome,
    message: `${OUTCOMES[outcome]}: ${printable(detail)}`,
    mutant: mutant && shown(wasCaught ? 'Caught mutant' : 'Surviving mutant', mutant),
    waivable: outcome === 'unnoticed' ? `the unnoticed ${subject}` : undefined,
  };
}

function weakeningFinding({ file, line, name, detail }: Weakening): UnplacedFinding {
  return {
    file,
    line,
    endLine: line,
    kind: 'weakened',
    message: `Weakened: ${printable(detail)}`,
    waivable: name === undefined ? 'the weakened check' : `the weakening of ${quote(name)}`,
  };
}

function expectationFinding({ file, line, kind, name, ...lines }: ChangedExpectation): UnplacedFinding {
  const headline = `Changed expectation: ${quote(name)} ${EXPECTATIONS[kind]}`;
  return {
    file,
    line,
    endLine: line,
    kind: 'expectation',
    message: `${headline}\n${diffOf(lines.old, lines.new)}`.trimEnd(),
  };
}

function waiverFinding({ file, line, reason, covers }: Waiver): UnplacedFinding {
  const message = `Waiver added, for ${plural(covers, 'finding')}: ${printable(reason)}`;
  return { file, line, endLine: line, kind: 'waiver', message };
}

function shown(title: string, { description, removed, added }: ShownMutant): ProofFinding['mutant'] {
  return { caption: `${title}: ${printable(description)}`, diff: diffOf(removed, added) };
}

/** Without the indentation that all its lines share, since a hover is narrow. */
function diffOf(removed: readonly string[], added: readonly string[]): string {
  const indents = [...removed, ...added].map((line) => line.search(/\S/)).filter((width) => width >= 0);
  const indent = indents.reduce((least, width) => Math.min(least, width), Infinity);
  const side = (sign: string, lines: readonly string[]) => [
    ...lines
      .slice(0, MOST_LINES)
      .map(
        (line) => `${sign} ${printable(shorten(line.slice(indent).replaceAll('\t', '  ').trimEnd(), LONGEST_LINE))}`,
      ),
    ...(lines.length > MOST_LINES ? [`${sign} … ${plural(lines.length - MOST_LINES, 'more line')}`] : []),
  ];
  return [...side('-', removed), ...side('+', added)].join('\n');
}
