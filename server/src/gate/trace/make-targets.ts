import { findOption, lists, programName, readArguments, type Word } from '../../shell/index.ts';
import { expand, type Makefile, readMakefile } from './makefile.ts';
import { isFile, projectPath, readProjectText } from './project-files.ts';
import type { Recipe, Task } from './task.ts';

const VALUED = '-C --directory -f --file --makefile';
const DRY_RUN = '-n --dry-run --just-print --recon';
const IGNORE_ERRORS = '-i --ignore-errors';
const WITHOUT_BEARING = '-s --silent --quiet -k --keep-going -B --always-make --no-print-directory';

/** What `make` runs for its targets and their prerequisites. */
export function makeTask(words: readonly Word[], start: string, root: string): Task | undefined {
  if (!lists('make gmake', programName(words[0]))) return undefined;
  const read = readArguments(words.slice(1), VALUED);
  const folder = projectPath(start, findOption(read, '-C --directory')?.value?.resolved ?? '.');
  if (folder === undefined) return undefined;
  const given = findOption(read, '-f --file --makefile')?.value?.resolved;
  const file = (given === undefined ? ['GNUmakefile', 'makefile', 'Makefile'] : [given])
    .flatMap((name) => projectPath(folder, name) ?? [])
    .find((path) => isFile(root, path));
  const text = file && readProjectText(root, file);
  if (file === undefined || text === undefined) return undefined;

  const makefile = readMakefile(text);
  const operands = read.operands.map(({ resolved }) => resolved);
  const goals = operands.filter((operand) => !/=|^\d+$/.test(operand));
  const reached = withPrerequisites(goals.length > 0 ? goals : defaultGoal(makefile), makefile);
  const excuse =
    (findOption(read, DRY_RUN) && '"make -n" only prints its recipes') ??
    (findOption(read, IGNORE_ERRORS) && '"make -i" ignores every failure');
  const recipes = reached.flatMap((target) => recipesOf(target, makefile, folder, excuse));

  const phony = makefile.rules.get('.PHONY')?.prerequisites ?? [];
  // A target without a recipe can be a file that must exist, or be made by a built-in rule.
  const isSpelledOut = (target: string) => phony.includes(target) || Boolean(makefile.rules.get(target)?.lines.length);
  const isExact =
    makefile.isSimple &&
    goals.length === operands.length &&
    reached.every(isSpelledOut) &&
    read.options.every(({ name }) => lists(`${VALUED} ${DRY_RUN} ${IGNORE_ERRORS} ${WITHOUT_BEARING}`, name)) &&
    !reached.some((target) => makefile.rules.get(target)?.lines.some((line) => hasUnknowns(line, makefile)));
  return { label: file, files: [file], recipes, isExact, failureStatus: 2 };
}

function defaultGoal({ rules, variables }: Makefile): string[] {
  const goal = variables.get('.DEFAULT_GOAL') ?? [...rules.keys()].find((target) => !/^\.|%/.test(target));
  return goal === undefined ? [] : [goal];
}

function withPrerequisites(goals: readonly string[], { rules }: Makefile): string[] {
  const reached = new Set(goals);
  for (const target of reached) for (const next of rules.get(target)?.prerequisites ?? []) reached.add(next);
  return [...reached];
}

function recipesOf(target: string, { rules, variables }: Makefile, folder: string, excuse?: string): Recipe[] {
  const { prerequisites = [], lines = [] } = rules.get(target) ?? {};
  const automatic = { '@': target, '<': prerequisites[0] ?? '', '^': prerequisites.join(' ') };
  const known = new Map([...variables, ...Object.entries(automatic)]);
  return lines.map((line) => {
    const [, signs = '', text = ''] = /^([@+\s-]*)(.*)$/s.exec(expand(line, known)) ?? [];
    const ownExcuse = signs.includes('-') ? 'the "-" in front of a recipe line discards its status' : undefined;
    return { text: text.replaceAll('$$', '$'), folder, ignoredBecause: excuse ?? ownExcuse };
  });
}

/** A function or an unknown variable can stand for any text, and a `+` line runs even in a dry run. */
function hasUnknowns(line: string, { variables }: Makefile): boolean {
  return /^[@\s-]*\+/.test(line) || /\$[^@<^]/.test(expand(line, variables).replaceAll('$$', ''));
}
