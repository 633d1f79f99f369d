import { type Command, InvalidArgumentError } from 'commander';
import {
  findDocuments,
  type Finding,
  isLevel,
  LEVELS,
  type Levels,
  type LintedFile,
  LINTERS,
  lintFile,
  SEVERITIES,
} from '../../lint/index.ts';
import { listOf, nearestName, placeFinder, plural, printable, quote } from '../../system/index.ts';
import { currentProject } from '../input.ts';
import { colours, printJson, printLines } from '../output.ts';

interface LintFlags {
  readonly json?: boolean;
  readonly rule?: Levels;
}

const COLOURS = { error: 'red', warning: 'yellow', info: 'blue', hint: 'blue' } as const;
const NOUNS = { error: 'error', warning: 'warning', info: 'note', hint: 'hint' };
/** Of a long line, this much is shown on each side of where a finding starts. */
const EXCERPT_REACH = 80;

export function addLintCommand(program: Command): void {
  program
    .command('lint')
    .description('find the checks and pack entries that cannot do their job, without running anything')
    .argument('[path...]', 'specs, packs, or folders to search for them (default: the current folder)')
    .option('--rule <code=level>', `set a rule to ${listOf(LEVELS, 'or')}; can be repeated`, addLevel)
    .option('--json', 'print the findings as JSON')
    .action((paths: string[], { json, rule: levels = new Map() }: LintFlags) => {
      const options = { ...currentProject(), levels };
      const files = findDocuments(paths.length > 0 ? paths : ['.']).map((file) => lintFile(file, options));
      if (json) printJson(files.flatMap(jsonRows));
      else printLines([[...files.flatMap(textBlocks), summaryOf(files)].join('\n\n')]);
      const hasErrors = files.some(({ findings }) => findings.some(({ severity }) => severity === 'error'));
      process.exitCode = hasErrors ? 2 : 0;
    });
}

function addLevel(assignment: string, levels: Levels | undefined): Levels {
  const [code = '', level] = assignment.split('=');
  const codes = Object.values(LINTERS).flatMap((linter) => linter.codes);
  if (!codes.includes(code)) {
    const meant = nearestName(code, codes);
    throw new InvalidArgumentError(`No rule is called ${quote(code)}.${meant ? ` Did you mean "${meant}"?` : ''}`);
  }
  if (!isLevel(level)) throw new InvalidArgumentError(`Write ${code}= and then ${listOf(LEVELS, 'or')}.`);
  return new Map(levels).set(code, level);
}

function jsonRows({ file, text, findings }: LintedFile): object[] {
  const placeOf = placeFinder(text);
  return findings.map(({ span, severity, code, message }) => {
    const end = placeOf(span.end);
    return { file, ...placeOf(span.start), endLine: end.line, endColumn: end.column, severity, code, message };
  });
}

function textBlocks({ file, text, findings }: LintedFile): string[] {
  const placeOf = placeFinder(text);
  return findings.map((finding) => {
    const { line, column } = placeOf(finding.span.start);
    const severity = colours[COLOURS[finding.severity]](finding.severity);
    const heading = `${printable(file)}:${line}:${column}: ${severity}: ${printable(finding.message)}`;
    return [`${heading} ${colours.dim(`[${finding.code}]`)}`, ...excerptOf(text, finding, column)].join('\n');
  });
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
