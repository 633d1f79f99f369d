import { type ChangeKind, type Command, type CommandLine, fileChanges } from '../shell/index.ts';
import { type Environment, homeFolder, pathBelow, plainPath } from '../system/index.ts';

/** A change to a file on this machine. */
export interface FileAction {
  /** As the tool call gives it, after any `cd`. */
  readonly named: string;
  /** Absolute, with forward slashes. From a command it may hold wildcards. */
  readonly path: string;
  /** False when a variable or an unknown folder hides where the path starts, so that only its end can be trusted. */
  readonly located: boolean;
  readonly kind: ChangeKind;
  /** Undefined for a write tool. */
  readonly command?: Command;
}

/** Where a tool call starts. */
export interface CallStart {
  readonly cwd: string;
  readonly env: Environment;
}

const ABSOLUTE = /^(\/|[a-z]:\/)/i;
const LEADING_VARIABLE = /^\$(?:env:)?(?:(\w+)|\{(\w+)(?::?-[^}]*)?\})(?=\/|$)/;

export function writeAction(named: string, start: CallStart): FileAction {
  return { named, path: absolutePath(named, start), located: true, kind: 'overwrite' };
}

/** What a line does to this machine's files. Those of another machine or a container are left out. */
export function fileActionsOf({ commands }: CommandLine, start: CallStart): FileAction[] {
  return commands
    .filter(({ remote }) => !remote)
    .flatMap((command) =>
      fileChanges(command).map(({ path: named, kind }) => {
        const known = named.replace(LEADING_VARIABLE, (written, bare?: string, braced?: string) => {
          const name = bare ?? braced ?? '';
          return name === 'PWD' && command.folder !== undefined ? command.folder : (start.env[name] ?? written);
        });
        const located = !known.startsWith('$') && (command.folder !== undefined || /^([/~]|[a-z]:)/i.test(known));
        return { named, path: absolutePath(known, start), located, kind, command };
      }),
    );
}

/** A file's path from a folder that holds it. Letter case is ignored everywhere, since any disk may ignore it. */
export function nameBelow(folder: string, path: string): string | undefined {
  return pathBelow(plainPath(folder), path, true);
}

export function absolutePath(path: string, { cwd, env }: CallStart): string {
  const slashed = path.replaceAll('\\', '/').replace(/^~(?=\/|$)/, () => homeFolder(env).replaceAll('\\', '/'));
  return plainPath(ABSOLUTE.test(slashed) ? slashed : `${cwd}/${slashed}`, cwd);
}
