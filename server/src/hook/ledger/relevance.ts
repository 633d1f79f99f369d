import { posix } from 'node:path';
import type { Packs, RunnerSection } from '../../packs/index.ts';
import { pathFrom } from '../../shell/index.ts';
import { oncePer } from '../../system/index.ts';
import { commandText, ecosystemOf, findAllIn, findIn, isCheck, packageOf } from '../../tools/index.ts';
import type { ChangedFile } from './changes.ts';
import { runsCheck } from './project.ts';
import type { Run } from './step.ts';

const LANGUAGE_SIGNS: readonly RunnerSection[] = ['tool_ran', 'tests_passed', 'tests_failed', 'build_failed'];
const IMPORT = /\b(?:from|import|require\w*|include|using|use)[ (]+["']?([\w@./:-]+(?:, *\w+)*)(?: import\b)?/g;
const PACKAGE_OF_FILE = /(?:^|\/)(?:packages|apps|crates|libs|services)\/([^/]+)\//;
const PACKAGE_IN_COMMAND = /(?:[ =](?:\.\/)?(?:packages|apps|crates)\/|(?:--filter|--workspace| -F)[ =])(\S+)/g;
const FOLDER_OPTION = /^(?:npm|pnpm|yarn|bun|make|go|just)\b.* (?:--prefix|--cwd|--dir|-C)[ =]([\w./-]+)/;

/** Whether a run could have told if this change works, going by language, package and folder. */
export function isRelevantTo(run: Run, change: ChangedFile, packs: Packs): boolean {
  const { kind, ecosystem } = run.purpose();
  if (kind === 'read-only' || kind === 'format') return false;
  if (kind === 'unseen' || kind === 'ci' || kind === 'gate') return true;
  if (change.mapping?.checks.length) return change.mapping.checks.some((check) => runsCheck(run.text, check));
  if (kind === 'install') return change.role === 'supporting' && change.ecosystem === ecosystem;
  if (kind === 'probe') return probes(run, change, packs);
  // A program can drive another in any language, from any folder.
  if (!isCheck(kind) || names(run.text, change) || namesPackage(run, change)) return true;
  return sharesLanguage(run, change, packs) && !isElsewhere(run, change, packs);
}

export function sharesLanguage(run: Run, change: ChangedFile, packs: Packs): boolean {
  const { ecosystem } = change;
  const own = run.purpose().ecosystem;
  if (!own || !ecosystem || own === ecosystem) return true;
  return foreignTo(change, packs).includes(own) || languagesShown(run, packs).includes(ecosystem);
}

// Each run is held against each change, so what concerns only one of them is worked out once.
const foreignTo = oncePer(({ name }: ChangedFile, packs: Packs) => ecosystemsIn('foreign_file', name, packs));

/** A package script can start another language's tools, which their output gives away. */
const languagesShown = oncePer((run: Run, packs: Packs) =>
  LANGUAGE_SIGNS.flatMap((section) => ecosystemsIn(section, run.output(), packs)),
);

function ecosystemsIn(section: RunnerSection, text: string, packs: Packs): (string | undefined)[] {
  return [...new Set(findAllIn(packs, section, text).map((hit) => ecosystemOf(packs, hit)))];
}

/** Whether it has to build the code before it can check it, as `go test` does. */
export function compiles({ command }: Run, packs: Packs): boolean {
  return command !== undefined && findIn(packs, 'compiling_command', commandText(command)) !== undefined;
}

export function names(text: string, { path }: Pick<ChangedFile, 'path'>): boolean {
  return text.includes(posix.basename(path));
}

/** A monorepo's task runner runs a project's own tools, in whatever language: `nx lint billing`. */
function namesPackage({ text }: Run, { name }: ChangedFile): boolean {
  const own = PACKAGE_OF_FILE.exec(name)?.[1];
  return (
    own !== undefined && text.split(/[\s=:,]/).some((word) => word === own || word.replace(/^@[^/]+\//, '') === own)
  );
}

function probes(run: Run, change: ChangedFile, packs: Packs): boolean {
  const isOwnLanguage = change.ecosystem !== undefined && run.purpose().ecosystem === change.ecosystem;
  if (isOwnLanguage) return names(run.text, change) || mayLoadProject(run.text, packs);
  return (change.role === 'supporting' || !change.ecosystem) && names(run.text, change);
}

/** Code that imports only the likes of `json` is reading some data, and is no check of the project. */
function mayLoadProject(code: string, packs: Packs): boolean {
  const modules = Array.from(code.matchAll(IMPORT), ([, list = '']) => list.split(/, */)).flat();
  return modules.some((name) => !findIn(packs, 'standard_module', name));
}

function isElsewhere(run: Run, change: ChangedFile, packs: Packs): boolean {
  const apart = foldersApart(foldersOfRun(run), foldersOfChange(change)) ?? packagesApart(run, change.name, packs);
  if (!apart) return false;
  const [own, other] = apart;
  const isShared = findIn(packs, 'shared_folder', own) ?? apart.find((folder) => findIn(packs, 'side_folder', folder));
  const isMentioned = (text: string) => text.includes(`/${own}`) || text.includes(`${own}/`);
  return own !== other && !isShared && !isMentioned(run.text) && !(own !== 'src' && isMentioned(run.output()));
}

const foldersOfRun = oncePer(({ folder, text }: Run) => {
  const given = FOLDER_OPTION.exec(text)?.[1];
  const path = folder === undefined || given === undefined ? folder : pathFrom(folder, given);
  return path?.toLowerCase().split('/') ?? [];
});
const foldersOfChange = oncePer(({ path }: ChangedFile) => posix.dirname(path).split('/'));

/** Where the paths of a file and of a folder part: the file's branch, then the other. */
function foldersApart(others: readonly string[], owns: readonly string[]): [string, string] | undefined {
  const fork = owns.findIndex((part, index) => part.toLowerCase() !== others[index]);
  const [own, other] = [owns[fork], others[fork]];
  // Paths with no folder in common are more often one place spelled two ways, as through a link.
  return fork > 1 && own && other ? [own, other] : undefined;
}

function packagesApart({ text, command }: Run, name: string, packs: Packs): [string, string] | undefined {
  const own = PACKAGE_OF_FILE.exec(name)?.[1];
  if (!own) return undefined;
  const aimedAt = Array.from(text.matchAll(PACKAGE_IN_COMMAND), ([, target = '']) => target);
  if (command && aimedAt.length === 0) aimedAt.push(...[packageOf(command, packs) ?? []].flat());
  const mayCover = (target: string) => /\*|\.\.\.|!/.test(target) || target.includes(own);
  const [first] = aimedAt;
  return first && !aimedAt.some(mayCover) ? [own, first] : undefined;
}
