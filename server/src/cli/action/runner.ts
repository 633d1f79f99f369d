import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import type { Environment } from '../../system/index.ts';
import { type GithubAnnotation, workflowCommands } from '../verify/annotations.ts';

/** The channels through which a step talks to GitHub's runner. */
export class GithubRunner {
  private annotations: GithubAnnotation[] = [];

  constructor(private readonly env: Environment) {}

  /** The runner obeys `##[command]` anywhere in a line, so it is told not to listen while users' text goes by. */
  log(lines: readonly string[]): void {
    const token = randomUUID();
    this.command([`::stop-commands::${token}`, ...lines, `::${token}::`]);
  }

  /** Held until `finish`, since GitHub keeps only so many. One about the whole step goes before those of checks. */
  annotate(level: GithubAnnotation['level'], message: string): void {
    this.annotations.unshift({ level, title: 'Truthgate', message });
  }

  annotateChecks(annotations: readonly GithubAnnotation[]): void {
    this.annotations = [...this.annotations, ...annotations];
  }

  finish(): void {
    this.command(workflowCommands(this.annotations));
  }

  summarize(markdown: string): void {
    if (this.env.GITHUB_STEP_SUMMARY) appendFileSync(this.env.GITHUB_STEP_SUMMARY, `${markdown}\n\n`);
  }

  setOutput(name: string, value: number): void {
    if (this.env.GITHUB_OUTPUT) appendFileSync(this.env.GITHUB_OUTPUT, `${name}=${value}\n`);
  }

  private command(lines: readonly string[]): void {
    process.stdout.write(lines.map((line) => `${line}\n`).join(''));
  }
}
