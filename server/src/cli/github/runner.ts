import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { type CheckResult, describeControl, type Verification, worstFirst } from '../../gate/index.ts';
import { type Environment, plural, printable } from '../../system/index.ts';
import { printLines } from '../output.ts';

export interface GithubAnnotation {
  readonly level: (typeof LEVELS)[number];
  readonly title: string;
  readonly message: string;
  readonly place?: { readonly file: string; readonly line: number; readonly endLine?: number };
}

const LEVELS = ['error', 'warning', 'notice'] as const;
/** GitHub drops all but the first ten of each level in a step. */
const KEPT_PER_LEVEL = 10;

/** The channels through which a step talks to GitHub's runner. */
export class GithubRunner {
  private annotations: GithubAnnotation[] = [];

  constructor(private readonly env: Environment) {}

  /** The runner obeys `##[command]` anywhere in a line, so it is told not to listen while users' text goes by. */
  log(lines: readonly string[]): void {
    const token = randomUUID();
    printLines([`::stop-commands::${token}`, ...lines, `::${token}::`]);
  }

  /** Held until `finish`, since GitHub keeps only so many. One about the whole step goes before those on lines. */
  annotate(level: GithubAnnotation['level'], message: string): void {
    this.annotations.unshift({ level, title: 'Truthgate', message });
  }

  annotateLines(annotations: readonly GithubAnnotation[]): void {
    this.annotations = [...this.annotations, ...annotations];
  }

  finish(): void {
    printLines(workflowCommands(this.annotations));
  }

  summarize(markdown: string): void {
    if (this.env.GITHUB_STEP_SUMMARY) appendFileSync(this.env.GITHUB_STEP_SUMMARY, `${markdown}\n\n`);
  }

  setOutput(name: string, value: number): void {
    if (this.env.GITHUB_OUTPUT) appendFileSync(this.env.GITHUB_OUTPUT, `${name}=${value}\n`);
  }
}

/** An annotation for each result that needs attention, on its check's line, the worst first. */
export function checkAnnotations(specPath: string, verification: Verification, env: Environment): GithubAnnotation[] {
  const file = relative(env.GITHUB_WORKSPACE ?? '.', resolve(specPath)).replaceAll(sep, '/');
  return worstFirst(verification.results).flatMap((result) => {
    const annotation = annotationOf(result, verification.strict);
    return annotation ? { ...annotation, place: { file, line: result.line } } : [];
  });
}

export function exceedsLimit(annotations: readonly GithubAnnotation[]): boolean {
  return byLevel(annotations).some((ofLevel) => ofLevel.length > KEPT_PER_LEVEL);
}

/** The workflow commands for all of a step's annotations. The last that GitHub keeps points to the rest. */
export function workflowCommands(annotations: readonly GithubAnnotation[]): string[] {
  return byLevel(annotations).flatMap((ofLevel) => {
    const [first] = ofLevel;
    if (!first || ofLevel.length <= KEPT_PER_LEVEL) return ofLevel.map(commandOf);
    const kept = ofLevel.slice(0, KEPT_PER_LEVEL - 1);
    const message = `${plural(ofLevel.length - kept.length, `more ${first.level}`)} are in the summary of this step.`;
    return [...kept, { level: first.level, title: 'Truthgate', message }].map(commandOf);
  });
}

function byLevel(annotations: readonly GithubAnnotation[]): GithubAnnotation[][] {
  return LEVELS.map((level) => annotations.filter((annotation) => annotation.level === level));
}

function annotationOf({ name, verdict, detail, control }: CheckResult, strict: boolean): GithubAnnotation | undefined {
  if (verdict !== 'verified') return { level: 'error', title: `${name} (${verdict})`, message: printable(detail) };
  if (control.outcome !== 'weak' && control.outcome !== 'inconclusive') return undefined;
  const lenientLevel = control.outcome === 'weak' ? 'warning' : 'notice';
  const level = strict ? 'error' : lenientLevel;
  return { level, title: `${name} (${control.outcome})`, message: printable(describeControl(control)) };
}

function commandOf({ level, title, message, place }: GithubAnnotation): string {
  const end = place?.endLine && place.endLine > place.line ? `endLine=${place.endLine},` : '';
  const where = place ? `file=${escapeProperty(place.file)},line=${place.line},${end}` : '';
  return `::${level} ${where}title=${escapeProperty(title)}::${message.split('\n').map(escapeLine).join('%0A')}`;
}

function escapeLine(text: string): string {
  return printable(text).replaceAll('%', '%25');
}

function escapeProperty(text: string): string {
  return escapeLine(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
}
