export interface Request<Params, Result, Step = never> {
  readonly params: Params;
  readonly result: Result;
  readonly progress: Step;
}

export interface File {
  readonly path: string;
}

export interface FileLocation extends File {
  /** Counted from 1. */
  readonly line: number;
}

export interface InProject {
  readonly folder: string;
}

export interface WithConsent {
  /** Where there is no sandbox, controls and experiments may run in a plain copy. */
  readonly unconfined?: boolean;
}
