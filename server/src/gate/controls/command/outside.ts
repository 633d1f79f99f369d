import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { lists, readArguments, readGlobalOptions } from '../../../shell/index.ts';
import { isWithin, quote } from '../../../system/index.ts';
import type { Step } from '../../trace/step.ts';
import { wordsAfter } from '../../trace/utilities.ts';
import { looseWordsIn, stringsIn } from './literals.ts';
import type { Subject } from './subject.ts';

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

const URL = /\b(https?|wss?|ftp|ssh|postgres(ql)?|mysql|mongodb|redis):\/\/|\/dev\/(tcp|udp)\//;
const SEARCH_PATH = /^([A-Z]*|NODE_|\w*LIBRARY_|PKG_CONFIG_)PATH$/;
const PATH_OPTION = /^(-C|--git-dir|--work-tree)$/;
const HARMLESS_PATH = /^\/dev\/|^(\/usr)?\/bin\/(env|\w*sh)$/;

/**
 * What a command names that lies outside the project, and that no world changes. A clause such as `"curl" uses the
 * network or a service`. In a sandbox this keeps nothing safe, and only explains why a command passes in every world.
 */
export function findOutsideInput({ trace, survey }: Subject): string | undefined {
  const online = trace.steps.find((step) => usesNetwork(step) || wordsOf(step).some((word) => URL.test(word)));
  if (online) return `${quote(online.tool)} uses the network or a service`;

  const written = trace.steps.flatMap(({ command }) =>
    command.redirects.flatMap(({ access = 'read', target }) => (access === 'read' ? [] : target.resolved)),
  );
  const outside = [
    ...trace.steps.flatMap((step) => wordsOf(step).filter((word) => leadsOutside(word, step.folders))),
    ...trace.lines.flatMap(({ source }) => looseWordsIn(source).filter((word) => leadsOutside(word, ['.']))),
  ].find((path) => !written.includes(path) && !(path.startsWith('/') && isWithin(survey.root, path)));
  return outside && `it reads ${quote(outside)}, outside the project`;
}

/** The name of a variable or option that a command sets to a URL, or to a path outside the project. */
export function findOutsideSetting({ trace }: Subject): string | undefined {
  for (const { tool, args, command, folders } of trace.steps) {
    const isDeclaration = lists('export local readonly declare', tool);
    const given = args.filter(({ value }) => isDeclaration || /^--[\w-]*(dir|tree|output)[\w-]*=/.test(value));
    for (const { resolved } of [...command.assignments, ...given]) {
      const [, name = '', value = ''] = /^([\w-]+)=(.*)/s.exec(resolved) ?? [];
      if (!SEARCH_PATH.test(name) && (URL.test(value) || leadsOutside(value, folders))) return name;
    }
  }
  return undefined;
}

function usesNetwork({ tool, args, command }: Step): boolean {
  if (command.remote || lists(CLIENTS, tool)) return true;
  const operands = readArguments(readGlobalOptions(tool, args)?.operands ?? args).operands.map(({ value }) => value);
  const [first = '', second = ''] = operands;
  if (lists(MOSTLY_REMOTE, tool)) return !lists(LOCAL_WORK, first === 'compose' ? second : first);
  if (tool === 'git')
    return lists(REMOTE_GIT_WORK, first) || (lists('submodule remote lfs', first) && lists('update pull push', second));
  return lists(PACKAGE_MANAGERS, tool) && lists(REGISTRY_WORK, lists('pip mod', first) ? second : first);
}

/** The words by which a command can reach something. What it only prints or searches for is none. */
function wordsOf({ use, args, paths, command, inlineProgram }: Step): string[] {
  const [program, ...rest] = command.words;
  const given = use === 'utility' || command.program === 'git' ? [...paths, ...wordsAfter(args, PATH_OPTION)] : rest;
  const inputs = command.redirects.flatMap(({ access, target }) => (access === 'read' ? target : []));
  const words = [...given, ...inputs, ...(program?.resolved.startsWith('..') ? [program] : [])]
    .map(({ resolved }) => resolved)
    .filter((word) => word !== inlineProgram);
  const literals = stringsIn(inlineProgram ?? '').filter((literal) => literal !== '/');
  return [...words.map((word) => word.replace(/^[\w-]+=/, '')), ...literals];
}

function leadsOutside(word: string, folders: readonly string[]): boolean {
  if (/^(~[\w-]*|\$\{?(HOME|OLDPWD)\}?)([/\\]|$)|^[a-z]:[/\\]|^\\\\\w/i.test(word)) return true;
  // `/api/users` is a route or a regex, unless this machine has an `/api`.
  if (word.startsWith('/')) return !HARMLESS_PATH.test(word) && existsSync(`/${word.split('/').find(Boolean) ?? ''}`);
  const escapes = (folder: string) => /^\.\.(\/|$)/.test(posix.join(folder, word.replaceAll('\\', '/')));
  return !word.includes('$') && folders.every(escapes);
}
