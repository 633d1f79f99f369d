import { realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../system/index.ts';
import { calibrateChecks } from './calibrate-checks.ts';
import { calibrateHook } from './calibrate-hook.ts';
import type { Calibration, WorkOptions } from './results.ts';
import { loadSamples } from './samples.ts';

export interface CalibrateOptions extends WorkOptions {
  /** Where checks run, by default beside the samples file. For hook samples, it takes the place of `projectFolder`. */
  readonly root?: string | undefined;
}

/** Measures how often checks, or the hook, get samples with a known outcome wrong. Check samples run their commands. */
export async function calibrate(path: string, { root, ...options }: CalibrateOptions): Promise<Calibration> {
  const folder = root === undefined ? undefined : realFolder(root);
  const file = loadSamples(path, options.env);
  if (file.kind === 'checks') return calibrateChecks(path, file, folder ?? realFolder(dirname(path)), options);
  return calibrateHook(path, file.samples, { ...options, projectFolder: folder ?? options.projectFolder });
}

/** In a root that is not there, every check would fail for that reason alone. */
function realFolder(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
  throw new UserError(`${path}: no such folder`);
}
