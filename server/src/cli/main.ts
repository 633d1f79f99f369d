import { Command } from 'commander';
import { isInternal, messageOf, VERSION, writeFault } from '../system/index.ts';
import { expandAbbreviations } from './abbreviations.ts';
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
import { addReceiptsCommand } from './commands/receipts.ts';
import { addVerifyCommand } from './commands/verify.ts';

const COMMANDS = [
  addVerifyCommand,
  addCalibrateCommand,
  addReceiptsCommand,
  addInitCommand,
  addLintCommand,
  addHooksCommand,
  addDoctorCommand,
  addExplainCommand,
  addJudgeCommand,
  addAuditCommand,
  addLspCommand,
  addGithubActionCommand,
];

const program = new Command('truthgate')
  .description('Proves that checks can fail, and stops coding agents from claiming what they did not check.')
  .version(`truthgate ${VERSION}`, '--version')
  .configureOutput({ outputError: (text, write) => write(text.replace(/^error: /, 'truthgate: ')) });
for (const addCommand of COMMANDS) addCommand(program);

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
