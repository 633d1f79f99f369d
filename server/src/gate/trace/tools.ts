import { lists, type Word, wordAfter } from '../../shell/index.ts';

// What can be told about a program that is neither a standard utility nor an interpreter.

const TEST_RUNNER =
  /^(\w*test[s2]?|\w+unit|jest|_?mocha|ava|tape?|uvu|jasmine|karma|cypress|rspec|cucumber.*|behave|bats|prove|tox|nox|nose2|pest|nyc|c8|coverage)$/;
const PACKAGE_MANAGERS = 'npm pnpm yarn cargo go poetry uv pdm pip pip3 composer bundle mvn';
const MANIFEST_COMMANDS = 'ls list pkg pack metadata verify-project validate lock mod tree dedupe';
const CONFIG_OPTION =
  /^(-[cp]|--(config([-_]?\w+)?|project|rcfile|require|import|manifest-path|ignore-path|settings))$/;

export function runsTests(program: string, args: readonly Word[]): boolean {
  if (program === 'doctest') return false;
  return (
    TEST_RUNNER.test(program) ||
    args.slice(0, 2).some(({ value }) => /^(next|c)?test$/.test(value) && !isLinter(program))
  );
}

/** A parser or a syntax check, whose subject is exactly the files that it is given. */
export function onlyParses(program: string): boolean {
  return lists('json.tool py_compile compileall ast tokenize tabnanny doctest xmllint jsonlint', program);
}

/** `npm ls` and `cargo metadata` are about the manifests, which are then the work being checked. */
export function examinesManifests(program: string, [subcommand]: readonly Word[]): boolean {
  const name = subcommand?.value ?? '';
  if (name === 'check') return lists('poetry pip pip3 bundle', program);
  return (
    lists('publint syncpack validate-pyproject', program) ||
    (lists(PACKAGE_MANAGERS, program) && lists(MANIFEST_COMMANDS, name))
  );
}

/** The words that may be paths, parted into the tool's own configuration and what it works on. */
export function partArguments(args: readonly Word[]): { configs: Word[]; operands: Word[] } {
  const configs: Word[] = [];
  const operands: Word[] = [];
  args.forEach((word, index) => {
    const [, joined] = /^(--[\w-]+)=/.exec(word.value) ?? [];
    if (!joined && word.value.startsWith('-')) return;
    const list = CONFIG_OPTION.test(joined ?? args[index - 1]?.value ?? '') ? configs : operands;
    list.push(joined ? wordAfter(word, joined.length + 1) : word);
  });
  return { configs, operands };
}

export function isLinter(program: string): boolean {
  return /lint|fmt|format|prettier|ruff|flake|black|isort|mypy|pyright|rubocop|biome|standard|spell|check/.test(
    program,
  );
}
