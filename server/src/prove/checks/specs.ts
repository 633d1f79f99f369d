// The spec as the base has it and as it stands, and which of their checks judge the change.
import { existsSync } from 'node:fs';
import { type Check, readSpec, rootOf, type SpecDocument, specOf } from '../../gate/index.ts';
import { LIMITS, pathBelow, placeFinder, readTextFile, realPlace, type Repository } from '../../system/index.ts';

export interface Specs {
  readonly path: string;
  readonly root: string;
  /** Undefined if the base has none, or one with mistakes. */
  readonly old: SpecDocument | undefined;
  /** Undefined if the change deletes it. */
  readonly now: SpecDocument | undefined;
  /** One for each enabled check of the base, and then one for each that the change adds. */
  readonly pairs: readonly CheckPair[];
}

export interface CheckPair {
  readonly old: Check | undefined;
  readonly now: Check | undefined;
  readonly isDisabled: boolean;
  /** In the spec as it stands: where the check is, or was. */
  readonly line: number;
}

const ESSENCE = ['type', 'writtenType', 'run', 'cwd', 'env', 'expectExit', 'path', 'nonEmpty', 'key', 'text'];

/** Mistakes in the spec as it stands are a UserError, unless the base's can judge a change that switches it off. */
export async function readSpecs(path: string, base: string, repository: Repository): Promise<Specs> {
  const fromTop = pathBelow(repository.top, realPlace(path))?.replaceAll('\\', '/');
  const blob = fromTop && (await repository.tryAsk(['cat-file', 'blob', `${base}:${fromTop}`]));
  const stored = blob ? readSpec(`${blob.replace(/^\ufeff/, '')}\n`) : undefined;
  const old = stored?.mistakes.length === 0 ? stored : undefined;
  const now = old && !existsSync(path) ? undefined : readSpec(readTextFile(path, LIMITS.specBytes));
  if (now?.mistakes.some(({ code }) => !old || code !== 'no-enabled-check')) specOf(now, path);

  const roots = [old, now].flatMap((document) => (document ? rootOf(document, path) : []));
  const root = roots.find((one) => existsSync(one)) ?? roots.at(-1) ?? '.';
  return { path, root, old, now, pairs: pairsOf(old, now) };
}

/** Whether two checks do the same, whatever they are called and however long they may take. */
export function isSameCheck(one: Check | undefined, other: Check | undefined): boolean {
  const essenceOf = (check: Check | undefined) => JSON.stringify(check, ESSENCE);
  return one !== undefined && other !== undefined && essenceOf(one) === essenceOf(other);
}

function pairsOf(old: SpecDocument | undefined, now: SpecDocument | undefined): CheckPair[] {
  const placeOf = placeFinder(now?.text ?? '');
  const left = new Set(now?.entries);
  const take = (test: (entry: SpecDocument['entries'][number]) => boolean) => {
    const found = [...left].find(test);
    if (found) left.delete(found);
    return found;
  };
  const olds = old?.entries.flatMap(({ check }) => check ?? []) ?? [];
  const entries = olds
    .map((check) => take((entry) => isSameCheck(check, entry.check)))
    .map((entry, index) => entry ?? take(({ name }) => name === olds[index]?.name));

  const lineOf = (index: number) => {
    const next = entries.slice(index).find((entry) => entry !== undefined);
    return placeOf(next?.span.start ?? now?.text.trimEnd().length ?? 0).line;
  };
  const kept = olds.map((check, index) => ({
    old: check,
    now: entries[index]?.check,
    isDisabled: entries[index]?.enabled === false,
    line: lineOf(index),
  }));
  const added = [...left].flatMap(({ check, span }) =>
    check ? { old: undefined, now: check, isDisabled: false, line: placeOf(span.start).line } : [],
  );
  return [...kept, ...added];
}
