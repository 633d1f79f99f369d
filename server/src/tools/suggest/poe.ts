// uv and Poetry have no tasks of their own. Projects that use them keep theirs in Poe the Poet.
import { asArray, asObject, asString, shellWord } from '../../system/index.ts';
import type { PythonEnvironment } from './python-environment.ts';
import { ignored, linesWithNeeds, type Task, textsOf, UNKNOWN } from './task.ts';

export function poeTasks(python: PythonEnvironment): Task[] {
  const tasks = asObject(asObject(python.tools.poe).tasks);
  return Object.keys(tasks)
    .filter((name) => !name.startsWith('_'))
    .map((name) => ({
      name,
      ...python.of(`poe ${shellWord(name)}`, 'poethepoet'),
      lines: linesWithNeeds(name, (each) => (each in tasks ? partsOf(tasks[each]) : undefined)),
    }));
}

/** A bare text is a command, but in a sequence it names another task. */
function partsOf(value: unknown, bareKey = 'cmd'): { needs: string[]; lines: string[] } {
  const task =
    typeof value === 'string' ? { [bareKey]: value } : Array.isArray(value) ? { sequence: value } : asObject(value);
  const steps = asArray(task.sequence ?? task.parallel).map((step) =>
    partsOf(step, asString(task.default_item_type) ?? 'ref'),
  );
  const needs = [task.ref, task.deps].flatMap(textsOf).map((need) => need.split(' ')[0] ?? '');
  const own = asString(task.cmd)?.replaceAll('\n', ' ') ?? asString(task.shell);
  const lines = [
    ...(own === undefined && steps.length === 0 && !task.ref ? [UNKNOWN] : textsOf(own)),
    ...steps.flatMap((step) => step.lines),
  ];
  const isForgiven = task.ignore_fail === true || task.ignore_fail === 'return_zero';
  return isForgiven
    ? { needs, lines: lines.map(ignored) }
    : { needs: [...needs, ...steps.flatMap((step) => step.needs)], lines };
}
