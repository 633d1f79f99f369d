import type { Calibration, WorkProgress } from '../../calibration/index.ts';
import type { FileMistake } from '../../system/index.ts';
import type { File, InProject, Request, WithConsent } from './common.ts';

export type {
  Calibration,
  CheckCalibration,
  Confusion,
  Estimate,
  HookCalibration,
  Rate,
  SampleResult,
  WorkProgress,
} from '../../calibration/index.ts';

export type { FileMistake };

export interface CalibrationRequests {
  /** `text` takes the place of what is saved. A file with mistakes has no `kind`. */
  'truthgate/readSamples': Request<
    File & { readonly text?: string },
    { readonly kind?: Calibration['kind']; readonly mistakes: readonly FileMistake[] }
  >;
  /** Checks run in `root`, and by default beside the samples file. */
  'truthgate/calibrate': Request<
    File & InProject & WithConsent & { readonly root?: string | undefined },
    Calibration,
    WorkProgress
  >;
}
