import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  CONFIG_FILE,
  CONFIG_VERSION,
  DEFAULT_CONFIG,
  type HookConfig,
  levelsBy,
  override,
  PERSONAL_CONFIG_FILE,
  readConfigFile,
  RULE_NAMES,
} from '../hook/index.ts';
import type { InstallTarget } from '../hosts/index.ts';
import { RELEASE_PACK } from '../packs/index.ts';
import { isSameJson, readIfPresent, readJsonFile, setValue, spreadAt, textAt } from '../system/index.ts';
import { changeTo } from './plan.ts';

/** What a user asks for when installing. Whatever is left out stays as it is. */
export interface Choices {
  readonly rules?: Partial<HookConfig['rules']>;
  /** `true` lowers every blocking rule to a warning, and `false` raises every warning to a block. */
  readonly warnOnly?: boolean;
  /** Whether deleting disposable folders, such as `node_modules`, goes through unasked. */
  readonly allowDisposable?: boolean;
  /** Whether publishing, and going around review, need approval. */
  readonly guardReleases?: boolean;
  readonly evidence?: HookConfig['evidence'];
}

const NEW_PERSONAL_CONFIG = `{\n  "version": ${CONFIG_VERSION}\n}\n`;

export const DISPOSABLE_PACK = 'disposable';

/** An uninstall knows an untouched config by this text, so a newer setting is written only once it is chosen. */
const DEFAULT_CONFIG_TEXT = `${JSON.stringify({ version: CONFIG_VERSION, ...DEFAULT_CONFIG, guard: undefined }, null, 2)}\n`;

/** Its layout does not count, as that follows the project's. */
export function isUntouchedConfig(path: string): boolean {
  return isSameJson(readIfPresent(path) ?? '', DEFAULT_CONFIG_TEXT);
}

/** An install wires the events that the config needs, so one that cannot be read is a UserError. */
export function refuseUnreadableConfig(folder: string): void {
  const paths = [CONFIG_FILE, PERSONAL_CONFIG_FILE].map((name) => join(folder, name));
  for (const path of paths.filter(existsSync)) readJsonFile(path);
}

/**
 * Writes a user's choices, and nothing else, into the config. At local scope they go into the personal file.
 * `config` is what this user's hook will then have, and `shared` what teammates get, who lack the personal file.
 */
export function planConfig({ scope, folder }: Pick<InstallTarget, 'scope' | 'folder'>, choices: Choices) {
  const faults: string[] = [];
  const sharedPath = join(folder, CONFIG_FILE);
  const personalPath = join(folder, PERSONAL_CONFIG_FILE);
  const shared = override(DEFAULT_CONFIG, readConfigFile(sharedPath, faults));
  const personalLayer = readConfigFile(personalPath, faults);
  const newShared = existsSync(sharedPath) ? [] : changeTo(sharedPath, DEFAULT_CONFIG_TEXT);

  if (scope === 'local') {
    const before = override(shared, personalLayer);
    const config = applyChoices(before, choices);
    const text = editConfig(personalPath, NEW_PERSONAL_CONFIG, before, config);
    return { changes: [...newShared, ...(text ? changeTo(personalPath, text) : [])], config, shared, notes: faults };
  }

  const chosen = applyChoices(shared, choices);
  const text = editConfig(sharedPath, DEFAULT_CONFIG_TEXT, shared, chosen);
  const config = override(chosen, personalLayer);
  const isOverridden = JSON.stringify(applyChoices(config, choices)) !== JSON.stringify(applyChoices(config, {}));
  return {
    changes: text ? changeTo(sharedPath, text) : newShared,
    config,
    shared: chosen,
    notes: isOverridden ? [...faults, `${personalPath} overrides some of these choices for you.`] : faults,
  };
}

function applyChoices(config: HookConfig, choices: Choices): HookConfig {
  const { rules, warnOnly, allowDisposable, guardReleases, evidence } = choices;
  return {
    ...config,
    rules: levelsBy((rule) => {
      const level = rules?.[rule] ?? config.rules[rule];
      if (level === 'off' || warnOnly === undefined) return level;
      return warnOnly ? 'warn' : (rules?.[rule] ?? 'block');
    }),
    evidence: evidence ?? config.evidence,
    allow: withPack(config.allow, DISPOSABLE_PACK, allowDisposable),
    guard: withPack(config.guard, RELEASE_PACK, guardReleases),
  };
}

function withPack(packs: readonly string[], pack: string, isOn: boolean | undefined): readonly string[] {
  if (isOn === undefined || isOn === packs.includes(pack)) return packs;
  return isOn ? [...packs, pack] : packs.filter((other) => other !== pack);
}

/**
 * A config file with the settings in which `to` differs from `from`, and otherwise as the user left it.
 * `undefined` means that they do not differ, and the file is then not even read.
 */
function editConfig(path: string, textIfNew: string, from: HookConfig, to: HookConfig): string | undefined {
  const settings = RULE_NAMES.filter((rule) => from.rules[rule] !== to.rules[rule]).map((rule): [string[], unknown] => [
    ['rules', rule],
    to.rules[rule],
  ]);
  if (from.evidence !== to.evidence) settings.push([['evidence'], to.evidence]);
  for (const key of ['allow', 'guard'] as const) if (from[key] !== to[key]) settings.push([[key], to[key]]);
  if (settings.length === 0) return undefined;

  const saved = existsSync(path) ? readJsonFile(path).text : '';
  return settings.reduce((text, [key, value]) => withSetting(text, key, value), saved.trim() ? saved : textIfNew);
}

/** A new setting gets a line of its own, as it might not fit on its neighbours'. */
function withSetting(text: string, key: string[], value: unknown): string {
  const isNew = textAt(text, key) === undefined;
  return setValue(isNew ? spreadAt(spreadAt(text, []), key.slice(0, -1)) : text, key, value);
}
