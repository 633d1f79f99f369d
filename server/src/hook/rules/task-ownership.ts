import { listOf } from '../../system/index.ts';
import { isNegated } from '../claims/qualifiers.ts';
import { type MessageExcerpt, excerptOf, first, quoteOf } from '../message/match.ts';
import { ParsedMessage } from '../message/parsed-message.ts';
import type { HookRule } from '../rule.ts';
import { isSparedToDo } from './own-to-do.ts';

const BOUNDS = [
  { section: 'owned_paths', name: 'owned paths', form: 'Owned paths: <what this task may change>' },
  { section: 'forbidden_paths', name: 'forbidden paths', form: 'Forbidden paths: <what it must leave alone>' },
  { section: 'stop_condition', name: 'stop conditions', form: 'Stop conditions: <when to finish or hand back>' },
] as const;

export const taskOwnership: HookRule = {
  name: 'task-ownership',
  summary: 'Refuses a delegated implementation task that has no owned paths, forbidden paths or stop conditions.',
  events: ['TaskCreated'],
  check(event, context) {
    const text = event.task?.text ?? '';
    const message = new ParsedMessage(text, context.packs);
    const work = findImplementationWork(message);
    if (!work) return undefined;

    // Bounds may also be declared in a fence, or as JSON.
    const missing = BOUNDS.filter(
      ({ section }) => !message.has(section, 'sentences') && !message.packs.section(section).find(text),
    );
    if (missing.length === 0 || isSparedToDo(event, context)) return undefined;
    const names = missing.map(({ name }) => name);
    return {
      reason: `The task is implementation work (${quoteOf(work)}), but declares no ${listOf(names, 'or')}.`,
      repair: [['Create it again, and add to its description:', ...missing.map(({ form }) => form)].join('\n')],
      triggers: [{ text: work.text, entry: work.entry }],
    };
  },
};

/** The words that make a task implementation work, unless it says that it changes nothing. */
export function findImplementationWork(message: ParsedMessage): MessageExcerpt | undefined {
  if (message.has('read_only', 'clauses')) return undefined;
  const match = first(message.find('implementation_task', 'segments'), (verb) => {
    const segment = verb.within;
    const isNamed = message.near('prose_subject', verb, segment).length > 0;
    return !isNamed && !isNegated(verb, segment, message);
  });
  return match && excerptOf(match, match.within.clause);
}
