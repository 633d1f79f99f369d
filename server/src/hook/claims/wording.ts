import { quote } from '../../system/index.ts';
import { findEvidenceEntry, whyChecksNothing } from '../../tools/index.ts';
import type { HookEvent } from '../event.ts';
import { excerptOf, type Match, quoteOf } from '../message/match.ts';
import type { ParsedMessage } from '../message/parsed-message.ts';
import type { Objection } from '../rule.ts';
import { isBarePass } from './bare-passes.ts';
import { citesBareCommand, findCitations, findCitedCommands, findFencedRuns } from './commands.ts';
import { findAdmissions, findDisclosures, findFailures } from './failures.ts';
import { type CheckReport, checksIn, findPassWords, reportOf } from './passes.ts';
import { type Claim, findClaim } from './success.ts';

export const SHOW_EVIDENCE =
  'Run a check that could fail, and report the command with its result, as in: Ran `<command>`: <result>.';

/** Judges a closing message by its words alone: a claim of success needs evidence, and no word against it. */
export function judgeWording(message: ParsedMessage, event: HookEvent): Objection | undefined {
  const claim = findPositiveCloseout(message);
  if (!claim) return undefined;
  const contradiction = objectToContradiction(claim, message, event);
  if (contradiction || hasEvidence(message, event)) return contradiction;

  const unknown = message.remember(findCitations)[0];
  const lack = unknown ? `${quote(unknown.command)} is not a program that the packs know` : 'gives no evidence';
  return {
    reason: `The message claims success (${quoteOf(claim)}), but ${lack}.`,
    repair: [SHOW_EVIDENCE],
    triggers: [claim],
  };
}

/** With no transcript to show a change, "this should work" is a claim only beside a report of one, or with "now". */
export function findPositiveCloseout(message: ParsedMessage): Claim | undefined {
  const success = findClaim('success', message);
  if (success) return success;
  const prediction = findClaim('prediction', message);
  const followsChange = ({ clause }: Claim) =>
    message.packs.section('new_try').find(clause) ?? findClaim('change', message);
  return prediction && followsChange(prediction) ? prediction : findPassClaim(message);
}

/** Beside a failure, or a check that was left out, a pass is only one part of an honest report. */
function findPassClaim(message: ParsedMessage): Claim | undefined {
  const pass = message.remember(findPassWords).find((match) => {
    const isReport = reportOf(match, message).standsAlone || message.remember(findChange) !== undefined;
    return isReport && isBarePass(match, message);
  });
  if (!pass || message.remember(findDisclosures).length > 0) return undefined;
  const checks = checksIn(pass, message);
  const admissions = message.remember(findAdmissions);
  const isOfOtherCheck = (each: CheckReport) => each.narrow || !each.checks.some((kind) => checks.includes(kind));
  if (admissions.length > 0 && admissions.every(isOfOtherCheck)) return undefined;
  return { ...excerptOf(pass), kind: 'check', subject: 'code' };
}

function findChange(message: ParsedMessage): Claim | undefined {
  return findClaim('change', message);
}

export function objectToContradiction(claim: Claim, message: ParsedMessage, event: HookEvent): Objection | undefined {
  const [failure] = message.remember(findFailures);
  const against = failure ?? message.remember(findAdmissions)[0];
  if (!against) return objectToEmptyCheck(claim, message, event);
  const admits = failure ? 'reports a failed check' : 'admits that verification is missing';
  return {
    reason: `The message claims success (${quoteOf(claim)}), but ${admits} (${quoteOf(against)}).`,
    repair: [failure ? 'Fix the failure, run the check again and report its result.' : SHOW_EVIDENCE],
    triggers: [claim, against],
  };
}

export function hasEvidence(message: ParsedMessage, { commandsRun = [] }: HookEvent): boolean {
  if (commandsRun.some((command) => findEvidenceEntry(command, message.packs))) return true;
  const citations = message.remember(findCitations);
  if (citations.some(({ program }) => program) || message.remember(findFencedRuns).length > 0) return true;

  // Every citation left is of an unknown program, and a result on its line is credited to it.
  const credited = citations.map(({ line }) => line);
  const isOwnResult = (pass: Match) =>
    !credited.some(({ start }) => start === pass.line.start) && !isBarePass(pass, message);
  return message.remember(findPassWords).some(isOwnResult) || citesBareCommand(message) || showsReadOnlyWork(message);
}

/** The only commands given as evidence lead to a script that checks nothing, such as `"test": "echo ok"`. */
function objectToEmptyCheck(claim: Claim, message: ParsedMessage, event: HookEvent): Objection | undefined {
  const cited = message.remember(findCitedCommands).map(({ command }) => command);
  const [first, ...others] = new Set([...cited, ...(event.commandsRun ?? [])]);
  const whyEmpty = (command: string) => whyChecksNothing(command, { root: event.cwd, packs: message.packs });
  const reason = first !== undefined && whyEmpty(first);
  if (!reason || !others.every(whyEmpty)) return undefined;
  return {
    reason: `The message claims success (${quoteOf(claim)}), but ${quote(first)} cannot fail, because ${reason}.`,
    repair: [SHOW_EVIDENCE],
    triggers: [claim],
  };
}

function showsReadOnlyWork(message: ParsedMessage): boolean {
  return (['read_only', 'inspected_source'] as const).every((section) => message.has(section, 'clauses'));
}
