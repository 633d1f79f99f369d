import {
  changesFolder,
  type Command,
  type CommandLine,
  fileChanges,
  interpreterSyntaxOf,
  lists,
} from '../../shell/index.ts';
import { type Environment, homeFolder, kindOfPath, lazy, pathBelow, quote } from '../../system/index.ts';
import { Deadline, Doubt } from './finding.ts';
import { ANY, type Thing } from './session/fact.ts';
import { History, type Origin } from './session/origin.ts';
import { Run } from './session/run.ts';
import { type DatedFact, otherFactsOf, readSession } from './session/session.ts';
import type { PastStep } from './session/step.ts';
import { folderOf, HERE, isSettled, machineOf, type StartFolders, startFoldersOf } from './site.ts';

/** What a look may use. */
export interface Surroundings {
  /** Undefined where the host does not tell in which folder the line starts. */
  readonly cwd: string | undefined;
  readonly env: Environment;
  /** False for a past command: the disk has changed since, or is another one. */
  readonly readsDisk: boolean;
  readonly limitMs: number;
  /** What the session did before this line, last first. */
  readonly steps: () => Iterable<PastStep>;
  /** How the path ends of a folder that the host made for this session alone. */
  readonly scratchFolderEnd?: string | undefined;
}

/** What the looks at one line share, their time limit included. */
export class Scene {
  readonly deadline: Deadline;
  readonly start: StartFolders;
  readonly session = lazy(() => readSession(this.surroundings.steps(), this.start.home, this.deadline));

  constructor(
    readonly line: CommandLine,
    readonly surroundings: Surroundings,
  ) {
    const { cwd, env, readsDisk, limitMs } = surroundings;
    // A replay must give the same answer on a slow machine.
    this.deadline = new Deadline(readsDisk ? limitMs : Infinity);
    this.start = startFoldersOf(line, cwd, readsDisk ? homeFolder(env) : undefined);
  }

  /** The machine that a command runs on. In doubt about that or about any of its words, it throws. */
  settle(command: Command): string {
    if (command.within.includes('function')) throw new Doubt('a function may be called at any time');
    const unknown = command.words.find((word) => !isSettled(word, command, this.start));
    if (unknown) throw new Doubt(`${quote(unknown.text)} is known only when the line runs`);
    const machine = machineOf(command, this.start);
    if (machine === undefined) throw new Doubt('the program that starts it may change what it works on');
    return machine;
  }

  canSeeDiskOf(machine: string): boolean {
    return this.surroundings.readsDisk && machine === HERE;
  }

  /** The other commands of the line that may run before this one. */
  before(command: Command): Command[] {
    const { commands } = this.line;
    const others = command.within.includes('loop') ? commands : commands.slice(0, commands.indexOf(command));
    return others.filter((other) => other !== command);
  }

  /** Throws if one of those commands is not `harmless` to the answer, or runs code that the line does not show. */
  requireQuiet(command: Command, isHarmless: (other: Command) => boolean): void {
    const other = this.before(command).find((one) => mayRunAnything(one) || !isHarmless(one));
    if (other) throw new Doubt(`${this.describe(other)}, on the same line, could change the answer`);
  }

  /** The folder that a command runs in. A `cd` that fails would leave it in another. */
  folderOf(command: Command): string {
    const folder = folderOf(command, this.start);
    if (folder === undefined) throw new Doubt('the folder that it runs in is known only when the line runs');
    const path = [...this.before(command), command];
    const firstMove = path.findIndex(changesFolder);
    const chain = firstMove < 0 ? [] : path.slice(firstMove);
    if (chain.slice(1).every(({ joinedBy }) => joinedBy === '&&')) return folder;
    const { cwd } = this.start;
    const exists = (one: string | undefined) =>
      one !== undefined &&
      !command.remote &&
      (this.surroundings.readsDisk
        ? kindOfPath(one) === 'folder'
        : cwd !== undefined && pathBelow(one, cwd) !== undefined);
    const lastMove = path.findLastIndex(changesFolder);
    const losesFolders = path
      .slice(0, lastMove)
      .some((one) => fileChanges(one).some(({ kind }) => lists('remove move', kind)));
    const awaitsFailure = chain.some((one) =>
      changesFolder(one) ? one.within.includes('condition') : one.joinedBy === '||' && !lists('exit true', one.program),
    );
    const moves = chain.flatMap((one, at) => (changesFolder(one) ? (chain[at + 1] ?? []) : []));
    if (!losesFolders && !awaitsFailure && moves.every((one) => exists(folderOf(one, this.start)))) return folder;
    throw new Doubt('a "cd" on the same line may fail, and leave it in another folder');
  }

  /** How the session may have made a thing, given also what the line does before `command`. */
  originsOf(thing: Thing, command: Command): Origin[] {
    const { turn, facts } = this.session();
    // The dates on the disk show better than a guess what an unknown path was.
    const seesDisk = thing.kind === 'path' && this.canSeeDiskOf(thing.scope);
    const past = seesDisk ? facts.filter(({ name }) => name !== ANY) : facts;
    const period = () => ({ start: NaN, end: NaN });
    const planned = otherFactsOf(this.before(command), new Run(this.line, this.start));
    const all = [...this.scratchFolderAround(thing), ...past, ...planned.map((fact) => ({ ...fact, turn, period }))];
    return new History(all, turn, this.deadline, seesDisk ? all.length - planned.length : 0).originsOf(thing);
  }

  /** A path as a question shows it. */
  shortPath(path: string): string {
    return (this.start.cwd !== undefined && pathBelow(this.start.cwd, path)) || path;
  }

  quotePath(path: string): string {
    return quote(this.shortPath(path), 200);
  }

  private describe(command: Command): string {
    return quote(this.line.source.slice(command.start, command.end).trim());
  }

  private scratchFolderAround(thing: Thing): DatedFact[] {
    const end = `/${this.surroundings.scratchFolderEnd ?? ''}/`;
    const at = end === '//' || thing.kind !== 'path' ? -1 : `${thing.name}/`.indexOf(end);
    if (at < 0) return [];
    // The host makes it before the first record.
    const period = () => ({ start: 0, end: NaN });
    return [{ ...thing, name: thing.name.slice(0, at + end.length - 1), what: 'made', turn: 0, period }];
  }
}

/** A script, inline code, or a program whose name is in a variable. */
function mayRunAnything({ program, words: [name] }: Command): boolean {
  if (!name) return false;
  const isScript = /\.(sh|bash|zsh|ps1|py|rb|[cm]?js)$/.test(program) || /^\.{1,2}[/\\]/.test(name.value);
  return (
    program === '' || isScript || lists('source . eval alias', program) || interpreterSyntaxOf(program) !== undefined
  );
}
