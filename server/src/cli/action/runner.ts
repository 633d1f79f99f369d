import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import type { Environment } from '../../system/folders.ts';
import { printable } from '../../system/text.ts';

/** The channels through which a step talks to GitHub's runner. */
export class Runner {
  constructor(private readonly env: Environment) {}

  /** The runner obeys `##[command]` anywhere in a line, so it is told not to listen while users' text goes by. */
  log(lines: readonly string[]): void {
    const token = randomUUID();
    this.command([`::stop-commands::${token}`, ...lines, `::${token}::`]);
  }

  command(lines: readonly string[]): void {
    process.stdout.write(lines.map((line) => `${line}\n`).join(''));
  }

  annotate(level: 'error' | 'warning', message: string): void {
    const lines = message.split('\n').map((line) => printable(line).replaceAll('%', '%25'));
    this.command([`::${level} title=Truthgate::${lines.join('%0A')}`]);
  }

  summarize(markdown: string): void {
    if (this.env.GITHUB_STEP_SUMMARY) appendFileSync(this.env.GITHUB_STEP_SUMMARY, `${markdown}\n\n`);
  }

  setOutput(name: string, value: number): void {
    if (this.env.GITHUB_OUTPUT) appendFileSync(this.env.GITHUB_OUTPUT, `${name}=${value}\n`);
  }
}
