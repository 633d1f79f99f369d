import { type Loss, proveCannotFail } from '../../shell/index.ts';
import type { CommandField, LintedSpec } from './subject.ts';

/** Why a command cannot fail, if that is proved. */
export function lossOf({ prove }: LintedSpec, { check: { run, expectExit } }: CommandField): Loss | undefined {
  return prove(`status ${expectExit} ${run}`, () => proveCannotFail(run, expectExit));
}
