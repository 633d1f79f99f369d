import { locate } from '../../../gate/index.ts';
import type { Loss } from '../../../shell/index.ts';
import { lossOf, specRule } from '../linted-spec.ts';
import { inSpec } from '../repairs.ts';

const REMEDIES: Record<Loss['cause'], string> = {
  fallback: 'Drop the fallback, or end it with "exit 1".',
  pipe: 'Drop the pipe, or turn on pipefail.',
  sequence: 'Join the commands with &&, or start with "set -e".',
  background: 'Run it in the foreground, or "wait" for its process id.',
  condition: 'End the failing branch with "exit 1".',
  'nothing-checked': 'Run a command that fails when the project is wrong.',
};

export const commandCannotFail = specRule('command-cannot-fail', 'error', function* (spec) {
  for (const command of spec.commands) {
    const loss = lossOf(spec, command);
    if (loss === undefined) continue;
    yield {
      span: locate(command.value, loss.span),
      message: `This command always exits ${command.check.expectExit}: ${loss.reason}. So the check can never fail. ${REMEDIES[loss.cause]}`,
      fixes: inSpec(command, loss.fix ? [loss.fix] : []),
    };
  }
});
