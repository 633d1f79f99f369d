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
  type Span,
} from '../../system/index.ts';
import { secretsInCommand, secretsInText } from './find.ts';
import { occurrencesOf } from './occurrences.ts';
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
  return maskText(output, asSecrets([...secretValuesOfEnvironment(env), ...values]));
}

/** A message or a report, which may quote commands. `known` are secrets that it may repeat without their context. */
export function maskText(text: string, known: readonly Secret[] = []): string {
  return maskKnown(text, [...known, ...secretsInText(text)]);
}

export function maskKnown(text: string, secrets: readonly Secret[]): string {
  return maskSpans(text, [...occurrencesOf(secrets, text), ...secretSpans(text)]);
}

export function asSecrets(values: readonly string[]): Secret[] {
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
