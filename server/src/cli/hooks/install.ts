import { cliCommand } from '../../hook/index.ts';
import {
  applyPlan,
  DISPOSABLE_PACK,
  hooksCommand,
  hookStatus,
  type InstallOptions,
  type InstallPlan,
  isWired,
  planInstall,
  planUninstall,
  type Scope,
  selfTest,
  type InstallContext,
} from '../../install/index.ts';
import { printable, VERSION } from '../../system/index.ts';
import { colours } from '../colours.ts';
import { planLines } from './plan-text.ts';

const NOTHING_WRITTEN = 'This was a dry run. Nothing was written.';

export function install(
  site: InstallContext,
  { dryRun = false, ...options }: InstallOptions & { dryRun?: boolean },
): void {
  const isFirst = !isWired(options.scope, site);
  const plan = planInstall(site, options);
  if (!dryRun) applyPlan(plan);
  print(planLines(plan, { dryRun }), plan.notes.map(noteLine), offersOf(plan, site, options, isFirst));

  const where = `Truthgate ${VERSION} is ${plan.changes.length === 0 ? 'already ' : ''}installed at ${options.scope} scope.`;
  if (dryRun) {
    print([plan.changes.length === 0 ? where : NOTHING_WRITTEN]);
    return;
  }
  const { passed, message } = selfTest(site, plan.target);
  print([where, (passed ? colours.green : colours.red)(printable(message))]);
  process.exitCode = passed ? 0 : 2;
}

/** Without a scope it removes this project's install, whichever of the two that is, and never the user's. */
export function uninstall(site: InstallContext, { scope, dryRun = false }: { scope?: Scope; dryRun?: boolean }): void {
  const plan = planUninstall(
    site,
    scope ?? (isWired('local', site) && !isWired('project', site) ? 'local' : 'project'),
  );
  const remaining = hookStatus(site)
    .installs.filter((other) => other.scope !== plan.target.scope)
    .map(
      (other) =>
        `To remove the one at ${other.scope} scope: \`${cliCommand(other.folder)} hooks uninstall --scope ${other.scope}\``,
    );
  if (!dryRun) applyPlan(plan);
  const outcome = dryRun ? NOTHING_WRITTEN : `The hook is uninstalled from ${plan.target.scope} scope.`;
  print(planLines(plan, { dryRun }), [...plan.notes, ...remaining].map(noteLine), [
    plan.changes.length === 0 ? `The hook is not installed at ${plan.target.scope} scope.` : outcome,
  ]);
}

/** What the editor asks in its dialogs, as commands to run. */
function offersOf(
  { replaceable, config }: InstallPlan,
  site: InstallContext,
  options: InstallOptions,
  isFirst: boolean,
): string[] {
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
  ];
  const command = hooksCommand(site, 'install', options.scope);
  return offers.flatMap(([isOpen, purpose, flags]) =>
    isOpen ? [`${purpose}:`, printable(`  ${command} ${flags}`)] : [],
  );
}

function noteLine(note: string): string {
  return `${colours.yellow('Note:')} ${printable(note)}`;
}

function print(...paragraphs: (readonly string[])[]): void {
  for (const line of paragraphs.flat()) process.stdout.write(`${line}\n`);
}
