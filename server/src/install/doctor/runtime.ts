import { accessSync, constants, existsSync, statfsSync } from 'node:fs';
import { dirname } from 'node:path';
import spawn from 'cross-spawn';
import which from 'which';
import { faultsOf, type Level, type LoadedContext, OLDEST_NODE, pauseNotice, RULE_NAMES } from '../../hook/index.ts';
import { type Environment, listOf, plural, quote, stateFolder } from '../../system/index.ts';
import { type InstallContext, isOlder } from '../programs.ts';
import { contextsInForce, type HookStatus } from '../status.ts';
import { type DoctorFinding, error, ok, warning } from './finding.ts';

const TIME_LIMIT_MS = 30_000;

/** Checks the hook's config, its packs, a pause, and the folder where it counts its blocks. */
export function examineRules(site: InstallContext, { pausedUntil }: HookStatus): DoctorFinding[] {
  const findings = contextsInForce(site).flatMap((context) => [examineLevels(context), ...examinePacks(context)]);
  const state = stateFolder(site.env);
  return [
    ...new Map(findings.map((finding) => [finding.message, finding])).values(),
    ...(pausedUntil ? [warning(pauseNotice(pausedUntil, site.programFolder))] : []),
    ...(canCreateIn(state)
      ? []
      : [warning(`${state} cannot be written, so blocks are not logged and a repaired message is not judged again.`)]),
  ];
}

function examineLevels({ config, env }: LoadedContext): DoctorFinding {
  const at = (level: Level) => RULE_NAMES.filter((rule) => config.rules[rule] === level);
  const [blocking, warned] = [at('block'), at('warn')];
  const sentences = [
    blocking.length > 0 ? `These rules block: ${listOf(blocking)}.` : 'No rule blocks.',
    ...(warned.length > 0 ? [`These only warn: ${listOf(warned)}.`] : []),
    ...(env.TRUTHGATE_RULES?.trim() ? ['TRUTHGATE_RULES is set, and overrides the config.'] : []),
  ];
  if (blocking.length + warned.length === 0) return error('Every rule is off in the config, so the hook does nothing.');
  return (blocking.length === 0 || env.TRUTHGATE_RULES?.trim() ? warning : ok)(sentences.join(' '));
}

function examinePacks(context: LoadedContext): DoctorFinding[] {
  const entries = context.packs.allEntries();
  const faults = faultsOf(context);
  if (faults.length > 0) return faults.map(error);
  const own = plural(entries.filter(({ bundled }) => !bundled).length, 'entry', 'entries');
  return [ok(`The config and the packs are valid, with ${own} of your own.`)];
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

/** The `node` that a shell would find, which need not be the one that runs the doctor: an editor brings its own. */
export function examineNode(env: Environment): DoctorFinding {
  const advice = `so the hook cannot start. Install Node.js ${OLDEST_NODE} or later.`;
  const searched = env.PATH ?? env.Path ?? '';
  const path = searched && which.sync('node', { path: searched, nothrow: true });
  if (!path) return error(`"node" is not on the PATH, ${advice} The PATH is ${quote(searched, 1000)}.`);

  const answer = spawn.sync(path, ['--version'], { env, encoding: 'utf8', timeout: TIME_LIMIT_MS });
  const [, version] = /^v(\d+\.\d+\.\d+)/.exec(answer.status === 0 ? answer.stdout : '') ?? [];
  if (version === undefined) return error(`${path} does not run, ${advice}`);
  if (isOlder(version, OLDEST_NODE)) return error(`${path} is Node.js ${version}, ${advice}`);
  return ok(`Node.js ${version} is on the PATH, at ${path}.`);
}
