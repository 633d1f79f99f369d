// Which parts of a Bash script surely run, and so what the commands after them can rely on.
import type * as Syntax from 'unbash';
import { confirmFolder } from './builtins.ts';
import { type LineReading, type PlaceInLine, spend } from './reading.ts';
import type { Scope } from './scope.ts';

/** One of several ways through an `if` or a `case`. */
export interface Branch {
  readonly body?: Syntax.SyntaxNode;
  readonly read: (shell: Scope) => void;
}

/** Exactly one of the branches runs. */
export function readBranches(shell: Scope, branches: readonly Branch[]): void {
  const ends = branches.flatMap(({ body, read }) => {
    const branch = shell.branch();
    read(branch);
    return exits(body) ? [] : branch;
  });
  shell.join(ends);
}

/** Each command of `a && b || c` can rely on those that must have run before it. */
export function readChain(
  { commands, operators }: Syntax.AndOr,
  shell: Scope,
  read: (command: Syntax.SyntaxNode, index: number, shell: Scope) => void,
): void {
  // Holds what is set while every command succeeds.
  let succeeding = shell;
  commands.forEach((command, index) => {
    const previous = commands[index - 1];
    const followsOr = operators[index - 2] === '||';
    if (operators[index - 1] === '||') {
      const failed = shell.branch();
      failed.join([shell, succeeding]);
      read(command, index, failed);
      if (exits(command) && !followsOr && changesFolder(previous)) confirmFolder(succeeding);
      shell.join(exits(command) ? [succeeding] : [succeeding, failed]);
      succeeding = shell;
      return;
    }
    if (previous && succeeding === shell && (followsOr || !cannotFail(previous))) succeeding = shell.branch();
    if (!followsOr && changesFolder(previous)) confirmFolder(succeeding);
    read(command, index, succeeding);
  });
  shell.join([shell, succeeding]);
}

/** A body that changes what it relied on is read again, since its next round starts from there. */
export function readLoop(
  reading: LineReading,
  { pos, end }: Syntax.SyntaxNode,
  { shell }: PlaceInLine,
  read: (shell: Scope) => void,
): void {
  const lists = [reading.commands, reading.wrappers, reading.pipelines, reading.later];
  const lengths = lists.map(({ length }) => length);
  for (;;) {
    const round = shell.branch();
    const setInRound = round.watch();
    read(round);
    // After `break` or `continue`, a round ends on a value that it held on the way.
    const endsEarly = reading.commands.slice(lengths[0]).some(({ program }) => /^(break|continue)$/.test(program));
    const changed = endsEarly ? setInRound().filter((name) => shell.get(name)?.sure) : shell.changedIn(round);
    if (changed.length === 0) {
      shell.join([shell, round]);
      return;
    }
    shell.doubt(changed);
    spend(reading, end - pos);
    lists.forEach((list, index) => (list.length = lengths[index] ?? 0));
  }
}

/** Whether it ends the shell, so that nothing after it sees what it set. */
function exits(node: Syntax.SyntaxNode | undefined): boolean {
  if (node?.type === 'BraceGroup') return exits(node.body);
  if (node?.type === 'CompoundList') return exits(node.commands.findLast(({ background }) => !background)?.command);
  return node?.type === 'Command' && node.name?.text === 'exit';
}

function changesFolder(node: Syntax.SyntaxNode | undefined): boolean {
  return node?.type === 'Command' && node.name?.text === 'cd';
}

/** Assignments of plain text or of a fresh temporary path, and commands that only print. */
function cannotFail(node: Syntax.SyntaxNode): boolean {
  if (node.type !== 'Command' || node.redirects.length > 0) return false;
  if (node.name) return /^(export|echo|true|:)$/.test(node.name.text);
  return node.prefix.every((part) => 'text' in part && !/[(`]/.test(part.text.replace(/\$\(mktemp( -d)?\)/, '')));
}
