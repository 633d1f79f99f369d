import { posix } from 'node:path';
import type { Packs } from '../../packs/packs.ts';
import type { Change } from './changes.ts';
import { runsCheck } from './setting.ts';
import { isCheck, type Run } from './step.ts';
import { findIn } from './vocabulary.ts';

const LOADS_CODE = /\b(?:import|require|require_relative|include|load|use|source)\b/;
const PACKAGE_OF_FILE = /(?:^|\/)(?:packages|apps|crates)\/([^/]+)\//;
const PACKAGE_IN_COMMAND = /(?:[ =](?:\.\/)?(?:packages|apps|crates)\/|(?:--filter|--workspace| -F)[ =])(\S+)/g;
const FOLDER_OPTION = /^(?:npm|pnpm|yarn|bun|make|go|just)\b.* (?:--prefix|--cwd|--dir|-C)[ =]([\w./-]+)/;

/** Whether a run could have told if this change works, going by language, package and folder. */
export function bearsOn(run: Run, change: Change, packs: Packs): boolean {
  const { kind, ecosystem } = run.purpose();
  if (kind === 'read-only' || kind === 'format') return false;
  if (kind === 'unseen' || kind === 'gate') return true;
  if (change.mapping?.checks.length) return change.mapping.checks.some((check) => runsCheck(run.text, check));
  if (kind === 'install') return change.role === 'supporting' && change.ecosystem === ecosystem;
  if (kind === 'probe') return probes(run, change);
  // A program can drive another in any language, from any folder.
  if (!isCheck(kind) || names(run.text, change)) return true;
  return sharesLanguage(run, change) && !isElsewhere(run, change, packs);
}

export function sharesLanguage(run: Run, { ecosystem }: Change): boolean {
  const own = run.purpose().ecosystem;
  // A package script can start another language's tests, which their summary gives away.
  return !own || !ecosystem || own === ecosystem || run.outcome().ecosystem === ecosystem;
}

export function names(text: string, { path }: Change): boolean {
  return text.includes(posix.basename(path));
}

function probes(run: Run, change: Change): boolean {
  const isOwnLanguage = change.ecosystem !== undefined && run.purpose().ecosystem === change.ecosystem;
  if (isOwnLanguage) return names(run.text, change) || loadsOwnCode(run.text, change);
  return (change.role === 'supporting' || !change.ecosystem) && names(run.text, change);
}

/** `import json` is no check of the project. Code that loads it names the file, or one of the folders above it. */
function loadsOwnCode(code: string, { name }: Change): boolean {
  const parts = name.replace(/\.\w+$/, '').split('/');
  return LOADS_CODE.test(code) && (/['"]\.\.?\//.test(code) || parts.some((part) => code.includes(part)));
}

function isElsewhere(run: Run, change: Change, packs: Packs): boolean {
  const apart = foldersApart(folderOf(run), change.path) ?? packagesApart(run.text, change.name);
  if (!apart) return false;
  const [own, other] = apart;
  const isShared = apart.some((folder) => findIn(packs, 'shared_folder', folder));
  const isMentioned = (text: string) => text.includes(`/${own}`) || text.includes(`${own}/`);
  return own !== other && !isShared && !isMentioned(run.text) && !(own !== 'src' && isMentioned(run.output()));
}

function folderOf({ folder, text }: Run): string | undefined {
  const given = FOLDER_OPTION.exec(text)?.[1];
  if (folder === undefined || given === undefined) return folder;
  return posix.isAbsolute(given) ? given : posix.join(folder, given);
}

/** Where the paths of a file and of a folder part: the file's branch, then the other. */
function foldersApart(folder: string | undefined, path: string): [string, string] | undefined {
  const others = folder?.toLowerCase().split('/') ?? [];
  const owns = posix.dirname(path).split('/');
  const fork = owns.findIndex((part, index) => part.toLowerCase() !== others[index]);
  const [own, other] = [owns[fork], others[fork]];
  // Paths with no folder in common are more often one place spelled two ways, as `~/app` and `/c/app` are.
  return fork > 1 && own && other ? [own, other] : undefined;
}

function packagesApart(command: string, name: string): [string, string] | undefined {
  const own = PACKAGE_OF_FILE.exec(name)?.[1];
  const aimedAt = Array.from(command.matchAll(PACKAGE_IN_COMMAND), ([, target = '']) => target);
  const mayCover = (target: string) => /\*|\.\.\.|!/.test(target) || target.includes(own ?? '');
  const [first] = aimedAt;
  return own && first && !aimedAt.some(mayCover) ? [own, first] : undefined;
}
