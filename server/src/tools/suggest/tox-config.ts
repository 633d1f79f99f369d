// tox's configuration, from whichever of its four files has one.
import { asArray, asObject, asString, type JsonObject } from '../../system/index.ts';
import { readProjectText } from '../project-files.ts';
import { ignored, lineOf, readToml, textsOf, UNKNOWN } from './task.ts';

export interface ToxConfig {
  /** The environments that run when none is named. */
  readonly defaults: readonly string[];
  /** Those with settings of their own. */
  readonly defined: readonly string[];
  /** A setting for an environment, or for all, by any of its names. */
  readonly setting: (environment: string, ...keys: string[]) => string | undefined;
  readonly commandsOf: (environment: string) => string[];
}

const MOST_ENVIRONMENTS = 1000;

export function readToxConfig(root: string, tools: JsonObject): ToxConfig | undefined {
  const tox = asObject(tools.tox);
  const inSetup = readProjectText(root, 'setup.cfg');
  const ini =
    readProjectText(root, 'tox.ini') ?? (inSetup?.includes('[tox:tox]') ? inSetup : asString(tox.legacy_tox_ini));
  if (ini !== undefined) return fromIni(ini);
  const toml = Object.keys(tox).length > 0 ? tox : readToml(root, 'tox.toml');
  return Object.keys(toml).length > 0 ? fromToml(toml) : undefined;
}

function fromToml(tox: JsonObject): ToxConfig {
  const environments = asObject(tox.env);
  const valueOf = (name: string, key: string) =>
    asObject(environments[name])[key] ?? asObject(tox.env_run_base)[key] ?? tox[key];
  return {
    defaults: textsOf(tox.env_list ?? tox.envlist),
    defined: Object.keys(environments),
    setting(name, ...keys) {
      const value = keys.map((key) => valueOf(name, key)).find((one) => one !== undefined);
      return value === undefined ? undefined : (asString(value) ?? JSON.stringify(value));
    },
    commandsOf: (name) =>
      asArray(valueOf(name, 'commands')).map((command) => {
        const words = Array.isArray(command) ? command.flatMap((word) => textsOf(asObject(word).default ?? word)) : [];
        const line =
          lineOf(words.filter((word, index) => index > 0 || word !== '-').map(withoutSubstitutions)) || UNKNOWN;
        return words[0] === '-' ? ignored(line) : line;
      }),
  };
}

function fromIni(text: string): ToxConfig | undefined {
  const sections = readIni(text);
  const core = sections.get('tox') ?? sections.get('tox:tox');
  const own = new Map(
    [...sections].flatMap(([title, settings]) =>
      title.startsWith('testenv:')
        ? expand(title.slice('testenv:'.length)).map((name) => [name, settings] as const)
        : [],
    ),
  );
  // Many a tox.ini only holds the settings of flake8 or pytest.
  if (own.size === 0 && !sections.has('testenv')) return undefined;
  const linesOf = (name: string, key: string) => {
    const value = own.get(name)?.get(key) ?? sections.get('testenv')?.get(key) ?? core?.get(key);
    const filled = value?.replace(
      /\{\[([^\]]+)\](\w+)\}/g,
      (_, title: string, other: string) => sections.get(title)?.get(other) ?? '',
    );
    return filled?.split('\n').flatMap((line) => forEnvironment(line, name) || []) ?? [];
  };
  return {
    defaults: expand(core?.get('envlist') ?? core?.get('env_list') ?? ''),
    defined: [...own.keys()],
    setting: (name, ...keys) => keys.flatMap((key) => linesOf(name, key))[0],
    commandsOf: (name) =>
      linesOf(name, 'commands')
        .map(withoutSubstitutions)
        .map((line) => (line.startsWith('-') ? ignored(line.slice(1)) : line)),
  };
}

function readIni(text: string): Map<string, Map<string, string>> {
  const plain = text
    .replace(/\r/g, '')
    .replace(/^[ \t]*[#;].*\n?|[ \t]+#.*/gm, '')
    .replace(/\\\n/g, ' ');
  return new Map(
    Array.from(plain.matchAll(/^\[(.*)\].*((?:\n(?!\[).*)*)/gm), ([, title = '', body = '']) => {
      const settings = body.matchAll(/^([\w-]+) *[=:](.*(?:\n(?:[ \t].*)?$)*)/gm);
      return [title, new Map(Array.from(settings, ([, key = '', value = '']) => [key, value.trim()]))];
    }),
  );
}

/** `py{39,310}-unit, lint` is three names. A range such as `{9-13}` stands for its last. */
function expand(list: string): string[] {
  const names = (list.match(/(?:[^\s,{]|\{[^}]*\})+/g) ?? []).flatMap((pattern) =>
    pattern.split(/(\{[^}]*\})/).reduce(
      (starts, part) => {
        const choices = part.startsWith('{') ? part.slice(1, -1).split(',') : [part];
        const endings = part.startsWith('{')
          ? choices.map((choice) => choice.trim().replace(/^\d+-(?=\d+$)/, ''))
          : choices;
        return starts.flatMap((start) => endings.map((ending) => start + ending)).slice(0, MOST_ENVIRONMENTS);
      },
      [''],
    ),
  );
  return [...new Set(names)].slice(0, MOST_ENVIRONMENTS);
}

/** A line that starts with `lint:` or `!docs:` holds only for the environments that have, or lack, that factor. */
function forEnvironment(line: string, name: string): string | undefined {
  const [, condition, rest = ''] = /^\s*(?:([\w!{},.-]+): )?(.*)/.exec(line) ?? [];
  const has = (factor: string) => name.split('-').includes(factor.replace('!', '')) !== factor.startsWith('!');
  const applies = condition === undefined || expand(condition).some((choice) => choice.split('-').every(has));
  return applies ? rest.trim() : undefined;
}

function withoutSubstitutions(text: string): string {
  return text
    .replace(/\{(env_?python|base_?python)\}/g, 'python')
    .replace(/\{env_?bin_?dir\}\//g, '')
    .replace(/\{(?!posargs)[^{}]*\}/g, '.')
    .replace(/\{posargs:?([^{}]*)\}/g, '$1');
}
