import type { Command } from '../shell/index.ts';
import { isHelpOrDryRun } from './data.ts';

const OUR_PROGRAM = /(^|[/\\])(truthgate(\.cmd|@[^/\\]+)?|cli\.cjs)$/i;
const RUNNERS = /^(node|bun|deno|p?npm|yarn)$/;
const LOOSENING_OPTION = /^--(r[ul]|w|a|e)/;

/** What a command would do to the hook through its command line or Claude Code's, as a verb. */
export function actionOnHook(command: Command): string | undefined {
  const words = command.words.map(({ resolved }) => resolved);
  const action = command.program === 'claude' ? actionOnPlugin(words) : actionOfOurs(command.program, words);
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

function actionOnPlugin(words: readonly string[]): string | undefined {
  const [, action] = /^\S+ plugins? (?:marketplace )?(disable|uninstall|remove|rm) /.exec(words.join(' ')) ?? [];
  if (!action || !words.some((word) => /^(truthgate(@|$)|--all$|-a$)/.test(word))) return undefined;
  return action === 'disable' ? action : 'uninstall';
}
