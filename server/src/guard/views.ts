import type { Command, Word } from '../shell/command.ts';
import { type ChangeKind, fileChanges } from '../shell/file-changes.ts';
import { readGlobalOptions } from '../shell/global-options.ts';
import { lists } from '../shell/options.ts';
import { shorten } from '../system/text.ts';
import { dataWords } from './data.ts';
import { blankerFor, scriptIn, statementsOf } from './statements.ts';

/** One line that entries are tried on. */
export interface View {
  readonly text: string;
  readonly command: Command;
  /** The line that an `allow/` entry for just this should match. */
  readonly subject: string;
}

const STATEMENT_MARK = '<<<';
const CLIENT_SHOWN = 200;
const CHANGE_MARKS: Partial<Record<ChangeKind, string>> = { overwrite: '>', replace: '>', append: '>>', remove: 'rm' };
const SHORT_HELP = 'git gh docker podman kubectl helm terraform tofu pulumi az gcloud systemctl';

/** What entries see of a command: the command itself first, then each file that it changes and each statement. */
export function viewsOf(command: Command): View[] {
  const data = dataWords(command);
  if (onlyExplains(command, data)) return viewsOf({ ...command, program: '', words: [], input: undefined });

  const [name, ...args] = command.words;
  const blanker = blankerFor(command);
  const show = (word: Word) => (data.has(word) ? blanked(word) : blanker ? bareArgument(word, blanker) : word.resolved);
  const redirects = command.redirects
    .filter(({ access, target }) => access !== undefined && target.value !== '/dev/null')
    .map(({ access, target }) => `${access === 'read' ? '<' : access === 'append' ? '>>' : '>'} ${target.resolved}`);
  // A name that a variable holds is left as written, so that its arguments are not taken for a command.
  const program = command.program || (name?.value ?? '');

  const subject = oneLine([program, ...subcommandFirst(command.program, args).map(show), ...redirects]);
  const asOrdered = oneLine([name?.value ?? '', ...args.map(show), ...redirects]);
  const files = fileChanges(command).flatMap(({ kind, path }) => {
    const mark = CHANGE_MARKS[kind];
    return mark ? oneLine([mark, path.startsWith('-') ? `./${path}` : path]) : [];
  });
  const own = [...new Set([subject, asOrdered, ...files])].map((text) => ({ text, command, subject }));

  const statements = statementsOf(command);
  if (statements.length === 0) return own;
  const connection = args.filter((word) => !scriptIn(word)).map(show);
  const client = shorten(oneLine([program, ...connection]), CLIENT_SHOWN);
  return own.concat(
    statements.map((statement) => {
      const text = `${client} ${STATEMENT_MARK} ${statement}`;
      return { text, command, subject: text };
    }),
  );
}

/** Whether a command only shows its help, or says what it would do. */
export function onlyExplains({ program, words }: Command, data: ReadonlySet<Word>): boolean {
  const args = words.filter((word) => !data.has(word)).map(({ value }) => value);
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  // On macOS, `rm folder --help` takes the flag for a second file.
  if (program === 'rm') return options[1] === '--help';
  if (program === 'aws' && args.at(-1) === 'help' && !args.at(-2)?.startsWith('-')) return true;
  const flags = lists(SHORT_HELP, program) ? /^(--?help|-h)$/ : /^(--help|-whatif|-\?)$/i;
  return options.some((option) => flags.test(option));
}

/** `docker --context prod stop web` as `docker stop web --context prod`, so that an entry need not skip options. */
function subcommandFirst(program: string, args: readonly Word[]): readonly Word[] {
  const operands = readGlobalOptions(program, args)?.operands;
  if (!operands || operands.length === args.length) return args;
  // Git gives the same letters other meanings after the subcommand.
  if (program === 'git') return operands;
  const moved = new Set(operands);
  return operands.concat(args.filter((word) => !moved.has(word)));
}

function blanked({ value }: Word): string {
  return `${/^--[\w-]+=/.exec(value)?.[0] ?? ''}''`;
}

function bareArgument(word: Word, blanker: (script: string) => string): string {
  const script = scriptIn(word)?.resolved;
  return script === undefined ? word.resolved : word.resolved.slice(0, -script.length) + blanker(script);
}

function oneLine(parts: readonly string[]): string {
  return parts.join(' ').replaceAll(STATEMENT_MARK, ' ').replace(/\s+/g, ' ').trim();
}
