import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { keysOf, SPEC_KEYS } from '../../../server/src/gate/spec/check.ts';
import { specLinter } from '../../../server/src/lint/spec/linter.ts';
import { applyEdits } from '../../../server/src/system/edits.ts';
import { ROOT } from '../../support/programs.js';
import { lintSpec } from './support.js';

const page = (name) => readFileSync(join(ROOT, 'docs', name), 'utf8');
const examplesIn = (text) =>
  Array.from(text.matchAll(/^```yaml\n(.*?)^```/gms), ([, yaml]) =>
    /^checks:/m.test(yaml) ? yaml : `checks:\n${yaml}`,
  );

describe('the manual of spec rules', () => {
  const sections = new Map(
    Array.from(page('rules.md').matchAll(/^### (\S+)\n\n((?:(?!\n###? ).)*)/gms), ([, code, text]) => [code, text]),
  );

  it('has a section for each code, and no other', () => {
    assert.deepEqual([...sections.keys()].sort(), [...specLinter.codes, 'unknown-rule', 'unreadable-file'].sort());
  });

  for (const [code, text] of [...sections].filter(([code]) => code !== 'unreadable-file')) {
    it(`shows ${code} with its severity, and then fixed as its quick fix would`, () => {
      const [faulty, fixed] = examplesIn(text);
      const findings = lintSpec(faulty);
      assert.deepEqual(
        findings.map((finding) => [finding.code, finding.severity]),
        [[code, text.split('.')[0].toLowerCase()]],
      );
      assert.deepEqual(lintSpec(fixed), []);
      const [fix] = findings[0].fixes;
      if (fix) assert.equal(applyEdits(faulty, fix.edits), fixed);
    });
  }

  it('shows a comment that silences a finding', () => {
    const [silenced] = examplesIn(page('rules.md'));
    assert.deepEqual(lintSpec(silenced), []);
    assert.equal(lintSpec(silenced.replace(/#.*/, '')).length, 1);
  });
});

describe('the manual of specs', () => {
  it('has only clean examples', () => {
    const examples = examplesIn(page('specs.md'));
    assert.ok(examples.length > 0);
    for (const example of examples) assert.deepEqual(lintSpec(example), []);
  });

  it('has a row for every key', () => {
    for (const key of [...SPEC_KEYS, ...keysOf(undefined)])
      assert.ok(page('specs.md').includes(`\n| \`${key}\` `), key);
  });
});
