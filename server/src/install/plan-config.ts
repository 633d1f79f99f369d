import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  CONFIG_FILE,
  CONFIG_VERSION,
  DEFAULT_CONFIG,
  type HookConfig,
  override,
  PERSONAL_CONFIG_FILE,
  readConfigFile,
} from '../hook/index.ts';
import { applyChoices, type Choices, DEFAULT_CONFIG_TEXT, editConfig } from './choices.ts';
import { changeTo, type PlannedChange } from './plan.ts';
import type { InstallTarget } from './target.ts';

export interface ConfigPlan {
  readonly changes: readonly PlannedChange[];
  /** The config that this user's hook will have. */
  readonly config: HookConfig;
  /** The config without the personal file, which is what teammates get. */
  readonly shared: HookConfig;
  readonly notes: readonly string[];
}

const NEW_PERSONAL_CONFIG = `{\n  "version": ${CONFIG_VERSION}\n}\n`;

/** Writes a user's choices, and nothing else, into the config. At local scope they go into the personal file. */
export function planConfig({ scope, folder }: InstallTarget, choices: Choices): ConfigPlan {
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
