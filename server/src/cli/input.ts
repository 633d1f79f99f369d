import { resolve } from 'node:path';
import { isatty } from 'node:tty';
import { findProjectFolder } from '../hook/index.ts';
import { hasTranscript, KNOWN_FORMATS, pastTranscript, type UserProject } from '../hosts/index.ts';
import { LIMITS, MEGABYTE, readStandardInput, UserError } from '../system/index.ts';

/** The text that was piped in. `usage` is shown to a person at a terminal, who would otherwise see it hang. */
export function readPipedText(usage: string): string {
  if (isatty(0)) throw new UserError(usage);
  const { text, overLimit } = readStandardInput(LIMITS.hookEventBytes);
  if (overLimit) throw new UserError(`The input is larger than the limit of ${LIMITS.hookEventBytes / MEGABYTE} MB.`);
  return text;
}

/** The hook falls back to wording when it has no transcript. Someone who names one must be told if it is unusable. */
export function readableTranscript(path: string): string {
  if (!hasTranscript(resolve(path))) throw new UserError(`${path}: the transcript is missing, empty or unreadable.`);
  if (pastTranscript(resolve(path)).projectFolder === undefined)
    throw new UserError(`${path}: it holds no conversation in ${KNOWN_FORMATS}. Each is JSON in UTF-8.`);
  return resolve(path);
}

/** The current folder as a project. */
export function currentProject(): UserProject {
  return { env: process.env, projectFolder: process.cwd() };
}

/** The project that the current folder is in, found as the hook finds it. */
export function enclosingProject(): UserProject {
  return { ...currentProject(), projectFolder: findProjectFolder(process.cwd(), process.env) };
}

/** Reads an option that may be repeated. */
export function collect(item: string, earlier: readonly string[] = []): string[] {
  return [...earlier, item];
}
