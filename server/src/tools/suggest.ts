import { join } from 'node:path';
import type { Packs } from '../packs/index.ts';
import { readCommandLine } from '../shell/index.ts';
import { asObject, asString, listFolder, readJsonFile, shellWord } from '../system/index.ts';
import { commandsIn, keyWordsOf } from './citations.ts';
import { isManifest } from './files.ts';
import { makeTargets } from './make.ts';
import { hasAny, readProjectText } from './project-files.ts';
import { proveConstant } from './scripts.ts';
import { findAllIn } from './sections.ts';
import { pythonTestCommands } from './suggest-python.ts';

/** A command that the project seems to check itself with. */
export interface SuggestedCheck {
  readonly name: string;
  readonly run: string;
  /** Why it would make a poor check. */
  readonly flaw?: string | undefined;
}

/** Each purpose with its usual script names, best first. One script is taken for each. */
const SCRIPT_PURPOSES = [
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

const MAKE_TARGETS = ['test', 'tests', 'check', 'lint'];

/** The checks of the project in `root`, from its package scripts, its packs' `project_file` and its Makefile. */
export function suggestChecks(root: string, packs: Packs): SuggestedCheck[] {
  const targets = makeTargets(root);
  const commands = [
    ...pythonTestCommands(root),
    ...commandsFromPacks(root, packs),
    ...MAKE_TARGETS.filter((target) => targets.includes(target)).map((target) => `make ${target}`),
  ];
  const shortNames = commands.map((run) =>
    commandsIn(run)
      .flatMap((command) => keyWordsOf(command, packs))
      .join(' '),
  );
  const named = commands.map((run, index) => {
    const isUnique = shortNames.filter((name) => name === shortNames[index]).length === 1;
    return { name: `${(isUnique && shortNames[index]) || run} passes`, run, flaw: whyConstant(run, root, packs) };
  });
  return [...packageScriptChecks(root, packs), ...named];
}

/** Of each pack file, the first entry that matches decides. */
function commandsFromPacks(root: string, packs: Packs): string[] {
  const lines = listFolder(root).flatMap(({ name }) => {
    const text = isManifest(name, packs) ? readProjectText(root, name) : undefined;
    return [name, ...(text?.split(/\r?\n/) ?? []).map((line) => `${name}: ${line.trim()}`)];
  });
  const matched = new Set(findAllIn(packs, 'project_file', lines.join('\n')).map(({ entry }) => entry));
  const entries = packs.section('project_file').entries.filter((entry) => matched.has(entry));
  const chosen = entries.filter((entry) => entries.find(({ file }) => file === entry.file) === entry);
  return [...new Set(chosen.flatMap(({ init = [] }) => init))];
}

function packageScriptChecks(root: string, packs: Packs): SuggestedCheck[] {
  if (!hasAny(root, 'package.json')) return [];
  const manifest = readJsonFile(join(root, 'package.json')).value;
  const scripts = asObject(manifest.scripts);
  const manager =
    /^(?:npm|pnpm|yarn|bun)(?=@|$)/.exec(asString(manifest.packageManager) ?? '')?.[0] ??
    LOCKFILES.find(([name]) => hasAny(root, name))?.[1] ??
    'npm';

  return SCRIPT_PURPOSES.flatMap(([name, scriptNames]) => {
    const candidates = scriptNames.flatMap((scriptName) => {
      const script = asString(scripts[scriptName]);
      // `bun test` is Bun's own runner, not the script.
      const run = scriptName === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${scriptName}`;
      if (script === undefined) return [];
      return { name, run, flaw: flawOf(script) ?? whyConstant(`sh -c ${shellWord(script)}`, root, packs) };
    });
    const firstSound = candidates.findIndex(({ flaw }) => flaw === undefined);
    return firstSound < 0 ? candidates : candidates.slice(0, firstSound + 1);
  });
}

function flawOf(script: string): string | undefined {
  if (script.trim() === '') return 'the script is empty';
  if (script.includes('no test specified')) return 'the script is only a placeholder';
  const words = readCommandLine(script).commands.flatMap((command) => command.words.map(({ value }) => value));
  if (words.some((word) => /^--watch(?:All)?(?:=true)?$/.test(word))) return 'it watches for changes, and never ends';
  if (words.some((word) => word === '--fix' || word === '--write')) return 'it rewrites the files that it should judge';
  return undefined;
}

function whyConstant(run: string, root: string, packs: Packs): string | undefined {
  const loss = proveConstant(run, 0, { root, packs });
  return loss && `it cannot fail, because ${loss.reason}`;
}
