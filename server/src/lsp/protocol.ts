// What the VS Code client and the server say to each other beyond the standard protocol. It holds only types.
import type { BlockRequests } from './protocol/blocks.ts';
import type { CalibrationRequests } from './protocol/calibration.ts';
import type { GateRequests } from './protocol/gate.ts';
import type { InstallRequests } from './protocol/install.ts';
import type { PackRequests } from './protocol/packs.ts';
import type { ProveRequests } from './protocol/prove.ts';
import type { SessionRequests } from './protocol/sessions.ts';

export type * from './protocol/blocks.ts';
export type * from './protocol/calibration.ts';
export type * from './protocol/gate.ts';
export type * from './protocol/install.ts';
export type * from './protocol/packs.ts';
export type * from './protocol/prove.ts';
export type * from './protocol/sessions.ts';

/** Paths are absolute. A request's progress goes to its `progressToken` parameter, by `$/progress`. */
type Requests = BlockRequests &
  CalibrationRequests &
  GateRequests &
  InstallRequests &
  PackRequests &
  ProveRequests &
  SessionRequests;

export type Method = keyof Requests;
export type ParamsOf<M extends Method> = Requests[M]['params'];
export type ResultOf<M extends Method> = Requests[M]['result'];
export type ProgressOf<M extends Method> = Requests[M]['progress'];
