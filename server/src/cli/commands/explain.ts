import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { contextAt } from '../../calibration/index.ts';
import {
  eventFor,
  explain,
  type ExplainedObjection,
  type Explanation,
  type HookEvent,
  placeOfEntry,
} from '../../hook/index.ts';
import { contextsInForce, hostOf, pastTranscript } from '../../hosts/index.ts';
import { listOf, parseJsonObject, printable, quote, UserError } from '../../system/index.ts';
import { enclosingProject, readableTranscript, readPipedText } from '../input.ts';
import { colours, printJson, printLines } from '../output.ts';

type ExplainFlags = Partial<Record<TextKind | 'json', boolean>> & { readonly transcript?: string };

/** How a text is read. */
type TextKind = keyof typeof KINDS;

const KINDS = {
  command: { heading: 'As a command', help: 'the text is a shell command' },
  powershell: { heading: 'As a PowerShell command', help: 'the text is a PowerShell command' },
  message: { heading: 'As a closing message', help: "the text is an agent's closing message" },
  write: { heading: 'As a file to write', help: 'the text is the path of a file to be written' },
  event: { heading: 'This event', help: "the text is a hook's JSON event" },
};
const KIND_NAMES = Object.keys(KINDS) as TextKind[];
const USAGE = 'Give a text to explain, as in: explain --command "git push --force". It may also be piped in.';

const VERDICTS = {
  allow: ['green', 'allowed'],
  warn: ['yellow', 'allowed, with a warning'],
  ask: ['red', 'blocked until a person approves'],
  block: ['red', 'blocked'],
} as const;

const UNJUDGED = ['yellow', 'not judged'] as const;

export function addExplainCommand(program: Command): void {
  const command = program
    .command('explain')
    .description('show why the hook blocks or allows a command or a message; nothing is run')
    .argument('[text]', 'read from standard input if absent; without a flag, tried as a command and as a message');
  for (const kind of KIND_NAMES) {
    const others = KIND_NAMES.filter((other) => other !== kind);
    command.addOption(new Option(`--${kind}`, KINDS[kind].help).conflicts(others));
  }
  command
    .option('--transcript <path>', 'hold the message against this transcript', readableTranscript)
    .option('--json', 'print an array with an explanation for each way that the text was read')
    .action((given: string | undefined, options: ExplainFlags) => {
      const text = given ?? readPipedText(USAGE);
      if (text.trim() === '') throw new UserError(USAGE);
      const past = options.transcript === undefined ? undefined : pastTranscript(options.transcript);
      const contexts = contextsInForce(enclosingProject()).map((each) => (past ? contextAt(each, past) : each));
      const results = kindsOf(text, options).map((kind) => {
        const event = eventOf(kind, text);
        return { kind, ...explain({ ...event, cwd: past?.cwd || event.cwd }, contexts) };
      });
      if (options.json) printJson(results);
      else printLines(explanationLines(results));
    });
}

function kindsOf(text: string, options: ExplainFlags): TextKind[] {
  const chosen = KIND_NAMES.filter((kind) => options[kind]);
  if (chosen.length > 0) return chosen;
  if (parseJsonObject(text)) return ['event'];
  return options.transcript === undefined ? ['command', 'message'] : ['message'];
}

function eventOf(kind: TextKind, text: string): HookEvent {
  const cwd = process.cwd();
  if (kind !== 'event') return eventFor(kind, kind === 'write' ? resolve(text.trim()) : text, cwd);
  const payload = parseJsonObject(text) ?? {};
  const event = hostOf(payload, process.env).readEvent(payload, cwd);
  if (!event) throw new UserError('This is not an event that the hook reads, so it would pass untouched.');
  return event;
}

function explanationLines(results: readonly (Explanation & { readonly kind: TextKind })[]): string[] {
  return [
    ...results.flatMap(({ kind, ...explanation }) => {
      const [colour, verdict] = explanation.judged ? VERDICTS[explanation.verdict] : UNJUDGED;
      const details = detailsOf(explanation).map((line) => `  ${printable(line)}`.trimEnd());
      return [colours.bold(`${KINDS[kind].heading}: ${colours[colour](verdict)}`), ...details, ''];
    }),
    ...new Set(results.flatMap(({ notices }) => notices.map((notice) => `Note: ${printable(notice)}`))),
    ...new Set(results.map(({ packsHash }) => `Hash of the packs in force: sha256:${packsHash}`)),
  ];
}

function detailsOf({ judged, rules, observations, objections, reply }: Explanation): string[] {
  const silent = rules.filter((name) => !objections.some(({ rule }) => rule === name));
  return [
    ...observations,
    ...objections.flatMap(objectionLines),
    ...(judged && silent.length > 0 ? [`No objection from ${listOf(silent, 'or')}.`] : []),
    ...(rules.length === 0 ? ['Every rule that would look at it is off.'] : []),
    ...(reply === '' ? [] : ['The agent is told:', ...reply.split('\n').map((line) => `  | ${line}`)]),
  ];
}

function objectionLines({ rule, level, reason, triggers }: ExplainedObjection): string[] {
  return [
    // The reason for a block follows in the reply.
    level === 'block' ? `Rule ${rule} objects.` : `Rule ${rule} warns: ${reason}`,
    ...triggers.map(({ text, entry }) =>
      entry ? `  ${quote(text)} matches ${placeOfEntry(entry)}: ${entry.pattern}` : `  ${quote(text)}`,
    ),
  ];
}
