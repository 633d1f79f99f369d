import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { OLDEST_NODE } from '../hook/index.ts';
import { AGENT_LABELS, type InstallTarget, type UserProject, WIRINGS } from '../hosts/index.ts';
import { findPosixShell, listOf, quote } from '../system/index.ts';

export interface SelfTest {
  readonly passed: boolean;
  readonly message: string;
}

// The hook only ever reads it. No choice of packs changes the answer.
const SAMPLE_COMMAND = 'echo sample > .env';
const SAMPLE_RULE = 'secret-writes';
const TIME_LIMIT_MS = 60_000;

/** Runs the installed command as each agent would, on an event that the hook must object to. */
export function selfTest(project: UserProject, targets: readonly InstallTarget[]): SelfTest {
  const failures = targets.flatMap((target) => {
    const cause = failureOf(project, target);
    const agent = AGENT_LABELS[target.agent];
    return cause === undefined
      ? []
      : `The installed hook did not stop a sample event of ${agent}, so it protects nothing: ${cause}`;
  });
  if (failures.length > 0) return { passed: false, message: failures.join(' ') };
  const agents = listOf(targets.map(({ agent }) => AGENT_LABELS[agent]));
  return {
    passed: true,
    message: `The installed hook ran, and objected to the sample ${quote(SAMPLE_COMMAND)}, sent as by ${agents}.`,
  };
}

function failureOf({ env, projectFolder }: UserProject, target: InstallTarget): string | undefined {
  const { line, variables, input } = WIRINGS[target.agent].sampleRun(target, SAMPLE_COMMAND, projectFolder);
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
  if (status === 127) return `"node" is not on the PATH. Install Node.js ${OLDEST_NODE} or later.`;
  if (error) return error.message;
  const objected = /BLOCKED: |Truthgate warning/.test(stdout) && stdout.includes('.env');
  return objected
    ? undefined
    : `it exited with ${status ?? 'a signal'} and said ${quote((stderr || stdout).trim(), 300)}.`;
}
