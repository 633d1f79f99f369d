import type { Fix, Span } from '../../system/index.ts';

export const MISTAKE_CODES = [
  'yaml-syntax',
  'unknown-key',
  'missing-field',
  'conflicting-fields',
  'invalid-value',
  'no-enabled-check',
  'regex-invalid',
  'command-invalid',
] as const;

/** Something that stops `verify` before it runs anything. The linter shows the same mistakes, as errors. */
export interface Mistake {
  readonly code: (typeof MISTAKE_CODES)[number];
  readonly span: Span;
  readonly message: string;
  readonly fixes?: readonly Fix[];
  /** After this, the structure of the whole spec is only a guess. */
  readonly breaksWholeSpec?: boolean;
}
