import { bounded, type Section } from '../../packs/index.ts';
import { type Classification, classify, classifyTree, NEWLINE, oneOf, type Pattern } from '../../pattern/index.ts';
import type { Span } from '../../system/index.ts';
import { lintRule, type LintRule, type Severity } from '../finding.ts';
import type { PackRegex } from './linted-pack.ts';

export interface ValidRegex extends PackRegex {
  readonly pattern: Pattern;
  readonly whole: Span;
}

/** A rule that has nothing to say about a regex that does not compile. */
export function regexRule(code: string, severity: Severity, check: LintRule<ValidRegex>['check']): LintRule<PackRegex> {
  return lintRule(code, severity, ({ pattern, ...regex }) =>
    'problem' in pattern ? [] : check({ ...regex, pattern, whole: { start: 0, end: regex.text.length } }),
  );
}

/** What the regex can match with its section's boundaries around it. */
export function classifyInSection(pattern: Pattern, section: Section | undefined): Classification {
  if (!section || section.boundary === 'anywhere') return classify(pattern);
  return classifyTree(bounded(pattern.tree, section.boundary), [oneOf(NEWLINE)]);
}
