import assert from 'node:assert/strict';
import { join } from 'node:path';
import { scratchFolder } from '../../support/scratch.js';
import { DESTRUCTIVE, LOCALE, lintPack, withUserHook } from './support.js';

const codes = (...pack) => lintPack(...pack).map(({ code }) => code);

describe('a pack under a hook that is installed for the user', () => {
  let env;
  before(() => (env = withUserHook()));
  const CLAIMS = '[positive_closeout]\n# no-match: It is nae sorted.\nsorted\n[negation]\nnae\n';

  it("is flagged where it is the project's and would loosen the hook", () => {
    assert.deepEqual(codes('allow/house.txt', '^zap a$\n^zap b$\n', env), ['entry-not-loaded', 'entry-not-loaded']);
    assert.deepEqual(codes('evidence/house.txt', '[app-dev]\nfrob\n', env), ['entry-not-loaded']);
    assert.deepEqual(codes(DESTRUCTIVE, '^zap\n', env), []);
  });

  it('has its examples run without what is left out', () => {
    assert.deepEqual(codes(LOCALE, CLAIMS, env), ['example-fails', 'entry-not-loaded']);
    assert.deepEqual(codes(LOCALE, CLAIMS), []);
  });

  it("is taken whole where it is the user's, or a variable names its folder", () => {
    assert.deepEqual(codes(join(env.HOME, '.claude/truthgate/packs', LOCALE), CLAIMS, env), []);
    assert.deepEqual(codes(LOCALE, CLAIMS, { ...env, LLM_DARK_PATTERNS_PACK_DIR: '.claude/truthgate/packs' }), []);
  });
});

describe('whether the hook applies a pack', () => {
  it("follows the variables of the agent's settings", () => {
    const HOME = scratchFolder({ '.claude/settings.json': { env: { LLM_DARK_PATTERNS_PACK_DIR: '/somewhere' } } });
    assert.deepEqual(codes('/somewhere/destructive/a.txt', '^zap\n'), ['pack-not-loaded']);
    assert.deepEqual(codes('/somewhere/destructive/a.txt', '^zap\n', { HOME }), []);
  });

  it("fails an example that is not in the pack's language", () => {
    const pack = (example, entry) => `[positive_closeout]\n# match: ${example}\n${entry}\n`;
    const [{ message }] = lintPack('locale/it.txt', pack('The importer and the parser are shipshape.', 'shipshape'));
    assert.match(message, /named for the language "it".* en\.it\.txt/);
    assert.deepEqual(codes('locale/it.txt', pack('Il lavoro è completato.', 'completato')), []);
    assert.deepEqual(codes('locale/ja.txt', pack('修正が完了しました。', '完了')), []);
  });

  it('notes a name that is taken for a language, and is none', () => {
    assert.match(lintPack('locale/qa.txt', '[negation]\nnae\n')[0].message, /takes "qa" for a language.* en\.qa\.txt/);
  });

  it('says that an edit of an installed copy of a bundled pack does nothing', () => {
    const installed = scratchFolder({ 'package.json': { name: 'truthgate' } });
    assert.match(lintPack(join(installed, 'packs', DESTRUCTIVE), '^zap\n')[0].message, /an edit here has no effect/);
  });
});
