import { basename, dirname, join } from 'node:path';
import {
  decide,
  eventFor,
  levelsBy,
  replyText,
  type Trigger,
  type TriggerEntry,
  userText,
  wasJudged,
  withFaults,
} from '../../hook/index.ts';
import { hookContextOf } from '../../hosts/index.ts';
import type { EntryLink, PlaygroundObjection } from '../protocol.ts';
import type { Query } from './handler.ts';

export const tryHook: Query<'truthgate/tryHook'> = (input, { env, unsaved }) => {
  const context = hookContextOf({ env, projectFolder: input.folder }, { unsaved });
  const { rules } = context.config;
  const everyRule = levelsBy((rule) => (rules[rule] === 'off' ? 'block' : rules[rule]));
  // There is no session behind the playground, so its wording is all that a message can be judged by.
  const config = { ...context.config, rules: input.everyRule ? everyRule : rules, evidence: 'message' as const };

  const event = eventFor(input.kind, input.text, input.cwd ?? input.folder);
  const decision = withFaults(decide(event, { ...context, config, readsDisk: input.readsDisk === true }), context);
  return {
    verdict: decision.verdict,
    judged: wasJudged(event, [{ config }], [decision]),
    objections: decision.objections.map(({ rule, triggers = [] }) => ({ rule, triggers: triggers.map(shown) })),
    looks: decision.looks ?? [],
    reply: replyText(decision, event) || userText({ ...decision, notices: [] }),
    notices: decision.notices,
  };
};

function shown({ text, start, end, entry }: Trigger): PlaygroundObjection['triggers'][number] {
  const span = start === undefined || end === undefined ? undefined : { start, end };
  return { text, span, entry: entry && linkTo(entry) };
}

function linkTo({ file, line, bundled, why }: TriggerEntry): EntryLink {
  const path = bundled ? join(__dirname, '..', 'packs', file) : file;
  return { path, line, why, label: `${basename(dirname(path))}/${basename(path)}:${line}` };
}
