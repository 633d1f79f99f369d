import { randomUUID } from 'node:crypto';
import { type ProcessOptions, type ProcessResult, runProcess } from '../process.ts';
import { quote } from '../text.ts';
import type { Backend, SandboxView } from './view.ts';

/** The sandbox itself failed, so its exit status says nothing about the command. */
export class SandboxError extends Error {}

/** A backend, and the program that provides it on this machine. */
export interface Sandbox extends Backend {
  readonly program: string;
}

/** Runs a program that can write nowhere that lasts, and that reaches no network, socket or process of the host. */
export async function runConfined(
  sandbox: Sandbox,
  view: SandboxView,
  argv: readonly string[],
  options: Omit<ProcessOptions, 'cwd' | 'env'>,
): Promise<ProcessResult> {
  const mark = randomUUID();
  let hasStarted = false as boolean;
  const onOutput = (text: string) => {
    hasStarted ||= text.includes(mark);
    options.onOutput?.(text.replace(mark, ''));
  };
  // A shell drops variables such as `app.mode`, so they cross it under another name.
  const odd = Object.entries(view.env).filter(([name, value]) => /^\d|\W/.test(name) && value !== undefined);
  const carriers = Object.fromEntries(odd.map((pair, index) => [`TRUTHGATE_VARIABLE_${index}`, pair.join('=')]));
  const restore = odd.length > 0 ? `env -- "$${Object.keys(carriers).join('" "$')}"` : '';
  const start = ['/bin/sh', '-c', `printf ${mark}; exec ${restore} "$@"`, 'sh'];

  const result = await runProcess([sandbox.program, ...sandbox.argumentsFor(view), ...start, ...argv], {
    ...options,
    cwd: sandbox.hasOverlays ? view.project : view.changes,
    env: { ...view.env, ...carriers },
    onOutput,
  });
  if (hasStarted) return { ...result, stdout: result.stdout.replace(mark, '') };
  const cause = result.kind === 'not-started' ? result.cause : result.stderr.trim().split('\n')[0];
  throw new SandboxError(`${sandbox.name} did not start${cause ? `: ${quote(cause, 160)}` : ''}`);
}
