import { statSync } from 'node:fs';
import { join } from 'node:path';
import { type EventName, MANIFEST_FILE } from '../../hook/index.ts';
import {
  commandLine,
  eventsNeeded,
  hasHook,
  hookCommand,
  type HookHandler,
  isOldCommandLine,
  listensTo,
  localSettingsRoot,
  pluginIn,
  settingsInForce,
  startFoldersSince,
} from '../../hosts/index.ts';
import { findPosixShell, isSamePlace, isWithin, listOf, realPlace, VERSION } from '../../system/index.ts';
import { planConfig } from '../config.ts';
import { hooksCommand, type InstallContext, isOlder } from '../programs.ts';
import { selfTest } from '../self-test.ts';
import type { Install } from '../status.ts';
import { type DoctorFinding, error, ok, warning } from './finding.ts';

/** Whether each install's programs are whole, are wired to the events that its rules need, and answer. */
export function examineCopies(
  site: InstallContext,
  installs: readonly Install[],
  { mayRun }: { mayRun: boolean },
): DoctorFinding[] {
  return installs.flatMap((install) => {
    const fault = examinePrograms(site, install);
    const oldEntries = examineOldEntries(site, install);
    // Another release may have other wiring. And only programs that are ours, byte for byte, are ever run.
    if (fault) return [fault, ...oldEntries];
    const findings = [...examineWiring(site, install), ...oldEntries];
    if (!mayRun) return findings;
    const { passed, message } = selfTest(site, install);
    return [...findings, passed ? ok(message) : error(message)];
  });
}

function examinePrograms(
  site: InstallContext,
  { scope, folder, settingsPath, state, version }: Install,
): DoctorFinding | undefined {
  const install = `\`${hooksCommand(site, 'install', scope)}\``;
  if (state === 'current') return undefined;
  if (state === 'missing') {
    // This may be the incomplete copy itself, which cannot supply what it lacks.
    const remedy = isSamePlace(folder, site.programFolder)
      ? 'Install Truthgate again.'
      : `To put them back: ${install}`;
    return error(`${settingsPath} runs the hook from ${folder}, where some of its files are missing. ${remedy}`);
  }
  if (state === 'newer') {
    return warning(`${folder} has Truthgate ${version ?? ''}, newer than ${VERSION}, so it was not tested. Update.`);
  }
  if (version !== undefined && isOlder(version, VERSION)) {
    return warning(`${folder} has Truthgate ${version}, so it was not tested. To upgrade it to ${VERSION}: ${install}`);
  }
  return error(
    `The programs in ${folder} are not those of Truthgate ${VERSION}, and were not run. To renew them: ${install}`,
  );
}

function examineOldEntries(site: InstallContext, install: Install): DoctorFinding[] {
  const old = install.handlers.filter(({ command }) => isOldCommandLine(command, install));
  if (old.length === 0) return [];
  const isOffHere = findPosixShell(site.env) === undefined && old.some(({ command }) => command.startsWith('cd '));
  return [
    (isOffHere ? error : warning)(
      `${install.settingsPath} has old entries for ${listOf(old.map(({ event }) => event))}. Where Windows gives ` +
        `them to PowerShell, the hook may not run. To upgrade them: \`${hooksCommand(site, 'install', install.scope)}\``,
    ),
  ];
}

function examineWiring(site: InstallContext, install: Install): DoctorFinding[] {
  const { scope, settingsPath, handlers } = install;
  const { rules } = planConfig(install, {}).config;
  const runsHook = (event: EventName, { command }: HookHandler) =>
    command === commandLine(event, hookCommand(install)) || isOldCommandLine(command, install);
  const faulty = eventsNeeded(rules).filter(
    (event) => !handlers.some((handler) => listensTo(event, handler) && runsHook(event, handler)),
  );
  if (faulty.length === 0) return [ok(`Truthgate ${VERSION} is installed at ${scope} scope, in ${settingsPath}.`)];

  const remedy = `To fix it: \`${hooksCommand(site, 'install', scope)}\``;
  const altered = faulty.filter((event) => handlers.some((handler) => handler.event === event));
  const absent = faulty.filter((event) => !altered.includes(event));
  return [
    ...(absent.length > 0
      ? [error(`${settingsPath} does not run the hook on ${listOf(absent)}, which its rules need. ${remedy}`)]
      : []),
    ...(altered.length > 0
      ? [
          error(
            `In ${settingsPath}, the hook's entry for ${listOf(altered)} is not as installed, so it may never run. ${remedy}`,
          ),
        ]
      : []),
  ];
}

/** Whether Claude Code finds the hook from `startFolder`, and from the subfolders where it has been started. */
export function examineStartFolder(
  site: InstallContext,
  installs: readonly Install[],
  startFolder: string,
): DoctorFinding[] {
  const lacksHook = (folder: string) => {
    const settings = settingsInForce({ ...site, projectFolder: folder });
    return !settings.some(hasHook) && pluginIn(settings) === undefined;
  };
  const [install] = installs;
  if (!install) return [];
  if (lacksHook(startFolder)) {
    const place = isWithin(site.projectFolder, startFolder) ? `the subfolder ${startFolder}` : startFolder;
    return [error(`Claude Code started in ${place} ${consequenceIn(startFolder, site, installs)}`)];
  }
  const used = subfoldersUsedSince(install, site).find(lacksHook);
  if (used === undefined) return [];
  return [warning(`Claude Code was started in the subfolder ${used}, where it ${consequenceIn(used, site, installs)}`)];
}

function consequenceIn(startFolder: string, site: InstallContext, installs: readonly Install[]): string {
  const root = localSettingsRoot(startFolder, site.env);
  const scope = root !== undefined && isSamePlace(root, site.projectFolder) ? 'local' : 'user';
  return (
    `does not read ${listOf(
      installs.map(({ settingsPath }) => settingsPath),
      'or',
    )}, and runs no hook. ` +
    `Start it in ${site.projectFolder}, or run this there: \`${hooksCommand(site, 'install', scope)}\``
  );
}

function subfoldersUsedSince({ scope, folder }: Install, { projectFolder, env }: InstallContext): string[] {
  if (scope === 'user') return [];
  const installed = statSync(join(folder, MANIFEST_FILE), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return startFoldersSince(installed, realPlace(projectFolder), env);
}
