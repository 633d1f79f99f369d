import { editScalar, locate } from '../../gate/index.ts';
import { classify, parsePattern, type Pattern } from '../../pattern/index.ts';
import { applyEdits, type Edit, type Fix, insertion, replaceFix, shellWord, type Span } from '../../system/index.ts';
import type { Field } from './linted-spec.ts';

/** A guess at why a regex is constant, in offsets of the regex. It is right if its edits end that. */
export interface Repair extends Fix {
  readonly faultSpan: Span;
  /** Completes "This regex matches every text, because …". */
  readonly cause: string;
}

const MOST_REPAIRS_TRIED = 12;

/** The repairs after which the regex provably tells texts apart, and finds more than white space. */
export function workingRepairs(pattern: Pattern, candidates: readonly Repair[]): Repair[] {
  return candidates.slice(0, MOST_REPAIRS_TRIED).filter(({ edits }) => {
    const repaired = editPattern(pattern, edits);
    const { kind, match } = repaired ? classify(repaired) : {};
    return kind === 'discriminating' && match?.trim() !== '';
  });
}

export function editPattern({ source }: Pattern, edits: readonly Edit[]): Pattern | undefined {
  const edited = parsePattern(applyEdits(source, edits), 'python');
  return 'problem' in edited ? undefined : edited;
}

/** Moves fixes of a value's text to where that text is written. */
export function inSpec({ value }: Field, fixes: readonly Fix[]): Fix[] {
  return fixes.map(({ title, edits }) => ({ title, edits: editScalar(value, edits) }));
}

export function spanAtFault({ value }: Field, repairs: readonly Repair[]): Span {
  return repairs[0] ? locate(value, repairs[0].faultSpan) : value.span;
}

export function leadingFlags(source: string): string {
  return /^(?:\(\?[aimsux]+\))*/.exec(source)?.[0] ?? '';
}

export function addFlag({ source }: Pattern, flag: string): Edit {
  return leadingFlags(source) ? insertion(2, flag) : insertion(0, `(?${flag})`);
}

export function deletion(start: number, end: number): Edit {
  return { span: { start, end }, text: '' };
}

export function inShell(shell: 'sh' | 'bash', run: string): Fix {
  const whole = { start: 0, end: run.trimEnd().length };
  return replaceFix(`Run it in ${shell}`, whole, `${shell} -c ${shellWord(run.trim())}`);
}
