// Replaces secrets with `[masked]` in text that is stored or shown.
import { type Dialect, scriptOf } from '../../shell/index.ts';
import {
  type Environment,
  isEveryday,
  isOrdinary,
  kindOfName,
  looksGenerated,
  maskSpans,
  mergeSpans,
  secretSpans,
  shellWord,
  shorten,
  type Span,
} from '../../system/index.ts';
import { secretsInCommand, secretsInText } from './find.ts';
import { occurrenceFinder, occurrencesOf } from './occurrences.ts';
import type { Secret } from './secret.ts';

/** A command line, or a check's `run`, with `[masked]` for each secret that its structure shows. */
export function maskCommand(line: string, dialect: Dialect = 'posix'): string {
  return maskKnown(line, secretsInCommand(line, dialect));
}

/** The same for a program and its arguments. */
export function maskArguments(argv: readonly string[]): string[] {
  const secrets = secretsInCommand(argv.map(shellWord).join(' '));
  // They are searched as one text, because a short secret is known by the word in front of it.
  const text = argv.join(' ');
  const spans = mergeSpans([...occurrencesOf(secrets, text), ...secretSpans(text)]).reverse();
  let next = 0;
  return argv.map((word) => {
    const [start, end] = [next, next + word.length];
    next = end + 1;
    const own: Span[] = [];
    for (let span; (span = spans.at(-1)) && span.start < end; spans.pop()) {
      own.push({ start: Math.max(0, span.start - start), end: span.end - start });
      if (span.end > next) break;
    }
    return maskSpans(word, own);
  });
}

/** What a program printed, without the secrets of its environment, those in `values` and those that `maskText` finds. */
export function maskOutput(output: string, env: Environment, values: readonly string[] = []): string {
  return maskText(output, [...secretValuesOfEnvironment(env), ...values]);
}

/** A message or a report, which may quote commands. `known` are secrets that it may repeat without their context. */
export function maskText(text: string, known: readonly string[] = []): string {
  return maskKnown(text, [...asSecrets(known), ...secretsInText(text)]);
}

/**
 * A text, which is a command if it has a `dialect`, shortened to `limit`, and a reason that quotes a piece of it.
 * The two are masked together, because the piece alone may not show that it holds a secret.
 */
export function maskWithReason(text: string, reason: string, env: Environment, limit: number, dialect?: Dialect) {
  // Masked before the last cut, because half a token no longer looks like one.
  const head = shorten(text, limit * 4);
  // The end of a command can make its start a secret, as in `echo … > .env`.
  const own = dialect ? secretsInCommand(text, dialect) : secretsInText(head);
  const secrets = [...own, ...asSecrets(secretValuesOfEnvironment(env))];
  return {
    text: shorten(maskKnown(head, secrets), limit),
    reason: maskKnown(reason, [...secrets, ...secretsInText(reason)]),
  };
}

/**
 * For texts and commands that quote each other. The function that it returns gives the places to mask in any of them,
 * or in a piece of one, in order.
 */
export function secretFinder(texts: readonly string[], commands: readonly string[], known: readonly string[]) {
  const inCommands = [...new Set(commands)].flatMap((command) => secretsInCommand(command));
  const find = occurrenceFinder([...asSecrets(known), ...texts.flatMap(secretsInText), ...inCommands]);
  return (text: string): Span[] => mergeSpans([...find(text), ...secretSpans(text)]);
}

function maskKnown(text: string, secrets: readonly Secret[]): string {
  return maskSpans(text, [...occurrencesOf(secrets, text), ...secretSpans(text)]);
}

function asSecrets(values: readonly string[]): Secret[] {
  return values.map((value) => ({ before: '', value }));
}

/** The secrets in a check's `run` that are distinct enough to look for in what it prints. */
export function secretValuesOfRun(run: string): string[] {
  const secrets = secretsInCommand(scriptOf(run)).filter(({ value, doubtful }) => !doubtful && !isEveryday(value));
  return [...new Set(secrets.map(({ value }) => value))];
}

/** The secrets that variables hold, by their names or by their shapes. Of a URL, only the credentials count. */
export function secretValuesOfEnvironment(env: Environment): string[] {
  return Object.entries(env)
    .flatMap(([name, value = '']) => {
      const parts = secretSpans(value).map(({ start, end }) => value.slice(start, end));
      // A program prints the password of a URL decoded.
      const spellings = parts.flatMap((part) => [part, new URLSearchParams(`_=${part}`).get('_') ?? part]);
      return holdsSecret(name, value) ? [value, ...spellings] : spellings;
    })
    .filter((value) => !isEveryday(value.trim()));
}

function holdsSecret(name: string, value: string): boolean {
  const kind = kindOfName(name);
  return kind === 'secret' || (kind === 'doubtful' && !isOrdinary(value) && looksGenerated(value));
}
