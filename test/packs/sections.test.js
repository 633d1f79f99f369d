import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PAGE, pageOfSections } from '../../scripts/pack-sections.js';
import { annotationsOf, parsePack } from '../../server/src/packs/grammar.ts';
import { sectionOf } from '../../server/src/packs/sections/index.ts';
import { ROOT } from '../support/programs.js';

describe('the sections of packs', () => {
  it('are all on their page, as `npm run docs` writes it', async () => {
    assert.equal(readFileSync(PAGE, 'utf8'), await pageOfSections());
  });

  // The lint of the bundled packs runs the examples.
  it('have an example for each pattern of output', () => {
    const folder = join(ROOT, 'packs', 'runners');
    const patterns = readdirSync(folder)
      .flatMap((name) => parsePack(readFileSync(join(folder, name), 'utf8')).entries)
      .filter(({ header }) => sectionOf('runners', header.text).group === 'output');
    assert.ok(patterns.length > 200);
    assert.deepEqual(
      patterns.filter((entry) => annotationsOf(entry, 'match').length === 0).map(({ text }) => text),
      [],
    );
  });
});
