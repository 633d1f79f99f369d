import { findMisshapenHooks } from '../obstacles.ts';
import type { Restriction } from '../restrictions.ts';
import { isManaged, type SettingsFile } from '../settings-in-force.ts';
import { error, type DoctorFinding, ok } from './finding.ts';

export function examineSettings(
  settings: readonly SettingsFile[],
  restriction: Restriction | undefined,
): DoctorFinding[] {
  const faults = new Set([...settings.map(mistakeIn), restriction?.sparesHook ? undefined : restriction?.message]);
  const errors = [...faults].filter((fault) => fault !== undefined).map(error);
  return errors.length > 0 ? errors : [ok("Claude Code's settings files are valid, and allow the hook.")];
}

function mistakeIn(settings: SettingsFile): string | undefined {
  const { settingsPath, file, mistake } = settings;
  if (isManaged(settings)) return mistake && `${mistake} Claude Code cannot use this file. Tell your administrator.`;
  return file ? findMisshapenHooks(settingsPath, file) : mistake && `${mistake} Claude Code ignores this whole file.`;
}
