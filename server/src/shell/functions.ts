// Functions and traps, whose commands see the variables of the time at which they run.
import { assign } from './builtins.ts';
import type { Command } from './command.ts';
import { type Call, deeper, type LineReading, type PlaceInLine } from './reading.ts';
import { FOLDER, oneOf, UNKNOWN } from './scope.ts';

type Read = (place: PlaceInLine) => void;

/** The body is read at each call. One that the line is not seen to call is read as if it could run at any time. */
export function defineFunction(reading: LineReading, name: string, place: PlaceInLine, read: Read): void {
  const definition = { read, isCalled: false, isRunning: false, mayBeMissing: place.within.length > 0 };
  reading.functions.set(name, definition);
  const scopeThen = place.shell.fromNowOn();
  const readIfUncalled = () => {
    if (definition.isCalled) return;
    const call: Call = { shell: scopeThen(), hidden: new Map(), onReturn: [] };
    readBody(read, call, place);
  };
  reading.later.push({ at: reading.commands.length, turn: 'last', read: readIfUncalled });
}

/** Reads the function that this command calls, if there is one, and keeps what it sets for the caller. */
export function callFunction(reading: LineReading, { words, assignments, input }: Command, from: PlaceInLine): void {
  const definition = reading.functions.get(words[0]?.resolved ?? '');
  if (!definition) return;
  if (definition.isRunning) {
    from.shell.doubt();
    return;
  }

  const shell = from.shell.branch();
  const call: Call = { shell, hidden: new Map(), onReturn: [] };
  const setByPrefix = shell.watch();
  for (const word of assignments) assign(shell, word, true);
  for (const name of setByPrefix()) call.hidden.set(name, from.shell.get(name) ?? UNKNOWN);

  definition.isCalled = definition.isRunning = true;
  readBody(definition.read, call, { ...from, input });
  definition.isRunning = false;

  for (const name of new Set(call.setSinceReturn?.()))
    shell.set(name, { ...oneOf(name, [from.shell.get(name), shell.get(name)]), sure: false });
  for (const [name, value] of call.hidden) shell.set(name, value);
  if (from.shell.changedIn(shell).includes(FOLDER)) shell.doubt([FOLDER]);
  from.shell.join(definition.mayBeMissing ? [from.shell, shell] : [shell]);
}

function readBody(read: Read, call: Call, from: PlaceInLine): void {
  read({ ...deeper(from, 'function'), shell: call.shell, call });
  for (const readTrap of call.onReturn.splice(0)) readTrap();
}

/** Puts off reading a trap until all is known that may run before it. Traps come `first`, since they may call a function. */
export function setTrap(reading: LineReading, { words }: Command, place: PlaceInLine, read: Read): void {
  const scopeThen = place.shell.fromNowOn();
  const readTrap = () => read({ ...place, shell: scopeThen() });
  if (place.call && words.slice(2).every(({ value }) => value === 'RETURN')) place.call.onReturn.push(readTrap);
  else reading.later.push({ at: reading.commands.length, turn: 'first', read: readTrap });
}

/** Reads what was put off, and lists its commands where they are written. */
export function readRest(reading: LineReading): void {
  const waiting = reading.later.splice(0);
  if (waiting.length === 0) return;
  const listed = reading.commands.length;
  const places = reading.commands.map((_, index) => index);
  for (const turn of ['first', 'last']) {
    for (const { at, read } of waiting.filter((one) => one.turn === turn)) {
      read();
      readRest(reading);
      while (places.length < reading.commands.length) places.push(Math.min(at, listed) - 0.5);
    }
  }
  const placed = reading.commands.map((command, index) => ({ command, at: places[index] ?? index }));
  placed.sort((a, b) => a.at - b.at).forEach(({ command }, index) => (reading.commands[index] = command));
}
