import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { listFolder } from '../../../system/file-kinds.ts';
import type { Environment } from '../../../system/folders.ts';
import { isWithin } from '../../../system/paths.ts';
import { runProcess } from '../../../system/process.ts';
import { quote } from '../../../system/text.ts';
import { mentions, realPathOf } from '../../worlds/links.ts';
import type { Survey } from '../../worlds/survey.ts';
import { searchesAndFails } from './absence.ts';
import { withAncestors } from './roles.ts';
import type { Subject } from './subject.ts';

const ONLINE_CODE = /\bfetch\(|\b(urllib|requests|httpx|axios|socket|net\/http)\b|['"](node:)?(https?|net)['"]/;
const ASKS_FOR_SITES = 'import site; print(*site.getsitepackages(), site.getusersitepackages(), sep="\\n")';

export interface Circumstances {
  readonly realEnv: Environment;
  readonly worldEnv: Environment;
  /** What the command printed in the worlds. */
  readonly output: string;
  readonly signal: AbortSignal | undefined;
}

/** Why passing with the source broken may be the fault of the worlds, and not of the command. */
export async function findDoubt(subject: Subject, circumstances: Circumstances): Promise<string | undefined> {
  const { trace, survey, roles, tests, isAbsence } = subject;
  const { realEnv, worldEnv, output } = circumstances;
  if (isAbsence || tests.some(searchesAndFails)) {
    return 'it passes on finding nothing, and no world held what it looks for';
  }
  const secret = secretReadBy(subject);
  if (secret !== undefined) return `it reads ${quote(secret)}, and no world holds a secret path`;

  const code = [...trace.programs.map(({ text }) => text), ...tests];
  const variable = variablesIn([...trace.lines.map(({ source }) => source), ...code]).find(
    (name) => realEnv[name] && worldEnv[name] === undefined,
  );
  if (variable !== undefined) return `it reads the variable ${variable}, which no world has`;
  if (code.some((text) => ONLINE_CODE.test(text))) return 'it may be checking a service, which no world changes';
  if (roles.onlyReads) return undefined;

  const wayBack = mentions(output, survey.root)
    ? 'its output names the real project'
    : await findWayBack(subject, circumstances);
  return wayBack && `its environment leads back to the real project: ${wayBack}`;
}

export function secretReadBy({ survey, roles }: Subject): string | undefined {
  return survey.secrets.find((path) => withAncestors(path).some((part) => roles.named.has(part)));
}

function variablesIn(texts: readonly string[]): string[] {
  const mention = /(?:\$[{(]?|\b(?:env|environ|getenv|printenv|ENV)(?:\.get|\.fetch)?[ .[({'"]{1,3})([A-Za-z_]\w*)/g;
  return texts.flatMap((text) => [...text.matchAll(mention)].map(([, name = '']) => name));
}

async function findWayBack(
  { trace, survey }: Subject,
  { worldEnv, signal }: Circumstances,
): Promise<string | undefined> {
  const programs = trace.steps.flatMap(({ use, command }) =>
    use === 'utility' ? [] : (command.words[0]?.resolved ?? []),
  );
  const paths = programs.flatMap(
    (name) => which.sync(name, { path: worldEnv.PATH ?? worldEnv.Path, nothrow: true }) ?? [],
  );
  const linked = paths.find((path) => !path.startsWith('.') && isWithin(survey.root, realPathOf(path) ?? '/'));
  if (linked !== undefined) return `${quote(linked)} is a link into it`;
  if (![...survey.files].some((path) => path.endsWith('.py'))) return undefined;

  const pythons = paths.flatMap((path) =>
    /python[\d.]*(\.exe)?$/.test(path) ? path : [join(path, '..', 'python3'), 'python3'],
  );
  for (const python of new Set(pythons)) {
    const { stdout } = await runProcess([python, '-c', ASKS_FOR_SITES], {
      cwd: worldEnv.PWD ?? '.',
      env: worldEnv,
      timeoutMs: 20_000,
      signal,
    });
    const install = stdout.split(/\r?\n/).flatMap((site) => editableInstallsIn(site, survey))[0];
    if (install !== undefined) return `${quote(install)} is an editable install`;
  }
  return undefined;
}

function editableInstallsIn(site: string, { root }: Survey): string[] {
  return listFolder(site)
    .filter((child) => child.isFile() && /\.(pth|egg-link)$|^_+editable.*\.py$/.test(child.name))
    .map(({ name }) => name)
    .filter((name) => mentions(readFileSync(join(site, name), 'utf8').replaceAll('\\\\', '\\'), root));
}
