// The names by which one command chooses processes.
import { type Command, findOption, lists, readArguments, readParameters, type Word } from '../../shell/index.ts';

/** Any of these patterns chooses a process. Empty where something narrower does, such as an id or a parent. */
type Patterns = readonly string[];

const SIGNAL = /^-(\d+|(sig)?(kill|term|int|quit|hup|stop|cont|abrt|usr[12]|winch|info))$/i;
const PGREP_NARROWS = '-P --parent -g --pgroup -t --terminal -F --pidfile -n --newest -o --oldest --cgroup --ns';
const PGREP_VALUED =
  '-P --parent -g --pgroup -t --terminal -F --pidfile -s --session --signal -u --euid -U --uid -G -d';
const NAME_TEST = /^\W*(?:\$_\.)?(?:process|image)?name\s*(?:=|-?(?:eq|like|match|in)\s)(.*)$/i;

/** Undefined for a command that chooses no processes, or lists all of them. */
export function patternsOf({ program, words }: Command): Patterns | undefined {
  const args = words.slice(1);
  switch (program) {
    case 'pkill':
    case 'pgrep': {
      const read = readArguments(withoutSignal(args), PGREP_VALUED);
      const hasSession = /^[\d$]/.test(findOption(read, '-s --session')?.value?.value ?? '');
      return hasSession || findOption(read, PGREP_NARROWS) ? [] : textsOf(read.operands);
    }
    case 'killall':
    case 'pidof':
    case 'fkill':
    case 'tskill':
      return textsOf(readArguments(withoutSignal(args), '-s --signal -u --user -o -y -t').operands);
    case 'ps':
    case 'lsof':
      return listedBy(program, args);
    case 'taskkill':
    case 'tasklist': {
      const after = (flag: RegExp) => textsOf(args.filter((_, at) => flag.test(args[at - 1]?.value ?? '')));
      const filters = after(/^(\/+|-)fi$/i).filter((filter) => !/^(username|status) | ne /i.test(filter));
      const images = after(/^(\/+|-)im$/i);
      return filters.length > 0 ? allOf(filters) : images.length > 0 ? images : undefined;
    }
    case 'wmic': {
      const condition = /^process where (.*?)(?: (?:delete|call|get|list)\b|$)/i.exec(textsOf(args).join(' '))?.[1];
      return condition === undefined ? undefined : testedNames(condition);
    }
    case 'get-ciminstance':
    case 'get-wmiobject': {
      const filter = readParameters(args).named.get('-filter');
      return filter && testedNames(filter.resolved);
    }
    case 'get-process':
    case 'gps':
    case 'stop-process':
    case 'spps': {
      if (args.some(({ value }) => /^-(id?|pid|inp\w*)$/i.test(value))) return [];
      const isValue = (at: number) => /^-(ea|err\w*|wa|comp\w*)$/i.test(args[at - 1]?.value ?? '');
      const texts = textsOf(args).map((text) => text.replace(/^-(process)?name:/i, ''));
      const names = texts.filter((text, at) => !text.startsWith('-') && !isValue(at));
      return names.length > 0 ? names : undefined;
    }
    default:
      return undefined;
  }
}

/** What a stage of a pipeline keeps of a list of processes. Undefined when that is all, or all but a few. */
export function patternsKeptBy({ program, words }: Command): Patterns | undefined {
  const args = words.slice(1);
  if (lists('grep egrep fgrep rg findstr select-string', program)) {
    const read = readArguments(args, '-e --regexp -m');
    const operands = read.operands.filter(({ value }) => !/^\/+[a-z]$/i.test(value));
    const isInverted = findOption(read, '-v --invert-match') ?? args.find(({ value }) => /^\/+v$/i.test(value));
    if (isInverted || /^\$\{?USER\}?$|^\$\(whoami\)$/.test(operands[0]?.value ?? '')) return undefined;
    if (findOption(read, '-m')) return [];
    const given = read.options.flatMap(({ name, value }) => (lists('-e --regexp', name) ? (value ?? []) : []));
    return textsOf(given.length > 0 ? given : operands.slice(0, 1));
  }
  if (lists('awk gawk', program)) {
    const script = readArguments(args, '-F -v').operands[0]?.resolved ?? '';
    const tests = Array.from(script.matchAll(/(!~?\s*)?\/([^/]+)\/|==\s*"([^"]+)"/g)).filter(([, not]) => !not);
    return tests.length === 0 ? undefined : tests.length > 1 ? [] : [tests[0]?.[2] ?? tests[0]?.[3] ?? ''];
  }
  if (lists('where-object where ?', program)) return testedNames(args.map(({ text }) => text).join(' '));
  const takesFew = program === 'head' || args.some(({ value }) => /^-(first|last)$/i.test(value));
  return takesFew || (program === 'tail' && !args.some(({ value }) => value.includes('+'))) ? [] : undefined;
}

/** `node` and `deno` for `^(node|[d]eno)$`. What a pattern says besides a program's name stays part of the name. */
export function namesIn(pattern: string): string[] {
  // In `node (a|b)`, the alternatives are not names.
  if (/\w[^|]*\(|\)[^|]*[a-z]{2}/i.test(pattern.replace(/\\[b<>]/g, ''))) return [pattern];
  return pattern.split(/\\?\|/).map((alternative) =>
    alternative
      .replace(/\\[b<>]|[\\()^]|\$(?![\w{])/g, '')
      .replace(/\[[\d.-]+\][*+?]?|\?/g, '')
      .replace(/\[(\w)\w?\]/g, '$1')
      .replace(/^(\.?\*|[%\s])+|(\.?\*|[%\s])+$/g, '')
      .replace(/^((\/usr(\/local)?|\/opt\/homebrew)?\/s?bin)?\/|\.exe$/gi, ''),
  );
}

/** The signal that a command is told to send, in capitals and without `SIG`. */
export function signalOf({ words }: Command): string | undefined {
  const texts = words.map(({ resolved }) => resolved);
  const named = /(?:^| )(?:-s |--signal[ =])(\w+)/.exec(texts.join(' '))?.[1];
  return (texts.find((text) => SIGNAL.test(text))?.slice(1) ?? named)?.toUpperCase().replace(/^SIG/, '');
}

function listedBy(program: string, args: readonly Word[]): Patterns | undefined {
  const read = readArguments(args, '-C -c -o -O -u -U');
  if (program === 'lsof') return findOption(read, '-i -p') ? [] : textsOf([findOption(read, '-c')?.value]);
  if (findOption(read, '-p --pid --ppid -g -t -q')) return [];
  return findOption(read, '-C')?.value?.resolved.split(',');
}

/** The names in a condition such as `name='a' or name='b'`. A test of anything else narrows it. */
function testedNames(condition: string): Patterns {
  return /\s-?and\s/i.test(condition) ? [] : condition.split(/\s-?or\s/i).flatMap((test) => allOf([test]));
}

function allOf(tests: readonly string[]): Patterns {
  const values = tests.length === 1 ? NAME_TEST.exec(tests[0] ?? '')?.[1] : undefined;
  return values?.replace(/['"{}@]/g, '').split(/[\s,]+/) ?? [];
}

function withoutSignal(args: readonly Word[]): Word[] {
  return args.filter(({ value }) => !SIGNAL.test(value));
}

function textsOf(words: readonly (Word | undefined)[]): string[] {
  return words.flatMap((word) => word?.resolved ?? []);
}
