// Reviewers read a pull request and a commit message, and not the chat. Both are judged before they are sent.
import { pathFrom } from '../../shell/index.ts';
import { hasContent, LIMITS, readTextFile } from '../../system/index.ts';
import { isCheck, purposeOf, type SentText, sentTextOf } from '../../tools/index.ts';
import { tooSlow } from '../decision.ts';
import type { HookEvent } from '../event.ts';
import { first } from '../message/match.ts';
import { ParsedMessage } from '../message/parsed-message.ts';
import type { Objection, RuleContext } from '../rule.ts';
import { commandLineOf, runByDeadline } from '../tool-effects.ts';
import { entriesOf, type Transcript, waitUntil } from '../transcript/transcript.ts';
import { CHECK_KINDS, findWorstClaim, objectionTo } from './judge.ts';

export const MAY_SEND = /\b(?:commit|pr|mr)\b/;

/** Only explicit claims about checks count. With no transcript there is nothing to hold them against. */
export function judgeSentText(
  event: HookEvent,
  context: RuleContext,
  timeLimitMs: number = LIMITS.hookJudgementMs,
): Objection | undefined {
  if (context.config.evidence === 'message' || !maySend(event)) return undefined;
  const result = runByDeadline(event, timeLimitMs, () => ({ objection: objectionToSent(event, context) }));
  if (!result) throw new Error(tooSlow(timeLimitMs));
  return result.objection;
}

function objectionToSent(event: HookEvent, context: RuleContext): Objection | undefined {
  const sent = sentBy(event, context);
  const transcript = sent.length > 0 ? context.openTranscript(event) : undefined;
  if (!transcript) return undefined;
  const judge = () =>
    first(
      sent.flatMap(({ what, text, files }) => {
        const whole = [text, ...files.map((file) => contentOf(file, transcript))].join('\n');
        const claim = findWorstClaim(new ParsedMessage(whole, context.packs), transcript, event, context, CHECK_KINDS);
        return claim ? [{ ...objectionTo(claim, `The ${what}`), triggers: [] }] : [];
      }),
    );
  if (!judge()) return undefined;
  // The check may be an earlier call of the same reply, which the host has not written yet.
  waitUntil(() => hasCaughtUp(transcript, event), context.sleep);
  return judge();
}

function maySend({ shell, pullRequestBody }: HookEvent): boolean {
  return shell ? MAY_SEND.test(shell.command) : pullRequestBody !== undefined;
}

export function sendsText(event: HookEvent): boolean {
  if (!maySend(event)) return false;
  if (!event.shell) return true;
  const { commands } = commandLineOf(event.shell);
  return commands.some((command) => sentTextOf(command, commands));
}

/** A line that first runs a check, as in `npm test && git commit`, has evidence that is still to come. */
function sentBy({ shell, pullRequestBody, cwd }: HookEvent, { packs }: RuleContext): SentText[] {
  if (pullRequestBody !== undefined) return [{ what: 'pull request', text: pullRequestBody, files: [] }];
  if (!shell) return [];
  const { commands } = commandLineOf(shell);
  return commands.flatMap((command, index) => {
    const sent = sentTextOf(command, commands);
    if (!sent || commands.slice(0, index).some((each) => isCheck(purposeOf(each, packs).kind))) return [];
    const folder = pathFrom(pathFrom('.', cwd), command.folder ?? '.');
    return [{ ...sent, files: sent.files.flatMap((file) => pathFrom(folder, file) ?? []) }];
  });
}

/** In a replay the file is long gone, and the transcript has what was written to it. */
function contentOf(path: string, transcript: Transcript): string {
  if (hasContent(path)) return readTextFile(path, LIMITS.sentTextBytes);
  const edit = first(entriesOf(transcript), (entry) => entry.kind === 'edit' && pathFrom('.', entry.path) === path);
  return (edit?.kind === 'edit' && edit.rewrite?.().after) || '';
}

function hasCaughtUp(transcript: Transcript, { shell }: HookEvent): boolean {
  let sawCall = false;
  for (const entry of entriesOf(transcript)) {
    const isAwaited =
      entry.kind === 'shell' ? entry.result().ending === 'awaited' : entry.kind === 'tool' && !entry.result();
    if (!isAwaited) return sawCall;
    if (sawCall) return false;
    sawCall = entry.kind === 'shell' ? entry.command === shell?.command : !shell;
  }
  return false;
}
