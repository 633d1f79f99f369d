import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { closingEvent, commandEvent, explain, type HookEvent, readEvent, writeEvent } from '../../hook/index.ts';
import { contextsInForce } from '../../install/index.ts';
import { parseJsonObject, UserError } from '../../system/index.ts';
import { explanationLines, type TextKind } from '../hooks/explanation-text.ts';
import { readableTranscript, readPipedText } from '../hooks/input.ts';
import { enclosingSite } from '../hooks/site.ts';

type ExplainFlags = Partial<Record<TextKind | 'json', boolean>> & { readonly transcript?: string };

const KINDS: Record<TextKind, string> = {
  command: 'the text is a shell command',
  powershell: 'the text is a PowerShell command',
  message: "the text is an agent's closing message",
  write: 'the text is the path of a file to be written',
  event: "the text is a hook's JSON event",
};
const KIND_NAMES = Object.keys(KINDS) as TextKind[];
const USAGE = 'Give a text to explain, as in: explain --command "git push --force". It may also be piped in.';

export function addExplainCommand(program: Command): void {
  const command = program
    .command('explain')
    .description('show why the hook blocks or allows a command or a message; nothing is run')
    .argument('[text]', 'read from standard input if absent; without a flag, tried as a command and as a message');
  for (const kind of KIND_NAMES) {
    command.addOption(new Option(`--${kind}`, KINDS[kind]).conflicts(KIND_NAMES.filter((other) => other !== kind)));
  }
  command
    .option('--transcript <path>', 'hold the message against this Claude Code transcript', readableTranscript)
    .option('--json', 'print an array with an explanation for each way that the text was read')
    .action((given: string | undefined, options: ExplainFlags) => {
      const text = given ?? readPipedText(USAGE);
      if (text.trim() === '') throw new UserError(USAGE);
      const contexts = contextsInForce(enclosingSite());
      const results = kindsOf(text, options).map((kind) => {
        const event = eventOf(kind, text);
        return { kind, ...explain({ ...event, transcriptPath: options.transcript ?? event.transcriptPath }, contexts) };
      });
      const output = options.json ? JSON.stringify(results, null, 2) : explanationLines(results).join('\n');
      process.stdout.write(`${output}\n`);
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
  if (kind === 'message') return closingEvent(text, cwd);
  if (kind === 'write') return writeEvent(resolve(text.trim()), cwd);
  if (kind !== 'event') return commandEvent(text, cwd, kind === 'powershell' ? 'powershell' : 'posix');
  const event = readEvent(parseJsonObject(text) ?? {}, cwd);
  if (!event) throw new UserError('This is not an event that the hook reads, so it would pass untouched.');
  return event;
}
