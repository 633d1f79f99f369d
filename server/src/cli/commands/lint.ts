import { type Command, InvalidArgumentError } from 'commander';
import { findDocuments, isLevel, LEVELS, type Levels, LINTERS, lintFile } from '../../lint/index.ts';
import { listOf, nearestName, quote } from '../../system/index.ts';
import { jsonReport, textReport } from '../lint-report.ts';

interface LintFlags {
  readonly json?: boolean;
  readonly rule?: Levels;
}

export function addLintCommand(program: Command): void {
  program
    .command('lint')
    .description('find the checks and pack entries that cannot do their job, without running anything')
    .argument('[path...]', 'specs, packs, or folders to search for them (default: the current folder)')
    .option('--rule <code=level>', `set a rule to ${listOf(LEVELS, 'or')}; can be repeated`, addLevel)
    .option('--json', 'print the findings as JSON')
    .action((paths: string[], { json, rule: levels = new Map() }: LintFlags) => {
      const setting = { projectFolder: process.cwd(), env: process.env, levels };
      const files = findDocuments(paths.length > 0 ? paths : ['.']).map((file) => lintFile(file, setting));
      process.stdout.write(`${json ? jsonReport(files) : textReport(files)}\n`);
      const hasErrors = files.some(({ findings }) => findings.some(({ severity }) => severity === 'error'));
      process.exitCode = hasErrors ? 2 : 0;
    });
}

function addLevel(setting: string, levels: Levels | undefined): Levels {
  const [code = '', level] = setting.split('=');
  const codes = Object.values(LINTERS).flatMap((linter) => linter.codes);
  if (!codes.includes(code)) {
    const meant = nearestName(code, codes);
    throw new InvalidArgumentError(`No rule is called ${quote(code)}.${meant ? ` Did you mean "${meant}"?` : ''}`);
  }
  if (!isLevel(level)) throw new InvalidArgumentError(`Write ${code}= and then ${listOf(LEVELS, 'or')}.`);
  return new Map(levels).set(code, level);
}
