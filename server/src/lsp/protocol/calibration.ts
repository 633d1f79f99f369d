import type { Calibration, SampleMistake, WorkProgress } from '../../calibration/index.ts';
import type { File, InProject, Request, WithConsent } from './common.ts';

export type {
  Calibration,
  CheckCalibration,
  Confusion,
  Estimate,
  HookCalibration,
  Rate,
  SampleMistake,
  SampleResult,
  WorkProgress,
} from '../../calibration/index.ts';

export interface CalibrationRequests {
  /** `text` takes the place of what is saved. A file with mistakes has no `kind`. */
  'truthgate/readSamples': Request<
    File & { readonly text?: string },
    { readonly kind?: Calibration['kind']; readonly mistakes: readonly SampleMistake[] }
  >;
  /** Checks run in `root`, and by default beside the samples file. */
  'truthgate/calibrate': Request<
    File & InProject & WithConsent & { readonly root?: string | undefined },
    Calibration,
    WorkProgress
  >;
}
