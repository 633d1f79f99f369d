import { MEGABYTE, uniqueBy } from '../system/index.ts';
import { type Finding, type Levels, unreadableFile } from './finding.ts';
import type { Linter, LintSource, Prove } from './linter.ts';
import { packLinter } from './pack/linter.ts';
import { applySilencing } from './silencing.ts';
import { specLinter } from './spec/linter.ts';

export type DocumentKind = keyof typeof LINTERS;

export const LINTERS = { spec: specLinter, pack: packLinter } satisfies Record<string, Linter>;

/** The findings that a user sees, in the order of the text. The terminal and the editor both come through here. */
export function lint(linter: Linter, source: LintSource, prove: Prove, levels: Levels): Finding[] {
  if (isTooLarge(linter, source)) {
    return [unreadableFile(`larger than the limit of ${linter.limitBytes / MEGABYTE} MB`)];
  }
  // A value under a YAML anchor is judged once for every use of it.
  const findings = uniqueBy(linter.lint(source, prove), ({ span, message }) => `${span.start} ${message}`);
  return applySilencing(linter, source.text, findings)
    .flatMap((finding) => {
      const level = finding.fatal ? finding.severity : (levels.get(finding.code) ?? finding.severity);
      return level === 'off' ? [] : { ...finding, severity: level };
    })
    .sort((a, b) => a.span.start - b.span.start);
}

export function isTooLarge(linter: Linter, source: LintSource): boolean {
  return Buffer.byteLength(source.text) > linter.limitBytes;
}
