// Tells whether a command is destructive, what it would lose and whether it changes protected files, and finds the
// secrets in a text. It runs only a look's read-only questions. What it cannot read to the end is reported, never passed.
export { allowEntryFor, cannotAllow, scopesOfStopped, scopesToAllow } from './allow-entry.ts';
export { APPROVED_PACK, whyTooBroad } from './broad-entry.ts';
export {
  maskArguments,
  maskCommand,
  maskOutput,
  maskText,
  maskWithReason,
  secretFinder,
  secretValuesOfEnvironment,
  secretValuesOfRun,
} from './credentials/mask.ts';
export { type Destructive, findDestructive } from './destructive.ts';
export { findExemption, isScoped } from './exemptions.ts';
export { type FileAction, fileActionsOf, nameBelow, writeAction } from './file-actions.ts';
export { actionOnHook } from './hook-commands.ts';
export { type Looker, lookerFor } from './looks/look.ts';
export type { PastResult, PastStep } from './looks/session/step.ts';
export { type LineStart, type ScopedCommand, scopedLine } from './scoped-line.ts';
export { type HookLocations, type HookPart, hookPartFinder, type HostPaths } from './tampering.ts';
export { STATEMENT_MARK, viewsOfLine } from './views.ts';
