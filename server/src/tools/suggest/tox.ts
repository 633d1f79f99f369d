import { shellWord } from '../../system/index.ts';
import { hasAny } from '../project-files.ts';
import type { PythonEnvironment } from './python-environment.ts';
import type { Task } from './task.ts';
import { readToxConfig, type ToxConfig } from './tox-config.ts';

const PYTHON_VERSION = /^(py(py)?\d[\d.]*t?|pypy|py|\d\.\d+t?)$/;

/** The environments for each version of Python count as one, which runs on whichever a clone has. */
export function toxEnvironments(root: string, python: PythonEnvironment): Task[] {
  const config = readToxConfig(root, python.tools);
  if (!config) return [];
  const defaults = config.defaults.length > 0 ? config.defaults : ['py'];
  const isVersioned = (name: string) => name.split('-').some((factor) => PYTHON_VERSION.test(factor));
  const onAnyPython = (name: string) =>
    config.defined.includes(name) && !PYTHON_VERSION.test(name)
      ? name
      : name
          .split('-')
          .map((factor) => (PYTHON_VERSION.test(factor) ? 'py' : factor))
          .join('-');

  // Where the commands depend on the version, `py` has none.
  const runnable = (name: string) => (config.commandsOf(onAnyPython(name)).length > 0 ? onAnyPython(name) : name);
  const versioned = new Set(defaults.filter(isVersioned).map(runnable).reverse());
  const others = [...defaults, ...config.defined].filter((name) => !isVersioned(name) && !name.startsWith('.'));
  const first = versioned.has('py') ? ['py'] : [];
  // One with a section of its own is for something else, and only pins its Python.
  const runsTests = (name: string) =>
    versioned.has(name) && (PYTHON_VERSION.test(name) || !config.defined.includes(name));
  return [...new Set([...first, ...versioned, ...others])].map((name) => ({
    name,
    ...python.ofRunner(
      `tox -e ${shellWord(name)}${installsSourceArchive(name, config, root) ? ' --develop' : ''}`,
      'tox',
    ),
    lines: config.commandsOf(name),
    isDefault: defaults.includes(name) && !runsTests(name),
    purpose: runsTests(name) ? 'test' : undefined,
    flaw: isOn(config.setting(name, 'ignore_outcome')) ? 'it cannot fail, because it has "ignore_outcome"' : undefined,
  }));
}

/** To install one, pip downloads the build backend on every run, and a control has no network. */
function installsSourceArchive(name: string, { setting }: ToxConfig, root: string): boolean {
  const isSkipped = ['skip_install', 'skipsdist', 'no_package', 'usedevelop', 'use_develop'].some((key) =>
    isOn(setting(name, key)),
  );
  return !isSkipped && setting(name, 'package', 'runner') === undefined && hasAny(root, 'pyproject.toml', 'setup.py');
}

function isOn(value: string | undefined): boolean {
  return value?.toLowerCase() === 'true';
}
