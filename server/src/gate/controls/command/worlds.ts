import { join } from 'node:path';
import { kindOfPath, parseJsonObject } from '../../../system/index.ts';
import { isCode, nameOf, withAncestors } from '../../trace/file-kinds.ts';
import { readProjectText } from '../../trace/project-files.ts';
import { checksSomething } from '../../trace/step.ts';
import { isLinter } from '../../trace/tools.ts';
import { BLANK, type Change, type Changes, CORRUPTED, FOLDER, REMOVED } from '../../worlds/world.ts';
import { saltedWorld } from '../salt/salted.ts';
import { isInverted } from './absence.ts';
import type { Role } from './roles.ts';
import type { Subject } from './subject.ts';

/** A project built to make a command fail. */
export interface World {
  readonly strategy: string;
  /** Completes `it fails when …`. */
  readonly when: string;
  readonly changes: Changes;
  /** It could set a working program to do something else, so it needs a sandbox. */
  readonly needsSandbox?: boolean;
}

/** Undefined when the world has no bearing on the command. */
export type WorldBuilder = (subject: Subject) => World | undefined;

const DATA_FILE = /\.(json|ya?ml|toml|ini|conf|cfg|properties|xml|csv|txt)$/;

/** The worlds in which a failure is a catch: the likeliest and cheapest first. */
export const BROKEN_WORLDS: readonly WorldBuilder[] = [
  (subject) => (subject.isAbsence ? salted(subject) : undefined),
  corrupted,
  (subject) => (mayOnlyMissItsInput(subject) ? undefined : removed(subject)),
  (subject) => (subject.isAbsence ? undefined : salted(subject)),
  altered,
  blanked,
  withoutHistory,
  withoutAnything,
];

/** A failure that only these worlds cause makes a check weak. */
export const HARNESS_WORLDS: readonly WorldBuilder[] = [
  harnessBroken,
  (subject) => (mayOnlyMissItsInput(subject) ? removed(subject) : undefined),
];

export function generatedRemoved({ survey, roles }: Subject): World | undefined {
  const paths = [...survey.ignored].filter((path) => roles.hasHarness && roles.of(path) !== 'fixed');
  const changes = new Map(paths.map((path) => [path, REMOVED]));
  return { strategy: 'generated_removed', when: 'what git ignores is removed', changes };
}

/** All code corrupted and nothing else, with the linter's ignore files and without them. */
export function ignoreFileWorlds(subject: Subject): { obeyed: World; lifted: World; ignoreFile: string } | undefined {
  const { survey, roles } = subject;
  const ignoreFiles = [...survey.files].filter((path) => path.endsWith('ignore') && roles.isOwnedByLinter(path));
  const [ignoreFile] = ignoreFiles;
  if (ignoreFile === undefined) return undefined;
  const world = corrupted(subject);
  const code = [...world.changes].filter(([path]) => isCode(path));
  if (code.length === 0) return undefined;
  const lifted = new Map([...code, ...ignoreFiles.map((path) => [path, BLANK] as const)]);
  return { obeyed: { ...world, changes: new Map(code) }, lifted: { ...world, changes: lifted }, ignoreFile };
}

/** A linter that ignores every file, or a script with no rules, still fails when it is given nothing to work on. */
function mayOnlyMissItsInput({ trace, emptyHelper }: Subject): boolean {
  const readers = trace.steps.filter(checksSomething);
  const areLinters = readers.length > 0 && readers.every(({ use, tool }) => use === 'tool' && isLinter(tool));
  return areLinters || emptyHelper !== undefined;
}

function harnessBroken(subject: Subject): World | undefined {
  if (!subject.roles.hasHarness) return undefined;
  const changes = changeFiles(subject, (role) => (role === 'fixed' ? undefined : CORRUPTED));
  removeDependencies(subject, changes, () => true);
  return { strategy: 'harness_broken', when: 'its own tests, scripts, manifests or dependencies are broken', changes };
}

function corrupted(subject: Subject): World {
  // Test discovery imports every package, whether or not a test asks for it.
  const discovers = subject.trace.steps.some(({ use }) => use === 'tests');
  const changes = changeSource(subject, (path) => (discovers && nameOf(path) === '__init__.py' ? BLANK : CORRUPTED));
  return { strategy: 'source_corrupted', when: 'the source is corrupted', changes };
}

function removed(subject: Subject): World {
  const changes = changeSource(subject, () => REMOVED);
  const named = [...subject.roles.named].flatMap(withAncestors);
  const isRead = (path: string) => named.includes(path) && subject.trace.steps.some(({ use }) => use === 'utility');
  removeDependencies(subject, changes, isRead);
  for (const path of subject.survey.ignored) if (subject.roles.of(path) === 'source') changes.set(path, REMOVED);
  return { strategy: 'source_removed', when: 'the source is removed', changes: withoutEmptyFolders(subject, changes) };
}

export function salted(subject: Subject, absent = subject.missing): World {
  const changes = saltedWorld(subject, absent);
  return { strategy: 'source_salted', when: 'what it looks for is added to the source', changes };
}

/** A program that forgives a file that it cannot parse may still object to a value in it. */
function altered({ roles, survey }: Subject): World {
  const changes = [...roles.named].flatMap((path): [string, Change][] => {
    const text = roles.of(path) === 'source' && DATA_FILE.test(path) && readProjectText(survey.root, path);
    const other = text && text.replace(/\b(true|false|\d+)\b/gi, otherValue);
    return other && other !== text ? [[path, { kind: 'file', text: other }]] : [];
  });
  return {
    strategy: 'source_altered',
    when: 'the values in the files that it names change',
    changes: new Map(changes),
    needsSandbox: true,
  };
}

function otherValue(value: string): string {
  if (/\d/.test(value)) return `9${value}99`;
  return value.toLowerCase() === 'true' ? 'false' : 'true';
}

/** A program that is expected to refuse something also "refuses" when it is corrupted or missing. */
function blanked(subject: Subject): World | undefined {
  if (!isInverted(subject.trace, subject.check.expectExit)) return undefined;
  return {
    strategy: 'source_emptied',
    when: 'the source files are empty',
    changes: changeSource(subject, () => BLANK),
  };
}

function withoutHistory({ survey, trace }: Subject): World | undefined {
  // `git status` and `git diff` are about the files, which the other worlds have changed.
  const asksGit =
    trace.steps.some(({ tool, args }) => tool === 'git' && !args.some(({ value }) => /^(status|diff)$/.test(value))) ||
    trace.programs.some(({ text }) => /['"`]git\b/.test(text));
  if (!asksGit || !survey.entries.has('.git')) return undefined;
  const changes = new Map<string, Change>([
    ['.git', FOLDER],
    ['.git/objects', FOLDER],
    ['.git/refs', FOLDER],
    ['.git/HEAD', { kind: 'file', text: 'ref: refs/heads/truthgate-control\n' }],
  ]);
  return { strategy: 'history_removed', when: 'the repository has no history', changes };
}

/** With no harness to blame, a command that needs only a manifest or a dependency is checking that. */
function withoutAnything(subject: Subject): World | undefined {
  if (subject.roles.hasHarness || subject.roles.onlyReads) return undefined;
  const changes = changeFiles(subject, (role) => (role === 'fixed' ? undefined : REMOVED));
  removeDependencies(subject, changes, () => true);
  return { strategy: 'project_removed', when: 'manifests and dependencies are removed too', changes };
}

function changeSource(subject: Subject, changeOf: (path: string) => Change): Map<string, Change> {
  return changeFiles(subject, (role, path) => {
    if (role === 'loaded') return hollowPackage(subject.survey.root, path);
    return role === 'source' ? changeOf(path) : undefined;
  });
}

function changeFiles(
  { survey, roles }: Subject,
  changeOf: (role: Role, path: string) => Change | undefined,
): Map<string, Change> {
  const changes = new Map<string, Change>();
  for (const path of survey.files) {
    const change = changeOf(roles.of(path), path);
    if (change && (change === REMOVED || !isLinkToFolder(survey, path))) changes.set(path, change);
  }
  return changes;
}

/** Only what Node and npm need in order to start the command. */
function hollowPackage(root: string, path: string): Change {
  const { type, scripts, workspaces, imports } = parseJsonObject(readProjectText(root, path) ?? '') ?? {};
  return { kind: 'file', text: JSON.stringify({ type, scripts, workspaces, imports }) };
}

function removeDependencies(
  { survey, roles }: Subject,
  changes: Map<string, Change>,
  isChosen: (path: string) => boolean,
): void {
  for (const [path, kind] of survey.entries) {
    const isNeededByGit = path === '.git' && ![...roles.named].some((name) => /^\.git(\/|$)/.test(name));
    if ((kind === 'dependency' || kind === 'ignored') && !isNeededByGit && isChosen(path) && roles.of(path) !== 'fixed')
      changes.set(path, REMOVED);
  }
}

function withoutEmptyFolders({ survey, roles }: Subject, changes: Map<string, Change>): Changes {
  const stays = ([path, kind]: [string, string]) =>
    kind === 'folder' ? roles.isWalked(path) || roles.of(path) !== 'source' : changes.get(path) !== REMOVED;
  const kept = new Set([...survey.entries].filter(stays).flatMap(([path]) => withAncestors(path)));
  for (const [path, kind] of survey.entries) if (kind === 'folder' && !kept.has(path)) changes.set(path, REMOVED);
  return changes;
}

function isLinkToFolder({ root, entries }: Subject['survey'], path: string): boolean {
  return entries.get(path) === 'link' && kindOfPath(join(root, path)) === 'folder';
}
