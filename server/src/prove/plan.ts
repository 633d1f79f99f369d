// All that can be known about a change before anything runs.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  analyseCommands,
  type CheckAnalysis,
  listIgnored,
  listProject,
  ownFilesOf,
  type ProjectListing,
  type ReceiptOptions,
} from '../gate/index.ts';
import { loadProjectPacks } from '../packs/index.ts';
import {
  type Environment,
  LIMITS,
  listOf,
  plural,
  quote,
  readTextFile,
  realPlace,
  UserError,
} from '../system/index.ts';
import { isTest } from '../tools/index.ts';
import { type Base, findBase, openRepository } from './change/base.ts';
import { type Change, pathBetween, readChange } from './change/change.ts';
import { diffFrom } from './change/diff.ts';
import { Waivers } from './change/waivers.ts';
import { followRenames } from './checks/renames.ts';
import { isSameCheck, readSpecs, type Specs } from './checks/specs.ts';
import { rangesOf } from './ranges/find.ts';
import type { ChangedRange } from './ranges/range.ts';

/** Paths start at the spec's root. */
export interface Plan {
  readonly top: string;
  readonly base: Base;
  readonly specs: Specs;
  readonly specFile: string;
  readonly project: ProjectListing;
  /** Of each command of the spec, in either version. */
  readonly analyses: readonly CheckAnalysis[];
  readonly change: Change;
  /** Without those that are waived. */
  readonly ranges: readonly ChangedRange[];
  readonly waivers: Waivers;
  readonly notes: readonly string[];
}

export interface PlanOptions extends ReceiptOptions {
  readonly env: Environment;
  /** The change starts where HEAD left this commit. By default that is the default branch. */
  readonly base?: string;
  readonly signal?: AbortSignal;
}

const PATHS_NAMED = 3;

export async function planProof(specPath: string, options: PlanOptions): Promise<Plan> {
  const { env, signal = new AbortController().signal } = options;
  const specPlace = realPlace(resolve(specPath));
  const folder = resolve(specPlace, '..');
  // A missing spec is the plainer fault, so it is named before any of git's.
  const explain = (error: unknown) => {
    if (!existsSync(specPath)) readTextFile(specPath, LIMITS.specBytes);
    throw error;
  };
  const repository = await openRepository(folder, env, signal).catch(explain);
  const base = await findBase(repository, options.base).catch(explain);
  const { top } = repository;
  const asWritten = await readSpecs(specPath, base.commit, repository);
  const { root } = asWritten;
  if (!existsSync(root)) throw new UserError(`the root folder ${quote(root, Infinity)} does not exist`);
  if ((await repository.tryAsk(['check-ignore', '--', root])) !== undefined) {
    throw new UserError(
      `git ignores ${quote(root, Infinity)}, so it knows no change there. Run \`git init\` in that folder.`,
    );
  }

  const packs = loadProjectPacks(env, root);
  const specFile = pathBetween(specPlace, '', root);
  const written = [...ownFilesOf(root, options), ...ownFilesOf(root, {})]
    .map((path) => pathBetween(realPlace(path), '', top))
    .filter((path) => !path.startsWith('../'));
  const diffs = await diffFrom(base.commit, repository, written);
  const renames = diffs
    .flatMap(({ old, now }) =>
      old && now ? { from: pathBetween(top, old.path, root), to: pathBetween(top, now.path, root) } : [],
    )
    .filter(({ from, to }) => from !== to && isTest(from, packs));
  const specs = { ...asWritten, pairs: asWritten.pairs.map((pair) => followRenames(pair, renames)) };
  const commands = specs.pairs.flatMap(({ old, now }) =>
    [old, now].flatMap((check) => (check?.type === 'command' ? check : [])),
  );
  const distinct = commands.filter((check, index) => commands.findIndex((one) => isSameCheck(one, check)) === index);
  const analyses = await analyseCommands(distinct, { root, specPath: specFile, env, packs }, signal);
  const project =
    analyses[0]?.project ?? (await listProject(root, { packs, ignored: await listIgnored(root, env, signal), signal }));
  const change = await readChange(diffs, { repository, project, analyses, signal });

  const spec = { old: specs.old, now: specs.now && { path: specFile, text: specs.now.text, parsed: undefined } };
  const waivers = new Waivers(
    [spec, ...change.files.filter(({ path, role }) => path !== specFile && role !== 'other')],
    specFile,
    (path) => pathBetween(top, path, root),
  );
  const ranges = rangesOf(
    change.files.filter(({ role }) => role === 'source'),
    packs,
  ).filter((range) => !waivers.excusesLines(range));

  const named = (paths: readonly string[]) => {
    const more = paths.length > PATHS_NAMED ? [`${paths.length - PATHS_NAMED} more`] : [];
    return listOf([...paths.slice(0, PATHS_NAMED).map((path) => quote(pathBetween(root, path, top))), ...more]);
  };
  const outside = change.outside.filter((path) => path !== specFile);
  const illustrations = change.files.filter(({ role }) => role === 'illustration').map(({ path }) => path);
  const unread = change.files.filter(({ role, unreadable }) => role === 'test' && unreadable).map(({ path }) => path);
  const notes = [
    !specs.old && 'The base has no spec that can be read, so the spec as it stands judges.',
    outside.length > 0 &&
      `${plural(outside.length, 'changed file')} outside the spec's root got no outcome: ${named(outside)}.`,
    illustrations.length > 0 && `Examples, documentation and benchmarks get no outcome: ${named(illustrations)}.`,
    unread.length > 0 && `Test files that are too large or no UTF-8 text were not read: ${named(unread)}.`,
    waivers.withoutReason.length > 0 && `A waiver without a reason does not count: ${named(waivers.withoutReason)}.`,
  ];
  return {
    top,
    base,
    specs,
    specFile,
    project,
    analyses,
    change,
    ranges,
    waivers,
    notes: notes.filter((note) => note !== false),
  };
}
