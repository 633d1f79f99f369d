// How a Python project's tools are started, going by what every clone has.
import { join } from 'node:path';
import { asArray, asObject, type JsonObject, listFolder } from '../../system/index.ts';
import { hasAny, readProjectText } from '../project-files.ts';
import { type Launch, readToml, textsOf } from './task.ts';

const REQUIREMENTS = ['requirements-dev.txt', 'requirements-test.txt', 'requirements/dev.txt', 'requirements.txt'];
const LOCAL_ENVIRONMENTS = ['.venv/bin', 'venv/bin', '.venv/Scripts', 'venv/Scripts'];

const WORKFLOWS = '.github/workflows';

type Manager = 'uv' | 'poetry' | 'pdm' | 'pipenv';

/** Where a project declares that it needs a package. `main` is whatever its manager installs unasked. */
type Declaration = { readonly in: 'main' } | { readonly in: 'group' | 'extra'; readonly name: string };

export class PythonEnvironment {
  private readonly manifest: JsonObject;
  readonly tools: JsonObject;
  private readonly manager: Manager | undefined;

  constructor(private readonly root: string) {
    this.manifest = readToml(root, 'pyproject.toml');
    this.tools = asObject(this.manifest.tool);
    this.manager = this.findManager();
  }

  /** For a runner such as tox, which builds environments of its own and so need not be in the project's. */
  ofRunner(command: string, needed: string): Launch {
    if (this.manager && this.declarationOf(needed)) return this.of(command, needed);
    if (this.manager === 'uv') return { run: `uvx ${command}` };
    return { run: command, ...this.localPath(), setup: `pip install ${needed}` };
  }

  /** For a command that runs the project's code. `needed` is the package that provides its program. */
  of(command: string, needed?: string): Launch {
    const { manager } = this;
    const declared = needed === undefined ? undefined : this.declarationOf(needed);
    const option = (group: string, extra: string) =>
      declared && declared.in !== 'main' ? ` ${declared.in === 'group' ? group : extra} ${declared.name}` : '';
    const isMissing = needed !== undefined && !declared;
    switch (manager) {
      case 'uv':
        return { run: `uv run${isMissing ? ` --with ${needed}` : option('--group', '--extra')} ${command}` };
      case 'poetry':
        return { run: `poetry run ${command}`, setup: `poetry install${option('--with', '--extras')}` };
      case 'pdm':
        return { run: `pdm run ${command}`, setup: `pdm install${option('-G', '-G')}` };
      case 'pipenv':
        return { run: `pipenv run ${command}`, setup: 'pipenv install --dev' };
      case undefined: {
        const isPackage = 'project' in this.manifest || hasAny(this.root, 'setup.py');
        const wanted = [
          ...(isPackage ? [declared?.in === 'extra' ? `-e '.[${declared.name}]'` : '-e .'] : []),
          ...REQUIREMENTS.filter((path) => hasAny(this.root, path)).map((path) => `-r ${path}`),
          ...(declared?.in === 'group' ? [`--group ${declared.name}`] : isMissing ? [needed] : []),
        ];
        // Only Windows, and a virtual environment, have a `python` for sure.
        const run = process.platform === 'win32' ? command : command.replace(/^python /, 'python3 ');
        return { run, ...this.localPath(), setup: wanted.length > 0 ? `pip install ${wanted.join(' ')}` : undefined };
      }
    }
  }

  private findManager(): Manager | undefined {
    const managers = ['uv', 'poetry', 'pdm'] as const;
    const named =
      managers.find((name) => hasAny(this.root, `${name}.lock`)) ??
      (['uv', 'poetry'] as const).find((name) => name in this.tools);
    if (named) return named;
    if (hasAny(this.root, 'Pipfile')) return 'pipenv';
    // A library often commits no lock file.
    const workflows = listFolder(join(this.root, WORKFLOWS)).map(({ name }) =>
      readProjectText(this.root, `${WORKFLOWS}/${name}`),
    );
    return 'project' in this.manifest && workflows.some((text) => /\buv (run|sync)\b/.test(text ?? ''))
      ? 'uv'
      : undefined;
  }

  /** A virtual environment is used by whoever has it, and is not needed by anyone else. */
  private localPath(): Pick<Launch, 'env'> {
    const folder = LOCAL_ENVIRONMENTS.find((path) => hasAny(this.root, path));
    return folder ? { env: { PATH: `$PWD/${folder}${folder.endsWith('bin') ? ':' : ';'}$PATH` } } : {};
  }

  private declarationOf(needed: string): Declaration | undefined {
    const [project, uv, poetry] = [
      asObject(this.manifest.project),
      asObject(this.tools.uv),
      asObject(this.tools.poetry),
    ];
    const groups = asObject(this.manifest['dependency-groups']);
    const poetryGroups = asObject(poetry.group);
    const lists = (requirements: unknown) =>
      textsOf(requirements).some((text) => /^[\w.-]+/.exec(text)?.[0].toLowerCase() === needed);
    const hasInGroup = (name: string) => {
      const reached = new Set([name]);
      for (const each of reached) {
        for (const item of asArray(groups[each]))
          for (const next of textsOf(asObject(item)['include-group'])) reached.add(next);
      }
      return (
        [...reached].some((each) => lists(groups[each])) ||
        needed in asObject(asObject(poetryGroups[name]).dependencies)
      );
    };
    const isDefault = (name: string) => {
      if (this.manager === 'uv')
        return textsOf(uv['default-groups'] ?? 'dev').some((one) => one === name || one === 'all');
      return this.manager !== undefined && asObject(poetryGroups[name]).optional !== true;
    };
    const having = Object.keys({ ...groups, ...poetryGroups }).filter(hasInGroup);
    const main = [
      project.dependencies,
      uv['dev-dependencies'],
      ...[poetry.dependencies, poetry['dev-dependencies']].map((table) => Object.keys(asObject(table))),
    ];
    if (main.some(lists) || having.some(isDefault)) return { in: 'main' };

    const extras = asObject(project['optional-dependencies']);
    const found = [
      ...having.map((name) => ({ in: 'group' as const, name })),
      ...Object.keys(extras).flatMap((name) => (lists(extras[name]) ? { in: 'extra' as const, name } : [])),
    ].filter(({ name }) => /^[\w.-]+$/.test(name));
    return found.find(({ name }) => /^test/.test(name)) ?? found.find(({ name }) => name === 'dev') ?? found[0];
  }
}
