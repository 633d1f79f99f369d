import { AGENT_LABELS } from '../names.ts';
import { hooksCommand, type InstallTarget } from './target.ts';
import { type DoctorFinding, error } from './wiring.ts';

/** For an agent whose only install is the project's, and which does not read that from `startFolder`. */
export function unreadFrom(startFolder: string, installs: readonly InstallTarget[], why: string): DoctorFinding[] {
  const [install] = installs;
  if (!install || installs.some(({ scope }) => scope === 'user')) return [];
  const remedy = `To protect it wherever it starts: \`${hooksCommand('install', 'user', [install.agent])}\``;
  const agent = AGENT_LABELS[install.agent];
  return [
    error(
      `${agent} started in ${startFolder} does not read ${install.settingsPath}, and runs no hook: ${why}. ${remedy}`,
    ),
  ];
}
