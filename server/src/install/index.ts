// Puts the hook into an agent's settings, tests it there, and takes it out again.
// Every change is planned before anything is written, and an uninstall restores the settings byte for byte.
export { type Choices, DISPOSABLE_PACK } from './config.ts';
export { diagnose } from './doctor.ts';
export { pauseReport } from './pause-report.ts';
export { type ExemptionPlan, planExemption } from './plan-exemption.ts';
export { type InstallOptions, type InstallPlan, planInstall } from './plan-install.ts';
export { planUninstall } from './plan-uninstall.ts';
export { applyPlan, hunksOf, type Plan, type PlannedChange } from './plan.ts';
export { type SelfTest, selfTest } from './self-test.ts';
export { isWired } from './status.ts';
export { type AgentFinding, isFixedByInstall, type Verdict } from './verdict.ts';
