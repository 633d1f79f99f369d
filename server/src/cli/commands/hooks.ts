import { type Command, Option } from 'commander';
import { EVIDENCE_SOURCES, parseRuleLevels, pause, resume, RULES } from '../../hook/index.ts';
import {
  AGENT_LABELS,
  AGENT_NAMES,
  type AgentName,
  agentsFound,
  DEFAULT_AGENT,
  hooksCommand,
  type Scope,
  SCOPES,
  unreadableTargets,
  type UserProject,
  wiredTargets,
} from '../../hosts/index.ts';
import {
  applyPlan,
  type Choices,
  DISPOSABLE_PACK,
  hunksOf,
  type InstallOptions,
  type InstallPlan,
  isWired,
  pauseReport,
  type Plan,
  planInstall,
  type PlannedChange,
  planUninstall,
  selfTest,
} from '../../install/index.ts';
import { RELEASE_PACK } from '../../packs/index.ts';
import { listOf, printable, VERSION } from '../../system/index.ts';
import { currentProject, enclosingProject } from '../input.ts';
import { colours, printLines } from '../output.ts';

const DRY_RUN = 'show the change, and write nothing';

interface CommonFlags {
  readonly agent?: readonly AgentName[];
  readonly dryRun?: boolean;
}

const NOTHING_WRITTEN = 'This was a dry run. Nothing was written.';

export function addHooksCommand(program: Command): void {
  const hooks = program.command('hooks').description('install, uninstall or pause the hook');

  hooks
    .command('install')
    .description("put the hook into an agent's settings for the current folder, or upgrade it")
    .addOption(scopeOption().default('project'))
    .addOption(agentOption())
    .option('--dry-run', DRY_RUN)
    .option('--rules <list>', 'set the levels of some rules, as in no-curfew,tamper=warn,task-ownership=off', addLevels)
    .option('--warn-only', 'make every rule that is on only warn')
    .option('--no-warn-only', 'make every rule that is on block')
    .option('--allow-disposable', 'let the agent delete folders such as node_modules')
    .option('--no-allow-disposable', 'ask about those too')
    .option('--guard-releases', 'ask before the agent publishes, or goes around review')
    .option('--no-guard-releases', 'let it do so')
    .addOption(new Option('--evidence <source>', 'what a claim is held against').choices(EVIDENCE_SOURCES))
    .option('--replace-no-vibes', 'take no-vibes and its siblings out of the settings')
    .addHelpText('after', ruleList)
    .action((options: Parameters<typeof install>[1]) => install(currentProject(), options));

  hooks
    .command('uninstall')
    .description('put back the settings as they were, and keep your own packs')
    .addOption(scopeOption())
    .addOption(agentOption())
    .option('--dry-run', DRY_RUN)
    .action((options: Parameters<typeof uninstall>[1]) => uninstall(currentProject(), options));

  hooks
    .command('pause')
    .description('turn blocks into warnings for a while, for you, in this project')
    .argument('[duration...]', 'such as 30m, 1h or 2d', ['1h'])
    .action((duration: string[]) => {
      const project = enclosingProject();
      const until = pause(project.env, project.projectFolder, duration.join(' '));
      printLines([printable(pauseReport(project, until))]);
    });

  hooks
    .command('resume')
    .description('end a pause')
    .action(() => {
      const { env, projectFolder } = enclosingProject();
      process.stdout.write(resume(env, projectFolder) ? 'The pause is over.\n' : 'The hook was not paused.\n');
    });
}

function scopeOption(): Option {
  return new Option('--scope <scope>', 'project: the team; local: you, here; user: you, everywhere').choices(SCOPES);
}

function agentOption(): Option {
  const option = new Option('--agent <name>', 'the agent, by default Claude Code; may be repeated').choices(
    AGENT_NAMES,
  );
  const choose = option.parseArg ?? String;
  return option.argParser((name, earlier: unknown[] | undefined) => [...(earlier ?? []), choose(name, undefined)]);
}

function addLevels(list: string, earlier: Choices['rules']): Choices['rules'] {
  return { ...earlier, ...parseRuleLevels(list) };
}

function ruleList(): string {
  return ['', 'Rules:', ...RULES.map(({ name, summary }) => `  ${name.padEnd(22)}${summary}`)].join('\n');
}

function install(
  project: UserProject,
  { dryRun = false, agent: agents, ...flags }: InstallOptions & CommonFlags,
): void {
  const options = { ...flags, agents };
  const isFirst = !isWired(options.scope, project);
  const plan = planInstall(project, options);
  if (!dryRun) applyPlan(plan);
  printLines([
    ...planLines(plan, dryRun),
    ...plan.notes.map(noteLine),
    ...offersOf(plan, options, isFirst),
    ...(agents ? [] : otherAgentLines(project, plan)),
  ]);

  const where = `Truthgate ${VERSION} is ${plan.changes.length === 0 ? 'already ' : ''}installed ${placeOf(plan)}.`;
  if (dryRun) {
    printLines([plan.changes.length === 0 ? where : NOTHING_WRITTEN]);
    return;
  }
  const { passed, message } = selfTest(project, plan.targets);
  printLines([where, (passed ? colours.green : colours.red)(printable(message))]);
  process.exitCode = passed ? 0 : 2;
}

/** Without a scope it removes this project's install, whichever of the two that is, and never the user's. */
function uninstall(
  project: UserProject,
  { scope, agent: agents, dryRun = false }: { scope?: Scope } & CommonFlags,
): void {
  const wired = [...wiredTargets(project), ...unreadableTargets(project)];
  const scopes = wired.filter(({ agent }) => (agents ?? [DEFAULT_AGENT]).includes(agent)).map((target) => target.scope);
  const isOnlyLocal = scopes.includes('local') && !scopes.includes('project');
  const plan = planUninstall(project, scope ?? (isOnlyLocal ? 'local' : 'project'), agents);
  const remaining = wired
    .filter((other) => !plan.targets.some(({ settingsPath }) => settingsPath === other.settingsPath))
    .map((other) => {
      const command = hooksCommand('uninstall', other.scope, [other.agent], other.folder);
      return `To remove the one ${placeOf({ ...other, targets: [other] })}: \`${command}\``;
    });
  if (!dryRun) applyPlan(plan);
  const outcome = dryRun ? NOTHING_WRITTEN : `The hook is uninstalled ${placeOf(plan, 'from')}.`;
  const last = plan.changes.length === 0 ? `The hook is not installed ${placeOf(plan)}.` : outcome;
  printLines([...planLines(plan, dryRun), ...[...plan.notes, ...remaining].map(noteLine), last]);
}

function placeOf({ scope, targets }: Pick<Plan, 'scope' | 'targets'>, preposition = 'at'): string {
  return `${preposition} ${scope} scope for ${labelsOf(targets.map(({ agent }) => agent))}`;
}

function labelsOf(agents: readonly AgentName[]): string {
  return listOf(agents.map((agent) => AGENT_LABELS[agent]));
}

function otherAgentLines(project: UserProject, { scope, targets }: Plan): string[] {
  const covered = [...targets, ...wiredTargets(project)].map(({ agent }) => agent);
  const others = agentsFound(project).filter((agent) => !covered.includes(agent));
  if (others.length === 0) return [];
  const command = hooksCommand('install', scope === 'local' ? 'user' : scope, others);
  return [`To install it also for ${labelsOf(others)}, which you seem to use:`, printable(`  ${command}`)];
}

/** What the editor asks in its dialogs, as commands to run. */
function offersOf({ replaceable, config }: InstallPlan, options: InstallOptions, isFirst: boolean): string[] {
  const offers: [isOpen: boolean, purpose: string, flags: string][] = [
    [replaceable.length > 0 && !options.replaceNoVibes, 'To replace no-vibes', '--replace-no-vibes'],
    [
      replaceable.includes('no-vibes') && config.evidence === 'transcript',
      'Claims are held against what really ran. To judge their wording alone, as no-vibes does ("evidence": "message")',
      '--evidence message',
    ],
    [isFirst && Object.values(config.rules).includes('block'), 'To start with warnings only', '--warn-only'],
    [
      isFirst && !config.allow.includes(DISPOSABLE_PACK),
      'To let the agent delete disposable folders, such as node_modules',
      '--allow-disposable',
    ],
    [
      isFirst && !config.guard.includes(RELEASE_PACK),
      'To be asked before the agent publishes or goes around review, as with npm publish or git commit --no-verify',
      '--guard-releases',
    ],
  ];
  const command = hooksCommand('install', options.scope, options.agents);
  return offers.flatMap(([isOpen, purpose, flags]) =>
    isOpen ? [`${purpose}:`, printable(`  ${command} ${flags}`)] : [],
  );
}

function noteLine(note: string): string {
  return `${colours.yellow('Note:')} ${printable(note)}`;
}

/** A line for each file that a plan touches. A dry run also shows how the user's own files would change. */
function planLines({ changes }: Plan, dryRun: boolean): string[] {
  return changes.flatMap((change) => [
    `${actionOf(change, dryRun)} ${printable(change.path)}`,
    ...(dryRun ? hunksOf(change).flatMap((hunk, index) => [...(index > 0 ? ['  …'] : []), ...hunk.map(diffLine)]) : []),
  ]);
}

function actionOf({ before, after }: PlannedChange, dryRun: boolean): string {
  if (after === undefined) return dryRun ? 'Would remove' : 'Removed';
  if (before === undefined) return dryRun ? 'Would create' : 'Created';
  return dryRun ? 'Would change' : 'Changed';
}

function diffLine(line: string): string {
  const paint = { '+': colours.green, '-': colours.red }[line.charAt(0)] ?? colours.dim;
  return `  ${paint(printable(line.replaceAll('\t', '  ').replace('\ufeff', '')))}`;
}
