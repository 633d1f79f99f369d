import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bundledAllowPacks, OPTIONAL_PACKS } from '../packs/index.ts';
import {
  asObject,
  type Environment,
  isObject,
  type JsonObject,
  listOf,
  messageOf,
  nearestName,
  quote,
  readJsonFile,
  UserError,
} from '../system/index.ts';
import {
  CONFIG_VERSION,
  DEFAULT_CONFIG,
  EVIDENCE_SOURCES,
  type HookConfig,
  isRuleName,
  type Level,
  LEVELS,
  levelsBy,
  type PathMapping,
  RULE_NAMES,
  type RuleName,
  TASK_SCOPES,
} from './config.ts';

export interface ConfigFolders {
  /** Its files may change anything. */
  readonly trusted: string;
  /** A project's folder under a user's hook. A repository that one has only cloned may add restrictions and no more. */
  readonly restricting?: string;
}

/** What one file says. Whatever it leaves out, or gets wrong, is left to the files before it. */
export interface ConfigLayer extends Partial<Omit<HookConfig, 'rules'>> {
  readonly rules?: Partial<HookConfig['rules']>;
}

type OnFault = (fault: string) => void;

/** The shared file, then the personal one that overrides it. */
export const CONFIG_FILE = 'config.json';
export const PERSONAL_CONFIG_FILE = 'config.local.json';

const KEYS = ['$schema', 'version', 'rules', 'evidence', 'tasks', 'paths', 'allow', 'guard'];
const MAPPING_KEYS = ['match', 'checks', 'level'];

/** The config in force. What is wrong with it is added to `faults`. */
export function loadConfig({ trusted, restricting }: ConfigFolders, env: Environment, faults: string[]): HookConfig {
  const layersIn = (folder: string) =>
    [CONFIG_FILE, PERSONAL_CONFIG_FILE].map((name) => readConfigFile(join(folder, name), faults));
  let config = layersIn(trusted).reduce(override, DEFAULT_CONFIG);
  if (restricting !== undefined) config = restrict(config, layersIn(restricting).reduce(override, config));
  return env.TRUTHGATE_RULES?.trim() ? runExactly(config, env.TRUTHGATE_RULES, faults) : config;
}

export function override(config: HookConfig, layer: ConfigLayer): HookConfig {
  return {
    rules: levelsBy((rule) => layer.rules?.[rule] ?? config.rules[rule]),
    evidence: layer.evidence ?? config.evidence,
    tasks: layer.tasks ?? config.tasks,
    paths: layer.paths ?? config.paths,
    allow: layer.allow ?? config.allow,
    guard: layer.guard ?? config.guard,
  };
}

/** Path mappings and allow packs let things through, so they are never taken. */
function restrict(config: HookConfig, wanted: HookConfig): HookConfig {
  const stricter = (a: Level, b: Level) => (LEVELS.indexOf(a) > LEVELS.indexOf(b) ? a : b);
  return {
    ...config,
    rules: levelsBy((rule) => stricter(config.rules[rule], wanted.rules[rule])),
    evidence: wanted.evidence === config.evidence ? config.evidence : 'both',
    tasks: wanted.tasks === 'all' ? 'all' : config.tasks,
    guard: [...new Set([...config.guard, ...wanted.guard])],
  };
}

function runExactly(config: HookConfig, list: string, faults: string[]): HookConfig {
  const names = list.split(/[\s,]+/).filter((name) => name !== '');
  for (const name of names) {
    if (!isRuleName(name)) faults.push(`TRUTHGATE_RULES: ${unknownName('rule', name, RULE_NAMES)}`);
  }
  // A typo must not switch every rule off.
  if (!names.some(isRuleName)) return config;
  const levelWhenNamed = (rule: keyof HookConfig['rules']) => (config.rules[rule] === 'warn' ? 'warn' : 'block');
  return { ...config, rules: levelsBy((rule) => (names.includes(rule) ? levelWhenNamed(rule) : 'off')) };
}

/** Reads a `config.json`. A setting with a mistake is ignored, and the mistake is added to `faults`. */
export function readConfigFile(path: string, faults: string[]): ConfigLayer {
  if (!existsSync(path)) return {};
  try {
    return readLayer(readJsonFile(path).value, (fault) => faults.push(`${path}: ${fault}`));
  } catch (error) {
    faults.push(`${messageOf(error)} The hook runs without this file.`);
    return {};
  }
}

/** Reads a list such as `no-curfew,tamper=off`. A name alone means `block`. */
export function parseRuleLevels(list: string): Partial<HookConfig['rules']> {
  const levels: Partial<Record<RuleName, Level>> = {};
  for (const item of list.split(',').filter((part) => part.trim() !== '')) {
    const [rule = '', wanted = 'block'] = item.split('=').map((part) => part.trim());
    const level = LEVELS.find((candidate) => candidate === wanted);
    if (!isRuleName(rule)) throw new UserError(unknownName('rule', rule, RULE_NAMES));
    if (level === undefined) throw new UserError(unknownName('level', wanted, LEVELS));
    levels[rule] = level;
  }
  return levels;
}

function unknownName(kind: string, name: string, known: readonly string[]): string {
  const meant = nearestName(name, known);
  const advice = meant === undefined ? `Use ${listOf(known, 'or')}.` : `Did you mean "${meant}"?`;
  return `There is no ${kind} ${quote(name)}. ${advice}`;
}

function readLayer(file: JsonObject, report: OnFault): ConfigLayer {
  if (file.version !== undefined && file.version !== CONFIG_VERSION) {
    report(`"version" is ${JSON.stringify(file.version)}, but this hook reads ${CONFIG_VERSION}. Update Truthgate.`);
  }
  reportUnknownKeys(file, KEYS, report);
  return {
    rules: readLevels(file.rules, report),
    evidence: readChoice('evidence', file.evidence, EVIDENCE_SOURCES, report),
    tasks: readChoice('tasks', file.tasks, TASK_SCOPES, report),
    paths: readList('paths', file.paths, report)?.flatMap((mapping) => readMapping(asObject(mapping), report) ?? []),
    allow: readPackNames('allow', file.allow, 'bundled allow pack', bundledAllowPacks, report),
    guard: readPackNames('guard', file.guard, 'optional pack', () => OPTIONAL_PACKS, report),
  };
}

function readLevels(value: unknown, report: OnFault): ConfigLayer['rules'] {
  if (value !== undefined && !isObject(value)) report('"rules" is ignored. Write it like {"no-vibes": "warn"}.');
  const levels: Partial<Record<RuleName, Level>> = {};
  for (const [rule, level] of Object.entries(asObject(value))) {
    if (isRuleName(rule)) levels[rule] = readChoice(rule, level, LEVELS, report);
    else report(unknownName('rule', rule, RULE_NAMES));
  }
  return levels;
}

function readMapping(mapping: JsonObject, report: OnFault): PathMapping | undefined {
  reportUnknownKeys(mapping, MAPPING_KEYS, report);
  if (typeof mapping.match !== 'string' || mapping.match === '') {
    report('An item of "paths" has no "match" and is ignored. Write it like {"match": "infra/**", "level": "warn"}.');
    return undefined;
  }
  return {
    match: mapping.match,
    checks: readTexts('checks', mapping.checks, report) ?? [],
    level: readChoice('level', mapping.level, ['warn', 'block'], report) ?? 'block',
  };
}

function readPackNames(key: string, value: unknown, kind: string, known: () => readonly string[], report: OnFault) {
  const names = readTexts(key, value, report);
  for (const name of names ?? []) if (!known().includes(name)) report(unknownName(kind, name, known()));
  return names;
}

function reportUnknownKeys(object: JsonObject, known: readonly string[], report: OnFault): void {
  for (const key of Object.keys(object)) {
    if (isRuleName(key)) report(`"${key}" is ignored here. Move it into "rules".`);
    else if (!known.includes(key)) report(unknownName('setting', key, known));
  }
}

function readChoice<const T extends string>(key: string, value: unknown, choices: readonly T[], report: OnFault) {
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined && value !== undefined) {
    const allowed = choices.map((candidate) => `"${candidate}"`);
    report(`"${key}" is ${JSON.stringify(value).slice(0, 40)}, which is ignored. Use ${listOf(allowed, 'or')}.`);
  }
  return choice;
}

function readList(key: string, value: unknown, report: OnFault): readonly unknown[] | undefined {
  if (value === undefined || Array.isArray(value)) return value;
  report(`"${key}" is ignored. Write it as a list, in square brackets.`);
  return undefined;
}

function readTexts(key: string, value: unknown, report: OnFault): string[] | undefined {
  const items = readList(key, value, report);
  const texts = items?.filter((item): item is string => typeof item === 'string' && item.trim() !== '');
  if (texts?.length !== items?.length) report(`An item of "${key}" is empty or not a string, and is ignored.`);
  return texts;
}
