import { type Destructive, findDestructive, type Looker, STATEMENT_MARK } from '../../guard/index.ts';
import { destroysNothing } from '../../packs/index.ts';
import { printable, quote, shorten } from '../../system/index.ts';
import { objectToUnchecked } from '../decision.ts';
import type { HookEvent, ShellCall } from '../event.ts';
import type { HookContext, HookRule, Objection, RuleContext } from '../rule.ts';
import { commandLineOf, judgeToolCall, needsTimeLimit } from '../tool-effects.ts';

const COMMAND_SHOWN = 200;
const PATTERN_SHOWN = 160;

type LookerOf = (event: HookEvent, shell: ShellCall, context: HookContext) => Looker;

// The smaller bundle asks first whether a look is needed, and the search is made once.
const unlooked = new WeakMap<ShellCall, ReturnType<typeof findDestructive>>();

/** Without `lookerOf` it judges the text alone, which is enough wherever `needsLook` is false. */
export function destructiveCommands(lookerOf?: LookerOf): HookRule {
  return {
    name: 'destructive-commands',
    summary: 'Asks for approval before a command that destroys files, history, data or services.',
    events: ['PreToolUse'],
    check: (event, context) => judgeToolCall(event, () => objectToCommands(event, context, lookerOf)),
  };
}

/** Whether the verdict may depend on more than the text: on a look, or on a folder that only the transcript has. */
export function needsLook(event: HookEvent, context: HookContext): boolean {
  const { name, shell } = event;
  if (!shell || name !== 'PreToolUse' || context.config.rules['destructive-commands'] === 'off') return false;
  // Only the rule itself searches under a time limit.
  if (needsTimeLimit(shell)) return true;
  const found = search(event, shell, context);
  unlooked.set(shell, found);
  return found.commands.some(({ entry }) => entry.look ?? shell.isFolderHidden);
}

function search({ cwd }: HookEvent, shell: ShellCall, { packs, env, projectFolder }: HookContext, look?: Looker) {
  const lineStart = shell.isFolderHidden ? undefined : { cwd, env, projectFolder };
  return findDestructive(commandLineOf(shell), packs, { lineStart, look });
}

function objectToCommands(event: HookEvent, context: RuleContext, lookerOf?: LookerOf): Objection | undefined {
  const { shell } = event;
  if (!shell) return undefined;
  const { commands, harmless, unchecked } =
    unlooked.get(shell) ?? search(event, shell, context, lookerOf?.(event, shell, context));
  for (const found of [...harmless, ...commands])
    if (found.finding) context.noteLook(`Looked at ${nameOf(found, shell.command)}. ${found.finding.text}`);
  if (commands.length === 0) return unchecked === undefined ? undefined : objectToUnchecked(unchecked);
  return {
    reason: commands.map((found) => describe(found, shell.command)).join('\n'),
    repair: [
      'Do not run it, or do the same in another way, without human approval.',
      commands.every(({ entry }) => destroysNothing(entry))
        ? 'Tell the user why it is needed, and ask them.'
        : 'Tell the user what it would destroy and why that is needed, give a rollback plan, and ask them.',
    ],
    triggers: commands.map(({ start, end, entry }) => ({ start, end, entry, text: shell.command.slice(start, end) })),
    approvable: true,
  };
}

function describe(found: Destructive, line: string): string {
  const { entry, finding } = found;
  const loss = finding?.outcome === 'loss' ? ` ${finding.text}` : '';
  const why = entry.why === undefined ? '' : ` ${printable(entry.why)}`;
  const source = `${printable(entry.file)}:${entry.line}: ${printable(shorten(entry.pattern, PATTERN_SHOWN))}`;
  const verdict = destroysNothing(entry) ? 'needs approval' : 'is destructive';
  return `The command ${nameOf(found, line)} ${verdict}.${loss}${why} (Pack entry ${source})`;
}

function nameOf({ start, end, subject }: Destructive, line: string): string {
  // A statement or a command inside a long script is clearer on its own.
  const written = line.slice(start, end).trim();
  const isClear = written !== '' && written.length <= COMMAND_SHOWN && !subject.includes(STATEMENT_MARK);
  return quote(isClear ? written : subject, COMMAND_SHOWN);
}
