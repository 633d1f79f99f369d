import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyEdits } from '../../server/src/system/edits.ts';
import { ROOT, runCli } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';
import { lintSpec } from './spec/support.js';

describe('the example specs', () => {
  const folder = scratchFolder();
  before(() => cpSync(join(ROOT, 'examples'), folder, { recursive: true }));
  const textOf = (name) => readFileSync(join(folder, name), 'utf8');
  const verify = (name) => runCli(['verify', name, '--strict', '--no-receipt'], { cwd: folder });

  it('truthgate.yaml has no finding, and every check is proved able to fail', () => {
    assert.deepEqual(lintSpec(textOf('truthgate.yaml'), { folder }), []);
    const { status, stdout } = verify('truthgate.yaml');
    assert.equal(status, 0, stdout);
  });

  it('vacuous.yaml has one finding a check, and becomes sound by their first quick fixes', () => {
    let text = textOf('vacuous.yaml');
    assert.equal(verify('vacuous.yaml').status, 4);
    for (let left = text.match(/- name:/g).length; left > 0; left--) {
      const findings = lintSpec(text, { folder });
      assert.equal(findings.length, left);
      text = applyEdits(text, findings[0].fixes[0].edits);
    }
    assert.deepEqual(lintSpec(text, { folder }), []);
    writeFileSync(join(folder, 'fixed.yaml'), text);
    const { status, stdout } = verify('fixed.yaml');
    assert.equal(status, 0, stdout);
  });
});
