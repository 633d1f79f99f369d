import { asString, parseJsonObject, readEnding } from '../../system/index.ts';
import type { ShellResult } from './entry.ts';
import { taggedText, type ToolResult } from './records.ts';
import type { LaterOutputs } from './reports.ts';
import { hasContent } from './transcript.ts';

const SAVED_OUTPUT_BYTES = 32 * 1024;
const TERMINATED = 143;
const REFUSAL =
  /^<tool_use_error>|^The user doesn't want|^\[Request interrupted|^Permission (?:to use|for this)|^Tool permission|^User (?:refused|rejected|denied)|hook error:|requires? approval|was blocked|haven't granted/;
const BACKGROUND_ID = /^Command .*background.*\bID: ([\w-]+)/m;
const STATED_EXIT = /\b(?:exit(?:ed with)?|return)[ _]?(?:code|status)["':= >]+(\d+)/i;
const NO_OUTPUT = /^\(\w+ completed with no output\)$/;

/** How a command ended. A result that is not an error does not mean that the command succeeded. */
export function readShellResult(result: ToolResult | undefined, later: LaterOutputs): ShellResult {
  if (!result) return { ending: 'awaited', output: '' };
  if (result.isError) return readError(result);

  const { text, details } = result;
  const taskId = asString(details.backgroundTaskId) ?? BACKGROUND_ID.exec(text)?.[1];
  if (taskId) return readBackgroundResult(later.onTask(taskId), asString(details.backgroundOutputPath));

  const output = readWholeOutput(result);
  if (details.interrupted === true) return { ending: 'unclear', output };
  // The client forgives exit 1 from a final `grep` and the like, and says so.
  const exitCode = details.returnCodeInterpretation === undefined ? 0 : 1;
  return { ending: 'exited', exitCode, output, hidesFailure: details.hiddenRunFailure === 'tests' };
}

/** Shell tools of MCP servers each have their own way to report an exit status, or none. */
export function readForeignShellResult(result: ToolResult | undefined): ShellResult {
  if (!result) return { ending: 'awaited', output: '' };
  if (result.isError) return readError(result);
  const wrapped = parseJsonObject(result.text);
  const output = wrapped
    ? Object.values(wrapped)
        .flatMap((value) => asString(value) ?? [])
        .join('\n')
    : result.text;
  const code = STATED_EXIT.exec(result.text)?.[1];
  return code ? { ending: 'exited', exitCode: Number(code), output } : unclear(output);
}

/** A command that the user ran with `!` has output, and no exit status. */
export function readUserShellResult(text: string): ShellResult {
  const output = `${taggedText(text, 'bash-stdout') ?? ''}\n${taggedText(text, 'bash-stderr') ?? ''}`;
  return unclear(output.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&'));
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
  const seen = reports.filter((report) => !report.includes('<task-notification>')).reverse();
  if (ending === undefined) return { ending: 'running', output: seen.join('\n') };

  const output = readSavedOutput(outputPath ?? taggedText(ending, 'output-file')) ?? seen.join('\n');
  const code = taggedText(ending, 'exit_code') ?? /(\d+)\)?$/.exec(taggedText(ending, 'summary') ?? '')?.[1];
  if (code === undefined || !/<status>(?:completed|failed)</.test(ending)) return unclear(output);
  // Output that is gone is not the silence of a command that had nothing to say.
  return { ending: 'exited', exitCode: Number(code), output: output || ending };
}

/** Runners sum up at the end, which the transcript's own preview lacks. */
function readSavedOutput(path: string | undefined): string | undefined {
  return hasContent(path) ? readEnding(path, SAVED_OUTPUT_BYTES) : undefined;
}

function unclear(output: string): ShellResult {
  return { ending: 'unclear', output };
}
