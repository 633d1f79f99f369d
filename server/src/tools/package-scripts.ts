import { posix } from 'node:path';
import picomatch from 'picomatch';
import { findOption, lists, programName, readArguments, type Word } from '../shell/index.ts';
import { asObject, asString, type JsonObject, parseJsonObject, shellWord } from '../system/index.ts';
import { projectPath, readProjectText, type ScriptTask } from './project-files.ts';

const FOLDER_OPTIONS = '--prefix -C --dir --cwd';
const WORKSPACE_OPTIONS = '-w --workspace -F --filter';
const QUIET_OPTIONS = '-s --silent -q --quiet --if-present --loglevel';
const FAN_OUT = 'turbo lerna nx run-s run-p npm-run-all';
/** pnpm takes a regex for the names of scripts, which mostly says how they start. */
const SCRIPT_PREFIX = /^\/\^([\w:-]+)(?:\.[*+])?\/$/;

/** What `npm test`, `yarn lint` and the like run. `manifests` lists every package.json, to follow workspaces. */
export function packageTask(
  words: readonly Word[],
  folder: string,
  root: string,
  manifests: readonly string[] = [],
): ScriptTask | undefined {
  const program = programName(words[0]);
  const dashes = words.findIndex(({ value }) => value === '--');
  const own = words.slice(1, dashes < 0 ? undefined : dashes);
  const read = readArguments(own, `${FOLDER_OPTIONS} ${WORKSPACE_OPTIONS} --loglevel --run`);
  const operands = read.operands.map(({ resolved }) => resolved);
  const fansOut =
    lists(FAN_OUT, program) ||
    operands.some((operand) => SCRIPT_PREFIX.test(operand)) ||
    /^workspaces?$/.test(operands[0] ?? '') ||
    findOption(read, `${WORKSPACE_OPTIONS} --workspaces -r --recursive`) !== undefined;

  if (fansOut && lists(`npm pnpm yarn bun ${FAN_OUT}`, program)) {
    // Which packages take part is for the tool to say, so all that have such a script are followed.
    const isAsked = picomatch(operands.filter(Boolean).map((operand) => operand.replace(SCRIPT_PREFIX, '$1*')));
    const files = manifests.filter((file) => Object.keys(scriptsIn(root, file)).some((name) => isAsked(name)));
    const recipes = files.flatMap((file) => {
      const names = Object.keys(scriptsIn(root, file)).filter((name) => isAsked(name));
      return names.flatMap((name) => recipesOf(root, file, name, []));
    });
    return recipes.length > 0 ? { label: 'package.json', files, recipes, isExact: false } : undefined;
  }

  const runByNode = program === 'node' && findOption(read, '--run')?.value;
  const [name, ...args] = runByNode ? [runByNode.resolved] : scriptAndArguments(program, operands);
  const place = projectPath(folder, findOption(read, FOLDER_OPTIONS)?.value?.resolved ?? '.');
  if (name === undefined || place === undefined) return undefined;
  const file = posix.join(place, 'package.json');
  const forwarded = [...args, ...(dashes < 0 ? [] : words.slice(dashes + 1).map(({ resolved }) => resolved))];
  const recipes = recipesOf(root, file, name, forwarded);
  if (recipes.length === 0) return undefined;

  const isPlain =
    words.every(({ literal, glob }) => literal && !glob) &&
    read.options.every((option) => lists(`${QUIET_OPTIONS} ${FOLDER_OPTIONS} --run`, option.name));
  // Package managers differ on whether `pretest` and `posttest` run, and a setting can choose another shell.
  const isExact =
    isPlain &&
    (program === 'npm' || recipes.length === 1) &&
    !/script-shell|ignore-scripts/.test(readProjectText(root, posix.join(place, '.npmrc')) ?? '');
  return { label: `the script "${name}" of ${file}`, files: [file], recipes, isExact };
}

function scriptAndArguments(program: string, operands: readonly string[]): readonly string[] {
  const [first = '', ...rest] = operands;
  if (!lists('npm pnpm yarn bun', program)) return [];
  if (first === 'run' || first === 'run-script') return rest;
  if (program === 'npm') return lists('test t start', first) ? [first === 't' ? 'test' : first, ...rest] : [];
  const builtIn = `install add remove audit pack publish list ls outdated version ${program === 'bun' ? 'test build' : ''}`;
  return lists(builtIn, first) ? [] : operands;
}

function recipesOf(root: string, file: string, name: string, args: readonly string[]): ScriptTask['recipes'] {
  const scripts = scriptsIn(root, file);
  const script = asString(scripts[name]);
  if (script === undefined) return [];
  return [asString(scripts[`pre${name}`]), [script, ...args.map(shellWord)].join(' '), asString(scripts[`post${name}`])]
    .filter((text) => text !== undefined)
    .map((text) => ({ text, folder: posix.dirname(file) }));
}

function scriptsIn(root: string, file: string): JsonObject {
  return asObject(parseJsonObject(readProjectText(root, file) ?? '')?.scripts);
}
