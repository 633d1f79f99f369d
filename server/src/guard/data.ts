// The parts of a command that never run: text that it prints, stores or searches for, and all of a dry run.
import { type Command, findOption, lists, readArguments, type Word } from '../shell/index.ts';

const ONLY_DATA = 'echo printf : true man tldr which type whereis say write-output write-host select-string get-help';
const SEARCHERS = 'grep egrep fgrep zgrep rg ag ack findstr';
const SEARCH_OPTIONS = '-A -B -C -m -f -g --glob --type --include --exclude --exclude-dir';
const SCRIPTED = 'sed gsed awk gawk jq yq';
const TEXT_SINKS =
  'cat tee git gh glab jj patch wc head tail sort diff less pbcopy sponge read mail set-content out-file';

/** Options whose value is prose or a search term, in any program. */
const TEXT_OPTIONS =
  '--message --body --title --notes --description --comment --subject --summary --grep --search --prompt ' +
  '--testNamePattern --test-name-pattern';

const TEXT_OPTIONS_OF: Readonly<Record<string, string>> = {
  'git jj hg svn': '-m -am -S -G',
  'gh glab': '-b -t -m -n',
  'vitest jest mocha playwright pytest bun go npm pnpm yarn': '-t -g -k -run',
  // eslint-disable-next-line no-restricted-syntax -- It is a program in a command line here, whichever host runs it.
  claude: '-p',
  pgrep: '-f -af -fa -fl -lf',
  rsync: '--exclude --include --filter',
  'set-content add-content': '-Value',
};

const SHORT_HELP =
  'git gh docker podman kubectl helm terraform tofu pulumi az gcloud systemctl wipefs shred cdk truthgate claude';

const HELP = /^(--help|-\?|\/\?)$/;
const DRY_RUN = /^(--?dry-?run(=(true|client|server))?|-whatif(:\$true)?)$/i;
const REAL_RUN = /^(--dry-run=(none|false)|--no-dry-run)$/;

/** The arguments that a command prints, stores or searches for. */
export function dataWords({ program, words }: Command): Set<Word> {
  const args = words.slice(1);
  if (lists(ONLY_DATA, program)) return new Set(args);
  if (lists(SEARCHERS, program)) return new Set(scriptWords(args, SEARCH_OPTIONS));
  if (lists(SCRIPTED, program)) return new Set(scriptWords(args, '-f -F -v'));
  if (program === 'git' && args[0]?.value === 'grep') return new Set(scriptWords(args.slice(1), SEARCH_OPTIONS));

  const own = Object.entries(TEXT_OPTIONS_OF).find(([programs]) => lists(programs, program))?.[1] ?? '';
  const takesText = (option: string) => option.startsWith('-') && lists(`${TEXT_OPTIONS} ${own}`, option);
  return new Set(
    args.filter(({ value }, index) => {
      // In `git restore -S --worktree`, the same letter is a plain flag.
      const isFlag = /^-\S*$/.test(value);
      const equals = value.indexOf('=');
      return (
        (equals > 0 && takesText(value.slice(0, equals))) ||
        (!isFlag && takesText(args[index - 1]?.value ?? '') && !isGitPath(args))
      );
    }),
  );
}

export function isHelpOrDryRun(command: Command, data = dataWords(command)): boolean {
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

/** Whether a command only stores or shows what it is given on its input. */
export function takesInputAsData({ program }: Command): boolean {
  return program === '' || lists(`${ONLY_DATA} ${SEARCHERS} ${SCRIPTED} ${TEXT_SINKS}`, program);
}

/** Whether a command does nothing but print, search or filter text. */
export function onlyHandlesText({ program }: Command): boolean {
  return lists(`${ONLY_DATA} ${SEARCHERS} ${SCRIPTED}`, program);
}

/** For these subcommands `-m` and `-S` take no text, so what follows is a path. */
function isGitPath(args: readonly Word[]): boolean {
  return args.slice(0, 5).some(({ value }) => value === 'restore' || value === 'checkout');
}

/** The pattern or script: the value of each `-e`, or else the first operand. */
function scriptWords(args: readonly Word[], valued: string): Word[] {
  const scriptOptions = '-e --regexp --expression';
  const filled = args.filter(({ value }) => value !== '');
  const read = readArguments(filled, `${scriptOptions} ${valued}`);
  if (!findOption(read, `${scriptOptions} -f`)) return read.operands.slice(0, 1);
  const starts = new Set(
    read.options.filter(({ name }) => lists(scriptOptions, name)).map(({ value }) => value?.start),
  );
  return args.filter(({ start }) => starts.has(start));
}
