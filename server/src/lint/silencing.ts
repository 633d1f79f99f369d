import { replaceFix } from '../system/edits.ts';
import { lineAt, wholeLines } from '../system/places.ts';
import { nearestName } from '../system/spelling.ts';
import { quote, type Span } from '../system/text.ts';
import type { Finding } from './finding.ts';
import type { Linter } from './linter.ts';

export const IGNORE_COMMENT = '# truthgate-ignore';

const DIRECTIVE = /(?<!\S)# ?truthgate-ignore(-file)?(?![\w-])([\w ,\t-]*?)(?: -- .*)?$/gm;

interface Directive {
  readonly span: Span;
  readonly codes: readonly { readonly code: string; readonly span: Span }[];
  readonly scope: Span;
}

/** Drops the findings that comments silence, and reports the comments that cannot silence anything. */
export function applySilencing(linter: Linter, text: string, findings: readonly Finding[]): Finding[] {
  const directives = findDirectives(linter, text);
  const isSilenced = ({ code, span, fatal }: Finding) =>
    !fatal &&
    directives.some(
      ({ scope, codes }) =>
        scope.start <= span.start && span.start <= scope.end && codes.some((named) => named.code === code),
    );
  const faults = directives.flatMap((directive) => faultsOf(directive, linter.codes));
  return [...findings.filter((finding) => !isSilenced(finding)), ...faults];
}

function findDirectives(linter: Linter, text: string): Directive[] {
  return Array.from(text.matchAll(DIRECTIVE)).flatMap(({ 0: whole, 1: wholeFile, 2: list = '', index }) => {
    const line = lineAt(text, index);
    const isTrailing = text.slice(line.start, index).trim() !== '';
    if (isTrailing && !linter.hasTrailingComments) return [];
    const listStart = index + whole.indexOf('ignore') + `ignore${wholeFile ?? ''}`.length;
    const codes = Array.from(list.matchAll(/[\w-]+/g), ({ 0: code, index: at }) => ({
      code,
      span: { start: listStart + at, end: listStart + at + code.length },
    }));
    const scope = wholeFile ? { start: 0, end: text.length } : blockFrom(text, line.start);
    return { span: { start: index, end: index + whole.length }, codes, scope };
  });
}

/** The first line from `start` that is no comment, with the deeper lines under it: one entry, field or check. */
function blockFrom(text: string, start: number): Span {
  let blockIndent: number | undefined;
  let end = start;
  while (end < text.length) {
    const line = wholeLines(text, { start: end, end });
    const indent = text.slice(line.start, line.end).search(/(?<=^\s*)[^\s#]/);
    if (indent >= 0 && indent <= (blockIndent ?? -1)) return { start, end: end - 1 };
    if (indent >= 0) blockIndent ??= indent;
    end = line.end;
  }
  return { start, end };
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
