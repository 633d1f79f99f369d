// Finds out what a command that matches an entry would lose. Whatever goes wrong in a look is doubt.
import type { PackEntry } from '../../packs/index.ts';
import { type Command, type CommandLine, type Dialect, readCommandLine } from '../../shell/index.ts';
import { errorCode, lazy, messageOf, printable } from '../../system/index.ts';
import { lookAtFiles } from './files.ts';
import { Doubt, type Finding, harmless, loss } from './finding.ts';
import { lookAtGit } from './git/look.ts';
import { Scene, type Surroundings } from './scene.ts';
import { lookAtContainers } from './services/containers.ts';
import { lookAtDatabase } from './services/database.ts';

/** Undefined for an entry that names no look. */
export type Looker = (command: Command, entry: PackEntry) => Finding | undefined;

const LOOKS = { files: lookAtFiles, git: lookAtGit, containers: lookAtContainers, database: lookAtDatabase };

/** The looks at one line share one time limit, which starts with the first. */
export function lookerFor(line: CommandLine, dialect: Dialect, surroundings: Surroundings): Looker {
  const sceneOfLine = lazy(
    () => new Scene(readCommandLine(line.source, dialect, { unrollsLoops: true }), surroundings),
  );
  return ({ start, end }, { look, pattern }) => {
    if (!look) return undefined;
    try {
      const scene = sceneOfLine();
      const { commands, unparsed, limit } = scene.line;
      // One for each round of a loop.
      const rounds = commands.filter((one) => one.start === start && one.end === end);
      if (rounds.length === 0 || unparsed.length > 0 || limit !== undefined)
        throw new Doubt('the line was not read whole');
      const findings = rounds.map((command) => LOOKS[look](command, scene, pattern));
      const losses = findings.filter(({ outcome }) => outcome === 'loss');
      if (losses.length === 0) scene.deadline.left();
      const texts = new Set((losses.length > 0 ? losses : findings).map(({ text }) => text));
      return (losses.length > 0 ? loss : harmless)([...texts].join(' '));
    } catch (error) {
      if (!(error instanceof Doubt) && errorCode(error) === undefined) throw error;
      return { outcome: 'doubt', text: `Nothing shows that it is safe: ${printable(messageOf(error))}.` };
    }
  };
}
