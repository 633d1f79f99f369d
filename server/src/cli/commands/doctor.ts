import type { Command } from 'commander';
import { type AgentFinding, diagnose } from '../../install/index.ts';
import { printable } from '../../system/index.ts';
import { currentProject } from '../input.ts';
import { colours, printJson, printLines } from '../output.ts';

const COLOURS = { ok: 'green', warning: 'yellow', error: 'red' } as const;

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('find what would make the hook do nothing for an agent started in this folder')
    .option('--json', 'print the findings as JSON')
    .action(({ json }: { json?: boolean }) => {
      const { findings } = diagnose(currentProject());
      if (json) printJson(findings.map(({ level, agent, message }) => ({ level, agent, message })));
      else printLines(findings.map(lineOf));
      process.exitCode = findings.some(({ level }) => level === 'error') ? 2 : 0;
    });
}

function lineOf({ level, message }: AgentFinding): string {
  return `${colours[COLOURS[level]](level.padEnd(8))}${printable(message)}`;
}
