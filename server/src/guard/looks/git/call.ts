import { type Command, leadingAssignments, lists, readGlobalOptions, type Word } from '../../../shell/index.ts';
import { folderOf, pathAt, type StartFolders } from '../site.ts';

export interface GitCall {
  readonly subcommand: string;
  readonly args: readonly Word[];
  /** Where it runs, after any `-C`. Undefined also when an option or a variable may change what it works on. */
  readonly folder: string | undefined;
}

const ONLY_READ =
  'status log show diff rev-parse rev-list merge-base ls-files ls-tree cat-file describe blame grep shortlog ' +
  'check-ignore for-each-ref show-ref cherry';
const LISTING_OPTION = /^(-[arv]+|--(all|list|remotes|verbose|show-current|(no-)?merged))$/;

export function gitCallOf(command: Command, start: StartFolders): GitCall {
  const { options = [], operands = [] } = readGlobalOptions('git', command.words.slice(1)) ?? {};
  let folder = folderOf(command, start);
  let isPlain = !leadingAssignments(command).some(({ value }) => steersGit(value));
  for (const { name, value } of options) {
    if (name === '-C') folder = value?.certain ? pathAt(folder, value.resolved, command, start) : undefined;
    else isPlain &&= lists('--no-pager -P', name);
  }
  return { subcommand: operands[0]?.value ?? '', args: operands.slice(1), folder: isPlain ? folder : undefined };
}

/** Whether an assignment may lead git to another repository or to other settings. */
export function steersGit(assignment: string): boolean {
  return /^(GIT_(?!PAGER|EDITOR|TERMINAL)\w+|HOME|XDG_CONFIG_HOME|PATH)\+?=/.test(assignment);
}

export function onlyReads({ subcommand, args }: GitCall): boolean {
  const words = args.map(({ value }) => value);
  if (subcommand === 'branch') return words.every((word) => LISTING_OPTION.test(word));
  if (subcommand === 'remote') return words.every((word) => word === '-v');
  if (lists('stash worktree', subcommand)) return words[0] === 'list';
  return lists(ONLY_READ, subcommand) && !words.some((word) => word.startsWith('--output'));
}
