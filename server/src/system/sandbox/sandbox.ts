import { randomUUID } from 'node:crypto';
import type { Environment } from '../folders.ts';
import { type ProcessOptions, type ProcessResult, runProcess } from '../process.ts';
import { quote } from '../text.ts';

/** What a confined program is to see. All paths are absolute, with links resolved. */
export interface SandboxView {
  readonly project: string;
  /**
   * Where the sandbox has overlays, a folder that is laid over the project. Elsewhere, a copy of the project inside
   * `scratch`, in which the program runs.
   */
  readonly changes: string;
  /** A private folder that is removed afterwards. */
  readonly scratch: string;
  readonly env: Environment;
}

/** One way to confine a program. */
export interface Backend {
  readonly name: 'bwrap' | 'unshare' | 'sandbox-exec';
  readonly hasOverlays: boolean;
  /** The arguments for the program `name` that go in front of a command. */
  readonly argumentsFor: (view: SandboxView) => string[];
}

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
