// Commands as a message cites them: text that need not parse, with or without a prompt in front.
import type { PackEntry, Packs } from '../packs/index.ts';
import { type Command, readCommandLine } from '../shell/index.ts';
import { commandText, purposeOf, unwrapped } from './commands.ts';

const LONGEST_CITATION = 2000;

/** The commands of a cited line, but for those that only prepare the way. */
export function commandsIn(cited: string): Command[] {
  const { commands } = readCommandLine(cited.slice(0, LONGEST_CITATION).replace(/^\s*\$ +/, ''));
  return commands.filter(
    ({ program, words, within }) => words.length > 0 && program !== 'cd' && !within.includes('substitution'),
  );
}

/** The entry by which a cited line counts as evidence: one of the evidence packs, or else of the runner packs. */
export function findEvidenceEntry(cited: string, packs: Packs): PackEntry | undefined {
  const listed = findListedProgram(cited, packs);
  if (listed || packs.limitsEvidence) return listed;
  const purposes = commandsIn(cited).map((command) => purposeOf(command, packs));
  return purposes.find(({ kind, entry }) => entry && kind !== 'read-only')?.entry;
}

/** The entry of the evidence packs that lists the line's first program, or a wrapper of it. */
export function findListedProgram(cited: string, packs: Packs): PackEntry | undefined {
  const asWritten = packs.binaries().find(
    cited
      .trim()
      .replace(/^\S*\\/, '')
      .replace(/^(\S+)\.(?:exe|cmd|bat)\b/, '$1'),
  );
  if (asWritten) return asWritten.entry;
  const [first] = commandsIn(cited);
  const spellings = (first ? [...first.wrappers, first] : []).flatMap((command) => [
    command.words.map(({ text }) => text).join(' '),
    commandText(command),
  ]);
  return spellings.flatMap((text) => packs.binaries().find(text) ?? [])[0]?.entry;
}

/** A command's program or script, and its subcommand. Citations often leave out or change folders, options and paths. */
export function keyWordsOf(written: Command, packs: Packs): string[] {
  const { words } = unwrapped(written, packs);
  const { invocation } = purposeOf(written, packs);
  const [program = '', subcommand = ''] = (invocation?.kind === 'file' ? [invocation.file, ...invocation.args] : words)
    .map(({ value }) => value)
    .filter((word, index) => index === 0 || (word !== 'run' && !word.includes('=')));
  const name = program.slice(program.lastIndexOf('/') + 1);
  return /^\w[\w:-]*$/.test(subcommand) ? [name, subcommand] : [name];
}
