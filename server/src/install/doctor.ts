import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import spawn from 'cross-spawn';
import which from 'which';
import {
  faultsOf,
  findProjectFolder,
  type Level,
  type LoadedContext,
  MANIFEST_FILE,
  OLDEST_NODE,
  pauseNotice,
  RULE_NAMES,
} from '../hook/index.ts';
import {
  contextsInForce,
  findRestriction,
  hasHook,
  isManaged,
  localSettingsRoot,
  miswiredEvents,
  oldHandlersOf,
  pluginIn,
  runsHook,
  type ScopeSettings,
  settingsFaults,
  settingsInForce,
  settingsOf,
  startFoldersSince,
  type UserProject,
} from '../hosts/index.ts';
import {
  type Environment,
  findPosixShell,
  isSamePlace,
  isWithin,
  listOf,
  plural,
  programFolder,
  quote,
  realPlace,
  stateFolder,
  VERSION,
} from '../system/index.ts';
import { planConfig } from './config.ts';
import { isOlder } from './own-files.ts';
import { selfTest } from './self-test.ts';
import { hooksCommand, hookStatus, type Install, isWired, waysInstalled } from './status.ts';

export interface DoctorFinding {
  /** An `error` means that the hook, or a part of it, is not protecting the user. */
  readonly level: 'ok' | 'warning' | 'error';
  /** What is so, what follows and what to do. A command to run stands in backticks. */
  readonly message: string;
}

const TIME_LIMIT_MS = 30_000;

/** Looks for whatever would make the hook do nothing, or do it twice, for a Claude Code started in `start`'s folder. */
export function diagnose(start: UserProject): DoctorFinding[] {
  const project = projectWithHook(start);
  const inForce = settingsInForce(start);
  const restriction = findRestriction(inForce);
  const settings = settingsOf(project);
  const node = examineNode(project.env);
  const faults = settingsFaults([...settings, ...inForce], restriction).map(error);
  const common = [
    node,
    ...(faults.length > 0 ? faults : [ok("Claude Code's settings files are valid, and allow the hook.")]),
  ];

  const status = hookStatus(project);
  // Where a restriction spares another copy, the installs do not run, and so neither fail nor run twice.
  const installs = restriction?.sparesHook ? [] : status.installs;
  const plugin = pluginIn(inForce);
  const otherCopies = [
    ...(plugin === undefined ? [] : [`The plugin ${plugin} is enabled.`]),
    ...inForce.filter((each) => isManaged(each) && hasHook(each)).map((each) => `${each.settingsPath} runs the hook.`),
  ];
  if (installs.length + otherCopies.length === 0) {
    // Settings that cannot be read may well hold the hook, and installing it does not help while hooks are off.
    if (restriction || settings.some(({ mistake }) => mistake !== undefined)) return common;
    const remedy = hooksCommand('install', 'project');
    return [...common, error(`The hook is not installed for ${project.projectFolder}. To install it: \`${remedy}\``)];
  }
  return [
    ...common,
    ...otherCopies.map(ok),
    ...examineCopies(project, installs, node.level === 'ok'),
    ...(restriction ? [] : examineDoubles(installs, plugin, settings)),
    ...examineStartFolder(project, installs, start.projectFolder),
    ...examineRules(project, status.pausedUntil),
  ];
}

/** The nearest project, unless the hook comes from its repository's local settings, as it may in a worktree. */
function projectWithHook(start: UserProject): UserProject {
  const nearest = { ...start, projectFolder: findProjectFolder(start.projectFolder, start.env) };
  const root = localSettingsRoot(start.projectFolder, start.env);
  if (root === undefined || isWired('project', nearest) || isWired('local', nearest)) return nearest;
  const repository = { ...start, projectFolder: root };
  return isWired('local', repository) ? repository : nearest;
}

/** Hooks that judge the same events again: a second install, or the Bash hooks that ours replaces. */
function examineDoubles(installs: readonly Install[], plugin: string | undefined, settings: readonly ScopeSettings[]) {
  const ways = waysInstalled(installs, plugin);
  const removals = ways.map(({ removal }) => `\`${removal}\``);
  const twice =
    `The hook is installed ${listOf(ways.map(({ how }) => how))}, so it runs more than once on each event. ` +
    `To remove one: ${listOf(removals, 'or')}`;

  const originals = settings.flatMap(({ scope, settingsPath, originals: rules }) => {
    if (rules.length === 0) return [];
    const remedy = `${hooksCommand('install', scope)} --replace-no-vibes`;
    return `${settingsPath} also runs ${listOf(rules)}, so either hook can block a turn. To replace: \`${remedy}\``;
  });
  return [...(ways.length > 1 ? [twice] : []), ...originals].map(warning);
}

/** Whether each install's programs are complete, are wired to the events that its rules need, and answer. */
function examineCopies(project: UserProject, installs: readonly Install[], mayRun: boolean): DoctorFinding[] {
  return installs.flatMap((install) => {
    const fault = examinePrograms(install);
    const oldEntries = examineOldEntries(project, install);
    // Another release may have other wiring. And only programs that are ours, byte for byte, are ever run.
    if (fault) return [fault, ...oldEntries];
    const findings = [...examineWiring(install), ...oldEntries];
    if (!mayRun) return findings;
    const { passed, message } = selfTest(project, install);
    return [...findings, passed ? ok(message) : error(message)];
  });
}

function examinePrograms({ scope, folder, settingsPath, state, version }: Install): DoctorFinding | undefined {
  const install = `\`${hooksCommand('install', scope)}\``;
  if (state === 'current') return undefined;
  if (state === 'missing') {
    // This may be the incomplete copy itself, which cannot supply what it lacks.
    const remedy = isSamePlace(folder, programFolder()) ? 'Install Truthgate again.' : `To put them back: ${install}`;
    return error(`${settingsPath} runs the hook from ${folder}, where some of its files are missing. ${remedy}`);
  }
  if (state === 'newer') {
    return warning(`${folder} has Truthgate ${version ?? ''}, newer than ${VERSION}, so it was not tested. Update.`);
  }
  if (version !== undefined && isOlder(version, VERSION)) {
    return warning(`${folder} has Truthgate ${version}, so it was not tested. To upgrade it to ${VERSION}: ${install}`);
  }
  return error(
    `The programs in ${folder} are not those of Truthgate ${VERSION}, and were not run. To replace them: ${install}`,
  );
}

function examineOldEntries(project: UserProject, install: Install): DoctorFinding[] {
  const old = oldHandlersOf(install);
  if (old.length === 0) return [];
  const isOffHere = findPosixShell(project.env) === undefined && old.some(({ command }) => command.startsWith('cd '));
  return [
    (isOffHere ? error : warning)(
      `${install.settingsPath} has old entries for ${listOf(old.map(({ event }) => event))}. Where Windows gives ` +
        `them to PowerShell, the hook may not run. To upgrade them: \`${hooksCommand('install', install.scope)}\``,
    ),
  ];
}

function examineWiring(install: Install): DoctorFinding[] {
  const { scope, settingsPath, handlers } = install;
  const faulty = miswiredEvents(install, planConfig(install, {}).config);
  if (faulty.length === 0) return [ok(`Truthgate ${VERSION} is installed at ${scope} scope, in ${settingsPath}.`)];

  const remedy = `To fix it: \`${hooksCommand('install', scope)}\``;
  const altered = faulty.filter((event) => handlers.some((handler) => handler.event === event));
  const absent = faulty.filter((event) => !altered.includes(event));
  const faults = [
    absent.length > 0 && `${settingsPath} does not run the hook on ${listOf(absent)}, which its rules need.`,
    altered.length > 0 &&
      `In ${settingsPath}, the hook's entry for ${listOf(altered)} is not as installed, so it may never run.`,
  ];
  return faults.filter((fault) => fault !== false).map((fault) => error(`${fault} ${remedy}`));
}

/** Whether Claude Code finds the hook from `startFolder`, and from the subfolders where it has been started. */
function examineStartFolder(project: UserProject, installs: readonly Install[], startFolder: string): DoctorFinding[] {
  const lacksHook = (folder: string) => !runsHook(settingsInForce({ ...project, projectFolder: folder }));
  const [install] = installs;
  if (!install) return [];
  if (lacksHook(startFolder)) {
    const place = isWithin(project.projectFolder, startFolder) ? `the subfolder ${startFolder}` : startFolder;
    return [error(`Claude Code started in ${place} ${consequenceIn(startFolder, project, installs)}`)];
  }
  const used = subfoldersUsedSince(install, project).find(lacksHook);
  if (used === undefined) return [];
  return [
    warning(`Claude Code was started in the subfolder ${used}, where it ${consequenceIn(used, project, installs)}`),
  ];
}

function consequenceIn(startFolder: string, project: UserProject, installs: readonly Install[]): string {
  const root = localSettingsRoot(startFolder, project.env);
  const scope = root !== undefined && isSamePlace(root, project.projectFolder) ? 'local' : 'user';
  const paths = installs.map(({ settingsPath }) => settingsPath);
  const remedy = `Start it in ${project.projectFolder}, or run this there: \`${hooksCommand('install', scope)}\``;
  return `does not read ${listOf(paths, 'or')}, and runs no hook. ${remedy}`;
}

function subfoldersUsedSince({ scope, folder }: Install, { projectFolder, env }: UserProject): string[] {
  if (scope === 'user') return [];
  const installed = statSync(join(folder, MANIFEST_FILE), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return startFoldersSince(installed, realPlace(projectFolder), env);
}

/** Checks the hook's config, its packs, a pause, and the folder where it counts its blocks. */
function examineRules(project: UserProject, pausedUntil: Date | undefined): DoctorFinding[] {
  const findings = contextsInForce(project).flatMap((context) => [examineLevels(context), ...examinePacks(context)]);
  const state = stateFolder(project.env);
  return [
    ...new Map(findings.map((finding) => [finding.message, finding])).values(),
    ...(pausedUntil ? [warning(pauseNotice(pausedUntil))] : []),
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
function examineNode(env: Environment): DoctorFinding {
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

function ok(message: string): DoctorFinding {
  return { level: 'ok', message };
}

function warning(message: string): DoctorFinding {
  return { level: 'warning', message };
}

function error(message: string): DoctorFinding {
  return { level: 'error', message };
}
