import type { Command } from 'commander';
import { calibrate } from '../../calibration/index.ts';
import { interruptibly } from '../interrupt.ts';
import { calibrationJson } from '../measure/calibration-json.ts';
import { calibrationText } from '../measure/calibration-text.ts';
import { withProgress } from '../measure/progress.ts';

export function addCalibrateCommand(program: Command): void {
  program
    .command('calibrate')
    .description('measure how often checks, or the hook, get samples with a known outcome wrong')
    .argument('<samples>', 'a JSON or JSON Lines file')
    .option('--root <folder>', 'where the checks run, or the project whose hook config applies')
    .option('--unconfined', 'where there is no sandbox, run controls in a plain copy, with your rights')
    .option('--json', 'print the report as JSON')
    .action((path: string, { json, ...flags }: { root?: string; unconfined?: boolean; json?: boolean }) =>
      interruptibly(async (signal) => {
        const calibration = await withProgress(signal, (options) => calibrate(path, { ...options, ...flags }));
        process.stdout.write(
          json ? `${JSON.stringify(calibrationJson(calibration), null, 2)}\n` : calibrationText(calibration),
        );
        process.exitCode = calibration.distrust.length === 0 ? 0 : 2;
      }),
    );
}
