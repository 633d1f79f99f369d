import { existsSync } from 'node:fs';
import which from 'which';
import { orUndefined } from '../../system/index.ts';
import { namesHook } from '../adapters.ts';
import { claudeWiring } from '../claude/wiring/wiring.ts';
import { codexWiring } from '../codex/wiring.ts';
import { copilotWiring } from '../copilot/wiring.ts';
import { cursorWiring } from '../cursor/wiring.ts';
import { geminiWiring } from '../gemini/wiring.ts';
import { AGENT_NAMES, type AgentName } from '../names.ts';
import { opencodeWiring } from '../opencode/wiring.ts';
import { isUserFolder } from '../claude/wiring/target.ts';
import { installFolderOf, type InstallTarget, type Scope, SCOPES, type UserProject } from './target.ts';
import type { AgentWiring } from './wiring.ts';

export const WIRINGS: Readonly<Record<AgentName, AgentWiring>> = {
  claude: claudeWiring,
  codex: codexWiring,
  gemini: geminiWiring,
  copilot: copilotWiring,
  opencode: opencodeWiring,
  cursor: cursorWiring,
};

/** Undefined for a scope that the agent does not have. */
export function targetOf(agent: AgentName, scope: Scope, project: UserProject): InstallTarget | undefined {
  const settingsPath = WIRINGS[agent].settingsPaths(project)[scope];
  return settingsPath === undefined
    ? undefined
    : { agent, scope, folder: installFolderOf(scope, project), settingsPath };
}

/** The settings of every agent and scope that run the hook in a project. */
export function wiredTargets(project: UserProject): InstallTarget[] {
  return allTargets(project).filter((target) => WIRINGS[target.agent].hasHook(target));
}

/** The settings that name the hook, and have a mistake that keeps their agent from reading them. */
export function unreadableTargets(project: UserProject): InstallTarget[] {
  return allTargets(project).filter((target) => {
    const { hasHook, withoutHook } = WIRINGS[target.agent];
    return !hasHook(target) && namesHook(target.settingsPath) && orUndefined(() => withoutHook(target)) === undefined;
  });
}

function allTargets(project: UserProject): InstallTarget[] {
  const scopes = SCOPES.filter((scope) => scope !== 'project' || !isUserFolder(project));
  return AGENT_NAMES.flatMap((agent) => scopes.flatMap((scope) => targetOf(agent, scope, project) ?? []));
}

/** The agents that this user or this project seems to use. */
export function agentsFound(project: UserProject): AgentName[] {
  return AGENT_NAMES.filter(
    (agent) => WIRINGS[agent].traces(project).inProject.some(existsSync) || userHas(agent, project),
  );
}

export function userHas(agent: AgentName, project: UserProject): boolean {
  const { program, usersFolder } = WIRINGS[agent].traces(project);
  const path = project.env.PATH ?? project.env.Path;
  return existsSync(usersFolder) || (!!path && which.sync(program, { path, nothrow: true }) !== null);
}
