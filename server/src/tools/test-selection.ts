// Which tests a command runs, as far as its words tell.
import type { Packs } from '../packs/index.ts';
import type { Command } from '../shell/index.ts';
import { commandText, unwrapped } from './commands.ts';
import { isTest } from './files.ts';
import { findIn } from './sections.ts';

/** With nothing in any list, it is the whole suite of the folder or the package that it runs in. */
export interface TestSelection {
  /** Files, folders or parts of their names. */
  readonly paths: readonly string[];
  /** Parts of the names of tests. */
  readonly names: readonly string[];
  readonly excluded: readonly string[];
  /** An option leaves tests out and does not say which, as in "only those that failed last". */
  readonly isVague: boolean;
}

const EVERYTHING =
  /^(?:\.\/)?(?:(?:tests?|specs?|__tests__|src|lib|packages)\/?)?(?:\.{1,3}|\*.*)?$|\$|\.(?:sln|csproj)$/;
const SUBCOMMAND = /^(?:run|test|discover|start|exec|watch|--)$/;

export function selectionOf(written: Command, packs: Packs): TestSelection {
  const selection = { paths: [] as string[], names: [] as string[], excluded: [] as string[], isVague: false };
  const { args, takesNames } = argumentsOf(written, packs);
  for (let word = args.shift(); word !== undefined; word = args.shift()) {
    if (!word.startsWith('-')) {
      const isPath = /[/\\]|\.\w+$|::/.test(word);
      const isSelector = !EVERYTHING.test(word) && !SUBCOMMAND.test(word) && !/=|^\d+\w?$/.test(word);
      if (isSelector && (isPath || takesNames)) selection.paths.push(word);
      continue;
    }
    const [option = '', ...rest] = word.split('=');
    const value = () => (rest.length > 0 ? rest.join('=') : (args.shift() ?? ''));
    if (findIn(packs, 'exclude_option', option)) selection.excluded.push(value());
    else if (findIn(packs, 'name_option', option)) addNames(value(), selection);
    else if (findIn(packs, 'subset_option', option)) selection.isVague = true;
    else if (
      findIn(packs, 'value_option', option) ||
      (word !== '--' && rest.length === 0 && mayBeValue(args[0], packs))
    )
      value();
  }
  return selection;
}

export function isWhole({ paths, names, excluded, isVague }: TestSelection): boolean {
  return paths.length + names.length + excluded.length === 0 && !isVague;
}

/** The package of a monorepo that a command is aimed at. */
export function packageOf(command: Command, packs: Packs): string | undefined {
  const hit = findIn(packs, 'one_package', commandText(unwrapped(command, packs)));
  return hit?.text
    .trim()
    .split(/[ =]/)
    .at(-1)
    ?.replace(/^:|:\w+$/g, '');
}

/** Whether it stores what the code gives as the result to expect, so that those tests cannot fail. */
export function recordsExpectations({ words, assignments, wrappers }: Command, packs: Packs): boolean {
  const given = [...words, ...assignments, ...wrappers.flatMap((wrapper) => wrapper.assignments)];
  return given.some(({ value }) => findIn(packs, 'record_option', value.split('=')[0] ?? ''));
}

/** After an option that no pack lists, only what looks like a test is taken for one. */
function mayBeValue(word: string | undefined, packs: Packs): boolean {
  return word !== undefined && !/^-|[/\\]|::/.test(word) && !isTest(word, packs);
}

/** The words after the runner or the task. A bare word chooses tests for a runner, and is one more task for `make`. */
function argumentsOf(written: Command, packs: Packs): { args: string[]; takesNames: boolean } {
  const command = unwrapped(written, packs);
  const words = [command.program, ...command.words.slice(1).map(({ resolved }) => resolved)];
  const runner = findIn(packs, 'test_command', commandText(command));
  if (runner) return { args: words.slice(runner.text.trim().split(' ').length), takesNames: true };
  const isTask = (word: string, index: number) =>
    findIn(packs, 'test_task', word) !== undefined && !/^-|[/.]/.test(word) && words[index - 1] !== '--filter';
  const task = words.findIndex(isTask);
  return { args: task < 0 ? [] : words.slice(task + 1), takesNames: /^(?:npm|pnpm|yarn|bun)$/.test(command.program) };
}

/** The words of a filter such as `cart and not slow`, `^TestA$|TestB` or `!Slow`. */
function addNames(filter: string, { names, excluded }: { names: string[]; excluded: string[] }): void {
  for (const part of filter.split(/\||,| (?:and|or) /)) {
    const isExcluded = /^[(\s]*(?:not |!|\w+![~=])/.test(part);
    const name = part.replace(/^[(\s]*(?:not |!)|^\w+!?[~=]|\.\*|[()^$*\\]/g, '').trim();
    if (name.length > 1) (isExcluded ? excluded : names).push(name);
  }
}
