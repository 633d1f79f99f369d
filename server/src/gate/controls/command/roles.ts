import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Word } from '../../../shell/command.ts';
import { lists } from '../../../shell/options.ts';
import { isManifest, isTest, isToolchainFile, isUnderTest, nameOf } from '../../trace/file-kinds.ts';
import type { Step } from '../../trace/step.ts';
import { isLinter } from '../../trace/tools.ts';
import { pathsFor, type Trace } from '../../trace/trace.ts';
import { wordsAfter, writesNothing } from '../../trace/utilities.ts';
import type { Survey } from '../../worlds/survey.ts';
import { stringsIn } from './literals.ts';

/**
 * - `source`: the work being checked.
 * - `harness`: what does the checking: tests, manifests, and the scripts that the command executes.
 * - `loaded`: a package.json that is checked, but that Node must still be able to load.
 * - `fixed`: what is the same in every world.
 */
export type Role = 'source' | 'harness' | 'loaded' | 'fixed';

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
  private readonly walked: ReadonlySet<string>;
  private readonly isNamedByWildcard: (path: string) => boolean;
  private readonly runsNode: boolean;

  constructor(
    private readonly trace: Trace,
    survey: Survey,
    tests: ReadonlyMap<string, string>,
    private readonly specPath: string | undefined,
  ) {
    const { steps, executed } = trace;
    const readPaths = [...steps.flatMap(pathsReadBy), ...pathsInPrograms(trace), ...manifestsIn(tests)];
    const wildcards = readPaths.filter((path) => /[*?]/.test(path));
    const scripts = [...executed].flatMap(([path, role]) => (role === 'harness' ? path : []));
    this.named = new Set(readPaths.filter((path) => path !== '.'));
    this.isNamedByWildcard = wildcards.length > 0 ? picomatch(wildcards, { dot: true }) : () => false;
    this.checkers = new Set([...scripts, ...steps.flatMap((step) => checkersGivenTo(step, survey))]);
    this.walked = new Set(steps.flatMap(foldersWalkedBy).flatMap(withAncestors));
    this.hasHarness = scripts.length > 0 || steps.some(({ use }) => lists('task tests tool', use));
    this.onlyReads = steps.every(({ use, command }) => use === 'utility' && writesNothing(command));
    this.runsNode = steps.some(mayRunNode);
  }

  of(path: string): Role {
    const name = nameOf(path);
    const isNamed = this.isNamed(path);
    if (name === 'package.json' && isNamed && this.runsNode) return 'loaded';
    if (this.checkers.has(path)) return 'harness';
    if (isNamed || this.trace.executed.has(path)) return 'source';
    // A search of the whole project that finds its own pattern in the spec must go on finding it.
    if (this.onlyReads) return path === this.specPath ? 'fixed' : 'source';
    if (isToolchainFile(path)) return 'fixed';
    if (this.hasHarness) return isTest(path) || isManifest(path) ? 'harness' : 'source';
    return name === 'package.json' && this.runsNode ? 'loaded' : 'source';
  }

  /** Whether the command only works in this folder. Losing it would fail even `find src -exec true`. */
  isWalked(folder: string): boolean {
    return this.walked.has(folder);
  }

  private isNamed(path: string): boolean {
    return (
      this.named.size > 0 && withAncestors(path).some((part) => this.named.has(part) || this.isNamedByWildcard(part))
    );
  }
}

/** The path, and each folder above it up to but without the root. */
export function withAncestors(path: string): string[] {
  const paths = [path];
  for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) paths.push(path.slice(0, end));
  return paths;
}

export function pathsOf(words: readonly Word[], { folders }: Step): string[] {
  return words.flatMap(({ resolved }) => pathsFor(resolved, folders));
}

function pathsReadBy(step: Step): string[] {
  const { use, tool, paths, command } = step;
  const inputs = command.redirects.flatMap(({ access, target }) => (access === 'read' ? target : []));
  if (use === 'tests' || lists('cd pushd mkdir', tool)) return pathsOf(inputs, step);
  const read = pathsOf([...inputs, ...paths], step);
  // An unknown program that is given tests may well be running them.
  return use === 'tool' || use === 'script' ? read.filter((path) => !isTest(path) || isLinter(tool)) : read;
}

function pathsInPrograms({ programs }: Trace): string[] {
  return programs.flatMap(({ text, folders }) =>
    stringsIn(text).flatMap((literal) => (/[*?]/.test(literal) ? [] : pathsFor(literal, folders))),
  );
}

/** A test that reads a manifest is checking it. */
function manifestsIn(tests: ReadonlyMap<string, string>): string[] {
  return [...tests].flatMap(([path, text]) =>
    stringsIn(text)
      .filter(isManifest)
      .flatMap((literal) => pathsFor(literal, ['.', posix.dirname(path)])),
  );
}

/** What Make or a shell script runs is a step of its own. */
function mayRunNode({ use, tool, isShellScript }: Step): boolean {
  if (use === 'task') return !lists('make gmake', tool);
  return use === 'inspector' ? tool === 'node' : use !== 'utility' && !isShellScript;
}

function checkersGivenTo(step: Step, { files }: Survey): string[] {
  const tests = step.use === 'tests' ? pathsOf(step.paths, step).flatMap(asFileOrModule) : [];
  const given = [...pathsOf(step.configs, step), ...tests.filter((path) => !isUnderTest(path, true))];
  return given.filter((path) => files.has(path));
}

function asFileOrModule(path: string): string[] {
  return [path.replace(/::.*/, ''), `${path.replaceAll('.', '/')}.py`];
}

function foldersWalkedBy(step: Step): string[] {
  const { tool, args, paths, folders, command } = step;
  // Make has nothing to do for a goal that is also a folder.
  const given = tool === 'make' ? args : wordsAfter(args, /^(-C|-s|--prefix|--cwd)$/);
  const entered = lists('cd pushd find', tool) ? paths : given;
  const written = command.redirects.flatMap(({ access = 'read', target }) => (access === 'read' ? [] : target));
  return [...folders, ...pathsOf(entered, step), ...pathsOf(written, step).map((path) => posix.dirname(path))];
}
