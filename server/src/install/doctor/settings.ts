import { findMisshapenHooks, findSwitchedOff } from '../obstacles.ts';
import type { ScopeSettings } from '../status.ts';
import { error, type Finding, ok } from './finding.ts';

export function examineSettings(settings: readonly ScopeSettings[]): Finding[] {
  const mistakes = settings.map(({ settingsPath, file, mistake }) =>
    file ? findMisshapenHooks(settingsPath, file) : mistake && `${mistake} Claude Code ignores this whole file.`,
  );
  const faults = [...mistakes, findSwitchedOff(settings)].filter((fault) => fault !== undefined);
  return faults.length > 0 ? faults.map(error) : [ok("Claude Code's settings are valid, and allow hooks.")];
}
