import spawn from 'cross-spawn';
import which from 'which';
import { OLDEST_NODE } from '../../hook/index.ts';
import { type Environment, quote } from '../../system/index.ts';
import { isOlder } from '../programs.ts';
import { error, type DoctorFinding, ok } from './finding.ts';

const TIME_LIMIT_MS = 30_000;

/** The `node` that a shell would find, which need not be the one that runs the doctor: an editor brings its own. */
export function examineNode(env: Environment): DoctorFinding {
  const advice = `so the hook cannot start. Install Node.js ${OLDEST_NODE} or later.`;
  const searched = env.PATH ?? env.Path ?? '';
  const path = searched && which.sync('node', { path: searched, nothrow: true });
  if (!path) return error(`"node" is not on the PATH, ${advice} The PATH is ${quote(searched, 1000)}.`);

  const answer = spawn.sync(path, ['--version'], { env, encoding: 'utf8', timeout: TIME_LIMIT_MS });
  const [, version] = /^v(\d+\.\d+\.\d+)/.exec(answer.status === 0 ? answer.stdout : '') ?? [];
  if (version === undefined) return error(`${path} does not run, ${advice}`);
  if (isOlder(version, OLDEST_NODE)) return error(`${path} is Node.js ${version}, ${advice}`);
  return ok(`Node.js ${version} is on the PATH, at ${path}.`);
}
