// What a git command did to branches and to uncommitted work.
import { type Command, findOption, lists, readArguments } from '../../../shell/index.ts';
import { gitCallOf } from '../git/call.ts';
import { machineOf } from '../site.ts';
import { ANY, type Fact, type Thing } from './fact.ts';
import type { Run } from './run.ts';

const CREATING_OPTIONS = new Map(Object.entries({ checkout: '-b -B', switch: '-c -C --create', worktree: '-b' }));

/** The transcript does not show which repository a folder is in. The branch's commits tell whether it is the same one. */
export function branchAt(machine: string, name: string): Thing {
  return { kind: 'branch', scope: machine, name };
}

export function gitFactsOf(command: Command, run: Run): Fact[] {
  const { subcommand, args, folder } = gitCallOf(command, run.start);
  const machine = machineOf(command, run.start);
  const creators = CREATING_OPTIONS.get(subcommand) ?? '';
  const read = readArguments(args, creators);
  const isKnown = machine !== undefined && args.every(({ certain }) => certain);
  const branch = (name: string) => branchAt(machine ?? '', isKnown ? name : ANY);
  // After this, a branch of the session's may be all that holds commits of the user's.
  const movedOthers: Fact = { ...branch(ANY), what: 'foreign' };
  const here: Thing = { kind: 'path', scope: machine ?? '', name: folder ?? ANY };
  // In a worktree of the session's, the branch that moves is that worktree's.
  const movedCurrent: Fact = { ...movedOthers, from: here };
  const discarded: Fact = { ...here, what: 'ended' };

  const created = findOption(read, creators);
  if (created) {
    const name = created.value?.resolved ?? '';
    const confirmation = `new branch '${name}'`;
    const mayReset = lists('-B -C', created.name);
    const isMade = isKnown && (mayReset ? run.output.includes(confirmation) : run.succeeded(command, confirmation));
    return isMade ? [{ ...branch(name), what: 'made' }] : mayReset ? [movedOthers] : [];
  }
  const names = read.operands.map(({ resolved }) => resolved);
  if (subcommand === 'branch') {
    if (findOption(read, '-D -d --delete')) return names.map((name) => ({ ...branch(name), what: 'ended' }));
    if (findOption(read, '-m -M --move -C')) return [movedOthers];
    if (findOption(read, '-f --force')) return [{ ...movedOthers, except: names[1] }];
    const [name] = names;
    const isMade = name !== undefined && isKnown && read.options.length === 0 && run.succeeded(command);
    return isMade ? [{ ...branch(name), what: 'made' }] : [];
  }
  if (lists('update-ref filter-branch filter-repo', subcommand)) return [movedOthers];
  if (subcommand === 'rebase') return [movedCurrent];
  if (subcommand === 'reset') {
    const staysAtHead = (names[0] ?? 'HEAD') === 'HEAD' || args[0]?.value === '--';
    return [...(staysAtHead ? [] : [movedCurrent]), ...(findOption(read, '--hard') ? [discarded] : [])];
  }
  if (subcommand === 'stash') return lists('pop apply branch', names[0] ?? '') ? [movedOthers] : [discarded];
  const hasPaths = args.some(({ value }) => /^(--|-f|--force)$|\./.test(value));
  return lists('restore clean', subcommand) || (subcommand === 'checkout' && hasPaths) ? [discarded] : [];
}
