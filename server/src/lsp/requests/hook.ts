import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import { findProjectFolder, pause, pauseEndText, resume, RULES } from '../../hook/index.ts';
import {
  AGENT_LABELS,
  AGENT_NAMES,
  agentsFound,
  DEFAULT_AGENT,
  type InstallTarget,
  unreadableTargets,
  type UserProject,
  wiredTargets,
  WIRINGS,
} from '../../hosts/index.ts';
import {
  applyPlan,
  diagnose,
  DISPOSABLE_PACK,
  hunksOf,
  type InstallPlan,
  isFixedByInstall,
  pauseReport,
  type Plan,
  planInstall,
  type PlannedChange,
  planUninstall,
  selfTest,
} from '../../install/index.ts';
import { RELEASE_PACK } from '../../packs/index.ts';
import { stateFolder, UserError, userInstallFolder } from '../../system/index.ts';
import type { AgentState, FilePreview, HookChange, HookSetup } from '../protocol.ts';
import type { Job } from './handler.ts';

export const hookSetup: Job<'truthgate/hookSetup'> = ({ folder }, { env }) => setupOf({ env, projectFolder: folder });

export const doctor: Job<'truthgate/doctor'> = ({ folder, mayRun }, { env }) => {
  const project = { env, projectFolder: folder };
  const { findings, verdict, pausedUntil } = diagnose(project, { mayRun });
  return {
    findings: findings.map((finding) => ({ ...finding, isFixedByInstall: isFixedByInstall(finding) })),
    verdict,
    pause: pausedUntil && { endsAt: pausedUntil.getTime(), endText: pauseEndText(pausedUntil) },
    setup: setupOf(project),
  };
};

function setupOf(project: UserProject): HookSetup {
  const { env, projectFolder } = project;
  const found = agentsFound(project);
  const wired = wiredTargets(project);
  const installs = [...wired, ...unreadableTargets(project)];
  const agents = AGENT_NAMES.map((name): AgentState => {
    const isOwn = ({ agent }: InstallTarget) => agent === name;
    return {
      name,
      label: AGENT_LABELS[name],
      isDefault: name === DEFAULT_AGENT,
      found: found.includes(name),
      settings: WIRINGS[name].settingsPaths(project),
      installs: installs.filter(isOwn).map(({ scope, folder }) => ({ scope, folder })),
      plugin: WIRINGS[name].examine(project, wired.filter(isOwn), projectFolder).runsOtherwise === true,
    };
  });
  const usersFolders = agents.flatMap(({ name, settings }) => [
    dirname(settings.user ?? projectFolder),
    WIRINGS[name].traces(project).usersFolder,
  ]);
  return {
    agents,
    rules: RULES.map(({ name, summary }) => ({ name, summary })),
    sources: [...new Set([...usersFolders, userInstallFolder(env), stateFolder(env)])],
  };
}

export const pauseHook: Job<'truthgate/pauseHook'> = ({ folder, duration }, { env }) => {
  // The hook looks for a pause of the project that it is installed in, which may lie above the workspace.
  const projectFolder = findProjectFolder(folder, env);
  if (duration !== undefined)
    return { message: pauseReport({ env, projectFolder }, pause(env, projectFolder, duration)) };
  return { message: resume(env, projectFolder) ? 'The pause is over.' : 'The hook was not paused.' };
};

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
