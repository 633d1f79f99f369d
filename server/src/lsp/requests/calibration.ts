import { audit, calibrate } from '../../calibration/index.ts';
import type { Job } from './handler.ts';

export const calibrateSamples: Job<'truthgate/calibrate'> = (
  { path, folder, unconfined },
  { env, signal, onProgress },
) => calibrate(path, { env, projectFolder: folder, unconfined, signal, onProgress });

export const auditProject: Job<'truthgate/audit'> = ({ folder }, { env, signal, onProgress }) =>
  audit([], { env, projectFolder: folder, signal, onProgress });
