import { calibrate, examineSamples } from '../../calibration/index.ts';
import type { Job } from './handler.ts';

export const readSamples: Job<'truthgate/readSamples'> = ({ path, text }, { env }) => examineSamples(path, env, text);

export const calibrateSamples: Job<'truthgate/calibrate'> = ({ path, folder, root, unconfined }, context) =>
  calibrate(path, { ...context, projectFolder: folder, root, unconfined });
