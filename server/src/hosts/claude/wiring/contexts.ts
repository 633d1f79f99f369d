// The config, packs and environment that the hook has when Claude Code runs it for a project.
import { type ContextOptions, loadContext, type LoadedContext } from '../../../hook/index.ts';
import { type Environment, userInstallFolder } from '../../../system/index.ts';
import { asHost } from '../../adapters.ts';
import { wiredTargets } from '../../wiring/agents.ts';
import type { UserProject } from '../../wiring/target.ts';
import { claudeCode } from '../host.ts';
import { openTranscript } from '../transcript/open.ts';
import { merged, pluginIn, settingsInForce } from './settings.ts';

const HOOK_VARIABLE = /^(?:TRUTHGATE_RULES|LLM_DARK_PATTERNS_\w+|LANG)$/;

/** The host of an event that no host sent, such as one that `judge` makes up. */
export const defaultHost = asHost(claudeCode, openTranscript);

/** One for each copy of the hook that runs. With none installed, that of a new install. */
export function contextsInForce(project: UserProject, unsaved?: ContextOptions['unsaved']): LoadedContext[] {
  const folders = wiredTargets(project).map(({ folder }) => folder);
  if (pluginIn(settingsInForce(project)) !== undefined) folders.push(userInstallFolder(project.env));
  if (folders.length === 0) return [hookContextOf(project, { unsaved })];
  return Array.from(new Set(folders), (hookFolder) => hookContextOf(project, { hookFolder, unsaved }));
}

function hookContextOf(project: UserProject, options?: Pick<ContextOptions, 'hookFolder' | 'unsaved'>) {
  const { projectFolder } = project;
  return loadContext({ ...options, host: defaultHost, env: hookEnvironment(project), projectFolder });
}

/**
 * The environment that Claude Code gives the hook, as far as the hook's verdicts depend on it. No other variable is
 * taken from the settings, because one such as NODE_OPTIONS would let a project run code in the doctor.
 */
export function hookEnvironment(project: UserProject): Environment {
  const chosen = Object.entries(merged(settingsInForce(project), 'env')).filter(
    (entry): entry is [string, string] => HOOK_VARIABLE.test(entry[0]) && typeof entry[1] === 'string',
  );
  return { ...project.env, ...Object.fromEntries(chosen) };
}
