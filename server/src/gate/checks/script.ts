// A command check with its `cwd` and `env`, for whatever reads or joins shell text.
import { type Loss, proveCannotFail, scriptOf } from '../../shell/index.ts';
import { shellWord } from '../../system/index.ts';
import { proveConstant, type Trace, type TracedProject, traceLine } from '../../tools/index.ts';
import type { CommandCheck } from '../spec/check.ts';
import { readEnvValue } from '../spec/env-value.ts';

/** These change how a shell or a task runner treats a failure, which a proof takes for given. */
const STEERS_STATUS = /^(SHELLOPTS|BASHOPTS|BASH_ENV|(GNU)?MAKEFLAGS|MAKEFILES|npm_config_\w*(shell|scripts))$/i;

export function traceCommand(check: CommandCheck, project: TracedProject): Trace {
  const text = exportsOf(check) + scriptOf(check.run);
  return traceLine(text, project, { folder: check.cwd, isMeantToFail: check.expectExit !== 0 });
}

/** Why the check cannot fail, if that is proved. With a project, the proof goes on into its scripts. */
export function proveCommand({ run, expectExit, cwd, env }: CommandCheck, project?: TracedProject): Loss | undefined {
  if (env?.some(([name]) => STEERS_STATUS.test(name))) return undefined;
  return project ? proveConstant(run, expectExit, project, cwd) : proveCannotFail(run, expectExit);
}

/** Shell text that does what the check does when it starts in the root, and leaves nothing behind for the next. */
export function subshellOf(check: CommandCheck, script = scriptOf(check.run)): string {
  const move = check.cwd === undefined ? '' : `cd ${shellWord(`./${check.cwd}`)} || exit\n`;
  return `( ${move}${exportsOf(check)}${script}\n)`;
}

/** A check that starts in the root with nothing added to the environment, and runs this text. */
export function withScript(check: CommandCheck, run: string, timeoutSeconds: number): CommandCheck {
  return { ...check, run, timeoutSeconds, cwd: undefined, env: undefined };
}

function exportsOf({ env = [] }: CommandCheck): string {
  return env.map(([name, value]) => `export ${name}=${wordOf(value)}\n`).join('');
}

function wordOf(value: string): string {
  const words = readEnvValue(value).parts.map((part) => {
    if ('text' in part) return shellWord(part.text);
    return part.fallback ? `\${${part.name}:-${shellWord(part.fallback)}}` : `"\${${part.name}}"`;
  });
  return words.join('');
}
