import { type Finding, type LintedFile, SEVERITIES } from '../lint/index.ts';
import { listOf, placeFinder, plural, printable } from '../system/index.ts';
import { colours } from './colours.ts';

const COLOURS = { error: 'red', warning: 'yellow', info: 'blue', hint: 'blue' } as const;
const NOUNS = { error: 'error', warning: 'warning', info: 'note', hint: 'hint' };
/** Of a long line, this much is shown on each side of where a finding starts. */
const EXCERPT_REACH = 80;

export function jsonReport(files: readonly LintedFile[]): string {
  const rows = files.flatMap(({ file, text, findings }) => {
    const placeOf = placeFinder(text);
    return findings.map(({ span, severity, code, message }) => {
      const end = placeOf(span.end);
      return { file, ...placeOf(span.start), endLine: end.line, endColumn: end.column, severity, code, message };
    });
  });
  return JSON.stringify(rows, null, 2);
}

export function textReport(files: readonly LintedFile[]): string {
  const blocks = files.flatMap(({ file, text, findings }) => {
    const placeOf = placeFinder(text);
    return findings.map((finding) => {
      const { line, column } = placeOf(finding.span.start);
      const severity = colours[COLOURS[finding.severity]](finding.severity);
      const heading = `${printable(file)}:${line}:${column}: ${severity}: ${printable(finding.message)}`;
      return [`${heading} ${colours.dim(`[${finding.code}]`)}`, ...excerptOf(text, finding, column)].join('\n');
    });
  });
  return [...blocks, summaryOf(files)].join('\n\n');
}

/** The finding's line, with marks under the part at fault. */
function excerptOf(text: string, { span: { start, end }, severity }: Finding, column: number): string[] {
  const before = printable(text.slice(start - Math.min(column - 1, EXCERPT_REACH), start).trimStart());
  const [rest = ''] = text.slice(start, start + EXCERPT_REACH).split(/[\r\n]/, 1);
  if (before + rest === '') return [];
  const marks = '^'.repeat(Math.max(1, printable(rest.slice(0, end - start)).length));
  return [`    ${before}${printable(rest)}`, `    ${' '.repeat(before.length)}${colours[COLOURS[severity]](marks)}`];
}

function summaryOf(files: readonly LintedFile[]): string {
  const findings = files.flatMap((file) => file.findings);
  const counts = SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? plural(count, NOUNS[severity]) : [];
  });
  return `${counts.length > 0 ? listOf(counts) : 'No findings'} in ${plural(files.length, 'file')}.`;
}
