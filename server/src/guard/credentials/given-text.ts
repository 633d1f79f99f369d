import { type Command, inlineCode, lists, readParameters } from '../../shell/index.ts';
import { mayHoldSecrets } from '../../tools/index.ts';
import { type Secret, secretIn } from './secret.ts';

const ENTRY = /(?:^|\n|\\n)[ \t]*(?:export )?[A-Z_][A-Z\d_]*=(?!=)/;

/** The text that a command prints or writes, where its words spell it out. */
export function textGivenBy(command: Command, source: string): Secret[] {
  const { program, words, redirects, start } = command;
  const at = words.findIndex(({ value }) => /^(?:.*\/)?(?:echo|printf|yes|write-output|write)$/i.test(value));
  if (at >= 0) {
    const isFormat = (index: number) => index === at + 1 && words[at]?.value === 'printf';
    return words.flatMap(({ value }, index) => {
      if (index <= at || /^-(?:[neE]+|-)$/.test(value)) return [];
      const secrets = secretIn(words, index);
      return isFormat(index) ? secrets.flatMap(withoutNames).filter(holdsMoreThanPlaceholders) : secrets;
    });
  }
  if (lists('set-content add-content new-item out-file tee-object', program)) {
    const { named, positional } = readParameters(words.slice(1));
    const given = [...named].flatMap(([name, word]) => (/^-(?:va|inp)/.test(name) && word) || []);
    const hasPath = [...named.keys()].some((name) => name.endsWith('path'));
    const content = new Set([...given, ...positional.slice(hasPath ? 0 : 1)]);
    // The reader gives a call such as `[IO.File]::WriteAllText(…)` as a cmdlet, without its text.
    const call = /^\[[^,]*,(.*)/s.exec(source.slice(start, command.end))?.[1] ?? '';
    return [
      ...words.flatMap((word, index) => (content.has(word) ? secretIn(words, index) : [])),
      ...stringsIn(call, /'[^']*'|"[^"]*"/g),
    ];
  }
  if (lists('sed gsed perl', program))
    return words.slice(1).flatMap(({ value, literal }) => textInEdit(value, literal));
  if (lists('jq yq awk gawk', program)) {
    return words.flatMap(({ value }, index) =>
      words[index - 2]?.value === '--arg' ? secretIn(words, index) : stringsIn(value, /"[^"]*"/g),
    );
  }
  // In PowerShell, a string on its own is printed.
  if (/^["']/.test(words[0]?.text ?? '')) return secretIn(words, 0);
  if (words.length === 0 && command.dialect === 'powershell') {
    const value = source.slice(start, redirects[0]?.start).replace(/^@|@\s*$/g, '');
    return [{ before: '', value, expands: !value.startsWith("'") }];
  }
  const substitutions = words.filter(({ text }) => text.startsWith('<('));
  return [...substitutions.flatMap((word) => secretIn([word], 0)), ...stringsInCode(command)];
}

/** The names of `NAME=value` lines stay, as they tell what was written. Each other line is a secret on its own too. */
export function withoutNames(secret: Secret): Secret[] {
  const parts = secret.value.split(new RegExp(`(${ENTRY.source})`));
  return parts.flatMap((value, index) => {
    if (index % 2 === 1) return [];
    const lines = value.includes('\n') ? value.split('\n').filter(({ length }) => length >= 8) : [];
    return [
      { ...secret, value, before: parts[index - 1] ?? secret.before },
      ...lines.map((line) => ({ ...secret, before: '', value: line })),
    ];
  });
}

function holdsMoreThanPlaceholders({ value }: Secret): boolean {
  return /[\p{L}\d]/u.test(value.replace(/%[a-z]|\\[a-z]/g, ''));
}

/** The replacement of an `s` command, or the line that `a`, `i` or `c` adds. */
function textInEdit(script: string, literal: boolean): Secret[] {
  const [, delimiter] = /(?:^|[/\d$;])s([^\w\s.-])/.exec(script) ?? [];
  const added = /^(?:\$|\d+|\/[^/]*\/) ?[aic][\\ ]?(.+)/s.exec(script)?.slice(1);
  const parts = delimiter ? script.replaceAll(`\\${delimiter}`, '\0').split(delimiter) : [];
  const replacements = parts.filter((_, index) => index >= 2 && /(?:^|[\d$;\s])s$/.test(parts[index - 2] ?? ''));
  return (added ?? replacements).map((value) => ({
    before: delimiter ?? '',
    value: value.replaceAll('\0', delimiter ?? '').replace(/^\\\d/, ''),
    expands: !literal,
  }));
}

function stringsIn(code: string, string: RegExp): Secret[] {
  return Array.from(code.matchAll(string), ([whole]) => ({
    before: '',
    value: whole.slice(1, -1),
    expands: whole.startsWith('"'),
  }));
}

/** The strings of `python -c` and the like, but for paths, modes and modules. */
function stringsInCode(command: Command): Secret[] {
  const code = inlineCode(command);
  if (!code) return [];
  return [...code.bare.matchAll(/(['"`]) +\1/g)]
    .map(({ index, 0: { length } }) => code.text.slice(index + 1, index + length - 1))
    .filter((value) => !/^(?:[rwaxbt+]{1,3}|(?:node:)?fs|utf-?8)$/.test(value) && !mayHoldSecrets(value))
    .map((value) => ({ before: '', value }));
}
