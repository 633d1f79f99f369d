import { nameBelow } from '../../guard/index.ts';
import { quote } from '../../system/index.ts';
import { isSecretPath } from '../../tools/index.ts';
import type { HookEvent } from '../event.ts';
import type { HookRule, Objection, RuleContext } from '../rule.ts';
import { changedFiles, judgeToolCall, triggerOf } from '../tool-effects.ts';

export const secretWrites: HookRule = {
  name: 'secret-writes',
  summary: 'Refuses writes to .env files, secrets/ and personal Claude Code settings.',
  events: ['PreToolUse', 'PostToolUse'],
  check: (event, context) => judgeToolCall(event, () => objectToWrite(event, context)),
};

function objectToWrite(event: HookEvent, context: RuleContext): Objection | undefined {
  const isSecret = (name: string) => isSecretPath(name) || context.host.isSecretPath(name);
  // Copying or deleting such a file puts nothing of the agent's own into it. The destructive packs ask about those.
  const write = changedFiles(event, context).find(
    ({ path, kind }) =>
      (kind === 'overwrite' || kind === 'append') && isSecret(nameBelow(context.projectFolder, path) ?? path),
  );
  if (!write) return undefined;
  const file = quote(write.named, 200);
  const triggers = [triggerOf(write, event)];
  if (event.name === 'PostToolUse') {
    return {
      reason: `${file} is a path for secrets, and it was just written.`,
      repair: ['Tell the user now what changed in it, without repeating a secret. Do not write to it again.'],
      triggers,
    };
  }
  return {
    reason: `${file} is a path for secrets, which only the user may write.`,
    repair: [
      'Do not write it in another way. Tell the user what to put there, or put placeholders in a template such as .env.example.',
    ],
    triggers,
  };
}
