import { lazy, MEGABYTE } from '../system/index.ts';
import { readBash } from './bash.ts';
import type { CommandLine, Dialect } from './command.ts';
import { readRest } from './functions.ts';
import { readPowerShell } from './powershell.ts';
import { LimitReached, type PlaceInLine, type LineReading, spend } from './reading.ts';
import { FOLDER, Scope } from './scope.ts';
import { freshOrEmptyIn } from './temporary.ts';

// Each wrapper and nested script reads its text again, so an ordinary line needs a few times its own length.
const READINGS_ALLOWED = 16;

/** The commands that a line would run, through wrappers, nested scripts and substitutions. Never throws. */
export function readCommandLine(line: string, dialect: Dialect = 'posix', { unrollsLoops = false } = {}): CommandLine {
  const reading: LineReading = {
    commands: [],
    wrappers: [],
    pipelines: [],
    unparsed: [],
    files: new Map(),
    functions: new Map(),
    later: [],
    unrollsLoops,
    freshOrEmpty: lazy(() => freshOrEmptyIn(line)),
    allowance: MEGABYTE + READINGS_ALLOWED * line.length,
    readScript(text, language, place) {
      spend(reading, text.length);
      (language === 'posix' ? readBash : readPowerShell)(reading, text, place);
    },
  };
  const shell = new Scope((steps) => spend(reading, steps));
  shell.set(FOLDER, { text: '.', sure: true, exact: true });
  const start: PlaceInLine = {
    shell,
    // The parser closes what is left open, and so may end a node after the text.
    locate: (from, to) => ({ start: Math.min(from, line.length), end: Math.min(to, line.length) }),
    depth: 0,
    wrappers: [],
    within: [],
    joinedBy: ';',
    input: undefined,
    remote: false,
    inexact: false,
    expandedOutside: new Set(),
  };

  let limit: string | undefined;
  try {
    reading.readScript(line, dialect, start);
    readRest(reading);
  } catch (error) {
    // Operators can nest without brackets, as in a very long sum, until the stack runs out.
    if (!(error instanceof LimitReached || error instanceof RangeError)) throw error;
    limit = error instanceof LimitReached ? error.message : 'it nests too deeply to read';
  }
  const { commands, wrappers, pipelines, unparsed } = reading;
  return { source: line, commands, wrappers, pipelines, unparsed, limit };
}
