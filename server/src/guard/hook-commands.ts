// The commands that only the user may give to the hook: through its own command line, or the host's.
import { type Command, isFedArguments, type Word } from '../shell/index.ts';
import { isHelpOrDryRun } from './data.ts';

type ActionOfHost = (program: string, words: readonly string[]) => string | undefined;

const OUR_PROGRAM = /(^|[/\\:])(truthgate(\.cmd|\.ps1|@[^/\\]+)?|cli\.(cjs|bundled)\)?|truthgate[/\\]cli)$/i;
const OTHER_PACKAGE = /node_modules[/\\](?!.*truthgate)/i;
const RUNNERS = /(^|[/\\])(node(js)?|bun|deno|tsx|p?npm|pnpx|yarn)(\.exe|\.cmd)?$/i;
const LOOSENING_OPTION = /^--(r[ul]|w|a(?!g)|e|no-g)/;

/** A variable, a substitution, a wildcard or the placeholder of `xargs`. */
const HIDDEN = /[$*?]|^(\{\}|%)$/;
const LIKE_A_CODE = /^[a-z\d-]{6,9}$/i;

/** What a command of the line `source` would do to the hook, as a verb. */
export function actionOnHook(command: Command, source: string, actionOfHost: ActionOfHost): string | undefined {
  const words = command.words.flatMap(fieldsOf);
  // Every command is asked, and the patterns for our program are slow to compile.
  const mayBeOurs = words.includes('hooks') || words.includes('approve') || source.includes('approve');
  const args = mayBeOurs ? ourArguments(command.program, words) : undefined;
  if (approves(command, source, words, args)) return 'approve a command denied by';
  const action = actionOfHost(command.program, words) ?? actionOfHooks(args ?? []);
  return action && !isHelpOrDryRun(command) ? action : undefined;
}

/** The shell splits the value of a variable that is not quoted, such as one that holds `node cli.cjs`. */
function fieldsOf({ text, resolved, literal }: Word): string[] {
  return literal || /["']/.test(text) ? [resolved] : resolved.trim().split(/\s+/);
}

function isOurProgram(word: string): boolean {
  return OUR_PROGRAM.test(word) && !OTHER_PACKAGE.test(word);
}

/** Our arguments from the subcommand on, if this runs our program: directly, or by a runner such as `node`. */
function ourArguments(name: string, words: readonly string[]): string[] | undefined {
  const [first = ''] = words;
  const mayRun = RUNNERS.test(name || first) || (name === '' && HIDDEN.test(first));
  // The last, since a runner's own option may name the package too.
  const at = name === 'truthgate' ? 0 : (mayRun ? words : [first]).findLastIndex(isOurProgram);
  if (at < 0) return undefined;
  const rest = words.slice(at + 1);
  const subcommandAt = rest.findIndex((word) => !word.startsWith('-'));
  return subcommandAt < 0 ? [] : rest.slice(subcommandAt);
}

function approves(command: Command, source: string, words: readonly string[], args?: readonly string[]): boolean {
  // It has no dry run, and takes other spellings of help for a part of the code.
  if (words.includes('--help') || (words.includes('-h') && !words.includes('--'))) return false;
  if (!args) return approvesByHiddenProgram(command, words);
  const [subcommand] = args;
  const isHidden = subcommand === undefined ? isFedArguments(command) : HIDDEN.test(subcommand);
  return isHidden ? /(?<![\w-])approve(?![\w-])/.test(source) : subcommand === 'approve';
}

/** Other programs have an `approve` too, so one that cannot be told counts only if a code may follow. */
function approvesByHiddenProgram(command: Command, words: readonly string[]): boolean {
  const at = words.indexOf('approve');
  if (at < 0) return false;
  const operands = words.slice(0, at).filter((word) => !word.startsWith('-'));
  const program = RUNNERS.test(operands[0] ?? '') ? operands.slice(1) : operands;
  if (program.length === 0 || !program.every((word) => HIDDEN.test(word))) return false;
  const code = words.slice(at + 1).join('');
  return code === '' ? isFedArguments(command) : HIDDEN.test(code) || LIKE_A_CODE.test(code);
}

function actionOfHooks([subcommand, ...rest]: readonly string[]): string | undefined {
  if (subcommand !== 'hooks') return undefined;
  const [action, ...options] = rest.filter((word) => word !== '--');
  if (action === 'pause' || action === 'uninstall') return action;
  // The command line takes any start of --rules, --warn-only, --allow-disposable, --evidence and --no-guard-releases.
  return action === 'install' && options.some((option) => LOOSENING_OPTION.test(option)) ? 'reconfigure' : undefined;
}
