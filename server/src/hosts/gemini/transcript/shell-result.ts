import type { ShellResult } from '../../../hook/index.ts';
import { type Answer, AWAITED, REFUSED } from '../../transcripts/items.ts';
import type { LaterOutputs } from '../../transcripts/later-outputs.ts';

export const PROCESS_LIST = 'list_background_processes';

const WRAPPER = /<\/?untrusted_context>\n?|<hook_context>[^]*?<\/hook_context>|\n\[System\] Tool input .*/g;
const BACKGROUND = /^Command (?:moved to|is running in) background\W+PID: (\d+)(?:\. Initial output:\n([^]*))?/;
const STOPPED = /^Command was (?:automatically )?cancelled.*\n?/;
const CANCELLED_MIDWAY = /^\[Operation Cancelled\](?!.*(?:denied|did not allow))/;
/** The lines that the client puts after the output, in this order. Older clients write them all, with `(none)`. */
const FIELDS = ['Process Group PGID', 'Background PIDs', 'Signal', 'Exit Code'];
const HEADER = /^(?:Command: [^]*?\nDirectory: .*\n)?(?:Output|Stdout): (?:\(empty\))?/;

export function processSubject(pid: string): string {
  return `process ${pid};`;
}

/** A call has the status `success` whatever the command's exit code. */
export function readShellResult(answer: Answer | undefined, later: LaterOutputs): ShellResult {
  if (!answer) return AWAITED;
  const text = answer.output.replace(WRAPPER, '').trimEnd();
  const [, pid, initialOutput = ''] = BACKGROUND.exec(text) ?? [];
  if (pid) return readBackgroundResult(pid, initialOutput, later);
  if (STOPPED.test(text)) return { ending: 'stopped', output: text.replace(STOPPED, '') };
  if (CANCELLED_MIDWAY.test(text)) return { ending: 'stopped', output: '' };

  const lines = text.split('\n');
  const [group, , signal, code] = FIELDS.map((field) => takeField(lines, field));
  const output = lines
    .join('\n')
    .replace(HEADER, '')
    .replace(/\nError: \(none\)$/, '');
  if (signal !== undefined && signal !== '0') return { ending: 'stopped', output };
  if (code !== undefined) return { ending: 'exited', exitCode: Number(code), output };
  if (answer.failed) return HEADER.test(text) ? { ending: 'errored', exitCode: 1, output } : REFUSED;
  // A result that a model has summarised has lost its exit code.
  return group !== undefined || HEADER.test(text)
    ? { ending: 'exited', exitCode: 0, output }
    : { ending: 'unclear', output };
}

/** Removes the last line if it is that field, and gives its value. */
function takeField(lines: string[], field: string): string | undefined {
  const value = lines.at(-1)?.startsWith(`${field}: `) ? lines.pop()?.slice(field.length + 2) : undefined;
  return value === '(none)' ? undefined : value;
}

function readBackgroundResult(pid: string, initialOutput: string, later: LaterOutputs): ShellResult {
  // Each read shows the end of the whole log.
  const [read] = later.onTask(processSubject(pid));
  const output = read?.replace(WRAPPER, '') ?? initialOutput;
  const listed = later.onTask(PROCESS_LIST).flatMap((list) => list.split(/^- (?=\[PID \d+\])/m));
  const ending = listed.find((entry) => entry.startsWith(`[PID ${pid}] EXITED`))?.replace(/^[^]*`/, '');
  if (ending === undefined) return { ending: 'running', output };
  const code = /\(Exit Code: (\d+)\)/.exec(ending)?.[1];
  if (code === undefined || /\(Signal: [^0]/.test(ending)) return { ending: 'stopped', output };
  return { ending: 'exited', exitCode: Number(code), output, isOutputLost: read === undefined };
}
