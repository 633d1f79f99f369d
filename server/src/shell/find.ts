import type { Word } from './command.ts';
import { lists } from './options.ts';
import { plainWord } from './words.ts';

/** What a `find` or an `fd` does with what it finds. Those files are written as wildcards, with two stars for any depth. */
interface FindEffects {
  /** The commands that it runs, with the files in place of `{}`. */
  readonly actions: readonly (readonly Word[])[];
  readonly deleted: readonly Word[];
}

const OPENERS = { find: '-exec -execdir -ok -okdir', fd: '-x --exec -X --exec-batch' };
// Past this many, the files are written more roughly, so that a long line cannot multiply itself.
const MOST_PATTERNS = 16;

export function readSearch(program: string, args: readonly Word[]): FindEffects {
  const isFind = !program.startsWith('fd');
  const tests: Word[] = [];
  const actions: Word[][] = [];
  let open: Word[] | undefined;
  for (const word of args) {
    const closes = word.value === ';' || (word.value === '+' && open?.at(-1)?.value === '{}');
    if (closes) open = undefined;
    else if (open) open.push(word);
    else if (lists(isFind ? OPENERS.find : OPENERS.fd, word.value)) actions.push((open = []));
    else tests.push(word);
  }

  const values = tests.map(({ resolved }) => resolved);
  const patterns = isFind ? patternsFound(values) : ['./**'];
  const standIns = (word: Word) => patterns.map((resolved) => ({ ...word, resolved, certain: false, glob: true }));
  const withFiles = (words: Word[]) => {
    const place = words.findIndex(({ value }) => value === '{}');
    const [first] = words;
    if (place > 0) return words.flatMap((word, at) => (at === place ? standIns(word) : word));
    return isFind || !first ? words : [...words, ...standIns(plainWord('{}', first))];
  };
  const deletion = tests.find(
    ({ value }, at) => value === '-delete' && !/^-i?(name|path|regex)$/.test(values[at - 1] ?? ''),
  );
  // Nothing is lost with an empty file or folder.
  const onlyEmpty = values.includes('-empty') && !values.some(widens);
  return {
    actions: actions.filter((words) => words.length > 0).map(withFiles),
    deleted: deletion && !onlyEmpty ? standIns(deletion) : [],
  };
}

function patternsFound(args: readonly string[]): string[] {
  const given = args.filter((arg) => !/^-[HLPEx]$/.test(arg));
  const firstTest = given.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = firstTest < 0 ? given : given.slice(0, firstTest);
  const isName = (arg: string | undefined) => arg === '-name' || arg === '-iname';
  const names = given.filter((_, at) => isName(given[at - 1]) && !negates(given[at - 2]));
  // The names bound what is found only if each alternative is a name.
  const isBound =
    !given.some((arg, at) => (arg === '-o' || arg === '-or') && !(isName(given[at - 2]) && isName(given[at + 1]))) &&
    !given.some((arg, at) => negates(arg) && given[at + 1] === '(');
  const ends = isBound && names.length > 0 ? names.map((name) => `**/${name}`) : ['**'];
  if (roots.length * ends.length > MOST_PATTERNS || ends.length > MOST_PATTERNS) return ['/**'];
  return (roots.length > 0 ? roots : ['.']).flatMap((root) => ends.map((end) => `${root.replace(/\/$/, '')}/${end}`));
}

function negates(arg: string | undefined): boolean {
  return arg === '!' || arg === '-not';
}

function widens(arg: string): boolean {
  return negates(arg) || arg === '-o' || arg === '-or';
}
