import { orUndefined, realPlace } from '../../system/index.ts';
import type { AgentName } from '../names.ts';
import type { UserProject } from '../wiring/target.ts';
import { FORMATS } from './formats.ts';

/** Whether an agent has been used in a project, as far as its transcripts can be listed. */
export function hasSessions(agent: AgentName, { env, projectFolder }: UserProject): boolean {
  const format = FORMATS.find((each) => each.agent === agent);
  return (orUndefined(() => format?.sessionsOf(realPlace(projectFolder), env).length) ?? 0) > 0;
}
