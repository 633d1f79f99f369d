// Bundled entries are translated at build time, and users' are parsed by the hook. Both ways must find the same.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { EntrySet } from '../../server/src/packs/entry-set.ts';
import { patternOf } from '../../server/src/packs/entry.ts';
import { loadPacks } from '../../server/src/packs/packs.ts';
import { Searcher } from '../../server/src/packs/searcher.ts';
import { ALLOW, BINARIES, DESTRUCTIVE, namedSections } from '../../server/src/packs/sections/index.ts';
import { inLatinLetters } from '../../server/src/pattern/latin.ts';
import { guessTexts } from '../../server/src/pattern/samples.ts';
import { samplesOf } from '../support/properties.js';

const packs = loadPacks({
  env: { LLM_DARK_PATTERNS_LOCALE: 'en,es,pl,de,fr,pt' },
  projectFolder: '',
  roots: [],
  allow: ['disposable'],
  guard: ['review-and-release'],
});
const SETS = [
  ...namedSections().map((section) => [section, packs.section(section.name)]),
  [BINARIES, packs.binaries()],
  [DESTRUCTIVE, packs.destructive()],
  [ALLOW, packs.allow()],
];

const neighbour = fc.constantFrom('', '', ' ', '\n', ...'xÉłЖ語٣ℹ—✅😀🧪7_-.×\u00a0');
const dress = fc.tuple(neighbour, neighbour, fc.boolean());

describe('a bundled entry', () => {
  it('finds the same, translated ahead of time or parsed', () => {
    const dresses = samplesOf(dress, 4000);
    let tried = 0;
    for (const [section, { entries }] of SETS) {
      for (const entry of entries) {
        const texts = guessTexts(patternOf(entry.pattern, entry).tree, 3).flatMap((match) => {
          const [before, after, shouted] = dresses[tried++ % dresses.length];
          return [match, before + (shouted ? match.toUpperCase() : match) + after];
        });
        const spansOf = (one) =>
          new EntrySet([one], section.boundary, new Searcher(assert.fail))
            .findAll(texts.join('\n'))
            .map(({ start, end }) => [start, end]);
        assert.deepEqual(spansOf(entry), spansOf({ ...entry, translatedAt: undefined }), `${entry.file}:${entry.line}`);
      }
    }
    assert.ok(tried > 1000);
  });

  it('is translated, or the hook would be slow wherever it is tried', () => {
    const parsed = SETS.flatMap(([, { entries }]) => entries).filter(({ translatedAt }) => !translatedAt);
    assert.deepEqual(
      parsed.map(({ file, line }) => `${file}:${line}`),
      [],
    );
  });
});

describe('a text in Latin letters', () => {
  it('keeps its offsets, in either case, and holds no letter of another script', () => {
    for (let code = 0; code < 0x40000; code++) {
      const character = String.fromCodePoint(code);
      const latin = inLatinLetters(character);
      if (latin === undefined) continue;
      assert.equal(latin.toLowerCase().length, character.length, code.toString(16));
      assert.doesNotMatch(latin.toLowerCase(), /(?![\0-\u017fℹ])[\p{Alphabetic}\p{Nd}]/u, code.toString(16));
    }
  });
});
