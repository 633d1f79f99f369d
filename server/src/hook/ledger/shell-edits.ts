import type { Command } from '../../shell/command.ts';
import { pathFrom } from '../../shell/folder.ts';
import type { Discard, Edit } from './step.ts';

const SCRIPTING_PROGRAM = /^(?:python[\d.]*|node|bun|ruby)$/;
const WRITES_FILE = /\.write_text\(|\bwriteFileSync\(|\bFile\.write\(|\bopen\([^()\n]{1,300},\s*["'][wa]/;
const NAMED_FILE =
  /(?:\b(?:open|Path|readFileSync|writeFileSync|File\.\w+)\(|^\s*(?:const |let )?\w+\s*=)\s*["']([^"'\s]{1,300}\.\w+)["']/gm;
const GIT_RESTORE = /^(?:restore(?!.* --staged)|checkout(?: HEAD)? --|checkout(?= \S+\.\w+$| \.$)|rm)(?: |$)/;

/** The files that a command changes or discards, as far as its words tell. */
export function editsOf(command: Command, folder: string | undefined): (Edit | Discard)[] {
  const placed = (files: readonly string[]) => files.flatMap((file) => pathFrom(folder, file) ?? []);
  const written = [...filesWrittenByScript(command)];
  const discarded = [...filesRestoredByGit(command)];
  return [
    ...placed(discarded).map((path): Discard => ({ kind: 'discard', path })),
    ...placed(written).map((path): Edit => ({ kind: 'edit', path, replacements: [] })),
  ];
}

/** Agents often edit by a short script: read a file, replace some text, write it back. */
function filesWrittenByScript({ program, words, input }: Command): string[] {
  if (!SCRIPTING_PROGRAM.test(program)) return [];
  const code = input ?? words.at(-1)?.value ?? '';
  const isEdit = WRITES_FILE.test(code) && /replace|\bre\.sub|gsub|readlines|splitlines/.test(code);
  return isEdit ? Array.from(code.matchAll(NAMED_FILE), ([, file = '']) => file) : [];
}

function filesRestoredByGit({ program, words }: Command): string[] {
  const args = program === 'git' ? words.slice(1).map(({ resolved }) => resolved) : [];
  if (args[0] === 'reset' && args.includes('--hard')) return ['.'];
  return GIT_RESTORE.test(args.join(' ')) ? args.slice(1).filter((arg) => !arg.startsWith('-')) : [];
}
