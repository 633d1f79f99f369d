import type { Command } from 'commander';
import { createSpec } from '../../gate/index.ts';
import { plural, printable } from '../../system/index.ts';
import { printLines } from '../output.ts';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description("write a first truthgate.yaml from the project's own test and lint commands")
    .argument('[folder]', 'the project', '.')
    .action((folder: string) => {
      const { path, checks, setup, leftOut } = createSpec(folder, process.env);
      const lines = [
        checks.length > 0
          ? `Wrote ${path} with ${plural(checks.length, 'check')}:`
          : `Found no usable test command, so ${path} holds a placeholder. Put your command in its "run".`,
        ...checks.map((run) => `  ${run}`),
        ...(setup.length > 0 ? [`A fresh clone first needs: ${setup.join(' && ')}`] : []),
        ...leftOut.map((reason) => `Left out ${reason}.`),
      ];
      printLines(lines.map(printable));
    });
}
