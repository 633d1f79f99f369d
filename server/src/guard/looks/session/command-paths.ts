import { type Command, readArguments, type Word } from '../../../shell/index.ts';
import { folderOf, isSettled, machineOf, pathAt, type StartFolders } from '../site.ts';
import { ANY, ANY_MACHINE, type Fact, type Thing, type What, withoutWildcards } from './fact.ts';

/** Turns the words of one command into paths, and into facts about them. */
export class CommandPaths {
  readonly args: readonly Word[];
  private readonly machine: string | undefined;

  constructor(
    readonly command: Command,
    private readonly start: StartFolders,
    private readonly folder = folderOf(command, start),
  ) {
    this.machine = machineOf(command, start);
    this.args = command.words.slice(1);
  }

  get operands(): readonly Word[] {
    return readArguments(this.args).operands;
  }

  /** The folder that the command runs in. */
  get here(): Thing {
    return this.at('.');
  }

  at(path: string | undefined): Thing {
    const isKnown = path !== undefined && this.machine !== undefined;
    const name = isKnown ? pathAt(this.folder, path, this.command, this.start) : undefined;
    return { kind: 'path', scope: this.machine ?? ANY_MACHINE, name: name ?? ANY };
  }

  /** Wildcards stand for the folder in front of them. */
  thing(word: Word | undefined): Thing {
    const thing = this.at(word && isSettled(word, this.command, this.start) ? word.resolved : undefined);
    return word?.glob ? { ...thing, name: withoutWildcards(thing.name) } : thing;
  }

  fact(what: What, word: Word | undefined): Fact {
    return { ...this.thing(word), what };
  }

  /** Only about the words that name one path for certain. */
  known(what: What, words: readonly Word[]): Fact[] {
    return words.flatMap((word) => (word.glob ? [] : this.fact(what, word))).filter(({ name }) => name !== ANY);
  }
}
