import { readCommandLine } from '../../shell/index.ts';
import { makeTargets, makeTask } from '../make.ts';
import { readProjectText } from '../project-files.ts';
import { ignored, type Task } from './task.ts';

export function makeTasks(root: string): Task[] {
  return makeTargets(root)
    .filter((name) => /^\w[\w-]*$/.test(name))
    .flatMap((name) => {
      const run = `make ${name}`;
      const task = makeTask(readCommandLine(run).commands[0]?.words ?? [], '.', root);
      if (!task) return [];
      const lines = task.recipes.map(({ text, ignoredBecause }) => (ignoredBecause ? ignored(text) : text));
      const mayDoMore = /^-?include\b|^[^\t#]*%.*:|SHELL/m.test(readProjectText(root, task.label) ?? '');
      return { name, run, lines, isInexact: !task.isExact && (mayDoMore || lines.length === 0) };
    });
}
