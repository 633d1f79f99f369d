import { readGlobalOptions } from '../../../shell/global-options.ts';
import { lists, readArguments } from '../../../shell/options.ts';
import type { Step } from '../../trace/step.ts';

const CLIENTS =
  'curl wget http https xh ssh scp sftp rsync ftp nc ncat netcat socat telnet ping ping6 dig host nslookup nmap ' +
  'grpcurl mail sendmail psql pg_isready pg_dump mysql mysqladmin mariadb mongo mongosh redis-cli gh glab aws gcloud ' +
  'gsutil az heroku fly flyctl vercel netlify wrangler firebase ansible ansible-playbook apt apt-get dnf yum apk brew ' +
  'twine uvx systemctl service launchctl pgrep kill pkill killall lsof ss netstat';

/** These talk to a server, except to do what is listed. */
const MOSTLY_REMOTE = 'docker docker-compose podman kubectl oc helm terraform tofu terragrunt pulumi';
const LOCAL_WORK = 'config validate fmt lint template kustomize';

const PACKAGE_MANAGERS =
  'npm pnpm yarn bun pip pip3 uv poetry pipenv pdm conda gem bundle cargo go composer dotnet mvn';
const REGISTRY_WORK =
  'install i ci add update upgrade sync get fetch download restore publish deploy push release audit outdated view info search ping whoami';
const REMOTE_GIT_WORK = 'fetch pull push clone ls-remote send-email';

/** Whether a command talks to another machine, or to a service on this one. No world has a copy of those. */
export function usesNetwork({ tool, args, command }: Step): boolean {
  if (command.remote || lists(CLIENTS, tool)) return true;
  const operands = readArguments(readGlobalOptions(tool, args)?.operands ?? args).operands.map(({ value }) => value);
  const [first = '', second = ''] = operands;
  if (lists(MOSTLY_REMOTE, tool)) return !lists(LOCAL_WORK, first === 'compose' ? second : first);
  if (tool === 'git')
    return lists(REMOTE_GIT_WORK, first) || (lists('submodule remote lfs', first) && lists('update pull push', second));
  return lists(PACKAGE_MANAGERS, tool) && lists(REGISTRY_WORK, lists('pip mod', first) ? second : first);
}
