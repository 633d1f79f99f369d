// What a file is, as far as its path tells. Paths are relative to the project, with forward slashes.
import type { Packs, RunnerSection } from '../packs/index.ts';
import { nameOf } from './project-files.ts';
import { ecosystemOf, findAllIn, findIn } from './sections.ts';

export interface FileKind {
  /** A `supporting` file is configuration or a script. */
  readonly role: 'source' | 'supporting';
  readonly ecosystem: string | undefined;
}

/** Its files are scripts, where those of the other ecosystems' `supporting_file` are manifests. */
export const SHELL_ECOSYSTEM = 'shell';

const TOOL_FOLDER = /(^|\/)(scripts?|tools?|checks?|\.?ci)\//;
const CHECKING_WORD =
  /check|verif|test|lint|valid|smoke|audit|assert|ensure|sanity|guard|doctor|(\b|_)(ci|qa|gate|spec)(\b|_)/i;
const COMPARING_WORD =
  /compar|diff|golden|regress|parity|conform|reconcil|eval|e2e|integrity|consisten|replay|bench|simulat|fuzz|probe|health/i;
const PRODUCT_PATH =
  /(^|\/)((src|lib|app|bin|cmd|dist|build|out)\/|(main|app|index|cli|server|manage|__main__)(\.\w+)?$)/;

/** Undefined for a file that no pack lists. */
export function kindOfFile(path: string, packs: Packs): FileKind | undefined {
  const source = findIn(packs, 'source_file', path);
  const hit = source ?? findIn(packs, 'supporting_file', path);
  return hit && { role: source ? 'source' : 'supporting', ecosystem: ecosystemOf(packs, hit) };
}

/** Whether it is written in a programming language. */
export const isCode = cached(
  (path, packs) =>
    ecosystemsListing('source_file', path, packs).length > 0 ||
    ecosystemsListing('supporting_file', path, packs).includes(SHELL_ECOSYSTEM),
);

export const isTest = cached((path, packs) => findIn(packs, 'test_code_file', path) !== undefined);

export const isToolchainFile = cached((path, packs) => findIn(packs, 'toolchain_file', path) !== undefined);

/** Whether it tells a tool how to build or check the project. */
export const isManifest = cached(
  (path, packs) =>
    isToolchainFile(path, packs) ||
    findIn(packs, 'config_file', path) !== undefined ||
    ecosystemsListing('supporting_file', path, packs).some((name) => name !== SHELL_ECOSYSTEM),
);

/**
 * Whether a file that a command executes is the work being checked, and not the checker: `src/cli.js --help`, or
 * `greet.sh` where something else judges how it behaves.
 */
export function isUnderTest(path: string, isJudged: boolean, packs: Packs): boolean {
  if (hasCheckingName(path) || isTest(path, packs)) return false;
  return isJudged || (PRODUCT_PATH.test(path) && !isInToolFolder(path));
}

/** Whether a script is one of the project's own checks, going by its name and folder. */
export function isOwnCheck(path: string, packs: Packs): boolean {
  if (!/[./]/.test(path) || findIn(packs, 'scratch_file', path)) return false;
  return isTest(path, packs) || hasCheckingName(path) || (isInToolFolder(path) && COMPARING_WORD.test(nameOf(path)));
}

export function isInToolFolder(path: string): boolean {
  return TOOL_FOLDER.test(path);
}

export function hasCheckingName(path: string): boolean {
  return CHECKING_WORD.test(nameOf(path));
}

function ecosystemsListing(section: RunnerSection, path: string, packs: Packs): string[] {
  return findAllIn(packs, section, path).flatMap((hit) => ecosystemOf(packs, hit) ?? []);
}

/** The gate asks about every file of a project, for each command and each world. */
function cached(test: (path: string, packs: Packs) => boolean): typeof test {
  const answersByPacks = new WeakMap<Packs, Map<string, boolean>>();
  return (path, packs) => {
    const answers = answersByPacks.get(packs) ?? new Map<string, boolean>();
    const answer = answers.get(path) ?? test(path, packs);
    answersByPacks.set(packs, answers.set(path, answer));
    return answer;
  };
}
