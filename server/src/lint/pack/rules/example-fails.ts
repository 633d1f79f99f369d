import { basename } from 'node:path';
import { isReadWithPack } from '../../../hook/index.ts';
import {
  type Annotation,
  chosenLocales,
  defaultLocales,
  languageOf,
  loadPacks,
  localeOf,
  packRoots,
  type Packs,
  type WrittenEntry,
} from '../../../packs/index.ts';
import { type Environment, isSamePath, lazy } from '../../../system/index.ts';
import type { RuleReport } from '../../finding.ts';
import { bundledVocabulary, entryTestOf } from '../entry-test.ts';
import { type LintedPack, type PackInPlace, packRule, sectionOfEntry } from '../linted-pack.ts';

/** With `other-language` the entry would fire, but the hook does not read the text with its pack. */
type Outcome = 'fires' | 'silent' | 'other-language';

export const exampleFails = packRule('example-fails', 'error', function* (pack) {
  const { source, folder, hook, prove } = pack;
  const tested = pack.syntax.entries.filter((entry) => examplesOf(entry).length > 0);
  // In a message, a negation or any other entry of the pack can change what an entry does.
  const setup = [hook.restrictOnly, chosenLocales(hook.env), defaultLocales(hook.env)].join(' ');
  const outcomes =
    folder === 'locale' && tested.length > 0
      ? prove(`examples ${setup} ${source.text}`, () => outcomesInMessages(tested, pack))
      : tested.map((entry) => prove(keyOf(entry, pack), () => outcomesOf(entry, pack, bundledVocabulary())));

  for (const [index, entry] of tested.entries()) {
    for (const [place, example] of examplesOf(entry).entries()) {
      const outcome = outcomes?.[index]?.[place];
      if (outcome && (outcome === 'fires') !== (example.kind === 'match'))
        yield reportOn(example, outcome, entry, pack);
    }
  }
});

function examplesOf({ annotations }: WrittenEntry) {
  return annotations.filter(({ kind }) => kind === 'match' || kind === 'no-match');
}

function keyOf(entry: WrittenEntry, { folder }: LintedPack): string {
  const annotations = entry.annotations.map(({ kind, text }) => `${kind}: ${text}`);
  return ['examples', folder, entry.header?.text, ...annotations, entry.text].join('\n');
}

/** One for each example. Empty for an entry that the hook leaves out as faulty. */
function outcomesOf(entry: WrittenEntry, pack: LintedPack, packs: Packs): Outcome[] {
  const section = sectionOfEntry(pack, entry);
  const fires = section && entryTestOf(entry, section, packs);
  return fires ? examplesOf(entry).map(({ text }) => (fires(text) ? 'fires' : 'silent')) : [];
}

function outcomesInMessages(entries: readonly WrittenEntry[], pack: PackInPlace): Outcome[][] {
  const { source, hook } = pack;
  const name = basename(source.path);
  const locales = new Set([...defaultLocales(hook.env), localeOf(name)]);
  const inOwnLocale = packsAround(pack, { ...hook.env, LLM_DARK_PATTERNS_LOCALE: [...locales].join() });
  const asRecognised = lazy(() => packsAround(pack, hook.env));
  const needsRecognition = !hook.bundled && !chosenLocales(hook.env) && (languageOf(name) ?? 'en') !== 'en';
  return entries.map((entry) => {
    const section = sectionOfEntry(pack, entry);
    // An example of a claim is a whole message. One of any other section may be a word of it.
    const isMissed = ({ kind, text }: Annotation) =>
      needsRecognition &&
      kind === 'match' &&
      section?.restricts &&
      !isReadWithPack(text, source.path, section.name, asRecognised());
    const outcomes = outcomesOf(entry, pack, inOwnLocale);
    return examplesOf(entry).flatMap((example, index) =>
      outcomes[index] === 'fires' && isMissed(example) ? 'other-language' : (outcomes[index] ?? []),
    );
  });
}

/** The packs that the hook would have if it loaded this one, as it is now. */
function packsAround({ source, hook: { root, projectFolder, restrictOnly } }: PackInPlace, env: Environment): Packs {
  const known = packRoots(env, projectFolder);
  const roots = known.some(({ path }) => isSamePath(path, root))
    ? known
    : [{ path: root, owner: 'user' as const }, ...known];
  return loadPacks({ env, projectFolder, roots, restrictOnly, unsaved: new Map([[source.path, source.text]]) });
}

function reportOn(
  { start, end }: Annotation,
  outcome: Outcome,
  { line }: WrittenEntry,
  { source }: LintedPack,
): RuleReport {
  const span = { start, end };
  if (outcome === 'other-language') {
    const name = basename(source.path);
    return {
      span,
      message:
        `This pack is named for the language "${languageOf(name) ?? ''}", and the hook does not take this example to ` +
        `be in it, so the entry on line ${line} does not fire. Name an English pack en.${name}. For another ` +
        'language, list its common words under [language_word].',
    };
  }
  const [result, advice] = outcome === 'fires' ? ['fires', 'Narrow'] : ['does not fire', 'Widen'];
  return {
    span,
    message: `As the hook applies it, the entry on line ${line} ${result} on this example. ${advice} the entry, or correct the example.`,
  };
}
