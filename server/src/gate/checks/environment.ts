import { join } from 'node:path';
import { secretValuesOfEnvironment, secretValuesOfRun } from '../../guard/index.ts';
import { type Environment, shellWord } from '../../system/index.ts';
import type { Check, CommandCheck } from '../spec/check.ts';
import { readEnvValue } from '../spec/env-value.ts';

/** Where a check's command runs, and what it adds to the environment. */
export interface Setting {
  readonly folder: string;
  /** With their references filled in. */
  readonly variables: Readonly<Record<string, string>>;
  /** The first variable that a value refers to and that is not set. */
  readonly unset: string | undefined;
}

/** A value can refer to the variables above it, as in a shell. */
export function settingOf({ cwd, env = [] }: CommandCheck, root: string, inherited: Environment): Setting {
  const folder = join(root, cwd ?? '.');
  const variables = new Map(cwd === undefined && env.length === 0 ? [] : [['PWD', folder]]);
  let unset: string | undefined;
  for (const [name, value] of env) {
    const texts = readEnvValue(value).parts.map((part) => {
      if ('text' in part) return part.text;
      const found = variables.get(part.name) ?? inherited[part.name];
      if (found === undefined && part.fallback === undefined) unset ??= part.name;
      return found || (part.fallback ?? '');
    });
    variables.set(name, texts.join(''));
  }
  return { folder, variables: Object.fromEntries(variables), unset };
}

/** The secrets in the `env` of these checks. Any check may print one, as a search that comes upon the spec does. */
export function secretsInEnv(checks: readonly Check[], root: string, inherited: Environment): string[] {
  const secrets = checks.flatMap((check) => {
    if (check.type !== 'command' || !check.env) return [];
    const { variables } = settingOf(check, root, inherited);
    const own = check.env.map(([name]) => [name, variables[name] ?? ''] as const);
    const line = `export ${own.map(([name, value]) => `${name}=${shellWord(value)}`).join(' ')}`;
    return [...secretValuesOfEnvironment(Object.fromEntries(own)), ...secretValuesOfRun(line)];
  });
  return [...new Set(secrets)];
}
