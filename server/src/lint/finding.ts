import type { Fix, Span } from '../system/index.ts';

export const SEVERITIES = ['error', 'warning', 'info', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const LEVELS = [...SEVERITIES, 'off'] as const;

/** The severity that the user chose for a rule, by its code. */
export type Levels = ReadonlyMap<string, Severity | 'off'>;

export interface Finding {
  readonly code: string;
  readonly severity: Severity;
  /** The smallest part of the document that is at fault. */
  readonly span: Span;
  /** Plain text: what is wrong, what follows from it, and what to do. */
  readonly message: string;
  /** The likeliest remedy comes first. */
  readonly fixes: readonly Fix[];
  /** The document cannot be used as it is, so neither a comment nor a setting hides this. */
  readonly fatal?: boolean;
}

/** What a rule says about one fault. It may depart from the rule's usual severity. */
export type RuleReport = Pick<Finding, 'span' | 'message'> & Partial<Pick<Finding, 'fixes' | 'severity'>>;

/** One rule is one file and one section of the manual, all named by its code. */
export interface LintRule<Input> {
  readonly code: string;
  readonly severity: Severity;
  readonly check: (input: Input) => Iterable<RuleReport>;
}

export function lintRule<Input>(code: string, severity: Severity, check: LintRule<Input>['check']): LintRule<Input> {
  return { code, severity, check };
}

export function runRules<Input>(rules: readonly LintRule<Input>[], input: Input): Finding[] {
  return rules.flatMap((rule) =>
    Array.from(rule.check(input), ({ span, message, fixes = [], severity = rule.severity }) => ({
      code: rule.code,
      severity,
      span,
      message,
      fixes,
    })),
  );
}

export function isLevel(value: unknown): value is Severity | 'off' {
  return LEVELS.some((level) => level === value);
}

export function unreadableFile(cause: string): Finding {
  const message = `Nothing in this file is checked: ${cause}.`;
  return { code: 'unreadable-file', severity: 'error', span: { start: 0, end: 0 }, message, fixes: [], fatal: true };
}
