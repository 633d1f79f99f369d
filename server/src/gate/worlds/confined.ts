import { type ProcessOptions, type ProcessResult, runConfined, type Sandbox } from '../../system/index.ts';

/**
 * Runs a program in a sandbox, in the folder and with the environment of `options`. Both take effect only inside: a
 * check's `PATH` or `LD_PRELOAD` must not reach the programs that build the sandbox, which have the environment of `view`.
 */
export function runInSandbox(
  sandbox: Sandbox,
  view: Parameters<typeof runConfined>[1],
  argv: readonly string[],
  options: ProcessOptions,
): Promise<ProcessResult> {
  const all = Object.entries(options.env).filter(([, value]) => value !== undefined);
  const own = all.filter(([name, value]) => value !== view.env[name]);
  // A check with a folder of its own sets PWD.
  if (own.length === 0) return runConfined(sandbox, view, argv, options);

  // The shell would drop a name such as `app.mode`. Values cross in variables, since any user can read arguments.
  const crossing = [...own, ...all.filter(([name]) => /^\d|\W/.test(name))];
  const carriers = Object.fromEntries(crossing.map((pair, index) => [`TRUTHGATE_SETTING_${index}`, pair.join('=')]));
  const script = `cd -- "$0" && exec env -- "$${Object.keys(carriers).join('" "$')}" "$@"`;
  const env = { ...view.env, ...carriers };
  return runConfined(sandbox, { ...view, env }, ['/bin/sh', '-c', script, options.cwd, ...argv], options);
}
