import { MEGABYTE } from '../system/index.ts';
import { type Finding, SEVERITIES, type Severity } from './finding.ts';
import type { Linter, LintSource, Prove } from './linter.ts';
import { packLinter } from './pack/linter.ts';
import { applySilencing } from './silencing.ts';
import { specLinter } from './spec/linter.ts';

/** The severity that the user chose for a rule, by its code. */
export type Levels = ReadonlyMap<string, Severity | 'off'>;

export type DocumentKind = keyof typeof LINTERS;

export const LEVELS = [...SEVERITIES, 'off'] as const;

export const LINTERS = { spec: specLinter, pack: packLinter } satisfies Record<string, Linter>;

/** The findings that a user sees, in the order of the text. The terminal and the editor both come through here. */
export function lint(linter: Linter, source: LintSource, prove: Prove, levels: Levels): Finding[] {
  if (isTooLarge(linter, source)) {
    return [unreadableFile(`larger than the limit of ${linter.limitBytes / MEGABYTE} MB`)];
  }
  return applySilencing(linter, source.text, distinct(linter.lint(source, prove)))
    .flatMap((finding) => {
      const level = finding.fatal ? finding.severity : (levels.get(finding.code) ?? finding.severity);
      return level === 'off' ? [] : { ...finding, severity: level };
    })
    .sort((a, b) => a.span.start - b.span.start);
}

export function isLevel(value: unknown): value is Severity | 'off' {
  return LEVELS.some((level) => level === value);
}

export function isTooLarge(linter: Linter, source: LintSource): boolean {
  return Buffer.byteLength(source.text) > linter.limitBytes;
}

export function unreadableFile(cause: string): Finding {
  const message = `Nothing in this file is checked: ${cause}.`;
  return { code: 'unreadable-file', severity: 'error', span: { start: 0, end: 0 }, message, fixes: [], fatal: true };
}

/** A value under a YAML anchor is judged once for every use of it. */
function distinct(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [`${finding.span.start} ${finding.message}`, finding])).values()];
}

export function hasDefaultSpecName(path: string): boolean {
  return /(?:^|[\\/.])truthgate\.ya?ml$/.test(path);
}
