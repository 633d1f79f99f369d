import {
  type Fix,
  insertion,
  lastIndexAtOrBefore,
  lineAt,
  lineBreakOf,
  nearestName,
  quote,
  replaceFix,
  type Span,
  wholeLines,
} from '../system/index.ts';
import type { Finding } from './finding.ts';
import type { Linter, LintSource } from './linter.ts';

const IGNORE_COMMENT = '# truthgate-ignore';

const DIRECTIVE = /(?<!\S)# ?truthgate-ignore(-file)?(?![\w-])([\w ,\t-]*?)(?: -- .*)?$/gm;

interface Directive {
  readonly span: Span;
  readonly codes: readonly { readonly code: string; readonly span: Span }[];
  readonly scope: Span;
}

/** Drops the findings that comments silence, and reports the comments that cannot silence anything. */
export function applySilencing(linter: Linter, text: string, findings: readonly Finding[]): Finding[] {
  const directives = findDirectives(linter, text);
  const scopes = scopesByCode(directives);
  const isSilenced = ({ code, span: { start }, fatal }: Finding) => {
    const silent = scopes.get(code) ?? [];
    return !fatal && start <= (silent[lastIndexAtOrBefore(silent, start, (scope) => scope.start)]?.end ?? -1);
  };
  const faults = directives.flatMap((directive) => faultsOf(directive, linter.codes));
  return [...findings.filter((finding) => !isSilenced(finding)), ...faults];
}

/** The comments that would silence a finding: where it is, and in the whole file. */
export function silencingFixes(linter: Linter, source: LintSource, { code, span, fatal }: Finding): Fix[] {
  if (fatal || !linter.codes.includes(code)) return [];
  const { text } = source;
  const above = (offset: number, comment: string) => {
    const { start, end } = lineAt(text, offset);
    const indent = /^ */.exec(text.slice(start, end))?.[0] ?? '';
    return [insertion(start, `${indent}${comment} ${code}${lineBreakOf(text)}`)];
  };
  const fieldStart = linter.startOfField?.(source, span.start) ?? span.start;
  return [
    { title: `Silence ${code} here`, edits: above(fieldStart, IGNORE_COMMENT) },
    { title: `Silence ${code} in this file`, edits: above(0, `${IGNORE_COMMENT}-file`) },
  ];
}

/** For each code, the spans in which it is silent, in order and without those that lie inside another. */
function scopesByCode(directives: readonly Directive[]): Map<string, Span[]> {
  const byCode = new Map<string, Span[]>();
  for (const { scope, codes } of directives.toSorted((a, b) => a.scope.start - b.scope.start)) {
    for (const { code } of codes) {
      const scopes = byCode.get(code) ?? [];
      if (scope.end > (scopes.at(-1)?.end ?? -1)) scopes.push(scope);
      byCode.set(code, scopes);
    }
  }
  return byCode;
}

function findDirectives(linter: Linter, text: string): Directive[] {
  let block: Span = { start: -1, end: -1 };
  return Array.from(text.matchAll(DIRECTIVE)).flatMap(({ 0: whole, 1: wholeFile, 2: list = '', index }) => {
    const line = lineAt(text, index);
    const isTrailing = text.slice(line.start, index).trim() !== '';
    if (isTrailing && !linter.hasTrailingComments) return [];
    const listStart = index + whole.indexOf('ignore') + `ignore${wholeFile ?? ''}`.length;
    const codes = Array.from(list.matchAll(/[\w-]+/g), ({ 0: code, index: at }) => ({
      code,
      span: { start: listStart + at, end: listStart + at + code.length },
    }));
    // Comments in a row share their block, which is then looked for only once.
    if (line.start > block.start) block = blockFrom(text, line.start);
    const scope = wholeFile ? { start: 0, end: text.length } : { start: line.start, end: block.end };
    return { span: { start: index, end: index + whole.length }, codes, scope };
  });
}

/** The first line from `start` that is no comment, with the deeper lines under it: one entry, field or check. */
function blockFrom(text: string, from: number): Span {
  let first: { readonly start: number; readonly indent: number } | undefined;
  let end = from;
  while (end < text.length) {
    const line = wholeLines(text, { start: end, end });
    const indent = text.slice(line.start, line.end).search(/\S/);
    const isContent = indent >= 0 && text[line.start + indent] !== '#';
    if (isContent && first && indent <= first.indent) return { start: first.start, end: end - 1 };
    if (isContent) first ??= { start: line.start, indent };
    end = line.end;
  }
  return { start: first?.start ?? end, end };
}

function faultsOf({ span, codes }: Directive, known: readonly string[]): Finding[] {
  const fault = { code: 'unknown-rule', severity: 'warning' } as const;
  if (codes.length === 0) {
    const message = 'This comment names no rule, so it silences nothing. Add the code of the finding.';
    return [{ ...fault, span, message, fixes: [] }];
  }
  return codes
    .filter(({ code }) => !known.includes(code))
    .map(({ code, span: codeSpan }) => {
      const meant = nearestName(code, known);
      const advice = meant ? `Did you mean "${meant}"?` : 'Use the code of the finding, and put a reason after " -- ".';
      const fixes = meant ? [replaceFix(`Change to "${meant}"`, codeSpan, meant)] : [];
      return { ...fault, span: codeSpan, message: `No rule here is called ${quote(code)}. ${advice}`, fixes };
    });
}
