// The project with some files in another version.
import { applyEdits } from '../../system/index.ts';
import { attributesOf } from '../languages/rust.ts';
import type { Patch } from '../ranges/range.ts';
import { namedIn } from '../syntax/node.ts';
import type { ParsedFile } from '../syntax/parser.ts';
import type { ChangedFile } from './change.ts';

/** Files in the place of the project's. Undefined removes one. */
export type World = ReadonlyMap<string, string | Buffer | undefined>;

/** These files as the base has them. One whose old content is too large to read stays as it is. */
export function asOnBase(files: readonly ChangedFile[]): World {
  const restorable = files.filter(({ old, isAdded }) => old ?? isAdded);
  const olds = restorable.flatMap(({ old }) => (old && !old.path.startsWith('../') ? [old] : []));
  return new Map([
    ...restorable.map(({ path }) => [path, undefined] as const),
    ...olds.map(({ path, bytes }) => [path, bytes] as const),
  ]);
}

/** The base's source under today's tests. */
export function baseSource(files: readonly ChangedFile[]): World {
  const sources = files.filter(({ role }) => role === 'source');
  const mixed = withInlineTests(sources).map(({ old, now }) => [old.path, withTestsOf(now, old)] as const);
  return new Map([...asOnBase(sources), ...mixed]);
}

/** Today's source under the base's tests. */
export function baseTests(files: readonly ChangedFile[]): World {
  const sources = files.filter(({ role }) => role === 'source');
  const mixed = withInlineTests(sources).map(({ old, now }) => [now.path, withTestsOf(old, now)] as const);
  return new Map([...asOnBase(files.filter(({ role }) => role === 'test')), ...mixed]);
}

/** Undefined if the patches leave no valid code. */
export function patched(patches: readonly Patch[]): World | undefined {
  const world = new Map<string, string | undefined>();
  for (const file of new Set(patches.map((patch) => patch.file))) {
    const own = patches.filter((patch) => patch.file === file);
    const isRemoved = own.some(({ removesFile }) => removesFile);
    const text = isRemoved ? undefined : file.edited(own.flatMap(({ edits }) => edits));
    if (!isRemoved && text === undefined) return undefined;
    world.set(file.path, text);
  }
  return world;
}

function withInlineTests(files: readonly ChangedFile[]): { old: ParsedFile; now: ParsedFile }[] {
  return files.flatMap(({ old, now }) =>
    old?.parsed && now?.parsed?.language.isTestModule ? { old: old.parsed, now: now.parsed } : [],
  );
}

function withTestsOf(tests: ParsedFile, source: ParsedFile): string {
  const spansIn = ({ root, language }: ParsedFile) =>
    namedIn(root)
      .filter((item) => item.type !== 'attribute_item' && language.isTestModule?.(item))
      .map((item) => ({ start: (attributesOf(item)[0] ?? item).start, end: item.end }));
  const without = applyEdits(
    source.text,
    spansIn(source).map((span) => ({ span, text: '' })),
  );
  return [without, ...spansIn(tests).map(({ start, end }) => tests.text.slice(start, end))].join('\n');
}
