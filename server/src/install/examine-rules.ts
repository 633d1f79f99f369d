import { accessSync, constants, existsSync, statfsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { whyTooBroad } from '../guard/index.ts';
import {
  CONFIG_FILE,
  faultsOf,
  type Level,
  type LoadedContext,
  noticesOfLeftOutIn,
  pauseNotice,
  PERSONAL_CONFIG_FILE,
  placeOfEntry,
  RULE_NAMES,
} from '../hook/index.ts';
import {
  contextsInForce,
  type DoctorFinding,
  error,
  ok,
  stateWarning,
  type UserProject,
  warning,
} from '../hosts/index.ts';
import { PACK_FOLDERS } from '../packs/index.ts';
import { listOf, plural, stateFolder } from '../system/index.ts';

/** Checks the hook's config, its packs, a pause, and the folder where it counts its blocks. */
export function examineRules(project: UserProject, pausedUntil: Date | undefined): DoctorFinding[] {
  const findings = contextsInForce(project).flatMap((context) => [
    examineLevels(context),
    ...examinePacks(context),
    ...examineExemptions(context),
    ...noticesOfLeftOutIn(PACK_FOLDERS, [context]).map(warning),
  ]);
  const state = stateFolder(project.env);
  return [
    ...new Map(findings.map((finding) => [finding.message, finding])).values(),
    ...(pausedUntil ? [stateWarning('paused', pauseNotice(pausedUntil))] : []),
    ...(canCreateIn(state)
      ? []
      : [warning(`${state} cannot be written, so blocks are not logged and a repaired message is not judged again.`)]),
  ];
}

function examineLevels({ config, env, hookFolder }: LoadedContext): DoctorFinding {
  const at = (level: Level) => RULE_NAMES.filter((rule) => config.rules[rule] === level);
  const [blocking, warned] = [at('block'), at('warn')];
  const sentences = [
    blocking.length > 0 ? `These rules block: ${listOf(blocking)}.` : 'No rule blocks.',
    ...(warned.length > 0 ? [`These only warn: ${listOf(warned)}.`] : []),
    ...(env.TRUTHGATE_RULES?.trim() ? ['TRUTHGATE_RULES is set, and overrides the config.'] : []),
  ];
  if (blocking.length + warned.length === 0) {
    const files = [CONFIG_FILE, PERSONAL_CONFIG_FILE].map((name) => join(hookFolder, name)).filter(existsSync);
    return error(`Every rule is off in ${listOf(files) || 'the config'}, so the hook does nothing.`);
  }
  if (blocking.length === 0) return stateWarning('warn-only', sentences.join(' '));
  return (env.TRUTHGATE_RULES?.trim() ? warning : ok)(sentences.join(' '));
}

function examinePacks(context: LoadedContext): DoctorFinding[] {
  const entries = context.packs.allEntries();
  const faults = faultsOf(context);
  if (faults.length > 0) return faults.map(error);
  const own = plural(entries.filter(({ bundled }) => !bundled).length, 'entry', 'entries');
  return [ok(`The config and the packs are valid, with ${own} of your own.`)];
}

function examineExemptions({ packs }: LoadedContext): DoctorFinding[] {
  const allow = packs.allow();
  return allow.entries.flatMap((entry) => {
    const why = whyTooBroad(entry, allow);
    return why === undefined ? [] : warning(`${placeOfEntry(entry)}: ${why}`);
  });
}

function canCreateIn(folder: string): boolean {
  if (!existsSync(folder)) return canCreateIn(dirname(folder));
  try {
    accessSync(`${folder}/`, constants.W_OK);
    // Some file systems give no size, and root may use the blocks that are kept from others.
    const { blocks, bavail, bfree } = statfsSync(folder);
    return blocks === 0 || (process.getuid?.() === 0 ? bfree : bavail) > 0;
  } catch {
    return false;
  }
}
