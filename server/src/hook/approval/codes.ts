// The life of a code. The hook writes `CODE.denied`, a person `CODE.approved`, and the call that runs `CODE.used`.
import { asString, type Environment, type JsonObject, quote, UserError } from '../../system/index.ts';
import { ApprovalFiles } from './files.ts';

/** What a person is shown of a denied command. The command and the reason are masked and shortened, as in the log. */
export interface DeniedCommand {
  readonly command: string;
  /** The real path of the folder that it starts in. */
  readonly folder: string;
  readonly reason: string;
}

export interface Approval extends DeniedCommand {
  readonly code: string;
  readonly until: Date;
}

type CodeState = 'unknown' | 'waiting' | 'approved' | 'used' | 'expired';

// No vowels, so that a code spells no word, and nothing that looks like another character.
const ALPHABET = '23456789BCDFGHJKMNPQRSTVWXZ';
const LENGTH = 8;
const CODE = new RegExp(`^[${ALPHABET}]{${LENGTH}}$`);

export const APPROVAL_MINUTES = 10;
// A person may be away when the agent stops, but the reason that they are shown goes out of date.
const WAITING_MINUTES = 60;

const NEW_CODE = 'Have the agent try the command again, and approve the new code.';

/** Lets the command that was denied with this code run once. To approve it again before it has run changes nothing. */
export function approve(env: Environment, typed: string): Approval {
  const files = new ApprovalFiles(env);
  const code = codeIn(typed);
  if (code === undefined) {
    throw new UserError(`${quote(typed)} is not an approval code. A denial gives one of ${LENGTH} letters and digits.`);
  }
  const state = stateOf(files, code);
  if (state === 'unknown') {
    throw new UserError(
      `The code ${code} is not known in ${files.folder}. Check its spelling, and run this as the same user and on the same machine as the agent.`,
    );
  }
  if (state === 'used') throw new UserError(`The code ${code} was already used. ${NEW_CODE}`);
  if (state === 'expired') throw new UserError(`The code ${code} has expired. ${NEW_CODE}`);

  files.createIfAbsent(`${code}.approved`, { until: minutesFromNow(APPROVAL_MINUTES) });
  const denied = files.read(`${code}.denied`) ?? {};
  const [command = '', folder = '', reason = ''] = [denied.command, denied.folder, denied.reason].map(asString);
  return { code, command, folder, reason, until: new Date(endOf(files.read(`${code}.approved`))) };
}

/** Whether the code waits for a person: it is known, and neither approved, used nor expired. */
export function canApprove(env: Environment, typed: string): boolean {
  const code = codeIn(typed);
  return code !== undefined && stateOf(new ApprovalFiles(env), code) === 'waiting';
}

export function stateOf(files: ApprovalFiles, code: string): CodeState {
  if (files.read(`${code}.used`)) return 'used';
  const approved = files.read(`${code}.approved`);
  if (approved) return endOf(approved) > Date.now() ? 'approved' : 'expired';
  const denied = files.read(`${code}.denied`);
  if (!denied) return 'unknown';
  return endOf(denied) > Date.now() ? 'waiting' : 'expired';
}

/** Each denial starts the wait afresh. */
export function recordDenial(files: ApprovalFiles, code: string, denied: DeniedCommand): void {
  files.replace(`${code}.denied`, { ...denied, until: minutesFromNow(WAITING_MINUTES) });
}

/** Random, because one made from the command would let a reader of the log test guesses at a masked password. */
export function newCode(): string {
  const { randomInt } = process.getBuiltinModule('node:crypto');
  return Array.from({ length: LENGTH }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join('');
}

/** A code that is copied from a chat comes with quotes, Markdown or a full stop. */
export function codeIn(typed: string): string | undefined {
  const code = typed.replace(/[\s\p{P}\p{Cf}`]/gu, '').toUpperCase();
  return CODE.test(code) ? code : undefined;
}

function minutesFromNow(minutes: number): number {
  return Date.now() + minutes * 60_000;
}

function endOf(record: JsonObject | undefined): number {
  return typeof record?.until === 'number' ? record.until : 0;
}
