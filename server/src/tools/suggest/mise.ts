import { join } from 'node:path';
import picomatch from 'picomatch';
import { asArray, asObject, asString, listFolder, shellWord } from '../../system/index.ts';
import { hasAny, readProjectText } from '../project-files.ts';
import { linesWithNeeds, readToml, type Task, textsOf, UNKNOWN } from './task.ts';

interface MiseTask {
  readonly needs: readonly string[];
  readonly lines: readonly string[];
  readonly isHidden?: boolean;
  readonly flaw?: string | undefined;
}

/** Those that a project commits. `mise.local.toml` is in no teammate's clone. */
const CONFIGS = [
  '.config/mise/config.toml',
  '.config/mise.toml',
  '.mise/config.toml',
  'mise/config.toml',
  'mise.toml',
  '.mise.toml',
];
const TASK_FOLDERS = ['mise-tasks', '.mise-tasks', 'mise/tasks', '.mise/tasks', '.config/mise/tasks'];

export function miseTasks(root: string): Task[] {
  const configs = CONFIGS.filter((path) => hasAny(root, path)).map((path) => readToml(root, path));
  const tasks = new Map([
    ...TASK_FOLDERS.flatMap((folder) => fileTasksIn(root, folder, '')),
    ...configs
      .flatMap((config) => Object.entries(asObject(config.tasks)))
      .map(([name, task]) => [name, taskOf(task)] as const),
  ]);
  const partsOf = (name: string) => {
    const task = tasks.get(name);
    const matching = (need: string) =>
      need.includes('*') ? [...tasks.keys()].filter((one) => picomatch.isMatch(one, need)) : need;
    return task && { lines: task.lines, needs: task.needs.flatMap((need) => matching(need.split(' ')[0] ?? '')) };
  };
  return [...tasks]
    .filter(([, { isHidden }]) => !isHidden)
    .map(([name, { flaw }]) => ({
      name,
      run: `mise run ${shellWord(name)}`,
      setup: 'mise trust',
      lines: linesWithNeeds(name, partsOf),
      flaw,
    }));
}

function taskOf(value: unknown): MiseTask {
  const task = typeof value === 'string' || Array.isArray(value) ? { run: value } : asObject(value);
  const folder = asString(task.dir)?.replace(/^\{\{ *config_root *\}\}\/?/, '');
  const isPlainShell = (script: string) => task.shell === undefined && !script.trimStart().startsWith('#!');
  const scripts = textsOf(task.run).map((script) => {
    const text = script.replace(/\{\{.*?\}\}|\{%.*?%\}/g, UNKNOWN);
    const start = isPlainShell(script) ? 'set -e' : `set -e; ${UNKNOWN}`;
    return `${start}\n${folder ? `cd ${shellWord(folder)}\n` : ''}${text}`;
  });
  const called = asArray(task.run).flatMap((step) => [asObject(step).task, asObject(step).tasks].flatMap(textsOf));
  const depends = [task.depends, task.depends_post].flat().flatMap((need) => textsOf(asObject(need).task ?? need));
  return {
    needs: [...depends, ...called],
    lines: [...scripts, ...textsOf(task.file)],
    isHidden: task.hide === true,
    flaw: task.confirm === undefined ? undefined : 'it asks for a confirmation',
  };
}

function fileTasksIn(root: string, folder: string, prefix: string): (readonly [string, MiseTask])[] {
  return listFolder(join(root, folder)).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return fileTasksIn(root, path, `${prefix}${entry.name}:`);
    const text = readProjectText(root, path);
    if (!text?.startsWith('#!')) return [];
    const name = (prefix + entry.name.replace(/\.\w+$/, '')).replace(/:_default$/, '');
    const depends = /^# ?\[?MISE\]? +depends *=(.*)/m.exec(text)?.[1]?.match(/[^\s"'[\],]+/g) ?? [];
    return [[name, { needs: depends, lines: [shellWord(`./${path}`)] }] as const];
  });
}
