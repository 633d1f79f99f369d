import { createHash } from 'node:crypto';
import {
  applyPlan,
  DISPOSABLE_PACK,
  type PlannedChange,
  hunksOf,
  type InstallPlan,
  type Plan,
  planInstall,
  planUninstall,
  selfTest,
  type InstallContext,
} from '../../install/index.ts';
import { UserError } from '../../system/index.ts';
import type { FilePreview, HookChange } from '../protocol.ts';
import { type Job, siteOf } from './handler.ts';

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
