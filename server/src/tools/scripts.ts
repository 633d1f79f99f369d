// What a project's package scripts, Make recipes and shell scripts amount to. It only reads.
import { join } from 'node:path';
import {
  type Command,
  type FollowedScript,
  invocationOf,
  type Loss,
  pathFrom,
  programName,
  proveCannotFail,
  shellOptionsOf,
  type Word,
} from '../shell/index.ts';
import { lazy, shellWord } from '../system/index.ts';
import { commandsIn } from './citations.ts';
import { combinedKind, type CommandKind, isCheck, purposeOf } from './commands.ts';
import { isUnderTest } from './files.ts';
import { makeTask } from './make.ts';
import { packageTask } from './package-scripts.ts';
import { projectPath, readProjectText, type ScriptTask } from './project-files.ts';
import { checksSomething } from './trace-step.ts';
import { type TracedProject, traceLine } from './trace.ts';

export interface ScriptSummary {
  /** Set when it runs known checks, and nothing else. */
  readonly kind: CommandKind | undefined;
  /** Why its exit status is always 0, if that is proved. */
  readonly whyConstant: () => string | undefined;
  /** The commands in it that check something. */
  readonly checks: readonly Command[];
  /** It only prints or prepares. */
  readonly checksNothing: boolean;
  /** The manifests and scripts that define it, from the root's own path. */
  readonly files: readonly string[];
}

/** Undefined for a command that leads to no script or recipe under the root. */
export function summarizeScript({ words }: Command, project: TracedProject): ScriptSummary | undefined {
  if (!followedScript(words, project)) return undefined;
  const run = words.map(({ resolved }) => shellWord(resolved)).join(' ');
  const { steps, executed } = traceLine(run, project);
  const checks = steps.filter(checksSomething);
  const kinds = checks.map(({ kind, isGuess }) => (isGuess ? 'execution' : kind));
  return {
    kind: kinds.length > 0 && kinds.every(isCheck) ? combinedKind(kinds) : undefined,
    whyConstant: lazy(() => proveConstant(run, 0, project)?.reason),
    checks: checks.map(({ command }) => command),
    checksNothing: kinds.length === 0,
    files: [...executed.keys()].flatMap((path) => pathFrom(project.root, path) ?? []),
  };
}

/** Why a cited line is no evidence, if all that it runs is a script that checks nothing and cannot fail. */
export function whyChecksNothing(cited: string, { root, packs }: TracedProject): string | undefined {
  const [command, ...others] = commandsIn(cited).filter((each) => purposeOf(each, packs).kind !== 'read-only');
  if (!command || others.length > 0 || command.remote || !isCheck(purposeOf(command, packs).kind)) return undefined;
  const folder = command.folder && projectPath('.', command.folder);
  const script = folder ? summarizeScript(command, { root: join(root, folder), packs }) : undefined;
  return script?.checksNothing ? script.whyConstant() : undefined;
}

/** Proves that a line always ends with this status, following it into the project's scripts. */
export function proveConstant(run: string, status: number, project: TracedProject, folder = '.'): Loss | undefined {
  return proveCannotFail(run, status, (words) => followedScript(words, project, folder));
}

/** Undefined unless the text alone decides the command's status. */
function followedScript(words: readonly Word[], project: TracedProject, folder = '.'): FollowedScript | undefined {
  const task = packageTask(words, folder, project.root) ?? makeTask(words, folder, project.root);
  return task ? scriptOfTask(task, folder) : shellScript(words, project, folder);
}

function scriptOfTask(
  { label, recipes, isExact, failureStatus }: ScriptTask,
  start: string,
): FollowedScript | undefined {
  if (!isExact) return undefined;
  const counted = recipes.filter(({ text, ignoredBecause }) => !ignoredBecause && !/^\s*(#.*)?$/.test(text));
  const lines = counted.map(({ text }) => `sh -c ${shellWord(text)} || exit ${failureStatus ?? '$?'}\n`);
  return {
    label,
    text: lines.join(''),
    options: [],
    moved: recipes.some(({ folder }) => folder !== start),
    dropsFailures:
      recipes.length === 0 ? 'there is nothing to run' : recipes.findLast((one) => one.ignoredBecause)?.ignoredBecause,
  };
}

function shellScript(
  words: readonly Word[],
  { root, packs }: TracedProject,
  folder: string,
): FollowedScript | undefined {
  const invocation = invocationOf(words);
  const isGivenToShell = invocation?.kind === 'file' && /^(ba|da|a)?sh$/.test(programName(words[0]));
  const file = isGivenToShell ? invocation.file : words.slice(0, 1).find(({ value }) => value.includes('/'));
  const path = file?.literal && !file.glob ? projectPath(folder, file.value) : undefined;
  if (path === undefined || isUnderTest(path, false, packs)) return undefined;
  const text = readProjectText(root, path);
  const options = text === undefined || isGivenToShell ? [] : shellOptionsOf(text);
  return text !== undefined && options ? { label: path, text, options } : undefined;
}
