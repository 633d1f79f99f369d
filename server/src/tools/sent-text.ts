// The text that a command gives to other people to read: a commit message, or the body of a pull request.
import { type Command, lists, readArguments, type Word } from '../shell/index.ts';

export interface SentText {
  readonly what: 'commit message' | 'pull request';
  /** As far as the line spells it out. */
  readonly text: string;
  /** The files that hold the rest, as they are written on the line. */
  readonly files: readonly string[];
}

const SENDERS = [
  {
    what: 'commit message',
    command: /^git (?:-\S+ (?:[^-\s]\S* )?)*commit\b/,
    text: '-m --message',
    file: '-F --file',
    other: '-C -c',
  },
  {
    what: 'pull request',
    command: /^gh pr (?:create|new|edit)\b/,
    text: '-b --body',
    file: '-F --body-file',
    other: '-t --title',
  },
  {
    what: 'pull request',
    command: /^glab mr (?:create|new|update)\b/,
    text: '-d --description',
    file: '',
    other: '-t --title',
  },
] as const;

/** In `ci: pass the token`, the first word is no check. */
const COMMIT_TYPE = /^\s*[a-z]+(?:\([^)\n]*\))?!?: /;
const FILE_CONTENT = /^\$\((?:cat +|< *)["']?([^\s"'<)]+)["']?\)$/;

export function sentTextOf(command: Command, line: readonly Command[]): SentText | undefined {
  const args = command.words.slice(1);
  const written = [command.program, ...args.map(({ value }) => value)].join(' ');
  const sender = SENDERS.find((each) => each.command.test(written));
  if (!sender) return undefined;
  const { options } = readArguments(args, `${sender.text} ${sender.file} ${sender.other}`);
  const valuesOf = (names: string) =>
    options.flatMap(({ name, value }): Word[] => (value && lists(names, name) ? [value] : []));

  const named = [
    ...valuesOf(sender.file).map(({ resolved }) => resolved),
    ...valuesOf(sender.text).flatMap(({ value }) => FILE_CONTENT.exec(value)?.[1] ?? []),
  ];
  const contentOf = (file: string) => (file === '-' ? command.input : writtenTo(file, line));
  const texts = [
    ...valuesOf(sender.text).map(({ resolved }) => resolved),
    ...named.flatMap((file) => contentOf(file) ?? []),
  ];
  return {
    what: sender.what,
    text: texts.join('\n\n').replace(COMMIT_TYPE, ''),
    files: named.filter((file) => file !== '-' && contentOf(file) === undefined),
  };
}

/** `cat > body.md <<EOF`, earlier on the same line. */
function writtenTo(file: string, line: readonly Command[]): string | undefined {
  const writer = line.findLast(({ redirects }) =>
    redirects.some(({ access, target }) => access === 'overwrite' && target.resolved === file),
  );
  const printed = writer?.words.slice(1).map(({ resolved }) => resolved.replaceAll('\\n', '\n'));
  return writer && (writer.input ?? (/^(?:echo|printf)$/.test(writer.program) ? printed?.join(' ') : undefined) ?? '');
}
