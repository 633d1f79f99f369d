import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { OLDEST_NODE } from '../hook/index.ts';
import { hookRunFor, type InstallTarget, type UserProject } from '../hosts/index.ts';
import { findPosixShell, quote } from '../system/index.ts';

export interface SelfTest {
  readonly passed: boolean;
  readonly message: string;
}

// The hook only ever reads it. No choice of packs changes the answer.
const SAMPLE_COMMAND = 'echo sample > .env';
const SAMPLE_RULE = 'secret-writes';
const TIME_LIMIT_MS = 60_000;

/** Runs the installed command as the host would, on an event that the hook must object to. */
export function selfTest({ env, projectFolder }: UserProject, target: InstallTarget): SelfTest {
  const { line, variables, input } = hookRunFor(target, SAMPLE_COMMAND, projectFolder);
  // No folder can be made under a file, which keeps the sample out of the block log, and a pause out of the result.
  const state = join(target.folder, 'hook.cjs');
  const { stdout, stderr, error, status } = spawnSync(line, {
    shell: findPosixShell(env) ?? 'powershell.exe',
    cwd: projectFolder,
    env: { ...env, ...variables, XDG_STATE_HOME: state, TRUTHGATE_RULES: SAMPLE_RULE },
    input,
    encoding: 'utf8',
    timeout: TIME_LIMIT_MS,
  });
  if (status === 127) return failed(`"node" is not on the PATH. Install Node.js ${OLDEST_NODE} or later.`);
  if (error) return failed(error.message);
  const objected = /BLOCKED: |Truthgate warning/.test(stdout) && stdout.includes('.env');
  if (objected)
    return { passed: true, message: `The installed hook ran, and objected to the sample ${quote(SAMPLE_COMMAND)}.` };
  return failed(`it exited with ${status ?? 'a signal'} and said ${quote((stderr || stdout).trim(), 300)}.`);
}

function failed(cause: string): SelfTest {
  return { passed: false, message: `The installed hook did not stop a sample event, so it protects nothing: ${cause}` };
}
