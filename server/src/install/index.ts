// Puts the hook into an agent's settings, tests it there, and takes it out again.
// Every change is planned before anything is written, and an uninstall restores the settings byte for byte.
export { type Choices, DISPOSABLE_PACK, parseRuleLevels } from './choices.ts';
export { diagnose, type DoctorFinding } from './doctor.ts';
export { hunksOf } from './hunks.ts';
export { type InstallOptions, type InstallPlan, planInstall } from './plan-install.ts';
export { planUninstall } from './plan-uninstall.ts';
export { applyPlan, type Plan, type PlannedChange } from './plan.ts';
export { findRestriction } from './restrictions.ts';
export { type SelfTest, selfTest } from './self-test.ts';
export { settingsInForce } from './settings-in-force.ts';
export { contextsInForce, hookEnvironment, hookStatus, isWired, needsUpgrade } from './status.ts';
export { hooksCommand, type InstallContext, type Scope, SCOPES } from './target.ts';
