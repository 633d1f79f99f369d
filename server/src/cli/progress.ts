import { currentProject } from './input.ts';
import type { WorkOptions } from '../calibration/index.ts';
import type { VerifyProgress } from '../gate/index.ts';
import { printable, shorten } from '../system/index.ts';

const REDRAW_MS = 250;
const ERASE_LINE = '\r\u001b[K';

/** One line on a terminal that says what is running, and for how long. A quick run ends before it is first drawn. */
export class ProgressLine {
  private timer: NodeJS.Timeout | undefined;
  private activity = '';
  private since = 0;
  private failures = 0;
  private drawn = false;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  show(event: VerifyProgress): void {
    if (!this.stream.isTTY || process.env.TERM === 'dumb') return;
    if (event.kind === 'evaluated' && event.evaluation.state === 'failed') this.failures++;
    if (event.kind !== 'started' && event.kind !== 'control') return;
    this.activity = printable(event.kind === 'control' ? `${event.name}: control, ${event.step}` : event.name);
    this.since = performance.now();
    this.timer ??= setInterval(() => this.draw(), REDRAW_MS);
  }

  clear(): void {
    clearInterval(this.timer);
    if (this.drawn) this.stream.write(ERASE_LINE);
    this.timer = undefined;
    this.drawn = false;
  }

  private draw(): void {
    const seconds = Math.floor((performance.now() - this.since) / 1000);
    const soFar = this.failures > 0 ? ` (${this.failures} failed so far)` : '';
    const line = `  ${`running ${seconds} s`.padEnd(14)} ${this.activity}${soFar}`;
    // A line that wrapped could not be erased. Some terminals report no width.
    this.stream.write(ERASE_LINE + shorten(line, (this.stream.columns || 80) - 1));
    this.drawn = true;
  }
}

/** Runs a measurement of the current project, with its progress on the terminal. */
export async function withProgress<Result>(
  signal: AbortSignal,
  work: (options: WorkOptions) => Promise<Result>,
): Promise<Result> {
  const line = new ProgressLine(process.stderr);
  try {
    return await work({
      ...currentProject(),
      signal,
      onProgress: ({ done, total, current }) =>
        line.show({ kind: 'started', index: done, name: `${current} (${done} of ${total} done)` }),
    });
  } finally {
    line.clear();
  }
}
