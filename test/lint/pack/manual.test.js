import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packLinter } from '../../../server/src/lint/pack/linter.ts';
import { ROOT } from '../../support/programs.js';
import { lintPack, withUserHook } from './support.js';

const page = (name) => readFileSync(join(ROOT, 'docs', name), 'utf8');
const findingsOfExamples = (text, env) =>
  Array.from(text.matchAll(/^```text (\S+)\n(.*?)^```/gms), ([, file, pack]) => lintPack(file, pack, env));

describe('the manual of pack rules', () => {
  const sections = new Map(
    Array.from(page('pack-rules.md').matchAll(/^## (\S+)\n\n((?:(?!\n## ).)*)/gms), ([, code, text]) => [code, text]),
  );

  it('has a section for each rule, and no other', () => {
    assert.deepEqual([...sections.keys()].sort(), [...packLinter.codes].sort());
  });

  for (const [code, text] of sections) {
    it(`shows ${code} with its severity, and then fixed`, () => {
      const [faulty, fixed] = findingsOfExamples(text, code === 'entry-not-loaded' ? withUserHook() : {});
      const severity = { Error: 'error', Warning: 'warning', Note: 'info' }[text.split('.')[0]];
      assert.deepEqual(
        faulty.map((finding) => [finding.code, finding.severity]),
        [[code, severity]],
      );
      assert.deepEqual(fixed, []);
    });
  }

  for (const name of ['packs.md', 'ledger.md']) {
    it(`has a clean example in ${name}`, () => assert.deepEqual(findingsOfExamples(page(name)), [[]]));
  }
});
