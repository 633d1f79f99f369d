import { join } from 'node:path';
import { asObject, asString, readJsonFile, shellWord } from '../../system/index.ts';
import { hasAny } from '../project-files.ts';
import type { Task } from './task.ts';

const LOCKFILES = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
] as const;

export function packageScripts(root: string): Task[] {
  if (!hasAny(root, 'package.json')) return [];
  const manifest = readJsonFile(join(root, 'package.json')).value;
  const scripts = asObject(manifest.scripts);
  const manager =
    /^(?:npm|pnpm|yarn|bun)(?=@|$)/.exec(asString(manifest.packageManager) ?? '')?.[0] ??
    LOCKFILES.find(([name]) => hasAny(root, name))?.[1] ??
    'npm';
  const needsPackages = ['dependencies', 'devDependencies', 'workspaces'].some((key) => key in manifest);

  return Object.keys(scripts).flatMap((name) => {
    const script = asString(scripts[name]);
    const isHook = /^(pre|post)/.test(name) && name.replace(/^(pre|post)/, '') in scripts;
    if (script === undefined || isHook) return [];
    return {
      name,
      // `bun test` is Bun's own runner, not the script.
      run: name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${shellWord(name)}`,
      setup: needsPackages ? `${manager} install` : undefined,
      lines: [script, ...[`pre${name}`, `post${name}`].flatMap((hook) => asString(scripts[hook]) ?? [])],
      flaw: flawOf(script),
    };
  });
}

function flawOf(script: string): string | undefined {
  if (script.trim() === '') return 'the script is empty';
  return script.includes('no test specified') ? 'the script is only a placeholder' : undefined;
}
