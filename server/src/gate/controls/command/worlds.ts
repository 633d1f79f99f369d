import { join } from 'node:path';
import { kindOfPath, parseJsonObject } from '../../../system/index.ts';
import { checksSomething, isCode, isLinter, nameOf, readProjectText, withAncestors } from '../../../tools/index.ts';
import { BLANK, type Changes, CORRUPTED, FOLDER, type PathChange, REMOVED } from '../../worlds/world.ts';
import { saltedWorld } from '../salt/salted.ts';
import { isInverted } from './absence.ts';
import type { CheckAnalysis } from './analysis.ts';
import type { Role } from './roles.ts';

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
export type WorldBuilder = (analysis: CheckAnalysis) => World | undefined;

const DATA_FILE = /\.(json|ya?ml|toml|ini|conf|cfg|properties|xml|csv|txt)$/;

/** The worlds in which a failure is a catch: the likeliest and cheapest first. */
export const BROKEN_WORLDS: readonly WorldBuilder[] = [
  (analysis) => (analysis.isAbsence ? salted(analysis) : undefined),
  corrupted,
  (analysis) => (mayOnlyMissItsInput(analysis) ? undefined : removed(analysis)),
  (analysis) => (analysis.isAbsence ? undefined : salted(analysis)),
  altered,
  blanked,
  withoutHistory,
  withoutAnything,
];

/** A failure that only these worlds cause makes a check weak. */
export const HARNESS_WORLDS: readonly WorldBuilder[] = [
  harnessBroken,
  (analysis) => (mayOnlyMissItsInput(analysis) ? removed(analysis) : undefined),
];

export function generatedRemoved({ project, roles }: CheckAnalysis): World | undefined {
  const paths = [...project.ignored].filter((path) => roles.hasHarness && roles.of(path) !== 'fixed');
  const changes = new Map(paths.map((path) => [path, REMOVED]));
  return { strategy: 'generated_removed', when: 'what git ignores is removed', changes };
}

/** All code corrupted and nothing else, with the linter's ignore files and without them. */
export function ignoreFileWorlds(
  analysis: CheckAnalysis,
): { obeyed: World; lifted: World; ignoreFile: string } | undefined {
  const { project, roles } = analysis;
  const ignoreFiles = [...project.files].filter((path) => path.endsWith('ignore') && roles.isNamedAfterTool(path));
  const [ignoreFile] = ignoreFiles;
  if (ignoreFile === undefined) return undefined;
  const world = corrupted(analysis);
  const code = [...world.changes].filter(([path]) => isCode(path, project.packs));
  if (code.length === 0) return undefined;
  const lifted = new Map([...code, ...ignoreFiles.map((path) => [path, BLANK] as const)]);
  return { obeyed: { ...world, changes: new Map(code) }, lifted: { ...world, changes: lifted }, ignoreFile };
}

/** A linter that ignores every file, or a script with no rules, still fails when it is given nothing to work on. */
function mayOnlyMissItsInput({ trace, emptyHelper }: CheckAnalysis): boolean {
  const readers = trace.steps.filter(checksSomething);
  const areLinters = readers.length > 0 && readers.every(isLinter);
  return areLinters || emptyHelper !== undefined;
}

function harnessBroken(analysis: CheckAnalysis): World | undefined {
  if (!analysis.roles.hasHarness) return undefined;
  const changes = changeFiles(analysis, (role) => (role === 'fixed' ? undefined : CORRUPTED));
  removeDependencies(analysis, changes, () => true);
  return { strategy: 'harness_broken', when: 'its own tests, scripts, manifests or dependencies are broken', changes };
}

function corrupted(analysis: CheckAnalysis): World {
  // Test discovery imports every package, whether or not a test asks for it.
  const discovers = analysis.trace.steps.some(
    ({ use, kind }) => use === 'tests' || (use === 'tool' && kind === 'suite'),
  );
  const changes = changeSource(analysis, (path) => (discovers && nameOf(path) === '__init__.py' ? BLANK : CORRUPTED));
  return { strategy: 'source_corrupted', when: 'the source is corrupted', changes };
}

function removed(analysis: CheckAnalysis): World {
  const changes = changeSource(analysis, () => REMOVED);
  const named = [...analysis.roles.named].flatMap(withAncestors);
  const isRead = (path: string) => named.includes(path) && analysis.trace.steps.some(({ use }) => use === 'utility');
  removeDependencies(analysis, changes, isRead);
  for (const path of analysis.project.ignored) if (analysis.roles.of(path) === 'source') changes.set(path, REMOVED);
  return { strategy: 'source_removed', when: 'the source is removed', changes: withoutEmptyFolders(analysis, changes) };
}

export function salted(analysis: CheckAnalysis, absent = analysis.missing): World {
  const changes = saltedWorld(analysis, absent);
  return { strategy: 'source_salted', when: 'what it looks for is added to the source', changes };
}

/** A program that forgives a file that it cannot parse may still object to a value in it. */
function altered({ roles, project }: CheckAnalysis): World {
  const changes = [...roles.named].flatMap((path): [string, PathChange][] => {
    const text = roles.of(path) === 'source' && DATA_FILE.test(path) && readProjectText(project.root, path);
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
function blanked(analysis: CheckAnalysis): World | undefined {
  if (!isInverted(analysis.trace, analysis.check.expectExit)) return undefined;
  return {
    strategy: 'source_emptied',
    when: 'the source files are empty',
    changes: changeSource(analysis, () => BLANK),
  };
}

function withoutHistory({ project, trace }: CheckAnalysis): World | undefined {
  // `git status` and `git diff` are about the files, which the other worlds have changed.
  const asksGit =
    trace.steps.some(({ tool, args }) => tool === 'git' && !args.some(({ value }) => /^(status|diff)$/.test(value))) ||
    trace.programs.some(({ text }) => /['"`]git\b/.test(text));
  if (!asksGit || !project.entries.has('.git')) return undefined;
  const changes = new Map<string, PathChange>([
    ['.git', FOLDER],
    ['.git/objects', FOLDER],
    ['.git/refs', FOLDER],
    ['.git/HEAD', { kind: 'file', text: 'ref: refs/heads/truthgate-control\n' }],
  ]);
  return { strategy: 'history_removed', when: 'the repository has no history', changes };
}

/** With no harness to blame, a command that needs only a manifest or a dependency is checking that. */
function withoutAnything(analysis: CheckAnalysis): World | undefined {
  if (analysis.roles.hasHarness || analysis.roles.onlyReads) return undefined;
  const changes = changeFiles(analysis, (role) => (role === 'fixed' ? undefined : REMOVED));
  removeDependencies(analysis, changes, () => true);
  return { strategy: 'project_removed', when: 'manifests and dependencies are removed too', changes };
}

function changeSource(analysis: CheckAnalysis, changeOf: (path: string) => PathChange): Map<string, PathChange> {
  return changeFiles(analysis, (role, path) => {
    if (role === 'loaded') return hollowPackage(analysis.project.root, path);
    return role === 'source' ? changeOf(path) : undefined;
  });
}

function changeFiles(
  { project, roles }: CheckAnalysis,
  changeOf: (role: Role, path: string) => PathChange | undefined,
): Map<string, PathChange> {
  const changes = new Map<string, PathChange>();
  for (const path of project.files) {
    const change = changeOf(roles.of(path), path);
    if (change && (change === REMOVED || !isLinkToFolder(project, path))) changes.set(path, change);
  }
  return changes;
}

/** Only what Node and npm need in order to start the command. */
function hollowPackage(root: string, path: string): PathChange {
  const { type, scripts, workspaces, imports } = parseJsonObject(readProjectText(root, path) ?? '') ?? {};
  return { kind: 'file', text: JSON.stringify({ type, scripts, workspaces, imports }) };
}

function removeDependencies(
  { project, roles }: CheckAnalysis,
  changes: Map<string, PathChange>,
  isChosen: (path: string) => boolean,
): void {
  for (const [path, kind] of project.entries) {
    const isNeededByGit = path === '.git' && ![...roles.named].some((name) => /^\.git(\/|$)/.test(name));
    if ((kind === 'dependency' || kind === 'ignored') && !isNeededByGit && isChosen(path) && roles.of(path) !== 'fixed')
      changes.set(path, REMOVED);
  }
}

function withoutEmptyFolders({ project, roles }: CheckAnalysis, changes: Map<string, PathChange>): Changes {
  const stays = ([path, kind]: [string, string]) =>
    kind === 'folder' ? roles.isWalked(path) || roles.of(path) !== 'source' : changes.get(path) !== REMOVED;
  const kept = new Set([...project.entries].filter(stays).flatMap(([path]) => withAncestors(path)));
  for (const [path, kind] of project.entries) if (kind === 'folder' && !kept.has(path)) changes.set(path, REMOVED);
  return changes;
}

function isLinkToFolder({ root, entries }: CheckAnalysis['project'], path: string): boolean {
  return entries.get(path) === 'link' && kindOfPath(join(root, path)) === 'folder';
}
