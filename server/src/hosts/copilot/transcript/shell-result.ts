import type { ShellResult } from '../../../hook/index.ts';
import { type Answer, AWAITED, REFUSED } from '../../transcripts/items.ts';
import type { LaterOutputs } from '../../transcripts/later-outputs.ts';

/** The client ends a result with a line that says how the command stands. Its wording has changed between versions. */
const STATUS = /(?:^|\n)<((?:shellId:|exited|command) [^\n]*)>\s*$/;
const EXIT_CODE = /exit code (-?\d+)$/;
const SHELL_ID = /\b(?:shellId|sessionId|id): ([^\s>]+?)\.?(?:\s|$)/;
const IS_RUNNING = /still running|background/;
const IS_STOPPED = /stopped$/;
const NOTIFIED = '<exited unread';
const PREVIEW = /^Output too large to read at once /;

export function shellSubject(id: string): string {
  return `shell ${id};`;
}

/** What stands for a notification among the reads of a shell. It has no output. */
export function statusOfNotification(exitCode: unknown): string {
  return typeof exitCode === 'number' ? `${NOTIFIED} with exit code ${exitCode}>` : `${NOTIFIED}>`;
}

/** A call is a success whatever the command's exit code. */
export function readShellResult(answer: Answer | undefined, later: LaterOutputs): ShellResult {
  if (!answer) return AWAITED;
  const status = STATUS.exec(answer.output)?.[1];
  if (answer.failed && status === undefined) {
    return /\b(?:abort|cancel|interrupt)/i.test(answer.output) ? { ending: 'stopped', output: '' } : REFUSED;
  }
  const id = status !== undefined && IS_RUNNING.test(status) ? SHELL_ID.exec(status)?.[1] : undefined;
  const reports = [answer.output, ...(id === undefined ? [] : later.onTask(shellSubject(id)).reverse())];
  const last = reports.findIndex((report) => resultOf(report).ending !== 'running' && STATUS.test(report));
  // A notification comes before the read that has the output. Anything later may be of a new command in that shell.
  const ending = reports[Math.max(last, 0)] ?? '';
  const own = last < 0 ? reports : reports.slice(0, last + (ending.startsWith(NOTIFIED) ? 2 : 1));
  const output = own.flatMap((report) => resultOf(report).output || []).join('\n');
  const newest = own.at(-1) ?? '';
  return { ...resultOf(ending), output, isOutputLost: newest.startsWith(NOTIFIED) || PREVIEW.test(newest) };
}

function resultOf(report: string): ShellResult {
  const status = STATUS.exec(report)?.[1] ?? '';
  const text = report.replace(STATUS, '');
  // With the saved file gone, the start of the output is all that is left.
  const output = PREVIEW.test(text) ? text.replace(/^[^]*?\nPreview .*\n/, '') : text;
  const code = EXIT_CODE.exec(status)?.[1];
  if (code !== undefined) return { ending: 'exited', exitCode: Number(code), output };
  if (IS_STOPPED.test(status)) return { ending: 'stopped', output };
  return { ending: IS_RUNNING.test(status) ? 'running' : 'unclear', output };
}
