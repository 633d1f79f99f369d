import { basename, dirname, join } from 'node:path';
import {
  levelsBy,
  type LoadedContext,
  pauseEndText,
  replyText,
  type Trigger,
  type TriggerEntry,
  tryEvent,
  userText,
  waive,
} from '../../hook/index.ts';
import { contextsInForce } from '../../hosts/index.ts';
import type { EntryLink, PlaygroundInput, PlaygroundObjection } from '../protocol.ts';
import { userFiles } from '../user-files.ts';
import type { Query } from './handler.ts';
import { type TriedMoment, momentOf } from './tried-moment.ts';

export const tryHook: Query<'truthgate/tryHook'> = async (input, { env, unsaved }) => {
  const moment = await momentOf(input, env);
  const { event, isAsTyped } = moment;
  const copies = contextsInForce({ env, projectFolder: input.folder }, unsaved);
  const { decision, judged, pausedUntil, claims } = tryEvent(
    event,
    copies.map((copy) => adjusted(copy, input, moment)),
  );
  const pause = pausedUntil && {
    endsAt: pausedUntil.getTime(),
    endText: pauseEndText(pausedUntil),
    verdict: decision.verdict,
  };
  const met = pause ? waive(decision, '') : decision;
  return {
    verdict: met.verdict,
    judged,
    isTurnLost: input.turn !== undefined && !moment.transcript,
    pause,
    objections: decision.objections.map(({ rule, triggers = [] }) => ({
      rule,
      triggers: triggers.map((trigger) => shown(trigger, isAsTyped)),
    })),
    claims: claims?.map(({ text, verdict, reason }) => ({ text, verdict, reason })),
    looks: decision.looks ?? [],
    reply: replyText(met, event) || userText({ ...met, notices: [] }),
    notices: decision.notices,
    sources: userFiles(env),
  };
};

function adjusted(
  copy: LoadedContext,
  { everyRule, readsDisk }: PlaygroundInput,
  { transcript }: TriedMoment,
): LoadedContext {
  const { config } = copy;
  const rules = levelsBy((rule) => (everyRule && config.rules[rule] === 'off' ? 'block' : config.rules[rule]));
  // The transcript no longer grows, so there is nothing to wait for.
  return {
    ...copy,
    config: { ...config, rules },
    readsDisk: readsDisk === true,
    openTranscript: () => transcript,
    sleep: () => undefined,
  };
}

function shown({ text, start, end, entry }: Trigger, isAsTyped: boolean): PlaygroundObjection['triggers'][number] {
  const span = start === undefined || end === undefined || !isAsTyped ? undefined : { start, end };
  return { text, span, entry: entry && linkTo(entry) };
}

function linkTo({ file, line, bundled, why }: TriggerEntry): EntryLink {
  const path = bundled ? join(__dirname, '..', 'packs', file) : file;
  return { path, line, bundled, why, label: `${basename(dirname(path))}/${basename(path)}:${line}` };
}
