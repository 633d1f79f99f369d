import { maskText, secretValuesOfEnvironment } from '../guard/index.ts';
import {
  hasTranscript,
  KNOWN_FORMATS,
  listSessions,
  noSessionText,
  type PastTurn,
  turnsIn,
  type UserProject,
} from '../hosts/index.ts';
import { BoundedCache, type Environment, kindOfPath, printable, shorten, UserError } from '../system/index.ts';

export interface SessionSummary {
  readonly path: string;
  /** As people know it. */
  readonly agent: string;
  readonly changedMs: number;
  /** The start of its first prompt. */
  readonly title: string;
}

/** Counted from 1. */
export type NumberedTurn = PastTurn & { readonly number: number };

const TITLE_LIMIT = 120;
/** A secret is masked before the cut, since half of one no longer looks like one. */
const MASKED_LIMIT = 4000;

const titles = new BoundedCache<string | undefined>(1000);

export function latestSession({ projectFolder, env }: UserProject, problems: Set<string>): string {
  const latest = listSessions(projectFolder, env, problems).find(({ firstPrompt }) => firstPrompt() !== undefined);
  if (latest) return latest.path;
  throw new UserError(noSessionText('session', projectFolder, env, problems));
}

/** The newest sessions of a project. It is asked every few seconds, so it reads only the files that have changed. */
export function summarizeSessions(
  { projectFolder, env }: UserProject,
  most: number,
  problems: Set<string>,
): SessionSummary[] {
  const sessions: SessionSummary[] = [];
  for (const { path, agent, changedMs, firstPrompt } of listSessions(projectFolder, env, problems)) {
    if (sessions.length === most) break;
    const title = titles.get(`${changedMs} ${path}`, () => {
      const prompt = firstPrompt();
      return prompt && titleOf(prompt, env);
    });
    if (title !== undefined) sessions.push({ path, agent, changedMs, title });
  }
  return sessions;
}

export function titleOf(prompt: string, env: Environment): string {
  const masked = maskText(shorten(prompt, MASKED_LIMIT), secretValuesOfEnvironment(env));
  // A piece of a string would keep the whole prompt in the cache.
  return structuredClone(shorten(masked.replace(/\s+/g, ' '), TITLE_LIMIT));
}

/** The turns of a transcript with their numbers. A file without any is a UserError. */
export function* pastTurnsOf(path: string): Generator<NumberedTurn> {
  const name = printable(path);
  if (kindOfPath(path) === 'folder') throw new UserError(`${name} is a folder. Name one transcript  in it.`);
  if (!hasTranscript(path)) throw new UserError(`${name}: the transcript is missing, empty or unreadable.`);
  let number = 0;
  for (const turn of turnsIn(path)) yield { ...turn, number: ++number };
  if (number === 0) throw new UserError(`${name} holds no turn in ${KNOWN_FORMATS}. Each is JSON in UTF-8.`);
}
