import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import { pause, pauseEndText, resume, RULES } from '../../hook/index.ts';
import { AGENT_LABELS, agentsFound, DEFAULT_AGENT, type UserProject, WIRINGS } from '../../hosts/index.ts';
import {
  applyPlan,
  diagnose,
  DISPOSABLE_PACK,
  examineAgents,
  hookStatus,
  hunksOf,
  type InstallPlan,
  needsUpgrade,
  type Plan,
  planInstall,
  type PlannedChange,
  planUninstall,
  selfTest,
} from '../../install/index.ts';
import { RELEASE_PACK } from '../../packs/index.ts';
import { stateFolder, UserError, userInstallFolder } from '../../system/index.ts';
import type { AgentState, FilePreview, HookChange } from '../protocol.ts';
import type { Job } from './handler.ts';

export const hookState: Job<'truthgate/hookState'> = ({ folder }, { env }) => {
  const project = { env, projectFolder: folder };
  const { installs, pausedUntil } = hookStatus(project);
  const found = agentsFound(project);
  const examined = examineAgents(project, installs, folder);
  const agents = examined.map(({ agent: name, installs: own, runsOtherwise = false, isOff }): AgentState => {
    return {
      name,
      label: AGENT_LABELS[name],
      isDefault: name === DEFAULT_AGENT,
      found: found.includes(name),
      settings: WIRINGS[name].settingsPaths(project),
      installs: own.map((install) => ({
        scope: install.scope,
        folder: install.folder,
        outdated: needsUpgrade(install),
      })),
      plugin: runsOtherwise,
      disabled: isOff,
    };
  });
  const usersFolders = agents.flatMap(({ name, settings }) => [
    dirname(settings.user ?? folder),
    WIRINGS[name].traces(project).usersFolder,
  ]);
  return {
    agents,
    pause: pausedUntil && { endsAt: pausedUntil.getTime(), endText: pauseEndText(pausedUntil) },
    rules: RULES.map(({ name, summary }) => ({ name, summary })),
    sources: [...new Set([...usersFolders, userInstallFolder(env), stateFolder(env)])],
  };
};

export const pauseHook: Job<'truthgate/pauseHook'> = ({ folder, duration }, { env }) => {
  if (duration === undefined)
    return { message: resume(env, folder) ? 'The pause is over.' : 'The hook was not paused.' };
  return { message: `Until ${pauseEndText(pause(env, folder, duration))}, the hook only warns you in this project.` };
};

export const doctor: Job<'truthgate/doctor'> = ({ folder }, { env }) => diagnose({ env, projectFolder: folder });

export const previewHookChange: Job<'truthgate/previewHookChange'> = (change, { env }) => {
  const plan = planOf(change, { env, projectFolder: change.folder });
  const preview = { files: plan.changes.map(previewOf), notes: plan.notes, fingerprint: fingerprintOf(plan) };
  if (!('config' in plan)) return { ...preview, replaceable: [] };
  const { rules, allow, guard } = plan.config;
  const config = {
    rules,
    allowDisposable: allow.includes(DISPOSABLE_PACK),
    guardReleases: guard.includes(RELEASE_PACK),
  };
  return { ...preview, replaceable: plan.replaceable, config };
};

export const applyHookChange: Job<'truthgate/applyHookChange'> = (change, { env }) => {
  const project = { env, projectFolder: change.folder };
  const plan = planOf(change, project);
  if (fingerprintOf(plan) !== change.fingerprint) {
    throw new UserError(
      'The files have changed since you saw the preview. Nothing was written; run the command again.',
    );
  }
  applyPlan(plan);
  return 'install' in change ? { selfTest: selfTest(project, plan.targets) } : {};
};

function planOf(change: HookChange, project: UserProject): InstallPlan | Plan {
  return 'install' in change
    ? planInstall(project, change.install)
    : planUninstall(project, change.uninstall, change.agents);
}

function previewOf(change: PlannedChange): FilePreview {
  const action = change.after === undefined ? 'remove' : change.before === undefined ? 'create' : 'change';
  return { path: change.path, action, hunks: hunksOf(change) };
}

function fingerprintOf({ changes }: Plan): string {
  return createHash('sha256').update(JSON.stringify(changes)).digest('hex');
}
