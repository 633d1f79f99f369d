import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadSpec } from '../../server/src/gate/spec/load.ts';
import { createSpec } from '../../server/src/gate/starter.ts';
import { runCli } from '../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';

const PACKAGE = '[project]\nname = "shop"\n';
const asSaved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

/** Also as an editor on Windows saves the files. Each of `leftOut` matches the line in its place. */
function itWrites(title, files, commands, leftOut = [], setup) {
  it(title, () => {
    const saved = Object.entries(files).map(([name, text]) => [name, text.startsWith('#!') ? text : asSaved(text)]);
    for (const project of [files, Object.fromEntries(saved)]) {
      const created = createSpec(scratchFolder(project), scratchEnvironment());
      assert.deepEqual(
        loadSpec(created.path).checks.map(({ run }) => run),
        commands,
      );
      assert.equal(created.leftOut.length, leftOut.length, created.leftOut.join('\n'));
      leftOut.forEach((pattern, index) => assert.match(created.leftOut[index], pattern));
      if (setup) assert.deepEqual(created.setup, setup);
    }
  });
}

describe('a first spec, from tox', () => {
  itWrites(
    'has one check for all Pythons, and the other checks of envlist',
    {
      'pyproject.toml': PACKAGE,
      'tox.ini': `[tox]
envlist =
    py{39,310, 311}  # supported
    pypy3, docs, audit, fmt, flaky

[testenv]
deps = pytest
commands = pytest {posargs:tests}

[testenv:docs]
commands = sphinx-build docs {envtmpdir}

[testenv:audit]
skip_install = true
commands =
    bandit -r \\
      src

[testenv:fmt]
commands =
    black src
    flake8

[testenv:flaky]
commands = - pylint src

[testenv:release]
commands = twine upload dist/*
`,
    },
    ['tox -e py --develop', 'tox -e audit'],
    [
      /^tox -e docs.*no known test/,
      /^tox -e fmt.*"black src" may rewrite/,
      /^tox -e flaky.*told to ignore/,
      /^python3 -m pytest: tox/,
    ],
  );

  itWrites(
    'keeps the other factors, and passes over an environment whose outcome is ignored',
    {
      'setup.cfg': `[tox:tox]
envlist = py{310,312}-dj{4,5}, py312-djmain, py312-qa
[testenv]
commands = python manage.py test
ignore_outcome =
    djmain: True
[testenv:py312-qa]
commands = mypy shop
`,
    },
    ['tox -e py-dj5', 'tox -e py312-qa'],
    [/^tox -e py-djmain: it cannot fail/, /^tox -e py-dj4: only one/],
  );

  itWrites(
    'keeps the version where the commands depend on it',
    { 'tox.ini': '[tox]\nenvlist = py312, lint\n[testenv]\ncommands =\n  py312: nose2\n  lint: ruff check\n' },
    ['tox -e py312', 'tox -e lint'],
  );

  itWrites(
    'reads TOML, and starts tox through uv',
    {
      'uv.lock': '',
      'pyproject.toml': `${PACKAGE}[dependency-groups]
dev = ["tox>=4"]
[tool.tox]
env_list = ["3.13", "style"]
env_run_base = { package = "wheel", commands = [["nose2", { replace = "posargs", extend = true }]] }
env.style.commands = [["pre-commit", "run", "-a"]]
`,
    },
    ['uv run tox -e py'],
    [/^uv run tox -e style: .*may rewrite/],
    [],
  );

  itWrites('ignores a tox.ini that only configures other tools', { 'tox.ini': '[flake8]\n[pytest]\n' }, [
    'python3 -m pytest',
  ]);
});

describe('a first spec, from nox', () => {
  itWrites(
    'runs on the Python at hand, and in the place of the bare tests',
    {
      'pytest.ini': '',
      'noxfile.py': `import nox
nox.options.sessions = ["tests", "audit"]

@nox.session(
    python=["3.9", "3.12"],
)
def tests(session: nox.Session) -> None:
    helper(session)

@nox.session(name="type-check")
def other(s):
    # s.run("black", ".")
    s.run("mypy", *s.posargs, env={"A": "--fix"})

@nox.session
def audit(session):
    session.run("bandit", "-r", "src")

@nox.session
def lint(session):

    session.run(
        "ruff", "check", "--fix"
    )
`,
    },
    ['nox -s tests --force-python 3', 'nox -s type-check', 'nox -s audit'],
    [/^nox -s lint: "ruff check --fix" may rewrite/, /^python3 -m pytest: nox -s tests/],
    ['pip install nox'],
  );
});

describe("a first spec, from a Python project's manager", () => {
  const uv = (text) => ({ 'uv.lock': '', 'pytest.ini': '', 'pyproject.toml': PACKAGE + text });
  for (const [text, options] of [
    ['[dependency-groups]\ndev = [{ include-group = "test" }]\ntest = ["pytest>=8"]', ''],
    ['[dependency-groups]\ndev = ["pytest-cov"]\ntests = ["pytest"]', ' --group tests'],
    ['[dependency-groups]\nqa = ["pytest"]\n[tool.uv]\ndefault-groups = "all"', ''],
    ['[project.optional-dependencies]\ndocs = ["pytest"]\ntest = ["pytest[x]"]', ' --extra test'],
  ]) {
    itWrites(`has uv install pytest from ${JSON.stringify(text)}`, uv(text), [`uv run${options} python -m pytest`]);
  }

  itWrites(
    'knows uv from the workflow where no lock file is committed',
    { 'pytest.ini': '', 'pyproject.toml': PACKAGE, '.github/workflows/ci.yml': 'run: uv run pytest' },
    ['uv run --with pytest python -m pytest'],
  );

  itWrites(
    "takes Poe's tasks, and names Poetry's optional group",
    {
      'pyproject.toml': `[tool.poetry.group.qa]
optional = true
dependencies = { poethepoet = "*", pytest = "*" }
[tool.poe.tasks]
test = "pytest"
_fix = { shell = "ruff check --fix" }
lint = ["_fix"]
mypy = { sequence = [{ cmd = "mypy" }], ignore_fail = true }
`,
    },
    ['poetry run poe test'],
    [/poe lint: .*may rewrite/, /poe mypy: it cannot fail/, /pytest: poetry run poe test does that/],
    ['poetry install --with qa'],
  );

  it('uses a virtual environment where there is one, and runs in a clone that has none', () => {
    const tests = { 'test_a.py': 'import unittest\nclass A(unittest.TestCase):\n    def test_a(self): pass\n' };
    const mine = scratchFolder({ ...tests, '.venv/bin/python3': '#!/bin/sh\nexit 7\n' });
    runCli(['init'], { cwd: mine });
    const detailIn = (cwd) =>
      JSON.parse(runCli(['verify', '--json', '--no-controls'], { cwd }).stdout).checks[0].detail;
    assert.match(detailIn(mine), /^exit 7/);
    const clone = scratchFolder({ ...tests, 'truthgate.yaml': readFileSync(join(mine, 'truthgate.yaml')) });
    assert.match(detailIn(clone), /^exit 0/);
  });

  it('names the place of a mistake in pyproject.toml', () => {
    assert.throws(() => createSpec(scratchFolder({ 'pyproject.toml': '\n[project' }), {}), /pyproject\.toml:2:\d+: /);
  });
});

describe('a first spec, from just and mise', () => {
  itWrites(
    'follows recipes to what they need',
    {
      'Cargo.toml': '',
      Justfile: `cargo := "cargo"

watch +args='check':
    cargo watch -x '{{ args }}'

# Runs: all tests
[group: 'ci']
@test *args="--all": _prepare
    {{ cargo }} test {{ args }}

_prepare:
    mkdir -p target

lint: (watch 'clippy')

typecheck target:
    mypy {{ target }}

check:
    -cargo clippy

    echo done

test-e2e:
    ./e2e
`,
    },
    ['just test'],
    [
      /^just lint: .*never ends/,
      /^just typecheck: it needs an argument/,
      /^just check: it cannot fail/,
      /^just test-e2e: only one/,
      /^cargo test: just test does/,
    ],
  );

  itWrites(
    'follows tasks in the configuration and in files, but no personal ones',
    {
      'mise.toml': `[tasks]
"lint:js" = "eslint ."
"lint:go" = { run = ["go vet ./...", "echo done"], dir = "api" }
lint.depends = ["lint:*"]
typecheck = { depends = ["watch"] }
watch = "tsc --watch"
`,
      'mise.local.toml': '[tasks]\ncheck = "cargo check"\n',
      'mise-tasks/test': '#!/bin/sh\nmocha\n',
    },
    ['mise run test', 'mise run lint'],
    [/^mise run typecheck: .*never ends/],
    ['mise trust'],
  );
});
