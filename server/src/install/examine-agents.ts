import { AGENT_NAMES, userHas, type UserProject, warning, WIRINGS } from '../hosts/index.ts';
import type { Install } from './status.ts';

export type ExaminedAgent = ReturnType<typeof examineAgents>[number];

/** Whether each agent, started in `startFolder`, would run the hook. It runs nothing. */
export function examineAgents(project: UserProject, all: readonly Install[], startFolder: string) {
  const agents = AGENT_NAMES.map((agent) => {
    const installs = all.filter((install) => install.agent === agent);
    const examination = WIRINGS[agent].examine(project, installs, startFolder);
    return { ...examination, agent, installs, isInstalled: installs.length > 0 || examination.runsOtherwise === true };
  });
  const inUse = agents.filter(({ agent, isInstalled }) => isInstalled && userHas(agent, project));
  return agents.map((each) => {
    // A team commits the hook for all of its agents, and few have every one. Trust in one that is absent is no fault.
    const isTeammates = each.isInstalled && !each.sharesSettings && inUse.length > 0 && !inUse.includes(each);
    const isExcused = isTeammates && each.findings.some(({ level }) => level === 'error');
    const findings = each.findings.map((found) =>
      isExcused && found.level === 'error' ? warning(found.message) : found,
    );
    return { ...each, findings, isExcused };
  });
}
