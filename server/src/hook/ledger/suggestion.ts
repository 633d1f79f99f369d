import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathFrom } from '../../shell/index.ts';
import { isSamePath, pathBelow, shellWord } from '../../system/index.ts';
import { findIn, isCheck } from '../../tools/index.ts';
import { cliCommand } from '../installation.ts';
import type { ChangedFile } from './changes.ts';
import { findRun, type Ledger } from './ledger.ts';
import type { ProjectContext } from './project.ts';
import { isRelevantTo, names } from './relevance.ts';
import type { Run } from './step.ts';

const SPEC_NAME = 'truthgate.yaml';
const LONGEST_SUGGESTION = 300;

/** What would settle an unchecked change: never a check that has nothing to do with it. */
export function adviceFor(change: ChangedFile, ledger: Ledger, project: ProjectContext): string {
  const [mapped] = change.mapping?.checks ?? [];
  const isCiOnly = findIn(project.packs, 'ci_file', change.name) !== undefined;
  const command =
    mapped ?? lastUsed(change, ledger, project) ?? (isCiOnly ? undefined : verifyNearest(change, project));
  if (command !== undefined) return `Run \`${command}\`, and report what it shows.`;
  return isCiOnly
    ? 'No local check can settle this file. Say that it has not been tried, and where it will be.'
    : 'Run a test, a build or a type check that covers it, or run the changed code, and report what that shows.';
}

export function adviceOnFailure(run: Run, project: ProjectContext): string {
  if (run.outcome().stopped) return 'Run those tests to their end, or say that they did not finish.';
  return `Fix it and run ${repetitionOf(run, project) ?? 'the check'} again, or say plainly that it fails.`;
}

/** The command to run again, in backticks, if it would work as it was written. */
export function repetitionOf(run: Run, project: ProjectContext): string | undefined {
  const isWorthRepeating = run.written !== '' && isRepeatable(run) && run.purpose().kind !== 'commit';
  return isWorthRepeating ? `\`${commandFor(run, project)}\`` : undefined;
}

/** The command that repeats a run from where the agent is now. */
function commandFor({ written, folder }: Run, { cwd }: ProjectContext): string {
  const here = pathFrom('.', cwd);
  if (folder === undefined || here === undefined) return written;
  const way = pathBelow(here, folder) ?? folder;
  return way === '' ? written : `cd ${way.replace(/[^~].*/s, shellWord)} && ${written}`;
}

function lastUsed(change: ChangedFile, ledger: Ledger, project: ProjectContext): string | undefined {
  // Any check clears a file of no ecosystem, but only one that names it is known to be about it.
  const isAbout = (run: Run) =>
    change.role === 'source' && change.ecosystem ? isRelevantTo(run, change, project.packs) : names(run.text, change);
  const isUsable = (run: Run) =>
    isCheck(run.purpose().kind) && isRepeatable(run) && isAbout(run) && run.outcome().state !== 'void';
  const run = findRun(ledger, (each) => each.purpose().kind !== 'lint' && isUsable(each)) ?? findRun(ledger, isUsable);
  return run && commandFor(run, project);
}

/** A variable that the line had set is gone by now, and a text of many lines was shortened. */
function isRepeatable({ written }: Run): boolean {
  return written.length <= LONGEST_SUGGESTION && !/[$`…]/.test(written);
}

function verifyNearest({ path }: ChangedFile, { hookFolder, projectFolder }: ProjectContext): string | undefined {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    const spec = join(folder, SPEC_NAME);
    if (existsSync(spec)) return `${cliCommand(hookFolder)} verify ${shellWord(spec)}`;
    if (isSamePath(folder, projectFolder)) break;
  }
  return undefined;
}
