import { asString, messageOf, realPlace } from '../../system/index.ts';
import type { MaskedSubject } from '../block-log.ts';
import { type Decision, stopsTheAgent, waive, withNotices } from '../decision.ts';
import type { HookEvent } from '../event.ts';
import { cliCommand } from '../installation.ts';
import type { HookContext } from '../rule.ts';
import { hashOf } from '../state-files.ts';
import { APPROVAL_MINUTES, codeIn, type DeniedCommand, newCode, recordDenial, stateOf } from './codes.ts';
import { ApprovalFiles } from './files.ts';

// Long enough for a host to run every copy of the hook on one call, one after the other.
const ONE_CALL_MS = 60_000;

/** Lets a command through that a person has approved, or gives its denial a code with which they can. */
export function applyApproval(
  decision: Decision,
  event: HookEvent,
  context: HookContext,
  masked: () => MaskedSubject,
): Decision {
  const { shell } = event;
  if (!shell || event.name !== 'PreToolUse' || !stopsTheAgent(decision)) return decision;
  if (decision.objections.some(({ level, approvable }) => level === 'block' && !approvable)) return decision;
  try {
    const files = new ApprovalFiles(context.env);
    const folder = realPlace(event.cwd);
    const key = hashOf([shell.command, shell.dialect, folder]);
    const rounds = roundsOf(files, key);
    const used = rounds.find(({ code }) => code !== undefined && claim(files, code, event, context))?.code;
    if (used) return waive(decision, `You approved this command (code ${used}), so it goes ahead this once.`);
    if (decision.verdict === 'ask' && !context.host.mayBeUnattended(context.env)) return decision;
    const { text: command, reason } = masked();
    return withCode(decision, offer(files, key, rounds, { command, folder, reason }), context);
  } catch (error) {
    return withNotices(decision, [`This command cannot be approved with a code: ${messageOf(error)}`]);
  }
}

/** A command gets a new code when its last is used or has expired. The file `KEY.NUMBER` holds each. */
interface Round {
  readonly number: number;
  /** Undefined when the file is damaged. */
  readonly code: string | undefined;
}

/** Newest first. */
function roundsOf(files: ApprovalFiles, key: string): Round[] {
  return files
    .names()
    .filter((name) => name.startsWith(key) && /^\w+\.\d+$/.test(name))
    .map((name) => ({ number: Number(name.slice(key.length + 1)), code: codeOf(files, name) }))
    .sort((a, b) => b.number - a.number);
}

function codeOf(files: ApprovalFiles, name: string): string | undefined {
  return codeIn(asString(files.read(name)?.code) ?? '');
}

/** Whether the approval is this call's. The first call to claim it keeps it, for each copy of the hook that it reaches. */
function claim(files: ApprovalFiles, code: string, event: HookEvent, { hookFolder }: HookContext): boolean {
  const { sessionId, toolCallId, delivery } = event;
  const call = hashOf([sessionId, toolCallId ?? delivery?.eventId]);
  if (stateOf(files, code) === 'approved') files.createIfAbsent(`${code}.used`, { call, time: Date.now() });
  const used = files.read(`${code}.used`);
  if (used?.call !== call || !(Date.now() - Number(used.time) < ONE_CALL_MS)) return false;
  // A later call can look the same where it has no id, or where any model may choose one. So each entry passes it once.
  const entry = delivery?.entry ?? (toolCallId === undefined ? hookFolder : undefined);
  return entry === undefined || files.createIfAbsent(`${code}.${hashOf([entry])}.passed`, {});
}

/** Copies of the hook that deny a command at the same moment agree on one code. */
function offer(files: ApprovalFiles, key: string, [last]: readonly Round[], denied: DeniedCommand): string {
  const isOver = last?.code === undefined || ['used', 'expired'].includes(stateOf(files, last.code));
  const name = `${key}.${(last?.number ?? 0) + Number(isOver)}`;
  if (isOver) files.createIfAbsent(name, { code: newCode() });
  const code = codeOf(files, name);
  if (code === undefined) throw new Error(`${name} in ${files.folder} is damaged.`);
  recordDenial(files, code, denied);
  files.prune(name);
  return code;
}

function withCode(decision: Decision, code: string, { hookFolder }: HookContext): Decision {
  const opening = decision.verdict === 'ask' ? 'If no prompt reached the user, they' : 'The user';
  const howToApprove =
    `${opening} can approve one run with the line below, in a terminal of their own. Show it to them, and never run it yourself. ` +
    `Once they have, retry within ${APPROVAL_MINUTES} minutes: the same command, unchanged, from the same folder.\n` +
    `  ${cliCommand(hookFolder)} approve ${code}`;
  const objections = decision.objections.map((each) => ({ ...each, repair: [...each.repair, howToApprove] }));
  return { ...decision, objections, approvalCode: code };
}
