import { maskText, secretValuesOfEnvironment } from '../guard/index.ts';
import { listSessions, type PastTurn, turnsIn, type UserProject } from '../hosts/index.ts';
import { hasContent, kindOfPath, printable, shorten, UserError } from '../system/index.ts';

export interface SessionSummary {
  readonly path: string;
  readonly changedMs: number;
  /** The start of its first prompt. */
  readonly title: string;
}

const TITLE_LIMIT = 120;
/** A secret is masked before the cut, since half of one no longer looks like one. */
const MASKED_LIMIT = 4000;

export function latestSession({ projectFolder, env }: UserProject): string {
  const { folder, sessions } = listSessions(projectFolder, env);
  const latest = sessions.find(({ firstPrompt }) => firstPrompt() !== undefined);
  if (latest) return latest.path;
  throw new UserError(
    `${folder} holds no session of ${projectFolder}. Run this where you start Claude Code, or name a transcript.`,
  );
}

/** The newest sessions of a project, and the folder to watch for more. */
export function summarizeSessions({ projectFolder, env }: UserProject, most: number) {
  const { folder, sessions: all } = listSessions(projectFolder, env);
  const secrets = secretValuesOfEnvironment(env);
  const sessions: SessionSummary[] = [];
  for (const { path, changedMs, firstPrompt } of all) {
    if (sessions.length === most) break;
    const prompt = firstPrompt();
    if (prompt === undefined) continue;
    const masked = maskText(shorten(prompt, MASKED_LIMIT), secrets);
    sessions.push({ path, changedMs, title: shorten(masked.replace(/\s+/g, ' '), TITLE_LIMIT) });
  }
  return { folder, sessions };
}

/** The turns of a transcript with their numbers. A file without any is a UserError. */
export function* pastTurnsOf(path: string): Generator<PastTurn & { readonly number: number }> {
  const name = printable(path);
  if (kindOfPath(path) === 'folder') throw new UserError(`${name} is a folder. Name one transcript (*.jsonl) in it.`);
  if (!hasContent(path)) throw new UserError(`${name}: the transcript is missing, empty or unreadable.`);
  let number = 0;
  for (const turn of turnsIn(path)) yield { ...turn, number: ++number };
  if (number === 0) throw new UserError(`${name} holds no turn in Claude Code's transcript format.`);
}
