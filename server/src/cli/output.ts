import picocolors from 'picocolors';

/** Plain text unless a person is looking: a terminal that is not dumb, and no NO_COLOR. */
export const colours = picocolors.createColors(
  process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
);

export function printLines(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(lines.map((line) => `${line}\n`).join(''));
}

export function printJson(value: unknown): void {
  printLines([JSON.stringify(value, null, 2)]);
}
