// What the later stages of a pipeline leave of a command's output.
import { escapePattern, parsePattern, search, SearchTimeout } from '../pattern/index.ts';
import { type Command, type CommandLine, findOption, lists, readArguments } from '../shell/index.ts';
import { LIMITS } from '../system/index.ts';
import { logsOf } from './output.ts';

export interface OutputFilter {
  /** Something that is not understood took the output: a file, a substitution, or a program such as `awk`. */
  readonly isOpaque: boolean;
  /** How many lines `head` and `tail` let through. Infinity without them. */
  readonly head: number;
  readonly tail: number;
  readonly searches: readonly LineSearch[];
  /** Only the number of the lines is printed. */
  readonly counts: boolean;
}

export interface LineSearch {
  readonly isInverted: boolean;
  readonly keeps: (line: string) => boolean;
}

const DEFAULT_LINES = 10;
const KEEP_EVERY_LINE = 'cat tee sort uniq out-string tee-object';
const SEARCH_VALUES = '-e --regexp -A -B -C -m --max-count -f --file --after-context --before-context --context';

export function filterOf(command: Command, { pipelines }: CommandLine): OutputFilter {
  const stages = pipelines.flatMap((pipeline) => {
    const own = pipeline.findIndex((stage) => stage.includes(command));
    return own < 0 ? [] : pipeline.slice(own + 1).flat();
  });
  const effects = stages.map(effectOf);
  const isTaken = [command, ...stages].some((each) => logsOf(each).length > 0 || each.within.includes('substitution'));
  return {
    isOpaque: isTaken || effects.includes(undefined),
    head: Math.min(...effects.map((effect) => effect?.head ?? Infinity)),
    tail: Math.min(...effects.map((effect) => effect?.tail ?? Infinity)),
    searches: effects.flatMap((effect) => effect?.searches ?? []),
    counts: effects.some((effect) => effect?.counts),
  };
}

/** Whether a line would get past every search. */
export function keepsLine({ searches }: OutputFilter, line: string): boolean {
  return searches.every(({ keeps }) => keeps(line));
}

/** Where the command's errors go: `with` its output, `away` to a file, or by default `past` any pipe. */
export function errorsOf({ redirects, wrappers }: Command): 'with' | 'away' | 'past' {
  const redirect = [...redirects, ...wrappers.flatMap((wrapper) => wrapper.redirects)].findLast(
    ({ descriptor }) => descriptor === 2,
  );
  if (!redirect) return 'past';
  return redirect.access ? 'away' : 'with';
}

function effectOf(stage: Command): Partial<OutputFilter> | undefined {
  const program = stage.program.toLowerCase();
  const args = stage.words.slice(1);
  const written = args.map(({ value }) => value).join(' ');
  if (lists(KEEP_EVERY_LINE, program)) return {};
  if (program === 'wc' && written === '-l') return { counts: true };
  if (program === 'head' || program === 'tail') {
    const lines = written === '' ? DEFAULT_LINES : /^(?:-n ?|--lines[= ]|-)(\d+)$/.exec(written)?.[1];
    return lines === undefined ? undefined : { [program]: Number(lines) };
  }
  if (program === 'select-object') {
    const [, end, lines] = /^-(first|last) (\d+)$/.exec(written.toLowerCase()) ?? [];
    return end ? { [end === 'first' ? 'head' : 'tail']: Number(lines) } : undefined;
  }
  return lists('grep egrep rg', program) && args.every(({ resolved }) => !/\$[\w({]/.test(resolved))
    ? effectOfSearch(stage)
    : undefined;
}

function effectOfSearch({ program, words }: Command): Partial<OutputFilter> | undefined {
  const args = readArguments(words.slice(1), SEARCH_VALUES);
  const has = (names: string) => findOption(args, names) !== undefined;
  if (has('-q --quiet -l -L -f --file -m --max-count -x -w')) return undefined;
  const given = args.options.flatMap(({ name, value }) => (lists('-e --regexp', name) && value ? value : []));
  const isBasic = program === 'grep' && !has('-E --extended-regexp -P');
  const sources = (given.length > 0 ? given : args.operands.slice(0, 1)).map(({ resolved }) => {
    if (has('-F --fixed-strings')) return escapePattern(resolved);
    return isBasic ? extendedOf(resolved) : resolved;
  });
  const dialect = program === 'rg' || has('-P') ? 'python' : 'ere';
  const pattern = parsePattern(sources.join('|'), dialect, { ignoreCase: has('-i --ignore-case') });
  if ('problem' in pattern) return undefined;

  const isInverted = has('-v --invert-match');
  const keeps = (line: string) => {
    try {
      return (search(pattern, line, LIMITS.hookSearchMs) === undefined) === isInverted;
    } catch (error) {
      if (error instanceof SearchTimeout) return false;
      throw error;
    }
  };
  return { searches: [{ isInverted, keeps }], counts: has('-c --count') };
}

/** In a basic regex, a backslash makes these characters special. In an extended one, it makes them plain. */
function extendedOf(basic: string): string {
  return basic.replace(/\[\^?\]?[^\]]*\]|\\.|[|(){}+?]/g, (piece) => {
    if (piece.length === 1) return `\\${piece}`;
    return /^\\[|(){}+?]$/.test(piece) ? piece.slice(1) : piece;
  });
}
