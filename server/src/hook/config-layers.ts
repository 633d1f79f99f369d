import { join } from 'node:path';
import type { Environment } from '../system/index.ts';
import { type ConfigLayer, readConfigFile, unknownName } from './config-file.ts';
import { DEFAULT_CONFIG, type HookConfig, isRuleName, LEVELS, levelsBy, RULE_NAMES } from './config.ts';

/** The shared file, then the personal one that overrides it. */
export const CONFIG_FILE = 'config.json';
export const PERSONAL_CONFIG_FILE = 'config.local.json';

export interface ConfigFolders {
  /** Its files may change anything. */
  readonly trusted: string;
  /** A project's folder under a user's hook. A repository that one has only cloned may add restrictions and no more. */
  readonly restricting?: string;
}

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
  };
}

/** Path mappings and allow packs let things through, so they are never taken. */
function restrict(config: HookConfig, wanted: HookConfig): HookConfig {
  return {
    ...config,
    rules: levelsBy(
      (rule) => LEVELS.findLast((level) => [config.rules[rule], wanted.rules[rule]].includes(level)) ?? 'off',
    ),
    evidence: wanted.evidence === config.evidence ? config.evidence : 'both',
    tasks: wanted.tasks === 'all' ? 'all' : config.tasks,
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
