import { join } from 'node:path';
import { parseJsonObject } from '../../../system/json.ts';
import { nameOf } from '../../trace/file-kinds.ts';
import { readProjectText } from '../../trace/project-files.ts';
import { isFolder } from '../../worlds/links.ts';
import { BLANK, type Change, type Changes, CORRUPTED, FOLDER, REMOVED } from '../../worlds/world.ts';
import { saltedWorld } from '../salt/salted.ts';
import { isInverted } from './absence.ts';
import { type Role, withAncestors } from './roles.ts';
import type { Subject } from './subject.ts';

/** A project built to make a command fail. */
export interface World {
  readonly strategy: string;
  /** Completes `it fails when …`. */
  readonly when: string;
  readonly changes: Changes;
}

/** Undefined when the world has no bearing on the command. */
export type WorldBuilder = (subject: Subject) => World | undefined;

const ACTS = /process\b(?!\.)|system|exec|spawn|popen|fetch|http|urllib|request|socket|sql|unlink|remove|\brm|write/i;
const DATA_FILE = /\.(json|ya?ml|toml|ini|conf|cfg|properties|xml|csv|txt)$/;

/** The worlds in which a failure is a catch: the likeliest and cheapest first. */
export const BROKEN_WORLDS: readonly WorldBuilder[] = [
  (subject) => (subject.isAbsence ? salted(subject) : undefined),
  corrupted,
  removed,
  (subject) => (subject.isAbsence ? undefined : salted(subject)),
  altered,
  blanked,
  withoutHistory,
  withoutAnything,
];

/** A failure that only this world causes makes a check weak. */
export function harnessBroken(subject: Subject): World | undefined {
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
  return { strategy: 'source_removed', when: 'the source is removed', changes: withoutEmptyFolders(subject, changes) };
}

export function salted(subject: Subject): World {
  return { strategy: 'source_salted', when: 'what it looks for is added to the source', changes: saltedWorld(subject) };
}

/** A program that forgives a file that it cannot parse may still object to a value in it. */
function altered({ roles, survey, trace }: Subject): World | undefined {
  // Turning `dry_run` off must not set anything in motion.
  const mayAct = trace.steps.some(({ use }) => use === 'tool' || use === 'tests');
  if (mayAct || trace.programs.some(({ text }) => ACTS.test(text))) return undefined;
  const changes = [...roles.named].flatMap((path): [string, Change][] => {
    const text = roles.of(path) === 'source' && DATA_FILE.test(path) && readProjectText(survey.root, path);
    return text ? [[path, { kind: 'file', text: text.replace(/\b(true|false|\d+)\b/gi, otherValue) }]] : [];
  });
  return {
    strategy: 'source_altered',
    when: 'the values in the files that it names change',
    changes: new Map(changes),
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
    if (kind === 'dependency' && !isNeededByGit && isChosen(path)) changes.set(path, REMOVED);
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
  return entries.get(path) === 'link' && isFolder(join(root, path));
}
