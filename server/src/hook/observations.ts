// What the rules saw in an event. A block gives its own reason, but this also shows why something was allowed.
import { findExemption, viewsOfLine } from '../guard/index.ts';
import type { Packs } from '../packs/index.ts';
import { readCommandLine } from '../shell/index.ts';
import { quote } from '../system/index.ts';
import { closeoutOf } from './claims/closeout.ts';
import { findPositiveCloseout, hasEvidence } from './claims/wording.ts';
import { CLOSING_EVENTS, type HookEvent, type ShellCall } from './event.ts';
import type { MessageExcerpt } from './message/match.ts';
import { parsedMessageOf } from './message/parsed-message.ts';
import { type HookContext, placeOfEntry } from './rule.ts';

const MOST_OF_A_KIND = 10;
const QUOTE_LENGTH = 200;

export function observe(event: HookEvent, context: HookContext): string[] {
  if (event.shell) return observeCommand(event.shell, context.packs);
  return CLOSING_EVENTS.includes(event.name) ? observeMessage(event, context) : [];
}

function observeCommand({ command, dialect }: ShellCall, packs: Packs): string[] {
  const line = readCommandLine(command, dialect);
  const subjects = new Set(viewsOfLine(line).map(({ text }) => text));
  subjects.delete('');
  const exemption = findExemption(line, packs);
  return [
    ...some([...subjects]).map((subject) => `Would run, as pack entries see it: ${quote(subject, QUOTE_LENGTH)}`),
    ...some(line.unparsed).map((text) => `Does not parse, and is matched as written: ${quote(text, QUOTE_LENGTH)}`),
    ...(subjects.size + line.unparsed.length === 0 ? ['Nothing in it would run, or it only asks for help.'] : []),
    ...(exemption ? [`Exempted by ${placeOfEntry(exemption)}.`] : []),
  ];
}

function observeMessage(event: HookEvent, { packs, config, openTranscript }: HookContext): string[] {
  const message = parsedMessageOf(event, packs);
  const closeout = closeoutOf(message);
  const byTranscript = config.evidence !== 'message' && openTranscript(event) !== undefined;
  const claim = byTranscript ? closeout.workingClaim : findPositiveCloseout(message);
  const said = (what: string, phrases: readonly (MessageExcerpt | undefined)[]) =>
    some(phrases).flatMap((phrase) => (phrase ? `${what}: ${quote(phrase.clause, QUOTE_LENGTH)}` : []));
  const showsEvidence = !byTranscript && claim !== undefined && hasEvidence(message, event.traceEvidence);
  return [
    byTranscript ? 'Held against what the transcript shows to have run.' : 'Judged by its wording alone.',
    ...(claim ? said('Claims success', [claim]) : ['Claims no success.']),
    ...said('Closes as partial, which needs no evidence', [closeout.partialStatus]),
    ...some(closeout.citedCommands).map(({ command }) => `Cites a command: ${quote(command, QUOTE_LENGTH)}`),
    ...said('Reports a pass', closeout.passes),
    ...said('Reports a failure', closeout.failures),
    ...said('Admits that a check is missing', closeout.admissions),
    ...(showsEvidence ? ['Gives evidence.'] : []),
  ];
}

function some<Item>(items: readonly Item[]): readonly Item[] {
  return items.slice(0, MOST_OF_A_KIND);
}
