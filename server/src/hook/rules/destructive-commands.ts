import { type Destructive, findDestructive, STATEMENT_MARK } from '../../guard/index.ts';
import { printable, quote, shorten } from '../../system/index.ts';
import { objectToUnchecked } from '../decision.ts';
import type { HookEvent } from '../event.ts';
import type { HookRule, Objection, RuleContext } from '../rule.ts';
import { commandLineOf, judgeToolCall } from '../tool-effects.ts';

const COMMAND_SHOWN = 200;
const PATTERN_SHOWN = 160;

export const destructiveCommands: HookRule = {
  name: 'destructive-commands',
  summary: 'Asks for approval before a command that destroys files, history, data or services.',
  events: ['PreToolUse'],
  check: (event, context) => judgeToolCall(event, () => objectToCommands(event, context)),
};

function objectToCommands(
  { shell, cwd }: HookEvent,
  { packs, env, projectFolder }: RuleContext,
): Objection | undefined {
  if (!shell) return undefined;
  const { commands, unchecked } = findDestructive(commandLineOf(shell), packs, undefined, { cwd, env, projectFolder });
  if (commands.length === 0) return unchecked === undefined ? undefined : objectToUnchecked(unchecked);
  return {
    reason: commands.map((found) => describe(found, shell.command)).join('\n'),
    repair: [
      'Do not run it, or do the same in another way, without human approval.',
      'Tell the user what it would destroy and why that is needed, give a rollback plan, and ask them.',
    ],
    triggers: commands.map(({ start, end, entry }) => ({ start, end, entry, text: shell.command.slice(start, end) })),
    approvable: true,
  };
}

function describe({ start, end, subject, entry }: Destructive, line: string): string {
  const why = entry.why === undefined ? '' : ` ${printable(entry.why)}`;
  const place = `${printable(entry.file)}:${entry.line}`;
  // A statement or a command inside a long script is clearer on its own.
  const written = line.slice(start, end).trim();
  const isClear = written !== '' && written.length <= COMMAND_SHOWN && !subject.includes(STATEMENT_MARK);
  const command = quote(isClear ? written : subject, COMMAND_SHOWN);
  return `The command ${command} is destructive.${why} (Pack entry ${place}: ${printable(shorten(entry.pattern, PATTERN_SHOWN))})`;
}
