import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hasAny, type Suggestion, textOf } from './project.ts';

const MANIFESTS = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'Pipfile', 'requirements.txt', 'requirements-dev.txt'];
const TEST_FOLDERS = ['tests', 'test', '.'];

/** A file that shows how the project's environment is entered, and the Python in it. */
const INTERPRETERS = [
  ['uv.lock', 'uv run python'],
  ['poetry.lock', 'poetry run python'],
  ['pdm.lock', 'pdm run python'],
  ['Pipfile', 'pipenv run python'],
  ['.venv/bin/python', '.venv/bin/python'],
  ['.venv/Scripts/python.exe', '.venv/Scripts/python.exe'],
  ['venv/bin/python', 'venv/bin/python'],
] as const;

export function pythonChecks(folder: string): Suggestion[] {
  const runner = testRunner(folder);
  if (runner === undefined) return [];
  const systemPython = process.platform === 'win32' ? 'python' : 'python3';
  const python = INTERPRETERS.find(([sign]) => hasAny(folder, sign))?.[1] ?? systemPython;
  return [{ name: 'Python tests pass', run: `${python} -m ${runner}` }];
}

function testRunner(folder: string): string | undefined {
  const isConfigured = hasAny(folder, 'pytest.ini', ...TEST_FOLDERS.map((name) => join(name, 'conftest.py')));
  if (isConfigured || /\bpytest\b/.test(textOf(folder, ...MANIFESTS))) return 'pytest';

  for (const testFolder of TEST_FOLDERS) {
    const path = join(folder, testFolder);
    const tests = namesIn(path).filter((name) => /^test_.*\.py$|_test\.py$/.test(name));
    if (tests.length === 0) continue;
    // pytest may not be installed, but unittest would silently skip tests that are not written for it.
    const isUnittest = (name: string) => name.startsWith('test') && /\bclass .*TestCase\)/.test(textOf(path, name));
    return tests.every(isUnittest) ? `unittest discover -s ${testFolder}` : 'pytest';
  }
  return undefined;
}

function namesIn(path: string): string[] {
  return existsSync(path) && statSync(path).isDirectory() ? readdirSync(path) : [];
}
