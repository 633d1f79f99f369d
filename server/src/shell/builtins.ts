// What a command changes in the shell that runs it.
import type { Command, Word } from './command.ts';
import { pathFrom } from './folder.ts';
import { findOption, lists, readArguments } from './options.ts';
import type { PlaceInLine } from './reading.ts';
import { FOLDER, isCertain, PREVIOUS_FOLDER, type Scope, UNKNOWN, type Value } from './scope.ts';

const ASSIGNMENT = /^(\w+)(\[.*?\]|\+)?(?:=(.*))?$/s;
/** A virtual environment's script sets only variables of its own. */
const ACTIVATES = /(^|\/)(bin|Scripts)\/activate$/;

export function changeShell(command: Command, place: PlaceInLine): void {
  const { program, words, assignments } = command;
  const { shell, call } = place;
  const args = words.slice(1);
  if (words.length === 0) for (const word of assignments) assign(shell, word);
  else if (changesFolder(command)) changeFolder(shell, command);
  else if (lists('export local declare typeset readonly', program)) declare(command, place);
  else if (program === 'read') for (const word of namesRead(args)) forget(shell, word);
  else if (lists('unset mapfile readarray getopts let', program)) for (const word of args) forget(shell, word);
  else if (program === 'printf') forget(shell, findOption(readArguments(args, '-v'), '-v')?.value);
  else if (program === 'return' && call) call.setSinceReturn ??= shell.watch();
  else if (runsUnseenCode(program, args)) shell.doubt();
}

export function changesFolder({ program }: Command): boolean {
  return lists('cd pushd popd set-location push-location pop-location', program);
}

/** Applies a `NAME=value` word. A bare name keeps its value. */
export function assign(shell: Scope, { text: written, resolved, certain, guessed }: Word, exports?: boolean): void {
  const [, name, partly, text] = ASSIGNMENT.exec(resolved) ?? [];
  if (!name) return;
  const before = shell.get(name);
  const exported = exports ?? before?.exported;
  if (text === undefined) shell.set(name, { ...(before ?? UNKNOWN), exported });
  else if (partly || /^\w+=\(/.test(written)) shell.set(name, UNKNOWN);
  else shell.set(name, { text, sure: !guessed, exact: certain, exported });
}

/** The names in a word or in arithmetic no longer hold what the line gave them. */
export function forget(shell: Scope, word: Pick<Word, 'value'> | undefined): void {
  for (const [name] of word?.value.matchAll(/(?<![\w$-])[a-z_]\w*/gi) ?? []) shell.set(name, UNKNOWN);
}

/** Where a `cd` to this word leads. Without a word, that is the home folder. */
export function folderAfter(shell: Scope, target: Word | undefined): Value {
  const from = shell.get(FOLDER) ?? UNKNOWN;
  const path = target?.resolved ?? '~';
  const isAbsolute = pathFrom(undefined, path) !== undefined;
  const unchecked = isAbsolute ? 0 : (from.unchecked ?? 0);
  // After a `cd` that failed, `..` leads to a folder that exists, but not to the one that we name.
  const startIsCertain = isAbsolute || (isCertain(from) && !(unchecked > 0 && path.includes('..')));
  const mayBeSearched = !isAbsolute && shell.get('CDPATH') !== undefined;
  const exact = startIsCertain && !mayBeSearched && (target?.certain ?? !shell.get('HOME')) && !target?.glob;
  const sure = (isAbsolute || from.sure) && !target?.guessed;
  return { text: pathFrom(from.text, path), sure, exact, unchecked: unchecked + 1 };
}

/** Notes that the latest `cd` succeeded. */
export function confirmFolder(shell: Scope): void {
  const folder = shell.get(FOLDER);
  if (folder?.unchecked) shell.set(FOLDER, { ...folder, unchecked: folder.unchecked - 1 });
}

function changeFolder(shell: Scope, { program, words }: Command): void {
  const { options, operands } = readArguments(words.slice(1));
  const [target] = operands;
  const from = shell.get(FOLDER) ?? UNKNOWN;
  const pops = program.startsWith('pop');
  const next = pops || target?.resolved === '-' ? shell.get(PREVIOUS_FOLDER) : folderAfter(shell, target);
  // The stack of folders is not kept, and an option such as `-P` or `-n` changes where the command leads.
  const usesStack = pops || (program.startsWith('push') && (!target || target.value.startsWith('+')));
  const hasOptions = program.endsWith('location') ? operands.length > 1 : options.length > 0;
  const isGuess = usesStack || hasOptions || (target?.resolved === '-' && Boolean(from.unchecked));
  for (const name of ['PWD', 'OLDPWD']) if (shell.get(name)) shell.set(name, UNKNOWN);
  shell.set(PREVIOUS_FOLDER, pops ? UNKNOWN : from);
  shell.set(FOLDER, next && isGuess ? { ...next, exact: false } : (next ?? UNKNOWN));
}

function declare({ program, words }: Command, { shell, call }: PlaceInLine): void {
  const read = readArguments(words.slice(1));
  if (findOption(read, '-f -F -p')) return;
  const isLocal = lists('local declare typeset', program) && !findOption(read, '-g');
  const exports = program === 'export' ? !findOption(read, '-n') : findOption(read, '-x') && true;
  for (const word of read.operands) {
    const name = ASSIGNMENT.exec(word.resolved)?.[1];
    if (!name) shell.doubt();
    else if (isLocal && call && !call.hidden.has(name)) {
      const before = shell.get(name) ?? UNKNOWN;
      // Where `local` may not run, a later assignment may reach the caller's variable.
      call.hidden.set(name, shell === call.shell ? before : { ...before, sure: false });
      shell.set(name, UNKNOWN);
    }
    assign(shell, word, exports);
    if (program === 'export') continue;
    // Outside a function, `local` works in Zsh and fails in Bash.
    if (name && program === 'local' && !call) shell.doubt([name]);
    // These change the value as it is stored, or make the name stand for another variable.
    if (name && findOption(read, '-i -l -u -n')) shell.set(name, UNKNOWN);
    if (findOption(read, '-n')) shell.doubt();
  }
}

function namesRead(args: readonly Word[]): Pick<Word, 'value'>[] {
  const read = readArguments(args, '-a -d -i -p -t -u');
  return [findOption(read, '-a')?.value ?? { value: 'REPLY' }, ...read.operands];
}

function runsUnseenCode(program: string, args: readonly Word[]): boolean {
  if (program === 'source' || program === '.') return !ACTIVATES.test(args[0]?.value ?? '');
  if (program === 'eval') return args.some(({ certain }) => !certain);
  return lists('invoke-expression set-variable new-variable clear-variable remove-variable sv nv clv rv', program);
}
