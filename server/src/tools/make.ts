// Reads a Makefile, and finds the lines that `make` would run.
import { findOption, lists, programName, readArguments, type Word } from '../shell/index.ts';
import { isFile, projectPath, readProjectText, type Recipe, type ScriptTask } from './project-files.ts';

const VALUED = '-C --directory -f --file --makefile';
const DRY_RUN = '-n --dry-run --just-print --recon';
const IGNORE_ERRORS = '-i --ignore-errors';
const WITHOUT_BEARING = '-s --silent --quiet -k --keep-going -B --always-make --no-print-directory';

export interface Makefile {
  readonly rules: ReadonlyMap<string, MakeRule>;
  readonly variables: ReadonlyMap<string, string>;
  /** It holds nothing but comments, variables that are set once, and rules for named targets. */
  readonly isSimple: boolean;
}

export interface MakeRule {
  readonly prerequisites: string[];
  readonly lines: string[];
}

// Variables that double each other would otherwise grow without bound.
const MOST_EXPANSIONS = 8;
const LONGEST_LINE = 20_000;

/** What `make` runs for its targets and their prerequisites. */
export function makeTask(words: readonly Word[], start: string, root: string): ScriptTask | undefined {
  if (!lists('make gmake', programName(words[0]))) return undefined;
  const read = readArguments(words.slice(1), VALUED);
  const folder = projectPath(start, findOption(read, '-C --directory')?.value?.resolved ?? '.');
  if (folder === undefined) return undefined;
  const { file, makefile } =
    findMakefile(root, folder, findOption(read, '-f --file --makefile')?.value?.resolved) ?? {};
  if (file === undefined || !makefile) return undefined;
  const operands = read.operands.map(({ resolved }) => resolved);
  const goals = operands.filter((operand) => !/=|^\d+$/.test(operand));
  const reached = withPrerequisites(goals.length > 0 ? goals : defaultGoal(makefile), makefile);
  const ignoredBecause =
    (findOption(read, DRY_RUN) && '"make -n" only prints its recipes') ??
    (findOption(read, IGNORE_ERRORS) && '"make -i" ignores every failure');
  const recipes = reached.flatMap((target) => recipesOf(target, makefile, folder, ignoredBecause));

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

export function makeTargets(root: string): string[] {
  return [...(findMakefile(root, '.')?.makefile.rules.keys() ?? [])];
}

function findMakefile(root: string, folder: string, given?: string): { file: string; makefile: Makefile } | undefined {
  const file = (given === undefined ? ['GNUmakefile', 'makefile', 'Makefile'] : [given])
    .flatMap((name) => projectPath(folder, name) ?? [])
    .find((path) => isFile(root, path));
  const text = file && readProjectText(root, file);
  return file === undefined || text === undefined ? undefined : { file, makefile: readMakefile(text) };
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

function recipesOf(target: string, { rules, variables }: Makefile, folder: string, ignoredBecause?: string): Recipe[] {
  const { prerequisites = [], lines = [] } = rules.get(target) ?? {};
  const automatic = { '@': target, '<': prerequisites[0] ?? '', '^': prerequisites.join(' ') };
  const known = new Map([...variables, ...Object.entries(automatic)]);
  return lines.map((line) => {
    const [, signs = '', text = ''] = /^([@+\s-]*)(.*)$/s.exec(expand(line, known)) ?? [];
    const ownReason = signs.includes('-') ? 'the "-" in front of a recipe line discards its status' : undefined;
    return { text: text.replaceAll('$$', '$'), folder, ignoredBecause: ignoredBecause ?? ownReason };
  });
}

/** A function or an unknown variable can stand for any text, and a `+` line runs even in a dry run. */
function hasUnknowns(line: string, { variables }: Makefile): boolean {
  return /^[@\s-]*\+/.test(line) || /\$[^@<^]/.test(expand(line, variables).replaceAll('$$', ''));
}

/** Reads the rules and variables of a Makefile. Both sides of a conditional count, and nothing is included. */
function readMakefile(text: string): Makefile {
  const rules = new Map<string, MakeRule>();
  const variables = new Map([['MAKE', 'make']]);
  let isSimple = !/\$[({](shell|error|eval)\b|\b(SHELL|SHELLFLAGS|MAKEFLAGS)\b/.test(text);
  let current: MakeRule[] = [];

  for (const line of text.replace(/\\\r?\n\t?/g, ' ').split(/\r?\n/)) {
    if (line.startsWith('\t')) {
      for (const rule of current) rule.lines.push(line.slice(1));
      continue;
    }
    const statement = line.replace(/#.*/, '').trim();
    const [, name, operator, value = ''] = /^(?:export +)?([\w.-]+)\s*([:?+]*)=(.*)$/.exec(statement) ?? [];
    const [, targets, rest = ''] = /^([^:=]+)::?(.*)$/.exec(statement) ?? [];
    if (name !== undefined) {
      // The environment can override `?=`.
      if (variables.has(name) || operator === '?' || name.startsWith('.')) isSimple = false;
      variables.set(name, `${operator === '+' ? (variables.get(name) ?? '') : ''} ${value}`.trim());
    } else if (targets !== undefined) {
      const [prerequisites = '', ...inline] = rest.split(';');
      if (/[%$]|^\.(?!PHONY|SILENT)/.test(targets) || /[=:]/.test(prerequisites)) isSimple = false;
      current = wordsIn(expand(targets, variables)).map((target) => {
        const rule = rules.get(target) ?? { prerequisites: [], lines: [] };
        rule.prerequisites.push(...wordsIn(expand(prerequisites, variables)));
        if (inline.length > 0) rule.lines.push(inline.join(';'));
        rules.set(target, rule);
        return rule;
      });
    } else if (statement !== '') {
      isSimple = false;
    }
  }
  return { rules, variables, isSimple };
}

/** Fills in the variables that are known, and leaves `$$` and the rest as they are. */
function expand(text: string, variables: Makefile['variables'], depth = 0): string {
  if (depth === MOST_EXPANSIONS || text.length > LONGEST_LINE) return text;
  const expanded = text.replace(
    /\$\$|\$(?:[({]([\w.-]+)[)}]|([@<^]))/g,
    (whole, name?: string, sign?: string) => variables.get(name ?? sign ?? '') ?? whole,
  );
  return expanded === text ? text : expand(expanded, variables, depth + 1);
}

function wordsIn(text: string): string[] {
  return text.split(/[\s|]+/).filter(Boolean);
}
