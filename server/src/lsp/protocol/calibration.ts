import type {
  Calibration,
  CheckCalibration,
  Confusion,
  Estimate,
  HookCalibration,
  Rate,
  SampleResult,
  WorkProgress,
} from '../../calibration/index.ts';
import type { File, InProject, Request, WithConsent } from './common.ts';

export type { Calibration, CheckCalibration, Confusion, Estimate, HookCalibration, Rate, SampleResult, WorkProgress };

export interface CalibrationRequests {
  'truthgate/calibrate': Request<File & InProject & WithConsent, Calibration, WorkProgress>;
}
