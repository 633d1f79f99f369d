import spawn from 'cross-spawn';
import which from 'which';
import { findProjectFolder, OLDEST_NODE } from '../hook/index.ts';
import {
  AGENT_LABELS,
  AGENT_NAMES,
  type AgentName,
  DEFAULT_AGENT,
  type DoctorFinding,
  error,
  eventsNeeded,
  hasSessions,
  hooksCommand,
  localSettingsRoot,
  ok,
  stateWarning,
  unreadableTargets,
  type UserProject,
  warning,
  WIRINGS,
} from '../hosts/index.ts';
import { type Environment, isSamePlace, listOf, programFolder, quote, VERSION } from '../system/index.ts';
import { planConfig } from './config.ts';
import { examineAgents, type ExaminedAgent } from './examine-agents.ts';
import { examineRules } from './examine-rules.ts';
import { isOlder } from './own-files.ts';
import { selfTest } from './self-test.ts';
import { hookStatus, type Install, isWired } from './status.ts';
import { type AgentFinding, type Verdict, verdictOn } from './verdict.ts';

/** All that is said of the hook's health, by the doctor and by the editor's status, comes from this. */
export interface Diagnosis {
  readonly findings: readonly AgentFinding[];
  readonly verdict: Verdict;
  readonly pausedUntil: Date | undefined;
}

const TIME_LIMIT_MS = 30_000;

/**
 * Looks for whatever would make the hook do nothing, or do it twice, for an agent started in `start`'s folder. Without
 * `mayRun` it only reads, and so tries neither Node nor the hook.
 */
export function diagnose(start: UserProject, { mayRun = true } = {}): Diagnosis {
  const project = projectWithHook(start);
  const node = examineNode(project.env, mayRun);
  const { installs, pausedUntil } = hookStatus(project);
  const agents = examineAgents(project, installs, start.projectFolder);
  const running = agents.filter(({ isInstalled }) => isInstalled);
  const findings =
    running.length === 0
      ? [node, ...examineAbsence(project, agents)]
      : [
          node,
          ...examineInstalled(project, agents, mayRun && node.level === 'ok'),
          ...examineRules(project, pausedUntil),
        ];
  const meant = [...running.filter(({ isExcused }) => !isExcused), ...unreadableTargets(project)];
  return { findings, verdict: verdictOn(findings, [...new Set(meant.map(({ agent }) => agent))]), pausedUntil };
}

function examineAbsence(project: UserProject, agents: readonly ExaminedAgent[]): AgentFinding[] {
  const findings = agents.flatMap((each) => about(each.agent, each.findings));
  // Settings that cannot be read may well hold the hook, and installing it does not help while hooks are off.
  if (findings.some(({ level }) => level === 'error')) return findings;
  const used = AGENT_NAMES.filter((agent) => hasSessions(agent, project));
  const remedy = hooksCommand('install', 'project', used.length > 0 ? used : [DEFAULT_AGENT]);
  return [...findings, error(`The hook is not installed for ${project.projectFolder}. To install it: \`${remedy}\``)];
}

function examineInstalled(project: UserProject, agents: readonly ExaminedAgent[], mayRun: boolean): AgentFinding[] {
  return agents.flatMap(({ agent, installs, replaced = [], isInstalled, borrows, findings: found }) => {
    const running = installs.filter((install) => !replaced.includes(install));
    if (isInstalled) return about(agent, [...found, ...examineCopies(project, running, mayRun)]);
    const faults = found.filter(({ level }) => level === 'error');
    if (!hasSessions(agent, project)) return borrows ? [] : about(agent, faults);
    const remedy = hooksCommand('install', 'project', [agent]);
    const unprotected = `${AGENT_LABELS[agent]} has been used here, and does not run the hook. To install it: \`${remedy}\``;
    return about(agent, borrows ? found : [...faults, warning(unprotected)]);
  });
}

function about(agent: AgentName, findings: readonly DoctorFinding[]): AgentFinding[] {
  const label = AGENT_LABELS[agent];
  return findings.map(({ message, ...rest }) => ({
    ...rest,
    agent,
    message: message.includes(label) ? message : `${label}: ${message}`,
  }));
}

/** The nearest project, unless the hook comes from its repository's local settings, as it may in a worktree. */
function projectWithHook(start: UserProject): UserProject {
  const nearest = { ...start, projectFolder: findProjectFolder(start.projectFolder, start.env) };
  const root = localSettingsRoot(start.projectFolder, start.env);
  if (root === undefined || isWired('project', nearest) || isWired('local', nearest)) return nearest;
  const repository = { ...start, projectFolder: root };
  return isWired('local', repository) ? repository : nearest;
}

/** Whether each install's programs are complete, are wired to the events that its rules need, and answer. */
function examineCopies(project: UserProject, installs: readonly Install[], mayRun: boolean): DoctorFinding[] {
  return installs.flatMap((install) => {
    const fault = examinePrograms(install);
    // Another release may have other wiring. And only programs that are ours, byte for byte, are ever run.
    if (fault) return [fault];
    const findings = examineWiring(install);
    if (!mayRun) return findings;
    const { passed, message } = selfTest(project, [install]);
    return [...findings, passed ? ok(message) : error(message)];
  });
}

function examinePrograms({ agent, scope, folder, settingsPath, state, version }: Install): DoctorFinding | undefined {
  const install = `\`${hooksCommand('install', scope, [agent])}\``;
  if (state === 'current') return undefined;
  if (state === 'missing') {
    // This may be the incomplete copy itself, which cannot supply what it lacks.
    const remedy = isSamePlace(folder, programFolder()) ? 'Install Truthgate again.' : `To put them back: ${install}`;
    return error(`${settingsPath} runs the hook from ${folder}, where some of its files are missing. ${remedy}`);
  }
  if (state === 'newer') {
    return warning(`${folder} has Truthgate ${version ?? ''}, newer than ${VERSION}, so it was not tested. Update.`);
  }
  if (state === 'outdated' && version !== undefined) {
    const release = version === VERSION ? 'an earlier build of Truthgate' : `Truthgate ${version}`;
    return stateWarning(
      'outdated',
      `${folder} has ${release}, so it was not tested. To upgrade it to ${VERSION}: ${install}`,
    );
  }
  return error(
    `The programs in ${folder} are not those of Truthgate ${VERSION}, and were not run. To replace them: ${install}`,
  );
}

function examineWiring(install: Install): DoctorFinding[] {
  const { agent, scope, settingsPath } = install;
  const { absent, altered } = WIRINGS[agent].miswired(install, eventsNeeded([planConfig(install, {}).config]));
  if (absent.length + altered.length === 0)
    return [ok(`Truthgate ${VERSION} is installed at ${scope} scope, in ${settingsPath}.`)];

  const remedy = `To fix it: \`${hooksCommand('install', scope, [agent])}\``;
  const faults = [
    absent.length > 0 && `${settingsPath} does not run the hook on ${listOf(absent)}, which its rules need.`,
    altered.length > 0 &&
      `In ${settingsPath}, the hook's entry for ${listOf(altered)} is not as installed, so it may never run.`,
  ];
  return faults.filter((fault) => fault !== false).map((fault) => error(`${fault} ${remedy}`));
}

/** The `node` that a shell would find, which need not be the one that runs the doctor: an editor brings its own. */
function examineNode(env: Environment, mayRun: boolean): DoctorFinding {
  const advice = `so the hook cannot start. Install Node.js ${OLDEST_NODE} or later.`;
  const searched = env.PATH ?? env.Path ?? '';
  const path = searched && which.sync('node', { path: searched, nothrow: true });
  if (!path) return error(`"node" is not on the PATH, ${advice} The PATH is ${quote(searched, 1000)}.`);
  if (!mayRun) return ok(`Node.js is on the PATH, at ${path}.`);

  const answer = spawn.sync(path, ['--version'], { env, encoding: 'utf8', timeout: TIME_LIMIT_MS });
  const [, version] = /^v(\d+\.\d+\.\d+)/.exec(answer.status === 0 ? answer.stdout : '') ?? [];
  if (version === undefined) return error(`${path} does not run, ${advice}`);
  if (isOlder(version, OLDEST_NODE)) return error(`${path} is Node.js ${version}, ${advice}`);
  return ok(`Node.js ${version} is on the PATH, at ${path}.`);
}
