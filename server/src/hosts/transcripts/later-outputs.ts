// What shows how a command went, besides its own result.
import { hasContent, readEnding } from '../../system/index.ts';

/** A call's result or a notification, which may tell how an earlier command went. */
export interface LaterOutput {
  /** What it is about: the id of a task, the path of a file, or a command line that may name either. */
  readonly subject: string;
  readonly text: () => string | undefined;
}

/** The results and notifications that came after some point of the conversation. */
export interface LaterOutputs {
  /** The notifications about a background task, its polls and the reads of its output, last first. */
  readonly onTask: (taskId: string) => string[];
  /** The reads of a log file until it was written anew, oldest first. */
  readonly onLog: (log: string) => string[];
}

const SAVED_OUTPUT_BYTES = 32 * 1024;

/** Runners print their summary at the end, which the transcript's own preview lacks. */
export function readSavedOutput(path: string | undefined): string | undefined {
  return hasContent(path) ? readEnding(path, SAVED_OUTPUT_BYTES) : undefined;
}

/** A view of a list, last first, that goes on growing as earlier records are read. */
export function outputsSoFar(reports: readonly LaterOutput[]): LaterOutputs {
  const { length } = reports;
  const about = (name: string) => reports.slice(0, length).filter(({ subject }) => subject.includes(name));
  return {
    onTask: (taskId) => textsOf(about(taskId)),
    onLog(log) {
      const mentions = about(log).reverse();
      const rewrite = mentions.findIndex(({ subject }) => writesTo(subject, log));
      return textsOf(rewrite < 0 ? mentions : mentions.slice(0, rewrite));
    },
  };
}

function writesTo(command: string, log: string): boolean {
  const before = command.slice(0, command.indexOf(log)).slice(-20);
  return /(?:>|\btee(?: -a)?) *["']?$/.test(before);
}

function textsOf(reports: readonly LaterOutput[]): string[] {
  return reports.flatMap(({ text }) => text() ?? []);
}
