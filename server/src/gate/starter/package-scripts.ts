import { join } from 'node:path';
import { proveCannotFail, readCommandLine } from '../../shell/index.ts';
import { asObject, asString, readJsonFile, shellWord } from '../../system/index.ts';
import { hasAny, type Suggestion } from './project.ts';

/** Each purpose with its usual script names, best first. One script is taken for each. */
const PURPOSES = [
  ['tests pass', ['test', 'test:ci', 'test:run', 'test:unit', 'tests']],
  ['lint finds nothing', ['lint', 'lint:check', 'lint:ci']],
  ['types check', ['typecheck', 'type-check', 'check-types', 'check:types', 'tsc']],
  ['the check script passes', ['check']],
  ['formatting is clean', ['format:check', 'fmt:check', 'check:format', 'prettier:check']],
  ['the build succeeds', ['build']],
] as const;

const LOCKFILES = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
] as const;

export function packageScriptChecks(folder: string): Suggestion[] {
  if (!hasAny(folder, 'package.json')) return [];
  const manifest = readJsonFile(join(folder, 'package.json')).value;
  const scripts = asObject(manifest.scripts);
  const manager = managerOf(folder, asString(manifest.packageManager));
  return PURPOSES.flatMap(([name, scriptNames]) => {
    const candidates = scriptNames.flatMap((scriptName) => {
      const script = asString(scripts[scriptName]);
      return script === undefined ? [] : { name, run: commandFor(manager, scriptName), flaw: flawOf(script) };
    });
    const firstSound = candidates.findIndex(({ flaw }) => flaw === undefined);
    return firstSound < 0 ? candidates : candidates.slice(0, firstSound + 1);
  });
}

function managerOf(folder: string, declared = ''): string {
  return (
    /^(?:npm|pnpm|yarn|bun)(?=@|$)/.exec(declared)?.[0] ??
    LOCKFILES.find(([name]) => hasAny(folder, name))?.[1] ??
    'npm'
  );
}

/** `bun test` is Bun's own runner, not the script. */
function commandFor(manager: string, scriptName: string): string {
  return scriptName === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${scriptName}`;
}

function flawOf(script: string): string | undefined {
  if (script.trim() === '') return 'the script is empty';
  if (script.includes('no test specified')) return 'the script is only a placeholder';
  const loss = proveCannotFail(`sh -c ${shellWord(script)}`, 0);
  if (loss) return `it cannot fail, because ${loss.reason}`;
  const words = readCommandLine(script).commands.flatMap((command) => command.words.map(({ value }) => value));
  if (words.some((word) => /^--watch(?:All)?(?:=true)?$/.test(word))) return 'it watches for changes, and never ends';
  if (words.some((word) => word === '--fix' || word === '--write')) return 'it rewrites the files that it should judge';
  return undefined;
}
