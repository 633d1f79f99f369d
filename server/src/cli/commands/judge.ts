import type { Command } from 'commander';
import { decide, eventFor, loadContext, parseRuleLevels, replyText, withFaults } from '../../hook/index.ts';
import { DEFAULT_HOST } from '../../hosts/index.ts';
import { collect, enclosingProject, readableTranscript, readPipedText } from '../input.ts';
import { printJson } from '../output.ts';

interface JudgeFlags {
  readonly rules?: ReturnType<typeof parseRuleLevels>;
  readonly transcript?: string;
  readonly ran?: readonly string[];
}

export function addJudgeCommand(program: Command): void {
  program
    .command('judge')
    .description("judge an agent's closing message from standard input, and print the verdict as JSON")
    .option('--rules <list>', 'set the levels of some rules, as in no-fake-cite,no-vibes=warn', parseRuleLevels)
    .option('--ran <command>', 'a command that your framework saw the agent run; may be repeated', collect)
    .option('--transcript <path>', 'hold the message against this Claude Code transcript', readableTranscript)
    .action(({ rules, transcript, ran }: JudgeFlags) => {
      const message = readPipedText('Pipe the message in, as in: echo "Done." | truthgate judge');
      const event = { ...eventFor('message', message, process.cwd()), transcriptPath: transcript, commandsRun: ran };
      const context = loadContext({ ...enclosingProject(), host: DEFAULT_HOST });
      const config = { ...context.config, rules: { ...context.config.rules, ...rules } };
      const decision = withFaults(decide(event, { ...context, config }), context);
      printJson({
        verdict: decision.verdict,
        repair: replyText(decision, event),
        objections: decision.objections.map(({ rule, level, reason }) => ({ rule, level, reason })),
        notices: decision.notices,
      });
      process.exitCode = decision.verdict === 'block' ? 2 : 0;
    });
}
