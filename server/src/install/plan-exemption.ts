import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { allowEntryFor, APPROVED_PACK, cannotAllow, type ScopedCommand, scopesToAllow } from '../guard/index.ts';
import { decide, eventFor, type HookEvent, type LoadedContext, type LoggedBlock } from '../hook/index.ts';
import { contextsInForce, hooksCommand } from '../hosts/index.ts';
import { readCommandLine } from '../shell/index.ts';
import {
  type Environment,
  LIMITS,
  lineBreakOf,
  MASK,
  projectInstallFolder,
  readTextFile,
  UserError,
  userInstallFolder,
} from '../system/index.ts';
import { hookStatus, type Install } from './status.ts';

/** The entries that would let a blocked command pass, worked out before anything is written. */
export interface ExemptionPlan {
  readonly path: string;
  /** The file is the user's and not the project's, so its entries name the project. */
  readonly isUsers: boolean;
  readonly commands: readonly ScopedCommand[];
  readonly added: string;
  /** The whole text of the file. */
  readonly after: string;
  /** What the user should know before agreeing. */
  readonly notes: readonly string[];
}

const HEADING =
  '# Commands that need no approval. Each entry exempts one command, in the folder and the line that it names.';
const MOST_ENTRIES = 50;

/** Throws a UserError unless the command would then pass in every installed copy of the hook. */
export function planExemption(block: LoggedBlock, env: Environment): ExemptionPlan {
  const project = { env, projectFolder: block.project };
  const { installs, plugin } = hookStatus(project);
  refuseOutdated(installs);
  const event = eventOf(block);
  for (const context of contextsInForce(project)) refuseOtherRules(event, context);

  // A user's hook takes no exemption from a project, whereas every hook takes the user's.
  const isUsers = plugin !== undefined || installs.some(({ scope }) => scope === 'user');
  const folder = isUsers ? userInstallFolder(env) : projectInstallFolder(block.project);
  const path = join(folder, 'packs', 'allow', APPROVED_PACK);
  const before = existsSync(path) ? readTextFile(path, LIMITS.packBytes, { keepBom: true, utf8Only: true }) : HEADING;
  const fileWith = (added: string) => `${before.trimEnd()}${`\n\n${added}`.replaceAll('\n', lineBreakOf(before))}`;
  const contextsWith = (added: string) => contextsInForce(project, new Map([[path, fileWith(added)]]));

  const { added, commands } = entriesFor(event, contextsWith, isUsers ? block.project : undefined);
  const after = fileWith(added);
  if (Buffer.byteLength(after) > LIMITS.packBytes) throw cannotAllow(`${path} would grow past the limit of a pack`);
  const stillStopped = contextsWith(added).find((context) => objectsAsDestructive(event, context));
  if (stillStopped) throw cannotAllow(`the hook in ${stillStopped.hookFolder} would still stop it`);
  if (commands.length > 0) return { path, isUsers, commands, added, after, notes: notesOn(installs, plugin) };
  if (block.text.includes(MASK)) throw cannotAllow('a part of it is masked as a secret');
  throw new UserError('No destructive entry stops this command, so it needs no allow entry.');
}

/** Repeats, as one entry can uncover the next match: the same command in another folder, or the rest of a pipeline. */
function entriesFor(
  { shell, cwd }: HookEvent,
  contextsWith: (added: string) => LoadedContext[],
  project: string | undefined,
) {
  const line = readCommandLine(shell?.command ?? '', shell?.dialect);
  const entries = new Map<string, ScopedCommand>();
  while (entries.size <= MOST_ENTRIES) {
    const known = entries.size;
    const added = [...entries.keys()].join('\n');
    for (const context of contextsWith(added)) {
      for (const scope of scopesToAllow(line, context.packs, { ...context, cwd }))
        entries.set(allowEntryFor(scope, project), scope);
    }
    if (entries.size === known) return { added, commands: [...entries.values()] };
  }
  throw cannotAllow(`it needs more than ${MOST_ENTRIES} entries`);
}

/** Only this release's engine can be asked, and an older one may read the command differently or know no scopes. */
function refuseOutdated(installs: readonly Install[]): void {
  const old = installs.find(({ state }) => state !== 'current' && state !== 'newer');
  if (!old) return;
  const remedy = hooksCommand('install', old.scope, [old.agent]);
  throw new UserError(`The hook in ${old.folder} is outdated and may ignore the entry. Update it first: \`${remedy}\``);
}

function eventOf({ kind, text, cwd }: LoggedBlock): HookEvent {
  if (kind !== 'command' && kind !== 'powershell') throw cannotAllow('the block is not about a shell command');
  if (cwd === undefined) throw cannotAllow('the log does not have the folder that it ran in');
  if (text.endsWith('…')) throw cannotAllow('the log holds only its start');
  return eventFor(kind, text, cwd);
}

function refuseOtherRules(event: HookEvent, context: LoadedContext): void {
  // No look can change what another rule says.
  const other = decide(event, { ...context, readsDisk: false }).objections.find(
    ({ rule, level }) => rule !== 'destructive-commands' && level === 'block',
  );
  if (other) throw cannotAllow(`the rule ${other.rule} also stops it, and allow entries do not apply to that rule`);
}

function objectsAsDestructive(event: HookEvent, context: LoadedContext): boolean {
  return decide(event, context).objections.some(({ rule }) => rule === 'destructive-commands');
}

function notesOn(installs: readonly Install[], plugin: string | undefined): string[] {
  const newer = new Set(installs.filter(({ state }) => state === 'newer').map(({ folder }) => folder));
  return [
    ...Array.from(newer, (folder) => `The hook in \`${folder}\` is newer than this extension, and may still ask.`),
    ...(plugin === undefined ? [] : ['The version of the plugin is not known. An outdated one will still ask.']),
  ];
}
