import { type Command, type FileChange, fileChanges, inlineCode, pathFrom } from '../../../shell/index.ts';
import type { TextReplacement } from '../../../tools/index.ts';
import type { DiscardStep, EditStep } from '../step.ts';

/** Programs that write what the agent composed. What any other program writes is a report or a product. */
const AUTHORING = /^(?:cat|echo|printf|tee|sponge|g?sed|g?awk|head|tail|jq|yq|perl|(?:set|add)-content|out-file)$/;
const GIT_RESTORE = /^(?:restore(?!.* --staged)|checkout(?: \S+)? --|checkout(?= \S+\.\w+$| \.$)|rm(?!.* --cached)) /;
const PATCHED_FILE = /^(?:\+\+\+ (?:b\/)?|\*\*\* (?:Update|Add) File: )(\S+)/gm;
const FILE_OR_GLOB = /(?<![\w./*$-])[\w./*-]{0,200}[\w*]\.[a-z]{1,6}\b/g;
const QUOTED_FILE = /[(,[=]\s*["']([\w./-]{0,200}\/[\w.-]{1,100}\.[a-z]{1,6})["']/g;
const REWRITES = [/\.write(?:_text|lines)?\(|\bwriteFileSync\(/, /\.replace(?:All)?\(|\bre\.subn?\(/];
const SED_SCRIPT = /^(?:\d*s\W|\d*,?\d*[aicd]\b|\/.*\/ ?[aicds]\b)/;
const SUBSTITUTION = /^\d*s([/|#])((?:(?!\1)[^\\]|\\.)+)\1((?:(?!\1)[^\\]|\\.)*)\1g?$/;
const IN_PLACE = /^-[a-z]*i/;

/** The files that a command changes or discards, as far as the words of its line tell. */
export function editsOf(
  command: Command,
  line: readonly Command[],
  startFolder: string,
  time: string,
): (EditStep | DiscardStep)[] {
  if (command.remote) return [];
  const changes = fileChanges(command).filter(({ path }) => !/\{\}|\$/.test(path));
  const inItsFolder = (files: readonly string[]) => files.flatMap((file) => pathFrom(command.folder, file) ?? []);
  const placed = (paths: readonly string[]) => paths.flatMap((path) => pathFrom(startFolder, path) ?? []);

  const isWritten = (change: FileChange) => isAuthored(change, command, line);
  const written = changes.filter(isWritten).map(({ path }) => path);
  // A file that is copied into place is most often a backup, from before an experiment.
  const gone = changes.filter((change) => !isWritten(change) && ['remove', 'replace'].includes(change.kind));
  const edited = written.length > 0 ? written : inItsFolder(filesGuessedAt(command, line));
  const discarded = [...gone.map(({ path }) => path), ...inItsFolder(filesRestoredByGit(command))];
  return [
    ...placed(discarded).map((path): DiscardStep => ({ kind: 'discard', path })),
    ...placed(edited).map((path): EditStep => ({ kind: 'edit', time, path, replacements: substitutionsOf(command) })),
  ];
}

/** What `sed -i 's/a/b/'` replaces, where that is plain text. */
function substitutionsOf({ program, words }: Command): TextReplacement[] {
  const scripts = /^g?sed$/.test(program) ? words.filter(({ value }) => SED_SCRIPT.test(value)) : [];
  const [, , before, after] = (scripts.length === 1 && SUBSTITUTION.exec(scripts[0]?.value ?? '')) || [];
  const plain = (text: string) =>
    text
      .replace(/^\^/, '')
      .replaceAll('\\n', '\n')
      .replace(/\\(\W)/g, '$1');
  if (before === undefined || after === undefined || /\.[*+]|\\\d|(?<!\\)&/.test(`${before} ${after}`)) return [];
  return [{ before: plain(before), after: plain(after) }];
}

function isAuthored({ kind }: FileChange, command: Command, line: readonly Command[]): boolean {
  if (kind === 'replace') return command.program === 'mv' && movesOwnDraft(command, line);
  return (kind === 'overwrite' || kind === 'append') && isAuthor(command, line);
}

function isAuthor(command: Command, line: readonly Command[]): boolean {
  if (command.joinedBy !== '|') return AUTHORING.test(command.program) || inlineCode(command) !== undefined;
  const source = line.slice(0, line.indexOf(command)).findLast(({ joinedBy }) => joinedBy !== '|');
  const editsInPlace = command.words.some(({ value }) => IN_PLACE.test(value));
  return AUTHORING.test(command.program) && (editsInPlace || AUTHORING.test(source?.program ?? ''));
}

/** `awk … a.py > draft && mv draft a.py` */
function movesOwnDraft({ words }: Command, line: readonly Command[]): boolean {
  const draft = words.at(-2)?.resolved;
  return line.some(
    ({ program, redirects }) => AUTHORING.test(program) && redirects.some(({ target }) => target.resolved === draft),
  );
}

function filesGuessedAt(command: Command, line: readonly Command[]): string[] {
  return [...patchedFiles(command), ...sweptFiles(command, line), ...rewrittenFiles(command)];
}

/** A script that replaces text in files whose names reach the write by a loop or a function. */
function rewrittenFiles(command: Command): string[] {
  const code = inlineCode(command);
  if (!code || !REWRITES.every((part) => part.test(code.bare))) return [];
  return Array.from(code.text.matchAll(QUOTED_FILE), ([, file = '']) => file);
}

function patchedFiles({ program, words, input = '' }: Command): string[] {
  const applies = program === 'git' ? words[1]?.value === 'apply' : /^(?:apply_)?patch$/.test(program);
  if (!applies || words.some(({ value }) => /^--(?:check|dry-run|stat|cached)$/.test(value))) return [];
  return Array.from(input.matchAll(PATCHED_FILE), ([, file = '']) => file);
}

/** An edit in place that gets its files from `find`, `xargs` or a loop. The search's own words say which kind. */
function sweptFiles(command: Command, line: readonly Command[]): string[] {
  const isInPlace = /^(?:g?sed|perl)$/.test(command.program) && command.words.some(({ value }) => IN_PLACE.test(value));
  if (!isInPlace) return [];
  const searches = line
    .slice(0, line.indexOf(command))
    .filter(({ program }) => /^(?:find|fd|grep|rg|ls)$/.test(program));
  const words = searches.at(-1)?.words.map(({ value }) => value) ?? [];
  return words.flatMap((word) => word.match(FILE_OR_GLOB) ?? []).filter((file) => file.includes('*'));
}

function filesRestoredByGit({ program, words }: Command): string[] {
  const args = program === 'git' ? words.slice(1).map(({ resolved }) => resolved) : [];
  if (args[0] === 'reset' && args.includes('--hard')) return ['.'];
  return GIT_RESTORE.test(args.join(' ')) ? args.slice(1).filter((arg) => !arg.startsWith('-')) : [];
}
