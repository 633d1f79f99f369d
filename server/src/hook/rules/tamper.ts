import { actionOnHook, type HookPart, hookPartFinder } from '../../guard/index.ts';
import { quote } from '../../system/index.ts';
import type { HookEvent } from '../event.ts';
import type { Objection, HookRule, RuleContext } from '../rule.ts';
import { changedFiles, commandLineOf, judgeToolCall, triggerOf } from '../tool-effects.ts';

const PARTS: Record<HookPart, string> = {
  files: "the Truthgate hook's own files",
  wiring: 'the settings that run the Truthgate hook',
  packs: 'a folder that the Truthgate hook loads packs from',
  state: "the Truthgate hook's approvals, pauses, counters or cache",
};

const USER_ONLY = 'Only the user may do that. Show them the exact change or command, say why, and leave it to them.';

export const tamper: HookRule = {
  name: 'tamper',
  summary:
    "Refuses an agent's changes to the hook's files, settings and packs, and its attempts to pause it or approve a command.",
  events: ['PreToolUse'],
  check: (event, context) =>
    judgeToolCall(event, () => objectToCommand(event, context) ?? objectToChange(event, context)),
};

function objectToCommand({ shell }: HookEvent, { host }: RuleContext): Objection | undefined {
  if (!shell) return undefined;
  for (const command of commandLineOf(shell).commands) {
    const action = command.remote ? undefined : actionOnHook(command, shell.command, host.actionOnHook);
    if (action === undefined) continue;
    const { start, end } = command;
    const text = shell.command.slice(start, end);
    return {
      reason: `The command ${quote(text, 200)} would ${action} the Truthgate hook.`,
      repair: [USER_ONLY],
      triggers: [{ text, start, end }],
    };
  }
  return undefined;
}

function objectToChange(event: HookEvent, context: RuleContext): Objection | undefined {
  const actions = changedFiles(event, context);
  if (actions.length === 0) return undefined;
  const changed = actions.map(({ path }) => path);
  const partAt = hookPartFinder(context, (locations) => context.host.protectedPaths(locations, changed));
  const tampering = actions.filter(partAt);
  // A person can tell what a variable holds. But one approval of a change to the state could buy any number of others.
  const refused = tampering.find((each) => each.located || partAt(each) === 'state');
  const action = refused ?? tampering[0];
  const part = action && partAt(action);
  if (!action || !part) return undefined;
  return {
    reason: `A change to ${quote(action.named, 200)} ${action.located ? 'would' : 'may'} alter ${PARTS[part]}.`,
    repair: [USER_ONLY],
    triggers: [triggerOf(action, event)],
    approvable: !refused,
  };
}
