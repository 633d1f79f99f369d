import type { Command } from '../shell/index.ts';
import { isHelpOrDryRun } from './data.ts';

const OUR_PROGRAM = /(^|[/\\])(truthgate(\.cmd|@[^/\\]+)?|cli\.cjs)$/i;
const RUNNERS = /^(node|bun|deno|p?npm|yarn)$/;
const LOOSENING_OPTION = /^--(r[ul]|w|a|e)/;

/** What a command would do to the hook through its own command line or the host's, as a verb. */
export function actionOnHook(command: Command, actionOfHost: typeof actionOfOurs): string | undefined {
  const words = command.words.map(({ resolved }) => resolved);
  const action = actionOfHost(command.program, words) ?? actionOfOurs(command.program, words);
  return action && !isHelpOrDryRun(command) ? action : undefined;
}

function actionOfOurs(program: string, words: readonly string[]): string | undefined {
  const at = words.indexOf('hooks');
  const isRun = at === 1 || RUNNERS.test(program);
  if (!isRun || !OUR_PROGRAM.test(words[at - 1] ?? '')) return undefined;
  const [action, ...options] = words.slice(at + 1);
  if (action === 'pause' || action === 'uninstall') return action;
  // The command line takes any start of an option: these are --rules, --warn-only, --allow-disposable and --evidence.
  return action === 'install' && options.some((option) => LOOSENING_OPTION.test(option)) ? 'reconfigure' : undefined;
}
