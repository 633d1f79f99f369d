import { type Command, lists } from '../shell/index.ts';
import { dataWords } from './data.ts';

const SHORT_HELP =
  'git gh docker podman kubectl helm terraform tofu pulumi az gcloud systemctl wipefs shred cdk truthgate claude';
const HELP = /^(--help|-\?|\/\?)$/;
const DRY_RUN = /^(--?dry-?run(=(true|client|server))?|-whatif(:\$true)?)$/i;
const REAL_RUN = /^(--dry-run=(none|false)|--no-dry-run)$/;

/** Whether a command only shows its help, or says what it would do. */
export function onlyExplains(command: Command, data = dataWords(command)): boolean {
  const { program, words } = command;
  const args = words.filter((word) => !data.has(word)).map(({ value }) => value);
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  // On macOS, `rm folder --help` takes the flag for a second file.
  if (program === 'rm') return options[1] === '--help';
  if (program === 'aws' && args.at(-1) === 'help' && !args.at(-2)?.startsWith('-')) return true;
  const hasShortHelp = lists(SHORT_HELP, program);
  if (options.some((option) => HELP.test(option) || (hasShortHelp && /^-h(elp)?$/.test(option)))) return true;
  return options.some((option) => DRY_RUN.test(option)) && !options.some((option) => REAL_RUN.test(option));
}
