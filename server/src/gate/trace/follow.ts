import { type Follow, type FollowedScript, programName, type Word } from '../../shell/index.ts';
import { shellWord } from '../../system/index.ts';
import { isUnderTest } from './file-kinds.ts';
import { invocationOf, shellOptionsOf } from './interpreters.ts';
import { makeTask } from './make-targets.ts';
import { packageTask } from './package-scripts.ts';
import { projectPath, readProjectText } from './project-files.ts';
import type { Task } from './task.ts';

/** Lets a proof go on into a project's package scripts, Make recipes and shell scripts. It only reads. */
export function followScripts(root: string): Follow {
  return (words) => {
    const task = packageTask(words, '.', root) ?? makeTask(words, '.', root);
    return task ? scriptOfTask(task) : shellScript(words, root);
  };
}

function scriptOfTask({ label, recipes, isExact, failureStatus }: Task): FollowedScript | undefined {
  if (!isExact) return undefined;
  const counted = recipes.filter(({ text, ignoredBecause }) => !ignoredBecause && !/^\s*(#.*)?$/.test(text));
  const lines = counted.map(({ text }) => `sh -c ${shellWord(text)} || exit ${failureStatus ?? '$?'}\n`);
  return {
    label,
    text: lines.join(''),
    options: [],
    moved: recipes.some(({ folder }) => folder !== '.'),
    dropsFailures:
      recipes.length === 0 ? 'there is nothing to run' : recipes.findLast((one) => one.ignoredBecause)?.ignoredBecause,
  };
}

function shellScript(words: readonly Word[], root: string): FollowedScript | undefined {
  const invocation = invocationOf(words);
  const isGivenToShell = invocation?.kind === 'file' && invocation.isShell && !/^[zk]/.test(programName(words[0]));
  const file = isGivenToShell ? invocation.file : words.slice(0, 1).find(({ value }) => value.includes('/'));
  const path = file?.literal && !file.glob ? projectPath('.', file.value) : undefined;
  if (path === undefined || isUnderTest(path, false)) return undefined;
  const text = readProjectText(root, path);
  const options = text === undefined || isGivenToShell ? [] : shellOptionsOf(text);
  return text !== undefined && options ? { label: path, text, options } : undefined;
}
