import { createHash } from 'node:crypto';
import { pause, pauseEndText, resume, RULES } from '../../hook/index.ts';
import { configFolder, findRestriction, settingsInForce } from '../../hosts/index.ts';
import {
  applyPlan,
  diagnose,
  DISPOSABLE_PACK,
  hookStatus,
  hunksOf,
  type InstallContext,
  type InstallPlan,
  needsUpgrade,
  type Plan,
  planInstall,
  type PlannedChange,
  planUninstall,
  selfTest,
} from '../../install/index.ts';
import { stateFolder, UserError, userInstallFolder } from '../../system/index.ts';
import type { FilePreview, HookChange } from '../protocol.ts';
import { type Job, siteOf } from './handler.ts';

export const hookState: Job<'truthgate/hookState'> = ({ folder }, context) => {
  const { env } = context;
  const site = siteOf(folder, context);
  const { installs, plugin, pausedUntil } = hookStatus(site);
  return {
    installs: installs.map((install) => ({
      scope: install.scope,
      folder: install.folder,
      outdated: needsUpgrade(install),
    })),
    plugin: plugin !== undefined,
    disabled: findRestriction(settingsInForce(site))?.sparesHook === false,
    pause: pausedUntil && { endsAt: pausedUntil.getTime(), endText: pauseEndText(pausedUntil) },
    rules: RULES.map(({ name, summary }) => ({ name, summary })),
    sources: [configFolder(env), userInstallFolder(env), stateFolder(env)],
  };
};

export const pauseHook: Job<'truthgate/pauseHook'> = ({ folder, duration }, { env }) => {
  if (duration === undefined)
    return { message: resume(env, folder) ? 'The pause is over.' : 'The hook was not paused.' };
  return { message: `Until ${pauseEndText(pause(env, folder, duration))}, the hook only warns you in this project.` };
};

export const doctor: Job<'truthgate/doctor'> = ({ folder }, context) => diagnose(siteOf(folder, context));

export const previewHookChange: Job<'truthgate/previewHookChange'> = (change, context) => {
  const plan = planOf(change, siteOf(change.folder, context));
  const preview = { files: plan.changes.map(previewOf), notes: plan.notes, fingerprint: fingerprintOf(plan) };
  if (!('config' in plan)) return { ...preview, replaceable: [] };
  const { rules, allow } = plan.config;
  const config = { rules, allowDisposable: allow.includes(DISPOSABLE_PACK) };
  return { ...preview, replaceable: plan.replaceable, config };
};

export const applyHookChange: Job<'truthgate/applyHookChange'> = (change, context) => {
  const site = siteOf(change.folder, context);
  const plan = planOf(change, site);
  if (fingerprintOf(plan) !== change.fingerprint) {
    throw new UserError(
      'The files have changed since you saw the preview. Nothing was written; run the command again.',
    );
  }
  applyPlan(plan);
  return 'install' in change ? { selfTest: selfTest(site, plan.target) } : {};
};

function planOf(change: HookChange, site: InstallContext): InstallPlan | Plan {
  return 'install' in change ? planInstall(site, change.install) : planUninstall(site, change.uninstall);
}

function previewOf(change: PlannedChange): FilePreview {
  const action = change.after === undefined ? 'remove' : change.before === undefined ? 'create' : 'change';
  return { path: change.path, action, hunks: hunksOf(change) };
}

function fingerprintOf({ changes }: Plan): string {
  return createHash('sha256').update(JSON.stringify(changes)).digest('hex');
}
