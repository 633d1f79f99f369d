import { join } from 'node:path';
import { listFolder } from '../../system/index.ts';
import { hasAny, readProjectText } from '../project-files.ts';
import type { PythonEnvironment } from './python-environment.ts';
import type { Task } from './task.ts';

const MANIFESTS = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'Pipfile', 'requirements.txt', 'requirements-dev.txt'];
const TEST_FOLDERS = ['tests', 'test', '.'];

/** The choice between pytest and unittest depends on every test file, which no pack entry can express. */
export function pythonTests(folder: string, python: PythonEnvironment): Task[] {
  const runner = testRunner(folder);
  if (runner === undefined) return [];
  const name = `python -m ${runner}`;
  return [{ name, ...python.of(name, runner === 'pytest' ? runner : undefined), lines: [name] }];
}

function testRunner(folder: string): string | undefined {
  const isConfigured = hasAny(folder, 'pytest.ini', ...TEST_FOLDERS.map((name) => join(name, 'conftest.py')));
  if (isConfigured || /\bpytest\b/.test(textOf(folder, ...MANIFESTS))) return 'pytest';

  for (const testFolder of TEST_FOLDERS) {
    const path = join(folder, testFolder);
    const tests = listFolder(path)
      .map(({ name }) => name)
      .filter((name) => /^test_.*\.py$|_test\.py$/.test(name));
    if (tests.length === 0) continue;
    // pytest may not be installed, but unittest would silently skip tests that are not written for it.
    const isUnittest = (name: string) => name.startsWith('test') && /\bclass .*TestCase\)/.test(textOf(path, name));
    return tests.every(isUnittest) ? `unittest discover -s ${testFolder}` : 'pytest';
  }
  return undefined;
}

function textOf(folder: string, ...names: string[]): string {
  return names.flatMap((name) => readProjectText(folder, name) ?? []).join('\n');
}
