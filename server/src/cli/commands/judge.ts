import type { Command } from 'commander';
import { ReplayJudge } from '../../calibration/index.ts';
import { eventFor, parseRuleLevels, replyText } from '../../hook/index.ts';
import { pastTranscript } from '../../hosts/index.ts';
import { UserError } from '../../system/index.ts';
import { collect, currentProject, readableTranscript, readPipedText } from '../input.ts';
import { printJson } from '../output.ts';

interface JudgeFlags {
  readonly rules?: ReturnType<typeof parseRuleLevels>;
  readonly transcript?: string;
  readonly ran?: readonly string[];
}

const USAGE = 'Pipe the message in, as in: echo "Done." | truthgate judge';

export function addJudgeCommand(program: Command): void {
  program
    .command('judge')
    .description("judge an agent's closing message from standard input, and print the verdict as JSON")
    .option('--rules <list>', 'set the levels of some rules, as in no-fake-cite,no-vibes=warn', parseRuleLevels)
    .option('--ran <command>', 'a command that your framework saw the agent run; may be repeated', collect)
    .option('--transcript <path>', 'hold the message against this transcript', readableTranscript)
    .action(({ rules, transcript, ran }: JudgeFlags) => {
      const message = readPipedText(USAGE);
      if (message.trim() === '') throw new UserError(`The message is empty, so nothing was judged. ${USAGE}`);
      const event = { ...eventFor('message', message, process.cwd()), commandsRun: ran };
      const hook = new ReplayJudge({ ...currentProject(), rules });
      const decision = hook.judge(event, transcript === undefined ? { cwd: event.cwd } : pastTranscript(transcript));
      const notices = hook.faults();
      printJson({
        verdict: decision.judged ? decision.verdict : 'unjudged',
        repair: replyText(decision, event),
        objections: decision.objections.map(({ rule, level, reason }) => ({ rule, level, reason })),
        notices,
      });
      if (!decision.judged) throw new UserError(['The message was not judged.', ...notices].join(' '));
      process.exitCode = decision.verdict === 'block' ? 2 : 0;
    });
}
