import type { AddedSample } from '../../calibration/index.ts';
import type { LoggedBlock } from '../../hook/index.ts';
import type { ExemptionPlan } from '../../install/index.ts';
import type { File, FileLocation, Request } from './common.ts';

export type { LoggedBlock };

export interface BlockRequests {
  'truthgate/listBlocks': Request<{ readonly folders: readonly string[] }, BlockList>;
  'truthgate/sampleBlock': Request<
    File & { readonly block: LoggedBlock; readonly expect: 'block' | 'allow' },
    File & AddedSample
  >;
  'truthgate/previewAllow': Request<{ readonly block: LoggedBlock }, AllowPreview>;
  /** It writes only what was `shown`. */
  'truthgate/allowBlock': Request<{ readonly block: LoggedBlock; readonly shown: AllowPreview }, FileLocation>;
  'truthgate/approveBlock': Request<{ readonly code: string }, { readonly message: string }>;
}

export interface BlockList {
  readonly logPath: string;
  /** Newest first. */
  readonly blocks: readonly ListedBlock[];
}

export type AllowPreview = Omit<ExemptionPlan, 'after'>;

export interface ListedBlock extends LoggedBlock {
  readonly agentLabel?: string | undefined;
  /** Its approval code still waits for a person. */
  readonly isApprovable: boolean;
}
