import {
  type Command,
  findOption,
  lists,
  readArguments,
  readGlobalOptions,
  redirectedFiles,
  type Word,
} from '../shell/index.ts';

/** What a standard utility's arguments mean. */
export interface Operands {
  /** Files and folders that it reads or asks about. */
  readonly paths: readonly Word[];
  /** Text or regexes that it looks for. */
  readonly patterns: readonly Word[];
  /** Wildcards for the names of files under `paths`. */
  readonly names: readonly Word[];
}

const NO_OPERANDS: Operands = { paths: [], patterns: [], names: [] };

const TAKES_NO_PATH =
  ': true false echo printf exit return break continue set shift export local readonly declare unset read wait trap ' +
  'tr seq expr sleep date pwd basename dirname which type command hash uname whoami id hostname printenv env getopts';
const SEARCHERS = 'grep egrep fgrep rg ag ack';
const READERS =
  'test [ find cat head tail wc ls stat du file diff cmp comm cut paste nl rev tac fold column od readlink realpath ' +
  'cksum md5sum sha1sum sha256sum sha512sum shasum jq cd pushd popd';
const WRITERS =
  'sed awk gawk sort uniq tee xargs cp mv rm ln mkdir rmdir touch mktemp chmod tar gzip unzip base64 iconv yq';

const SEARCH_VALUED =
  '-e --regexp -f --file -m --max-count -A -B -C -g --glob --iglob --include --exclude --exclude-dir -t --type';

/** Whether a program does only what its arguments say: it runs none of the project's code and reads no manifest. */
export function isUtility(program: string): boolean {
  return lists(`${TAKES_NO_PATH} ${SEARCHERS} ${READERS} ${WRITERS}`, program);
}

export function isSearcher(program: string): boolean {
  return lists(SEARCHERS, program);
}

export function writesNothing(command: Command): boolean {
  const { program, words } = command;
  return (
    (words.length === 0 || lists(`${TAKES_NO_PATH} ${SEARCHERS} ${READERS}`, program)) &&
    !words.some(({ value }) => /^-(delete|fprint|fls)/.test(value)) &&
    redirectedFiles(command, 'written').every(({ value }) => value === '/dev/null')
  );
}

export function operandsOf(program: string, args: readonly Word[]): Operands {
  if (lists(TAKES_NO_PATH, program)) return NO_OPERANDS;
  if (isSearcher(program)) return searchOperands(args);
  switch (program) {
    case 'git':
      return gitOperands(readGlobalOptions(program, args)?.operands ?? args);
    case 'find':
      return findOperands(args);
    case 'test':
    case '[':
      return { ...NO_OPERANDS, paths: wordsAfter(args, /^-[defhLrswx]$/) };
    case 'awk':
    case 'gawk':
    case 'sed':
    case 'jq':
    case 'yq':
      return scriptedOperands(args, program === 'sed' ? '-e --expression -f --file' : '-F -v -f');
    default: {
      const valued = lists('head tail cut sort', program) ? '-n -d -f -k -t' : '';
      return { ...NO_OPERANDS, paths: readArguments(args, valued).operands };
    }
  }
}

/** The words that follow one that matches `marker`. */
export function wordsAfter(args: readonly Word[], marker: RegExp): Word[] {
  return args.filter((_, index) => marker.test(args[index - 1]?.value ?? ''));
}

function searchOperands(args: readonly Word[]): Operands {
  const read = readArguments(args, SEARCH_VALUED);
  const valuesOf = (names: string) => read.options.flatMap(({ name, value }) => (lists(names, name) && value) || []);
  const isFirstAPattern = !findOption(read, '-e --regexp -f --file');
  return {
    paths: [...read.operands.slice(isFirstAPattern ? 1 : 0), ...valuesOf('-f --file')],
    patterns: isFirstAPattern ? read.operands.slice(0, 1) : valuesOf('-e --regexp'),
    names: valuesOf('-g --glob --iglob --include'),
  };
}

function gitOperands([subcommand, ...args]: readonly Word[]): Operands {
  if (subcommand?.value === 'grep') return searchOperands(args);
  return { ...NO_OPERANDS, paths: readArguments(args, '-m --format --pretty --grep').operands };
}

function findOperands(args: readonly Word[]): Operands {
  const rest = args.filter(({ value }) => !/^-[HLP]$/.test(value));
  const end = rest.findIndex(({ value }) => /^[-(!]/.test(value));
  return { paths: rest.slice(0, end < 0 ? undefined : end), patterns: [], names: wordsAfter(args, /^-i?(name|path)$/) };
}

function scriptedOperands(args: readonly Word[], valued: string): Operands {
  const read = readArguments(args, valued);
  const given = findOption(read, '-e --expression -f --file')?.value;
  if (given) return { paths: read.operands, patterns: [given], names: [] };
  return { paths: read.operands.slice(1), patterns: read.operands.slice(0, 1), names: [] };
}
