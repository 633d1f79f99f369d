import { basename, dirname } from 'node:path';
import { defaultLocales, loadPacks, localeOf, type Packs, type WrittenEntry } from '../../../packs/index.ts';
import { lazy } from '../../../system/index.ts';
import type { RuleReport } from '../../finding.ts';
import { bundledVocabulary, entryTestOf } from '../entry-test.ts';
import { type LintedPack, packRule, sectionOfEntry } from '../linted-pack.ts';

export const exampleFails = packRule('example-fails', 'error', function* (pack) {
  const { source, folder, prove } = pack;
  const tested = pack.syntax.entries.filter((entry) => examplesOf(entry).length > 0);
  const packs = folder === 'locale' ? lazy(() => packsAround(pack)) : bundledVocabulary;
  const run = (entry: WrittenEntry) => firings(entry, pack, packs());
  // In a message, a negation or any other entry of the pack can change what an entry does.
  const outcomes =
    folder === 'locale' && tested.length > 0
      ? prove(`examples ${source.text}`, () => tested.map(run))
      : tested.map((entry) => prove(keyOf(entry, pack), () => run(entry)));

  for (const [index, entry] of tested.entries()) yield* reportsOn(entry, outcomes?.[index] ?? []);
});

function examplesOf({ annotations }: WrittenEntry) {
  return annotations.filter(({ kind }) => kind === 'match' || kind === 'no-match');
}

function keyOf(entry: WrittenEntry, { folder }: LintedPack): string {
  const annotations = entry.annotations.map(({ kind, text }) => `${kind}: ${text}`);
  return ['examples', folder, entry.header?.text, ...annotations, entry.text].join('\n');
}

/** For each example, whether the entry fires on it. Empty for an entry that the hook leaves out. */
function firings(entry: WrittenEntry, pack: LintedPack, packs: Packs): boolean[] {
  const section = sectionOfEntry(pack, entry);
  const fires = section && entryTestOf(entry, section, packs);
  return fires ? examplesOf(entry).map(({ text }) => fires(text)) : [];
}

/** The packs that the hook would have if it loaded this one, as it is now. */
function packsAround({ source }: LintedPack): Packs {
  const locales = new Set([...defaultLocales(source.env), localeOf(basename(source.path))]);
  return loadPacks({
    env: {
      ...source.env,
      LLM_DARK_PATTERNS_LOCALE: [...locales].join(),
      LLM_DARK_PATTERNS_PACK_DIR: dirname(dirname(source.path)),
    },
    projectFolder: source.projectFolder,
    unsaved: new Map([[source.path, source.text]]),
  });
}

function* reportsOn(entry: WrittenEntry, fired: readonly boolean[]): Iterable<RuleReport> {
  for (const [index, { kind, start, end }] of examplesOf(entry).entries()) {
    if (fired[index] === undefined || fired[index] === (kind === 'match')) continue;
    const [outcome, advice] = fired[index] ? ['fires', 'Narrow'] : ['does not fire', 'Widen'];
    yield {
      span: { start, end },
      message: `As the hook applies it, the entry on line ${entry.line} ${outcome} on this example. ${advice} the entry, or correct the example.`,
    };
  }
}
