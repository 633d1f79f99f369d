import { cliCommand, pauseEndText } from '../hook/index.ts';
import type { UserProject } from '../hosts/index.ts';
import { diagnose } from './doctor.ts';

/** What to tell a user who has just paused the hook. Only one that works can be said to warn. */
export function pauseReport(project: UserProject, until: Date): string {
  const { state } = diagnose(project, { mayRun: false }).verdict;
  const paused = `Paused until ${pauseEndText(until)}`;
  if (state === 'off') return `${paused}, but the hook is not installed for ${project.projectFolder}.`;
  if (state !== 'failing') return `${paused}: in ${project.projectFolder}, the hook only warns you.`;
  return `${paused}, but the hook has a fault, and may not even warn you. To see it: \`${cliCommand()} doctor\``;
}
