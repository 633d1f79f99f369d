import { locate } from '../../../gate/index.ts';
import type { Loss } from '../../../shell/index.ts';
import { lossOf } from '../command-loss.ts';
import { inSpec } from '../repairs.ts';
import type { SpecRule } from '../subject.ts';

const REMEDIES: Record<Loss['cause'], string> = {
  fallback: 'Drop the fallback, or end it with "exit 1".',
  pipe: 'Drop the pipe, or turn on pipefail.',
  sequence: 'Join the commands with &&, or start with "set -e".',
  background: 'Run it in the foreground, or "wait" for its process id.',
  condition: 'End the failing branch with "exit 1".',
  'nothing-checked': 'Run a command that fails when the project is wrong.',
};

export const commandCannotFail: SpecRule = {
  code: 'command-cannot-fail',
  severity: 'error',
  *check(subject) {
    for (const command of subject.commands) {
      const loss = lossOf(subject, command);
      if (loss === undefined) continue;
      yield {
        span: locate(command.value, loss.span),
        message: `This command always exits ${command.check.expectExit}: ${loss.reason}. So the check can never fail. ${REMEDIES[loss.cause]}`,
        fixes: inSpec(command, loss.fix ? [loss.fix] : []),
      };
    }
  },
};
