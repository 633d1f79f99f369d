import type { ShellResult } from '../../../hook/index.ts';
import { asString, kindOfPath, parseJsonObject } from '../../../system/index.ts';
import { type LaterOutputs, readSavedOutput } from '../../transcripts/later-outputs.ts';
import { taggedText, type ToolResult } from './records.ts';

const TERMINATED = 143;
const REFUSAL =
  /^<tool_use_error>|^The user doesn't want|^\[Request interrupted|^Permission (?:to use|for this)|^Tool permission|^User (?:refused|rejected|denied)|hook error:|requires? approval|was blocked|haven't granted/;
const BACKGROUND_ID = /^Command .*background.*\bID: ([\w-]+)/m;
const MONITOR_ID = /^Monitor started \(task ([\w-]+)/;
const MONITOR_ENDED = /<summary>Monitor .* stream ended</;
const MONITOR_EXPIRED = /<event>\[Monitor (?:expired|timed out)/;
/** What the client adds to the saved output of a task. */
const FOOTER = /\[(?:exited with code \d+|killed)\]\s*$/;
const STATED_EXIT = /\b(?:exit(?:ed with)?|return)[ _]?(?:code|status)["':= >]+(\d+)/i;
const TASK_STOPPED = /^\{?(?:"message": ?")?Successfully (?:stopped task|killed shell)/;
const NO_OUTPUT = /^\(\w+ completed with no output\)$/;

/** How a command ended. A result that is not an error does not mean that the command succeeded. */
export function readShellResult(result: ToolResult | undefined, later: LaterOutputs): ShellResult {
  if (!result) return { ending: 'awaited', output: '' };
  if (result.isError) return readError(result);

  const { text, details } = result;
  const taskId = asString(details.backgroundTaskId) ?? (BACKGROUND_ID.exec(text) ?? MONITOR_ID.exec(text))?.[1];
  if (taskId) return readBackgroundResult(later.onTask(taskId), asString(details.backgroundOutputPath));

  const output = readWholeOutput(result);
  if (details.interrupted === true) return { ending: 'stopped', output };
  // The client reports exit 1 from a final `grep` and the like as a success, and adds this field.
  const exitCode = details.returnCodeInterpretation === undefined ? 0 : 1;
  return { ending: 'exited', exitCode, output, hidesFailure: details.hiddenRunFailure === 'tests' };
}

/** Shell tools of MCP servers each have their own way to report an exit status, or none. */
export function readForeignShellResult(result: ToolResult | undefined): ShellResult {
  if (!result) return { ending: 'awaited', output: '' };
  if (result.isError) return readError(result);
  const wrapped = parseJsonObject(result.text);
  const texts = wrapped ? Object.values(wrapped).filter((value) => typeof value === 'string') : [result.text];
  const output = texts.join('\n');
  const code = STATED_EXIT.exec(result.text)?.[1];
  return code ? { ending: 'exited', exitCode: Number(code), output } : unclear(output);
}

/** A command that the user ran with `!` has output, and no exit status. */
export function readUserShellResult(text: string): ShellResult {
  const output = `${taggedText(text, 'bash-stdout') ?? ''}\n${taggedText(text, 'bash-stderr') ?? ''}`;
  return unclear(unescaped(output));
}

/** What a monitor's command printed, in one of its notifications. */
export function eventsIn(notification: string): string {
  return MONITOR_EXPIRED.test(notification) ? '' : unescaped(taggedText(notification, 'event') ?? '');
}

function unescaped(text: string): string {
  return text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}

function readError({ text, denied }: ToolResult): ShellResult {
  const exit = /^(?:Error: )?Exit code:? (\d+)\n?/.exec(text);
  if (exit) return { ending: 'exited', exitCode: Number(exit[1]), output: text.slice(exit[0].length) };
  if (denied || REFUSAL.test(text.slice(0, 500))) return { ending: 'refused', output: '' };
  // Older clients give a failed command's output with no exit code.
  if (/^Command timed out/.test(text)) return { ending: 'exited', exitCode: TERMINATED, output: text };
  return { ending: 'errored', exitCode: 1, output: text };
}

function readWholeOutput({ text, details }: ToolResult): string {
  if (!text.startsWith('<persisted-output>')) return NO_OUTPUT.test(text) ? '' : text;
  const path = asString(details.persistedOutputPath) ?? /saved to: (.+)/.exec(text)?.[1];
  return readSavedOutput(path) ?? asString(details.stdout) ?? text;
}

function readBackgroundResult(reports: readonly string[], outputPath: string | undefined): ShellResult {
  const ending = reports.find((report) => /<status>(?:completed|failed|killed|stopped)</.test(report));
  const shown = (report: string) => (report.includes('<task-notification>') ? eventsIn(report) || [] : report);
  const seen = reports.flatMap(shown).reverse();
  if (ending === undefined) {
    const isStopped = reports.some((report) => TASK_STOPPED.test(report) || MONITOR_EXPIRED.test(report));
    return { ending: isStopped ? 'stopped' : 'running', output: seen.join('\n') };
  }

  const path = outputPath ?? taggedText(ending, 'output-file');
  const output = readSavedOutput(path)?.replace(FOOTER, '') ?? seen.join('\n');
  if (!/<status>(?:completed|failed)</.test(ending)) return { ending: 'stopped', output };
  const isOutputLost = output === '' && (!path || kindOfPath(path) !== 'file');
  if (MONITOR_ENDED.test(ending)) return { ending: 'exited', exitCode: 0, output, isOutputLost };
  const code = taggedText(ending, 'exit_code') ?? /(\d+)\)?$/.exec(taggedText(ending, 'summary') ?? '')?.[1];
  if (code === undefined) return { ending: 'unclear', output, isOutputLost };
  return { ending: 'exited', exitCode: Number(code), output, isOutputLost };
}

function unclear(output: string): ShellResult {
  return { ending: 'unclear', output };
}
