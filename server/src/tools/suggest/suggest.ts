// The checks of a project, from the tasks that it defines and from what kind of project it is. Nothing is run.
import type { Packs } from '../../packs/index.ts';
import { listFolder } from '../../system/index.ts';
import { commandsIn, keyWordsOf } from '../citations.ts';
import { isManifest } from '../files.ts';
import { readProjectText } from '../project-files.ts';
import { findAllIn } from '../sections.ts';
import { Selection } from './choose.ts';
import { withWorkspaces } from './flaws.ts';
import { justRecipes } from './just.ts';
import { makeTasks } from './make.ts';
import { miseTasks } from './mise.ts';
import { noxSessions } from './nox.ts';
import { packageScripts } from './package-scripts.ts';
import { poeTasks } from './poe.ts';
import { PythonEnvironment } from './python-environment.ts';
import { pythonTests } from './python-tests.ts';
import type { Task } from './task.ts';
import { toxEnvironments } from './tox.ts';

/** Where two runners do the same, the one that sets up more of what it needs is taken. */
export function suggestChecks(root: string, packs: Packs): Pick<Selection, 'checks' | 'leftOut'> {
  const selection = new Selection(withWorkspaces({ root, packs }));
  const python = new PythonEnvironment(root);
  for (const tasks of [miseTasks(root), justRecipes(root)]) selection.addRunner(tasks);
  selection.addRunner(packageScripts(root), { builds: true });
  for (const tasks of [toxEnvironments(root, python), noxSessions(root, python), poeTasks(python)]) {
    selection.addRunner(tasks, { coverage: ['test python .'] });
  }
  const fromPacks = commandsFromPacks(root, packs).map((run): Task => ({ name: run, run, lines: [run] }));
  for (const task of [...pythonTests(root, python), ...fromPacks]) {
    const words = commandsIn(task.name).flatMap((command) => keyWordsOf(command, packs));
    selection.add(task, `${words.join(' ') || task.name} passes`);
  }
  selection.addRunner(makeTasks(root));
  return selection;
}

/** Of each pack file, the first entry that matches decides. */
function commandsFromPacks(root: string, packs: Packs): string[] {
  const lines = listFolder(root).flatMap(({ name }) => {
    const text = isManifest(name, packs) ? readProjectText(root, name) : undefined;
    return [name, ...(text?.split(/\r?\n/) ?? []).map((line) => `${name}: ${line.trim()}`)];
  });
  const matched = new Set(findAllIn(packs, 'project_file', lines.join('\n')).map(({ entry }) => entry));
  const entries = packs.section('project_file').entries.filter((entry) => matched.has(entry));
  const chosen = entries.filter((entry) => entries.find(({ file }) => file === entry.file) === entry);
  return [...new Set(chosen.flatMap(({ init = [] }) => init))];
}
