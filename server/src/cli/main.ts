import { Command } from 'commander';
import { isInternal, messageOf, VERSION, writeFault } from '../system/index.ts';
import { addApproveCommand } from './commands/approve.ts';
import { addAuditCommand } from './commands/audit.ts';
import { addCalibrateCommand } from './commands/calibrate.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addExplainCommand } from './commands/explain.ts';
import { addGithubActionCommand } from './commands/github-action.ts';
import { addHooksCommand } from './commands/hooks.ts';
import { addInitCommand } from './commands/init.ts';
import { addJudgeCommand } from './commands/judge.ts';
import { addLintCommand } from './commands/lint.ts';
import { addLspCommand } from './commands/lsp.ts';
import { addProveCommand } from './commands/prove.ts';
import { addReceiptsCommand } from './commands/receipts.ts';
import { addReviewCommand } from './commands/review.ts';
import { addVerifyCommand } from './commands/verify.ts';

const program = new Command('truthgate')
  .description('Proves that checks can fail, and stops coding agents from claiming what they did not check.')
  .version(`truthgate ${VERSION}`, '--version')
  .configureOutput({ outputError: (text, write) => write(text.replace(/^error: /, 'truthgate: ')) });

addVerifyCommand(program);
addProveCommand(program);
addCalibrateCommand(program);
addReceiptsCommand(program);
addInitCommand(program);
addLintCommand(program);
addHooksCommand(program);
addApproveCommand(program);
addDoctorCommand(program);
addExplainCommand(program);
addJudgeCommand(program);
addReviewCommand(program);
addAuditCommand(program);
addLspCommand(program);
addGithubActionCommand(program);

let outputError: unknown;
process.stdout.on('error', (error: unknown) => (outputError ??= error));
process.on('exit', () => {
  // A reader that stops early, such as `head`, must not change the exit code.
  if (outputError === undefined || isInternal(outputError)) return;
  process.stderr.write(`truthgate: ${writeFault('the output', outputError)}\n`);
  process.exitCode ||= 1;
});

program.parseAsync(expandAbbreviations(program, process.argv.slice(2)), { from: 'user' }).catch((error: unknown) => {
  const kind = isInternal(error) ? 'internal error: ' : '';
  process.stderr.write(`truthgate: ${kind}${messageOf(error)}\n`);
  process.exitCode = 1;
});

/** The Python truthgate takes any unambiguous start of a flag (`--js`), so scripts that call it may rely on that. */
function expandAbbreviations(program: Command, words: readonly string[]): string[] {
  let command = program;
  const endOfFlags = words.includes('--') ? words.indexOf('--') : words.length;
  return words.map((word, index) => {
    command = command.commands.find((subcommand) => subcommand.name() === word) ?? command;
    const [typed] = /^--[\w-]+(?==|$)/.exec(word) ?? [];
    if (typed === undefined || index > endOfFlags) return word;
    const flags = [...command.options.map((option) => option.long), '--help'];
    const [only, ...others] = flags.filter((flag) => flag?.startsWith(typed));
    return only === undefined || others.length > 0 ? word : only + word.slice(typed.length);
  });
}
