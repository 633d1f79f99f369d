// From what the experiments showed to an outcome, in words.
import { applyEdits, lineAt, placeFinder, quote, shifted } from '../../system/index.ts';
import type { Failure, Undecided } from '../experiments/suite.ts';
import { hunksOf } from '../ranges/plain.ts';
import type { ChangedRange, Mutant } from '../ranges/range.ts';
import { spanOf } from '../ranges/undo.ts';
import type { RangeResult, ShownMutant } from '../result.ts';
import type { Breaking } from './breaking.ts';
import type { Undoing } from './undoing.ts';

type Finding = Omit<RangeResult, 'file' | 'line' | 'endLine' | 'function'>;

const NOT_PARSED = 'this code is not parsed, so it gets the undo experiment alone';

export function resultOf({ file, line, endLine, function: name }: ChangedRange, finding: Finding): RangeResult {
  return { file, line, endLine, function: name, ...finding };
}

export function undecided({ reason, detail }: Undecided): Finding {
  return { outcome: 'inconclusive', reason, detail };
}

/** Undefined where mutants must decide. */
export function findingOfUndoing(range: ChangedRange, undoing: Undoing): Finding | undefined {
  if (undoing.state === 'caught') {
    const check = undoing.by.suite.judge.name;
    return { outcome: 'pinned', check, detail: `${failureOf(undoing.by)} when it is undone` };
  }
  if (range.mutants) return undefined;
  if (undoing.state === 'undecided') return undecided(undoing);
  if (undoing.state === 'passes' && range.isNew) {
    return { outcome: 'unnoticed', detail: `the checks pass without this file; ${NOT_PARSED}` };
  }
  const seen = undoing.state === 'passes' ? 'the checks pass when it is undone' : 'it cannot be undone by itself';
  return { outcome: 'inconclusive', reason: 'no_parser', detail: `${seen}; ${NOT_PARSED}` };
}

export function findingOfBreaking(range: ChangedRange, breaking: Breaking, undoing: Undoing): Finding {
  if (breaking.state === 'undecided') return undecided(breaking);
  if (breaking.state === 'invalid') {
    return { outcome: 'inconclusive', reason: 'no_mutant', detail: 'no mutant of it builds and loads' };
  }
  const mutant = shown(breaking.mutant);
  if (breaking.state === 'survived') {
    const where = range.isRemoval && range.span.end - range.span.start <= 1 ? ' beside what was removed' : '';
    const detail = breaking.isReached
      ? `the checks pass when ${mutant.description}${where}`
      : 'no check depends on this code, even if it throws';
    return { outcome: 'unnoticed', mutant, detail };
  }
  const found = { mutant, check: breaking.by.suite.judge.name };
  const caught = `${failureOf(breaking.by)} when ${mutant.description}`;
  if (undoing.state === 'passes')
    return { ...found, outcome: 'covered', detail: `the checks pass without it, but ${caught}` };
  if (range.isNew || undoing.state === 'part') return { ...found, outcome: 'pinned', detail: caught };
  const why = undoing.state === 'undecided' ? 'undoing it gave no answer' : 'it cannot be undone by itself';
  return { ...found, outcome: 'covered', detail: `${why}, and ${caught}` };
}

function failureOf({ suite, reading }: Failure): string {
  return `${quote(suite.judge.name)} ${reading.ending === 'hang' ? 'hangs' : 'fails'}`;
}

function shown({ file: { text }, shown: edits, description }: Mutant): ShownMutant {
  const span = spanOf(edits.map((edit) => edit.span));
  const [start, end] = [lineAt(text, span.start).start, lineAt(text, span.end).end];
  const before = text.slice(start, end);
  // Of several edits that lie apart, the first stands for all.
  const [hunk] = hunksOf(before, applyEdits(before, shifted(edits, -start)));
  return {
    description,
    line: placeFinder(text)(start).line + (hunk?.line ?? 1) - 1,
    removed: hunk?.removed ?? [],
    added: hunk?.added.filter((line) => line.trim() !== '') ?? [],
  };
}
