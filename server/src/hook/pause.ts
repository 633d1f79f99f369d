import { join } from 'node:path';
import {
  type Environment,
  isSamePath,
  isWithin,
  makePrivateFolder,
  millisecondsIn,
  parseJsonObject,
  quote,
  readIfPresent,
  realPlace,
  replaceFiles,
  stateFolder,
  UserError,
  writing,
} from '../system/index.ts';
import { cliCommand } from './installation.ts';

/** When each paused folder resumes, in milliseconds since the epoch. */
type Pauses = readonly (readonly [folder: string, until: number])[];

const LONGEST_PAUSE_DAYS = 7;

/** When the pause that covers this project ends, if one does. */
export function pausedUntil(env: Environment, projectFolder: string): Date | undefined {
  const ends = readPauses(env)
    .filter(([folder]) => covers(folder, projectFolder))
    .map(([, until]) => until);
  return ends.length > 0 ? new Date(Math.max(...ends)) : undefined;
}

/** Turns blocks into warnings for this user, in a folder and below it. `duration` is written like `1h30m`. */
export function pause(env: Environment, projectFolder: string, duration: string): Date {
  const until = Date.now() + lengthOf(duration);
  const folder = realPlace(projectFolder);
  writePauses(env, [...readPauses(env).filter(([paused]) => !isSamePath(paused, folder)), [folder, until]]);
  return new Date(until);
}

/** Returns whether there was a pause to end. */
export function resume(env: Environment, projectFolder: string): boolean {
  const pauses = readPauses(env);
  const others = pauses.filter(([folder]) => !covers(folder, projectFolder));
  if (others.length < pauses.length) writePauses(env, others);
  return others.length < pauses.length;
}

export function pauseNotice(until: Date, hookFolder?: string): string {
  const command = `${cliCommand(hookFolder)} hooks resume`;
  return `The hook is paused until ${pauseEndText(until)} and blocks nothing. To resume: \`${command}\``;
}

/** A local time, with its day unless that is today. */
export function pauseEndText(until: Date): string {
  const time = until.toTimeString().slice(0, 5);
  return until.toDateString() === new Date().toDateString() ? time : `${until.toDateString()} ${time}`;
}

function lengthOf(duration: string): number {
  const total = millisecondsIn(duration);
  if (total === undefined) {
    throw new UserError(`${quote(duration)} is not a duration. Write one like 30m, 1h or 2d.`);
  }
  if (total > LONGEST_PAUSE_DAYS * 86_400_000) {
    throw new UserError(`A pause lasts at most ${LONGEST_PAUSE_DAYS} days. For longer, set rules to "warn" or "off".`);
  }
  return total;
}

function covers(pausedFolder: string, projectFolder: string): boolean {
  return isWithin(pausedFolder, realPlace(projectFolder));
}

function pausesPath(env: Environment): string {
  return join(stateFolder(env), 'pauses.json');
}

function readPauses(env: Environment): Pauses {
  return Object.entries(parseJsonObject(readIfPresent(pausesPath(env)) ?? '{}') ?? {}).filter(
    (entry): entry is [string, number] => typeof entry[1] === 'number' && entry[1] > Date.now(),
  );
}

function writePauses(env: Environment, pauses: Pauses): void {
  const path = pausesPath(env);
  const text = pauses.length > 0 ? JSON.stringify(Object.fromEntries(pauses)) : undefined;
  writing(path, () => makePrivateFolder(stateFolder(env)));
  replaceFiles([{ path, text, mode: 0o600 }]);
}
