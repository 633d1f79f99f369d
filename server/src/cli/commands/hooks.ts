import { type Command, Option } from 'commander';
import { EVIDENCE_SOURCES, pause, pauseEndText, resume, RULES } from '../../hook/index.ts';
import { type Choices, parseRuleLevels, SCOPES } from '../../install/index.ts';
import { printable } from '../../system/index.ts';
import { install, uninstall } from '../hooks/install.ts';
import { currentSite, enclosingSite } from '../hooks/site.ts';

const DRY_RUN = 'show the change, and write nothing';

export function addHooksCommand(program: Command): void {
  const hooks = program.command('hooks').description('install, uninstall or pause the hook for Claude Code');

  hooks
    .command('install')
    .description("put the hook into Claude Code's settings for the current folder, or upgrade it")
    .addOption(scopeOption().default('project'))
    .option('--dry-run', DRY_RUN)
    .option('--rules <list>', 'set the levels of some rules, as in no-curfew,tamper=warn,task-ownership=off', addLevels)
    .option('--warn-only', 'make every rule that is on only warn')
    .option('--no-warn-only', 'make every rule that is on block')
    .option('--allow-disposable', 'let the agent delete folders such as node_modules')
    .option('--no-allow-disposable', 'ask about those too')
    .addOption(new Option('--evidence <source>', 'what a claim is held against').choices(EVIDENCE_SOURCES))
    .option('--replace-no-vibes', 'take no-vibes and its siblings out of the settings')
    .addHelpText('after', ruleList)
    .action((options: Parameters<typeof install>[1]) => install(currentSite(), options));

  hooks
    .command('uninstall')
    .description('put back the settings as they were, and keep your own packs')
    .addOption(scopeOption())
    .option('--dry-run', DRY_RUN)
    .action((options: Parameters<typeof uninstall>[1]) => uninstall(currentSite(), options));

  hooks
    .command('pause')
    .description('turn blocks into warnings for a while, for you, in this project')
    .argument('[duration...]', 'such as 30m, 1h or 2d', ['1h'])
    .action((duration: string[]) => {
      const { env, projectFolder } = enclosingSite();
      const until = pauseEndText(pause(env, projectFolder, duration.join(' ')));
      process.stdout.write(`Paused until ${until}: in ${printable(projectFolder)}, the hook only warns you.\n`);
    });

  hooks
    .command('resume')
    .description('end a pause')
    .action(() => {
      const { env, projectFolder } = enclosingSite();
      process.stdout.write(resume(env, projectFolder) ? 'The pause is over.\n' : 'The hook was not paused.\n');
    });
}

function scopeOption(): Option {
  return new Option('--scope <scope>', 'project: the team; local: you, here; user: you, everywhere').choices(SCOPES);
}

function addLevels(list: string, earlier: Choices['rules']): Choices['rules'] {
  return { ...earlier, ...parseRuleLevels(list) };
}

function ruleList(): string {
  return ['', 'Rules:', ...RULES.map(({ name, summary }) => `  ${name.padEnd(22)}${summary}`)].join('\n');
}
