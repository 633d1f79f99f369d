import { dirname, resolve } from 'node:path';
import {
  asArray,
  asObject,
  asString,
  type JsonObject,
  listOf,
  plural,
  quote,
  type Repository,
} from '../../system/index.ts';
import { hashOfFile, pathsIn } from './code.ts';
import { filesOfLog } from './log-files.ts';
import { askGit, type GitAccess, readTree } from './tree.ts';

export interface LastRun {
  /** Such as `Last verdict: PASS (2 verified) from verify of truthgate.yaml, at 2026-01-01T10:00:00Z.` */
  readonly verdict: string;
  /** Whether that is about the working tree as it stands. */
  readonly standing: 'current' | 'stale' | 'unknown';
  /** The standing, as a sentence with its reason. */
  readonly detail: string;
  /** The entry's own fields, for a program to read. One that it lacks is null. */
  readonly fields: JsonObject;
}

/** Where to look for the code when the log was kept outside its repository. */
export interface Project extends GitAccess {
  readonly folder: string;
}

type Standing = Pick<LastRun, 'standing' | 'detail'>;

const HEADLINES: Record<string, Partial<Record<string, string>>> = {
  verify: { 0: 'PASS', 2: 'FAIL', 3: 'UNVERIFIED', 4: 'FAIL_CONSTANT' },
  prove: { 0: 'PROVED', 2: 'FAIL', 3: 'UNVERIFIED', 4: 'NOT PROVED' },
};
const FIELDS = ['spec', 'exit_code', 'timestamp', 'commit', 'tree', 'spec_hash', 'base', 'only'];
const PATHS_SHOWN = 3;

/** What an entry says, and whether it still holds. Any field may be missing: other versions and tools write logs too. */
export async function describeLastRun(entry: JsonObject, logPath: string, project: Project): Promise<LastRun> {
  const command = entry.command === 'prove' ? 'prove' : 'verify';
  const fields = { command, ...Object.fromEntries(FIELDS.map((name) => [name, entry[name] ?? null])) };
  return { verdict: verdictOf(entry, command), fields, ...(await standingOf(entry, logPath, project)) };
}

function verdictOf(entry: JsonObject, command: string): string {
  const isPartial = command === 'prove' && entry.exit_code === 0 && Number(asObject(entry.summary).inconclusive) > 0;
  const headline = isPartial ? 'PARTLY PROVED' : HEADLINES[command]?.[String(entry.exit_code)];
  const [spec, timestamp, commit, base] = [entry.spec, entry.timestamp, entry.commit, entry.base].map(asString);
  const counts = countsOf(entry, command);
  const parts = [
    `${headline ?? 'no verdict'}${counts && ` (${counts})`} from ${command}${spec ? ` of ${spec}` : ''}`,
    entry.only !== undefined && `only ${some(textsOf(entry.only))} and not the other checks`,
    entry.no_controls === true && 'without controls',
    timestamp && `at ${timestamp}`,
    commit && `with HEAD at ${commit.slice(0, 7)}`,
    base && `against the base ${base.slice(0, 7)}`,
  ];
  return `Last verdict: ${parts.filter(Boolean).join(', ')}.`;
}

function countsOf(entry: JsonObject, command: string): string {
  const verdicts = asArray(entry.checks).map((check) => asObject(check).verdict);
  const ofChecks = (verdict: string) => [verdicts.filter((one) => one === verdict).length, verdict] as const;
  const ofSummary = (outcome: string) => [Number(asObject(entry.summary)[outcome]), outcome] as const;
  const counts = [
    ...['fail_constant', 'failed', 'unverified'].map(ofChecks),
    ...(command === 'prove'
      ? ['weakened', 'unnoticed', 'inconclusive', 'covered', 'pinned'].map(ofSummary)
      : [ofChecks('verified'), ofSummary('weak')]),
  ];
  return counts.flatMap(([count, name]) => (count > 0 ? `${count} ${name}` : [])).join(', ');
}

async function standingOf(entry: JsonObject, logPath: string, project: Project): Promise<Standing> {
  if (typeof entry.tree !== 'string') {
    const why = asString(entry.tree_unknown);
    return unknown(why ? `the run could not name the code (${why})` : 'this entry does not name the code');
  }
  const compareIn = (folder: string) =>
    askGit(folder, project, (repository, access) => compare(entry, logPath, repository, access));
  const beside = await compareIn(dirname(resolve(logPath)));
  const found = 'unknown' in beside ? await compareIn(project.folder) : beside;
  return 'unknown' in found ? unknown(found.unknown) : found;
}

async function compare(
  entry: JsonObject,
  logPath: string,
  repository: Repository,
  access: GitAccess,
): Promise<Standing> {
  const without = [...textsOf(entry.tree_without), ...pathsIn(repository, filesOfLog(logPath))];
  const { hash } = await readTree(repository, without, access);
  const inRun = asObject(entry.changed_in_run);
  const changed = some(textsOf(inRun.paths), Number(inRun.count));
  if (inRun.tracked === true) return stale(`${changed} changed while the checks ran`);
  if (hash !== entry.tree && hash !== inRun.tree) {
    const commit = await repository.commitOf('HEAD');
    const moved = commit !== undefined && commit !== entry.commit ? `, and HEAD is now ${commit.slice(0, 7)}` : '';
    return stale(`files have changed since${moved}`);
  }
  // The spec may be ignored by git, or lie outside the repository.
  const specFile = asString(entry.spec_file);
  if (specFile !== undefined && hashOfFile(resolve(repository.top, specFile)) !== entry.spec_hash) {
    return stale('the spec has changed since');
  }
  if (inRun.tree === undefined) return { standing: 'current', detail: 'It is about the working tree as it stands.' };
  // A new source file and a check's report look alike.
  return unknown(
    `nothing else has changed, but the untracked ${changed} did while the checks ran. ` +
      'Have git ignore what a check writes',
  );
}

function stale(reason: string): Standing {
  return { standing: 'stale', detail: `It is not about the working tree as it stands: ${reason}.` };
}

function unknown(reason: string): Standing {
  return { standing: 'unknown', detail: `Cannot tell whether it is about the working tree as it stands: ${reason}.` };
}

function some(names: readonly string[], count = names.length): string {
  const shown = names.slice(0, PATHS_SHOWN).map((name) => quote(name));
  return listOf(count > shown.length ? [...shown, plural(count - shown.length, 'other')] : shown);
}

function textsOf(value: unknown): string[] {
  return asArray(value).flatMap((item) => asString(item) ?? []);
}
