import assert from 'node:assert/strict';
import { silencingFixes } from '../../server/src/lint/silencing.ts';
import { specLinter } from '../../server/src/lint/spec/linter.ts';
import { applyEdits } from '../../server/src/system/edits.ts';
import { assertFix, assertFlags, check, codesIn, lintSpec, regex, running, sourceOf } from './spec/support.js';

const CODE = 'command-cannot-fail';
const IGNORE = `# truthgate-ignore ${CODE}`;
const item = (name, run) => `  - name: ${name}\n    type: command\n    run: ${run}\n`;

describe('a silencing comment', () => {
  for (const [where, first] of [
    ['above a field', item('a', 'true').replace('    run', `    ${IGNORE}\n    run`)],
    ['after a field', item('a', `true ${IGNORE} -- a placeholder`)],
    ['above a check', `  ${IGNORE}, missing-path\n  # why\n${item('a', 'true')}`],
  ]) {
    it(`${where} covers that check and not the next`, () => {
      const marked = `checks:\n${first}${item('b', '«true»')}`;
      assertFlags(CODE, marked);
      assertFlags(CODE, marked.replaceAll('\n', '\r\n'));
    });
  }

  it('can cover the file, from anywhere in it', () => {
    assert.deepEqual(codesIn(`checks:\n${item('a', 'true')}${item('b', 'true')}# truthgate-ignore-file ${CODE}`), []);
  });

  it('covers only the rules that it names', () => {
    assert.deepEqual(codesIn(`# truthgate-ignore-file missing-path\n${running('true')}`), [CODE]);
  });

  it('is not text inside a value', () => {
    assert.deepEqual(codesIn(running(`echo "a ${IGNORE}"`)), [CODE]);
  });

  it('cannot hide a mistake that stops verify', () => {
    assert.deepEqual(codesIn(`# truthgate-ignore-file regex-invalid\n${regex('(')}`), ['regex-invalid']);
  });

  it('is reported when it names no rule, or an unknown one', () => {
    const spec = (comment) => `${comment}\n${running('make')}`;
    assertFlags('unknown-rule', spec('«# truthgate-ignore»'));
    assertFlags('unknown-rule', spec('«# truthgate-ignore-file» -- why').replace('» -- why', ' -- why»'));
    assertFix('unknown-rule', spec('# truthgate-ignore «comand-cannot-fail»'), spec(IGNORE));
  });

  it('is offered as a fix that leaves the value as it is', () => {
    const text = `\ufeff${check('type: command', 'run: |\n      make\n      true')}`;
    const [here, inFile] = silencingFixes(specLinter, sourceOf(text), lintSpec(text)[0]);
    assert.equal(applyEdits(text, here.edits), text.replace('    run', `    ${IGNORE}\n    run`));
    for (const { edits } of [here, inFile]) assert.deepEqual(codesIn(applyEdits(text, edits)), []);
  });
});

describe('a severity setting', () => {
  const severitiesWith = (text, levels) => lintSpec(text, { levels }).map(({ severity }) => severity);

  it('changes a rule or turns it off', () => {
    assert.deepEqual(severitiesWith(running('true'), { [CODE]: 'hint' }), ['hint']);
    assert.deepEqual(severitiesWith(running('true'), { [CODE]: 'off' }), []);
  });

  it('leaves a mistake an error', () => {
    assert.deepEqual(severitiesWith(regex('('), { 'regex-invalid': 'off' }), ['error']);
  });
});
