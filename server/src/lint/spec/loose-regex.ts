import type { Fix, Span } from '../../system/index.ts';
import { banFix } from './ban-fix.ts';
import { negativeLooks } from './lookarounds.ts';
import { findLooseParts } from './loose-parts.ts';
import { nonEmptyFix } from './non-empty-fix.ts';
import { spanAtFault, inSpec } from './repairs.ts';
import type { RegexField, LintedSpec } from './subject.ts';

export interface LooseRegex {
  readonly span: Span;
  /** `, because …`, or nothing. */
  readonly because: string;
  readonly fixes: readonly Fix[];
}

/** What the rules about regexes that match too much have in common: where the fault is, and how to mend it. */
export function explainLooseRegex(subject: LintedSpec, regex: RegexField): LooseRegex {
  const { pattern, forbids } = regex;
  const [look] = negativeLooks(pattern.tree);
  // Whoever wrote a lookahead wanted an absence. Any other fix would hide that.
  const bans = look ? banFix(subject, regex, look) : [];
  if (bans.length > 0) return { span: regex.value.span, because: '', fixes: bans };
  const repairs = subject.prove(`loose parts ${pattern.source}`, () => findLooseParts(pattern)) ?? [];
  return {
    span: spanAtFault(regex, repairs),
    because: repairs[0] ? `, because ${repairs[0].cause}` : '',
    fixes: [...inSpec(regex, repairs), ...(forbids ? [] : nonEmptyFix(subject, regex))],
  };
}
