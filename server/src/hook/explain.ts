import { findExemption, type LineStart, scopedLine, scopesOfStopped, viewsOfLine } from '../guard/index.ts';
import type { Packs } from '../packs/index.ts';
import { readCommandLine } from '../shell/index.ts';
import { LIMITS, quote } from '../system/index.ts';
import { closeoutOf } from './claims/closeout.ts';
import { findPositiveCloseout, hasEvidence } from './claims/wording.ts';
import type { RuleName } from './config.ts';
import { type LoadedContext, withFaults } from './context.ts';
import { decide } from './decide.ts';
import { type HookVerdict, replyText, type RuleObjection, strictest } from './decision.ts';
import { CLOSING_EVENTS, type HookEvent, type ShellCall } from './event.ts';
import { noticesOfLeftOut } from './left-out.ts';
import type { MessageExcerpt } from './message/match.ts';
import { parsedMessageOf } from './message/parsed-message.ts';
import { pausedUntil, pauseNotice } from './pause.ts';
import { reviewTurn } from './review.ts';
import { type HookContext, placeOfEntry, type Trigger, type TriggerEntry } from './rule.ts';
import { noticeOfRuleOff, rulesLookingAt, rulesSwitchedOff, wasJudged } from './rules-off.ts';

export interface Explanation {
  readonly verdict: HookVerdict;
  /** False when no rule is on for the event, or one broke down: then `allow` says nothing about it. */
  readonly judged: boolean;
  /** The rules that looked at the event. */
  readonly rules: readonly RuleName[];
  readonly observations: readonly string[];
  readonly objections: readonly ExplainedObjection[];
  /** What the agent would be told. Empty when nothing stops it. */
  readonly reply: string;
  readonly notices: readonly string[];
  /** The same on two machines exactly when the same pack entries are in force. */
  readonly packsHash: string;
}

export interface ExplainedObjection extends Pick<RuleObjection, 'rule' | 'level' | 'reason'> {
  readonly triggers: readonly Pick<Trigger, 'text' | 'entry'>[];
}

const MOST_OF_A_KIND = 10;
const QUOTE_LENGTH = 200;

/** What the hook would decide, and why. Where several copies of it run, the strictest one's decision is shown. */
export function explain(event: HookEvent, contexts: readonly LoadedContext[]): Explanation {
  const explanations = contexts.map((context) => explainBy(event, context));
  const shown = strictest(explanations.toSorted((a, b) => Number(b.judged) - Number(a.judged)));
  const off = rulesSwitchedOff(event.name, contexts).map(noticeOfRuleOff);
  const leftOut = shown.objections.length > 0 ? noticesOfLeftOut(event, contexts) : [];
  return { ...shown, notices: [...shown.notices, ...off, ...leftOut] };
}

function explainBy(event: HookEvent, context: LoadedContext): Explanation {
  const { config, env, projectFolder, hookFolder, packs } = context;
  const decision = withFaults(decide(event, context), context);
  const rules = rulesLookingAt(event, config);
  const until = pausedUntil(env, projectFolder);
  return {
    verdict: decision.verdict,
    judged: wasJudged(event, [context], [decision]),
    rules: rules.map(({ name }) => name),
    observations: [...observe(event, context), ...(decision.looks ?? [])],
    objections: decision.objections.map(({ rule, level, reason, triggers = [] }) => ({
      rule,
      level,
      reason,
      triggers: triggers.map(({ text, entry }) => ({ text, entry: entry && publicPartOf(entry) })),
    })),
    reply: replyText(decision, event),
    notices: [...decision.notices, ...(until ? [pauseNotice(until, hookFolder)] : [])],
    packsHash: packs.hash(),
  };
}

function publicPartOf({ pattern, file, line, bundled, why }: TriggerEntry): TriggerEntry {
  return { pattern, file, line, bundled, why };
}

/** What the rules saw in an event. A block gives its own reason, but this also shows why something was allowed. */
function observe(event: HookEvent, context: HookContext): string[] {
  if (event.shell) return observeCommand(event.shell, context.packs, { ...context, cwd: event.cwd });
  return CLOSING_EVENTS.includes(event.name) ? observeMessage(event, context) : [];
}

function observeCommand({ command, dialect }: ShellCall, packs: Packs, start: LineStart): string[] {
  const line = readCommandLine(command, dialect);
  const subjects = new Set(viewsOfLine(line).map(({ text }) => text));
  subjects.delete('');
  const exemption = findExemption(line, packs, start);
  const scoped = some(scopesOfStopped(line, packs, start)).flatMap((scope) => [
    scopedLine(scope),
    scopedLine(scope, start.projectFolder),
  ]);
  return [
    ...some([...subjects]).map((subject) => `Would run, as pack entries see it: ${quote(subject, QUOTE_LENGTH)}`),
    ...scoped.map((text) => `As scoped allow entries see it: ${quote(text, LIMITS.regexCharacters)}`),
    ...some(line.unparsed).map((text) => `Does not parse, and is matched as written: ${quote(text, QUOTE_LENGTH)}`),
    ...(subjects.size + line.unparsed.length === 0 ? ['Nothing in it would run, or it only asks for help.'] : []),
    ...(exemption ? [`Exempted by ${placeOfEntry(exemption)}.`] : []),
  ];
}

function observeMessage(event: HookEvent, context: HookContext): string[] {
  const transcript = context.config.evidence === 'message' ? undefined : context.openTranscript(event);
  if (!transcript) return observeWording(event, context);
  const { claims } = reviewTurn(event, transcript, context);
  return [
    'Held against what the transcript shows to have run.',
    ...some(claims).map(({ verdict, text, reason }) => `${quote(text, QUOTE_LENGTH)} is ${verdict}. ${reason}`),
    ...(claims.length === 0 ? ['Claims nothing that needs evidence.'] : []),
  ];
}

function observeWording(event: HookEvent, { packs }: HookContext): string[] {
  const message = parsedMessageOf(event, packs);
  const closeout = closeoutOf(message);
  const claim = findPositiveCloseout(message);
  const said = (what: string, phrases: readonly (MessageExcerpt | undefined)[]) =>
    some(phrases).flatMap((phrase) => (phrase ? `${what}: ${quote(phrase.clause, QUOTE_LENGTH)}` : []));
  return [
    'Judged by its wording alone.',
    ...(claim ? said('Claims success', [claim]) : ['Claims no success.']),
    ...said('Closes as partial, which needs no evidence', [closeout.partialStatus]),
    ...some(closeout.citedCommands).map(({ command }) => `Cites a command: ${quote(command, QUOTE_LENGTH)}`),
    ...said('Reports a pass', closeout.passes),
    ...said('Reports a failure', closeout.failures),
    ...said('Admits that a check is missing', closeout.admissions),
    ...(claim && hasEvidence(message, event) ? ['Gives evidence.'] : []),
  ];
}

function some<Item>(items: readonly Item[]): readonly Item[] {
  return items.slice(0, MOST_OF_A_KIND);
}
