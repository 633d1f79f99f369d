import { join } from 'node:path';
import { type HookConfig, MANIFEST_FILE, readManifest, type RuleName } from '../hook/index.ts';
import { UserError, VERSION } from '../system/index.ts';
import type { Choices } from './choices.ts';
import { hookCommand } from './command-line.ts';
import { planIgnoreFile } from './ignore-file.ts';
import { installNotes } from './install-notes.ts';
import { originalsIn, removeOriginals } from './no-vibes.ts';
import { findMisshapenHooks } from './obstacles.ts';
import { planConfig } from './plan-config.ts';
import { changeTo, type PlannedChange, type Plan } from './plan.ts';
import { copyState, isSameProgram, manifestFor, PROGRAM_FILES, readIfPresent, readProgram } from './programs.ts';
import { wire } from './rewire.ts';
import { readSettings } from './settings.ts';
import { isWired } from './status.ts';
import { isUserFolder, type Scope, type InstallContext, type InstallTarget, targetOf } from './target.ts';
import { readUndo, undoPath, undoText } from './undo.ts';
import { eventsNeeded } from './wiring.ts';

export interface InstallOptions extends Choices {
  readonly scope: Scope;
  /** Takes no-vibes and its siblings out of the scope's settings, and turns on the rules of the same names. */
  readonly replaceNoVibes?: boolean;
}

export interface InstallPlan extends Plan {
  /** The Bash hooks in the scope's settings that `replaceNoVibes` replaces. */
  readonly replaceable: readonly RuleName[];
  /** The config that this user's hook will have. */
  readonly config: HookConfig;
}

/** Works out an install or an upgrade, and writes nothing. What stands in its way is a UserError. */
export function planInstall(site: InstallContext, options: InstallOptions): InstallPlan {
  const target = targetOf(options.scope, site);
  const settings = readUsableSettings(site, target);
  const replaceable = originalsIn(settings ?? '');
  const takenOver = Object.fromEntries(
    options.replaceNoVibes ? replaceable.map((rule) => [rule, 'block']) : [],
  ) as Choices['rules'];
  const config = planConfig(target, { ...options, rules: { ...takenOver, ...options.rules } });

  // A shared settings file serves teammates too, who lack this user's personal config.
  const configs = target.scope === 'project' ? [config.shared, config.config] : [config.config];
  const events = eventsNeeded(...configs.map(({ rules }) => rules));
  const undo = readUndo(target);
  const wired = wire(settings, events, hookCommand(target), undo.empties);
  const { text, replaced } = options.replaceNoVibes ? removeOriginals(wired.text) : { ...wired, replaced: [] };
  const newUndo = { empties: wired.empties, replaced: [...undo.replaced, ...replaced] };

  return {
    target,
    replaceable,
    config: config.config,
    changes: [
      ...planPrograms(site, target),
      ...planIgnoreFile(target, { shared: target.scope === 'project' || isWired('project', site) }),
      ...config.changes,
      ...changeTo(undoPath(target), undoText(newUndo), { generated: true }),
      ...changeTo(target.settingsPath, text),
    ],
    foldersToCreate: [join(target.folder, 'packs')],
    foldersToRemoveIfEmpty: [],
    notes: [...config.notes, ...installNotes(site, target, { replacesNoVibes: options.replaceNoVibes ?? false })],
  };
}

function readUsableSettings(site: InstallContext, { scope, folder, settingsPath }: InstallTarget): string | undefined {
  if (scope !== 'user' && isUserFolder(site)) {
    throw new UserError(
      `${site.projectFolder} holds your user settings. Install from a project, or with --scope user.`,
    );
  }
  if (copyState(folder, site.programFolder) === 'newer') {
    const installed = readManifest(folder)?.version ?? '';
    throw new UserError(
      `${folder} has Truthgate ${installed}. Version ${VERSION} will not downgrade it; update first.`,
    );
  }
  const settings = readSettings(settingsPath);
  const mistake = settings && findMisshapenHooks(settingsPath, settings);
  if (mistake) throw new UserError(mistake);
  return settings?.text;
}

function planPrograms({ programFolder }: InstallContext, { scope, folder }: InstallTarget): PlannedChange[] {
  const manifest = manifestFor(scope === 'user' ? 'user' : 'project');
  const files = [
    { name: MANIFEST_FILE, text: `${JSON.stringify(manifest, null, 2)}\n` },
    ...PROGRAM_FILES.map((name) => ({ name, text: readProgram(programFolder, name) })),
  ];
  return files
    .filter(({ name, text }) => !isSameProgram(readIfPresent(join(folder, name)), text))
    .flatMap(({ name, text }) => changeTo(join(folder, name), text, { generated: true }));
}
