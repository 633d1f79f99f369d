import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Packs } from '../../../packs/index.ts';
import { lists, redirectedFiles, type Word } from '../../../shell/index.ts';
import {
  isCode,
  isLinter,
  isManifest,
  isTest,
  isToolchainFile,
  isUnderTest,
  mayHoldSecrets,
  nameOf,
  pathsFor,
  type Trace,
  type TraceStep,
  withAncestors,
  wordsAfter,
  writesNothing,
} from '../../../tools/index.ts';
import type { ProjectListing } from '../../worlds/listing.ts';
import { importsIn } from './helpers.ts';
import { stringsIn } from './literals.ts';

/**
 * - `source`: the work being checked.
 * - `harness`: what does the checking: tests, manifests, and the scripts that the command executes.
 * - `loaded`: a package.json that is checked, but that Node must still be able to load.
 * - `generated`: what git ignores, such as a build. A check that depends on it alone does not follow the source.
 * - `fixed`: what is the same in every world.
 */
export type Role = 'source' | 'harness' | 'loaded' | 'generated' | 'fixed';

/** What each path of the project is to one command. */
export class Roles {
  /** The paths that the command reads by name. They may not exist. */
  readonly named: ReadonlySet<string>;
  /** Whether the command leaves the checking to tests, scripts or a configured tool. */
  readonly hasHarness: boolean;
  /** Whether it is made of standard utilities that only read. */
  readonly onlyReads: boolean;
  /** The scripts, tests and configuration that the command names as its means of checking. */
  readonly checkers: ReadonlySet<string>;
  /** The paths that are the work being checked even if git ignores them. */
  readonly namedOutright: ReadonlySet<string>;
  private readonly namesakes: readonly ((name: string) => boolean)[];
  private readonly walked: ReadonlySet<string>;
  private readonly isNamedByWildcard: (path: string) => boolean;
  private readonly runsNode: boolean;

  constructor(
    private readonly trace: Trace,
    private readonly project: ProjectListing,
    tests: ReadonlyMap<string, string>,
    private readonly specPath: string | undefined,
  ) {
    const { steps, executed } = trace;
    const { packs } = project;
    const readPaths = [
      ...steps.flatMap((step) => pathsReadBy(step, packs)),
      ...pathsInPrograms(trace, packs),
      ...manifestsIn(tests, trace.folder, packs),
    ];
    const wildcards = readPaths.filter((path) => /[*?]/.test(path));
    const scripts = [...executed].flatMap(([path, role]) => (role === 'harness' ? path : []));
    // `eslint .` singles out no file.
    const singlesOut = (path: string) => path !== '.' && path !== trace.folder;
    this.named = new Set(readPaths.filter(singlesOut));
    this.namedOutright = new Set(pathsNamedOutright(trace, packs).filter(singlesOut));
    this.namesakes = steps.flatMap((step) => namesakeOf(step) ?? []);
    this.isNamedByWildcard = wildcards.length > 0 ? picomatch(wildcards, { dot: true }) : () => false;
    this.checkers = new Set([...scripts, ...steps.flatMap((step) => checkersGivenTo(step, project))]);
    this.walked = new Set(steps.flatMap(foldersWalkedBy).flatMap(withAncestors));
    this.hasHarness = scripts.length > 0 || steps.some(({ use }) => lists('task tests tool', use));
    this.onlyReads = steps.every(({ use, command }) => use === 'utility' && writesNothing(command));
    this.runsNode = steps.some(mayRunNode);
  }

  of(path: string): Role {
    const { packs } = this.project;
    const name = nameOf(path);
    const isNamed = this.isNamed(path);
    // Without its settings, a program may fall back on a real database.
    if (!this.onlyReads && this.holdsSecrets(path)) return 'fixed';
    if (name === 'package.json' && isNamed && this.runsNode) return 'loaded';
    if (this.checkers.has(path)) return 'harness';
    if (this.isGenerated(path)) return 'generated';
    if (isNamed || this.trace.executed.has(path)) return 'source';
    // A search of the whole project that finds its own pattern in the spec must go on finding it.
    if (this.onlyReads) return path === this.specPath ? 'fixed' : 'source';
    if (isToolchainFile(path, packs)) return 'fixed';
    if (this.hasHarness) return isTest(path, packs) || this.isConfiguration(path) ? 'harness' : 'source';
    return name === 'package.json' && this.runsNode ? 'loaded' : 'source';
  }

  /** Whether the command only works in this folder. Losing it would fail even `find src -exec true`. */
  isWalked(folder: string): boolean {
    return this.walked.has(folder);
  }

  /** `.prettierignore` and `gleam.toml` are named after the tool that they configure, whether or not a pack says so. */
  isNamedAfterTool(path: string): boolean {
    const name = nameOf(path).toLowerCase().replace(/^\./, '');
    return this.namesakes.some((isNamesake) => isNamesake(name)) && !isCode(path, this.project.packs);
  }

  private holdsSecrets(path: string): boolean {
    const kind = this.project.entries.get(path);
    return kind === 'ignored' ? mayHoldSecrets(`${path}/key`) : this.project.files.has(path) && mayHoldSecrets(path);
  }

  private isConfiguration(path: string): boolean {
    return isManifest(path, this.project.packs) || path === this.specPath || this.isNamedAfterTool(path);
  }

  private isGenerated(path: string): boolean {
    if (!this.hasHarness || !this.project.ignored.has(path)) return false;
    return !withAncestors(path).some((part) => this.namedOutright.has(part) || this.isNamedByWildcard(part));
  }

  private isNamed(path: string): boolean {
    return (
      this.named.size > 0 && withAncestors(path).some((part) => this.named.has(part) || this.isNamedByWildcard(part))
    );
  }
}

export function pathsOf(words: readonly Word[], { folders }: TraceStep): string[] {
  return words.flatMap(({ resolved }) => pathsFor(resolved, folders));
}

/** A known linter's own files are in its pack. One named after it may be what it checks, as `nginx.conf` is. */
function namesakeOf(step: TraceStep): ((name: string) => boolean) | undefined {
  const tool = step.tool.toLowerCase();
  if (step.use === 'tests') return (name) => name.split('.')[0] === tool;
  if (!isLinter(step)) return undefined;
  return (name) => name.startsWith(tool) && (name.endsWith('ignore') || step.isGuess);
}

function pathsReadBy(step: TraceStep, packs: Packs): string[] {
  const { use, tool, paths, command } = step;
  const inputs = redirectedFiles(command, 'read');
  if (use === 'tests' || lists('cd pushd mkdir', tool)) return pathsOf(inputs, step);
  const read = pathsOf([...inputs, ...paths], step);
  // An unknown program that is given tests may well be running them.
  return use === 'tool' || use === 'script' ? read.filter((path) => !isTest(path, packs) || isLinter(step)) : read;
}

/** What the check's own line names, and what its scripts read as data. A recipe also names what it builds. */
function pathsNamedOutright(trace: Trace, packs: Packs): string[] {
  const steps = trace.steps.filter(
    ({ use, command }) => trace.lines[0]?.commands.includes(command) || (use === 'utility' && writesNothing(command)),
  );
  return [
    ...steps.flatMap((step) => [...pathsReadBy(step, packs), ...step.scripts]),
    ...pathsInPrograms(trace, packs, true),
  ];
}

/** `withoutCode` leaves out the code that a script loads or starts, as a test does. */
function pathsInPrograms({ programs }: Trace, packs: Packs, withoutCode = false): string[] {
  return programs.flatMap(({ text, folders, path }) => {
    const imports = withoutCode && path !== undefined ? importsIn(text) : undefined;
    const isLeftOut = (literal: string) =>
      /[*?]/.test(literal) || (imports !== undefined && (isCode(literal, packs) || imports.includes(literal)));
    return stringsIn(text).flatMap((literal) => (isLeftOut(literal) ? [] : pathsFor(literal, folders)));
  });
}

/** A test that reads a manifest is checking it. A fixture or a workflow named `tests.yaml` reads nothing. */
function manifestsIn(tests: ReadonlyMap<string, string>, folder: string, packs: Packs): string[] {
  return [...tests].flatMap(([path, text]) =>
    stringsIn(isCode(path, packs) ? text : '')
      .filter((literal) => isManifest(literal, packs))
      .flatMap((literal) => pathsFor(literal, [folder, posix.dirname(path)])),
  );
}

/** What Make or a shell script runs is a step of its own. */
function mayRunNode({ use, tool, isShellScript }: TraceStep): boolean {
  if (use === 'task') return !lists('make gmake', tool);
  return use === 'inspector' ? tool === 'node' : use !== 'utility' && !isShellScript;
}

function checkersGivenTo(step: TraceStep, { files, packs }: ProjectListing): string[] {
  const tests = step.use === 'tests' ? pathsOf(step.paths, step).flatMap(asFileOrModule) : [];
  const given = [...pathsOf(step.configs, step), ...tests.filter((path) => !isUnderTest(path, true, packs))];
  return given.filter((path) => files.has(path));
}

function asFileOrModule(path: string): string[] {
  return [path.replace(/::.*/, ''), `${path.replaceAll('.', '/')}.py`];
}

function foldersWalkedBy(step: TraceStep): string[] {
  const { tool, args, paths, folders, command } = step;
  // Make has nothing to do for a goal that is also a folder.
  const given = tool === 'make' ? args : wordsAfter(args, /^(-C|-s|--prefix|--cwd)$/);
  const entered = lists('cd pushd find', tool) ? paths : given;
  const written = redirectedFiles(command, 'written');
  return [...folders, ...pathsOf(entered, step), ...pathsOf(written, step).map((path) => posix.dirname(path))];
}
