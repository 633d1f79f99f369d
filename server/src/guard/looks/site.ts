// Where a command works: on which machine, in which folder and on which paths.
import {
  type Command,
  type CommandLine,
  isShell,
  lists,
  pathFrom,
  readGlobalOptions,
  type Word,
} from '../../shell/index.ts';
import { plainPath } from '../../system/index.ts';

/** Where a line starts. Either part may be unknown. */
export interface StartFolders {
  readonly cwd: string | undefined;
  readonly home: string | undefined;
  readonly setsHome: boolean;
}

export function startFoldersOf(
  { source }: CommandLine,
  cwd: string | undefined,
  home: string | undefined,
): StartFolders {
  const setsHome = /(?<!\$\{?)\bHOME\b/.test(source);
  return { cwd: cwd && plainPath(cwd), home: setsHome ? undefined : home, setsHome };
}

/** The machine that the agent runs on. */
export const HERE = '';

const KEEP_THE_PLACE = 'command builtin exec time timeout gtimeout nice nohup env npx bunx';
export const CONTAINER_ENGINES = 'docker podman nerdctl docker-compose podman-compose';

/** The words that reach the machine, such as `ssh web1`. Undefined behind a wrapper that may change more than that. */
export function machineOf(command: Command, start: StartFolders): string | undefined {
  const hops: string[] = [];
  for (const [at, wrapper] of command.wrappers.entries()) {
    const inner = command.wrappers[at + 1] ?? command;
    const own = wrapper.words.filter(({ end }) => end <= inner.start);
    if (reachesAnother(wrapper)) {
      // A script in quotes may hide where the wrapper's own words end.
      if (own.length === 0 || !own.every(({ certain }) => certain)) return undefined;
      const flags = lists(CONTAINER_ENGINES, wrapper.program) ? /^-[itT]+$/ : /^-[tTqe]$/;
      hops.push(
        ...[...wrapper.assignments, ...own].map(({ resolved }) => resolved).filter((word) => !flags.test(word)),
      );
      // Each compose project has its own service of that name.
      const project = own.some(({ value }) => value.endsWith('compose')) ? folderOf(wrapper, start) : '';
      if (project === undefined) return undefined;
      if (project) hops.push(project);
    } else if (!keepsThePlace(wrapper, own)) return undefined;
  }
  return hops.join(' ');
}

function reachesAnother({ program, words }: Command): boolean {
  const operands = readGlobalOptions(program, words.slice(1))?.operands.slice(0, 2) ?? [];
  return (
    lists('ssh wsl', program) || (lists(CONTAINER_ENGINES, program) && operands.some(({ value }) => value === 'exec'))
  );
}

function keepsThePlace({ program }: Command, own: readonly Word[]): boolean {
  if (program === 'sudo') return own.length === 1 || (own.length === 3 && own[1]?.value === '-u');
  return lists(KEEP_THE_PLACE, program) || isShell(program);
}

/** With forward slashes, and absolute or under an unknown home. Undefined where the line does not settle it. */
export function folderOf(command: Command, start: StartFolders): string | undefined {
  return command.folderIsCertain && command.folder !== undefined ? placed(command.folder, command, start) : undefined;
}

/** Where `path`, as a command is given it, leads from `folder`. */
export function pathAt(folder: string | undefined, path: string, command: Command, start: StartFolders) {
  const joined = pathFrom(folder, path);
  return joined === undefined ? undefined : placed(joined, command, start);
}

/** Whether the line settles what a word stands for, but for its wildcards and braces. */
export function isSettled(
  { certain, literal, glob, text }: Word,
  command: Command,
  { setsHome }: StartFolders,
): boolean {
  const isUnderHome = /^"?\$(HOME|\{HOME\})"?\/[\w./"-]+$/.test(text) && !setsHome && command.wrappers.length === 0;
  const hasBraces = literal && glob && /^[\w./-]*\{[\w.,-]+\}[\w.-]*$/.test(text) && command.wrappers.length === 0;
  return certain || isUnderHome || hasBraces;
}

function placed(path: string, { remote }: Command, { cwd, home }: StartFolders): string | undefined {
  if (/^(\$|~[^/])/.test(path)) return undefined;
  if (path.startsWith('~')) return remote || home === undefined ? path : plainPath(home + path.slice(1));
  if (/^(\/|[a-z]:(\/|$))/i.test(path)) return plainPath(path, remote ? path : cwd);
  return remote || cwd === undefined ? undefined : plainPath(`${cwd}/${path}`);
}

/** What a line assigns, anywhere, to the variables whose names start so. If that is hidden, the line itself. */
export function settingsIn({ source, commands }: CommandLine, names: RegExp): string[] {
  const assignments = source.match(new RegExp(`\\b(?:${names.source})\\w*=[^\\s;&|]*`, 'g')) ?? [];
  const loadsOthers = ({ program, words }: Command) =>
    lists('source . eval', program) || (program === 'export' && words.some(({ value }) => /^[$`]/.test(value)));
  return commands.some(loadsOthers) || /[$`]/.test(assignments.join()) ? [source] : assignments;
}
