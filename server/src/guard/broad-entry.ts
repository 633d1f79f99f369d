// Tells whether an `allow/` entry exempts more than anyone can have meant.
import { basename } from 'node:path';
import { type EntrySet, type PackEntry, parseEntryPattern } from '../packs/index.ts';
import { guessTexts } from '../pattern/index.ts';
import { type Command, fileChanges, lists, readArguments, readCommandLine } from '../shell/index.ts';
import { quote } from '../system/index.ts';
import { isScoped } from './exemptions.ts';
import { oneLine } from './views.ts';

/** The pack that the editor's Allow writes to. */
export const APPROVED_PACK = 'approved.txt';

const MOST_GUESSES = 16;
/** For a regex so loose that the texts guessed from it are not commands. */
const BROAD_COMMANDS = ['rm -rf *', 'rm -rf .', 'rm -rf'];

/** A path that has no name in it: `.`, `../*`, `**` or `.[!.]*`. */
const WHOLE_FOLDER = /^(?!\/)(?:[.*?/]|\[[!^]\.\])+$/;
/** A variable, a substitution or the placeholder of `xargs`, with no name after it. */
const FROM_ELSEWHERE = /^(?:\$[\w:@]+|\$\{[^}]*\}|\$\([^)]*\)|\{\})[.*/]*$/;
const DELETERS = 'rm rmdir unlink shred rimraf remove-item kill';
/** The names of what they delete or stop come next. */
const DELETING_SUBCOMMAND =
  /^(?:(?:docker|podman) (?:(?:container|volume|image|network) )?(?:rmi?|stop|kill)|git branch|kubectl delete [a-z]+)(?= |$)/;

/** What is wrong with an entry of `allow`, and what to do, as sentences. Undefined for one that is narrow enough. */
export function whyTooBroad(entry: PackEntry, allow: EntrySet): string | undefined {
  const pattern = parseEntryPattern(entry.pattern, entry.caseSensitive);
  if (isScoped(entry) || 'problem' in pattern) return undefined;
  const alone = allow.where((other) => other === entry);
  const exempted = [...guessTexts(pattern.tree, MOST_GUESSES), ...BROAD_COMMANDS]
    .map((text) => oneLine([text]))
    .filter((text) => alone.find(text));

  for (const text of exempted) {
    const { commands } = readCommandLine(text);
    if (commands.some(takesTargetsFromElsewhere)) {
      return (
        `This entry exempts ${quote(text)} whatever a pipe, a variable or a substitution gives it to delete. ` +
        'Name what it may delete, or remove the entry and use Allow in Recent Blocks.'
      );
    }
    if (commands.flatMap(fileChanges).some(({ path }) => WHOLE_FOLDER.test(path))) {
      return (
        `This entry exempts ${quote(text)} in every folder, the home folder too. ` +
        'Name the folder, by starting the entry with "^in \\./FOLDER: " in place of "^".'
      );
    }
  }
  if (!wasWrittenByAllow(entry)) return undefined;
  return (
    'An earlier Allow wrote this entry without its project, folder or host, so it exempts the command in all of them. ' +
    'Remove it and allow the command again, or move it to another pack if that is meant.'
  );
}

function takesTargetsFromElsewhere(command: Command): boolean {
  const { program, words } = command;
  const read = readArguments(words.slice(1), '-n --namespace --context -s --signal');
  const operands = read.operands.map(({ resolved }) => resolved);
  const lead = lists(DELETERS, program) ? program : DELETING_SUBCOMMAND.exec([program, ...operands].join(' '))?.[0];
  if (lead === undefined) return false;
  const targets = operands.slice(lead.split(' ').length - 1);
  const isSelected = program === 'kubectl' && read.options.some(({ name }) => /^(--all|-l|--\S*selector)$/.test(name));
  return targets.length === 0 ? !isSelected : targets.some((target) => FROM_ELSEWHERE.test(target));
}

/** It wrote one command between anchors, with every special character escaped. */
function wasWrittenByAllow({ file, pattern, caseSensitive }: PackEntry): boolean {
  const isOneCommand = /^\^(?:\\.|[^\\^$.|?*+()[{])+\$$/.test(pattern);
  return basename(file) === APPROVED_PACK && caseSensitive === true && isOneCommand;
}
