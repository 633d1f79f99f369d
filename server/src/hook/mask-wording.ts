import {
  asSecrets,
  maskKnown,
  maskText,
  secretsInCommand,
  secretsInText,
  secretValuesOfEnvironment,
} from '../guard/index.ts';
import { type Environment, MASK, MEGABYTE, runWithin, shorten } from '../system/index.ts';
import type { HookEvent } from './event.ts';

export interface EventText {
  /** The command, the message, the paths or the task. */
  readonly text: string;
  /** What the hook said about it. */
  readonly reason: string;
}

const TIME_LIMIT_MS = 2000;
const LONGEST_COMMAND = MEGABYTE;

/**
 * An event's wording as it may be stored, with the text shortened to `limit`. The two are masked together, because a
 * reason quotes a piece of the text, which alone may not show that it holds a secret.
 */
export function maskEventText(
  { text, reason }: EventText,
  { shell }: Pick<HookEvent, 'shell'>,
  env: Environment,
  limit = Infinity,
): EventText {
  if (shell && text.length > LONGEST_COMMAND) return withheld(`${LONGEST_COMMAND / MEGABYTE} MB`);
  const mask = () => {
    // Masked before the last cut, because half a token no longer looks like one.
    const head = shorten(text, limit * 4);
    // The end of a command can make its start a secret, as in `echo … > .env`.
    const own = shell ? secretsInCommand(text, shell.dialect) : secretsInText(head);
    const secrets = [...own, ...asSecrets(secretValuesOfEnvironment(env))];
    return { text: shorten(maskKnown(head, secrets), limit), reason: maskText(reason, secrets) };
  };
  // The reply waits for the log, and the host lets a command run once the hook times out.
  return runWithin(TIME_LIMIT_MS, mask) ?? withheld(`${TIME_LIMIT_MS / 1000} s`);
}

function withheld(limit: string): EventText {
  return { text: MASK, reason: `The text and the reason are not kept: masking them goes past the limit of ${limit}.` };
}
