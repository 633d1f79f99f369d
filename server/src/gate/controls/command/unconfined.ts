import { join } from 'node:path';
import which from 'which';
import { findDestructive } from '../../../guard/index.ts';
import type { Packs } from '../../../packs/index.ts';
import { variablesSetBy, LAUNCHERS, lists, redirectedFiles } from '../../../shell/index.ts';
import { isWithin, listFolder, MEGABYTE, quote, realPathOf, runProcess, tryTextFile } from '../../../system/index.ts';
import { type TraceStep, writesNothing } from '../../../tools/index.ts';
import { mentions } from '../../worlds/copy.ts';
import type { Stage } from '../../worlds/world.ts';
import type { CheckAnalysis } from './analysis.ts';
import { findOutsideInput, findOutsideSetting } from './outside.ts';

// What controls need to know where there is no sandbox.

const PLAIN_WRAPPERS = 'sh bash dash env command timeout nice xargs find';
const SYNTAX_CHECK = /^((ba|da)?sh -n|node (-c|--check)|ruby -c|php -l)( [^-]\S*)+$/;
const CHOOSES_CODE = /^(PATH|NODE_OPTIONS|RUBYOPT|BASH_ENV|RIPGREP_CONFIG_PATH|(DY)?LD_\w+)=/;
const ASKS_FOR_SITES = 'import site; print(*site.getsitepackages(), site.getusersitepackages(), sep="\\n")';

/** Whether all that a command runs is known to do nothing but read. */
export function isKnownToOnlyRead({ trace: { lines, steps } }: CheckAnalysis): boolean {
  const isUnderstood = lines.every(
    ({ unparsed, limit, wrappers }) =>
      unparsed.length === 0 && limit === undefined && wrappers.every(({ program }) => lists(PLAIN_WRAPPERS, program)),
  );
  return isUnderstood && steps.every(onlyReads);
}

/** Consent to run in a plain copy is none to repeat what is plainly aimed beyond it. A clause that says what. */
export function whyNotRepeated(analysis: CheckAnalysis, packs: Packs): string | undefined {
  const { trace, project } = analysis;
  for (const line of trace.lines) {
    const { commands, unchecked } = findDestructive(line, packs, { most: 1 });
    if (commands.length > 0) return 'it holds a destructive command';
    if (unchecked) return `it could not be read to the end (${unchecked})`;
    if (line.wrappers.some(({ program }) => LAUNCHERS[program]?.changesUser)) return 'it acts as another user';
  }
  const texts = [...trace.lines.map(({ source }) => source), ...trace.programs.map(({ text }) => text)];
  if (texts.some((text) => mentions(text, project.root))) return 'it names the real project by its absolute path';
  const setting = findOutsideSetting(analysis);
  if (setting !== undefined) return `${quote(setting)} leads outside the project`;
  const written = trace.steps
    .flatMap(({ command }) => redirectedFiles(command, 'written'))
    .find(({ resolved }) => /^(~|\$\{?HOME|\.\.\/|\/(?!dev\/))/.test(resolved));
  return written ? `it writes to ${quote(written.resolved)}` : findOutsideInput(analysis);
}

/** How a command that runs in a plain copy may have got at the real, intact source. */
export async function findLinkToRealProject(
  analysis: CheckAnalysis,
  { root, env }: Stage,
  output: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { trace, project } = analysis;
  if (trace.lines.some(({ source }) => mentions(source, project.root))) return 'it names that by its absolute path';
  if (mentions(output, project.root)) return 'its output names that';
  // It loads no package, and nobody consented to an interpreter being started.
  if (isKnownToOnlyRead(analysis)) return undefined;
  const paths = trace.steps
    .flatMap(({ use, command }) => (use === 'utility' ? [] : (command.words[0]?.resolved ?? [])))
    .flatMap((name) => which.sync(name, { path: env.PATH ?? env.Path, nothrow: true }) ?? []);
  const linked = paths.find((path) => !path.startsWith('.') && isWithin(project.root, realPathOf(path) ?? '/'));
  if (linked !== undefined) return `${quote(linked)} is a link into it`;
  if (![...project.files].some((path) => path.endsWith('.py'))) return undefined;

  const pythons = paths.flatMap((path) =>
    /python[\d.]*(\.exe)?$/.test(path) ? path : [join(path, '..', 'python3'), 'python3'],
  );
  for (const python of new Set(pythons)) {
    const { stdout } = await runProcess([python, '-c', ASKS_FOR_SITES], { cwd: root, env, timeoutMs: 20_000, signal });
    const install = stdout.split(/\r?\n/).flatMap((site) => editableInstallsIn(site, project.root))[0];
    if (install !== undefined) return `${quote(install)} is an editable install`;
  }
  return undefined;
}

function onlyReads({ use, command, isShellScript }: TraceStep): boolean {
  if (command.remote || variablesSetBy(command).some(({ value }) => CHOOSES_CODE.test(value))) return false;
  if (use === 'utility') return writesNothing(command) && !command.words[0]?.value.startsWith('.');
  // What a shell script runs is a step of its own.
  const isHarmless = isShellScript === true || SYNTAX_CHECK.test(command.words.map(({ value }) => value).join(' '));
  return isHarmless && writesNothing({ ...command, words: [] });
}

function editableInstallsIn(site: string, root: string): string[] {
  return listFolder(site)
    .map(({ name }) => name)
    .filter((name) => /\.(pth|egg-link)$|^_+editable.*\.py$/.test(name))
    .filter((name) => mentions(tryTextFile(join(site, name), MEGABYTE)?.replaceAll('\\\\', '\\') ?? '', root));
}
