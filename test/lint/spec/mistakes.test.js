import assert from 'node:assert/strict';
import { applyEdits } from '../../../server/src/system/edits.ts';
import {
  assertFix,
  assertFlags,
  check,
  codesIn,
  itAccepts,
  itFlags,
  lintSpec,
  searching,
  unmarked,
} from './support.js';

const r = String.raw;
const GOOD = 'checks:\n  - name: a\n    type: command\n    run: make\n';
const SECOND = '  - name: b\n    type: command\n    run: make b\n';
const commandWith = (field) => check('type: command', 'run: make', field);

describe('yaml-syntax', () => {
  for (const [slip, marked, fixed] of [
    ['a key indented too little', GOOD.replace('    run', '   «run»'), GOOD],
    ['a key indented too far', GOOD.replace('    run', '      «run»'), GOOD],
    ['a check indented too little', GOOD + SECOND.replace(/^ /gm, '').replace('-', '«-»'), GOOD + SECOND],
    ['a check indented too far', GOOD + SECOND.replace(/^ /gm, '   ').replace('-', '«-»'), GOOD + SECOND],
    ['tabs', 'checks:\n«\t»- name: a\n«\t  »type: command\n«\t  »run: make\n', GOOD],
    ['a tab on one line', GOOD.replace('  - ', '«\t»- ') + SECOND, GOOD + SECOND],
    ['a Markdown fence', `«\`\`\`yaml»\n${GOOD}\`\`\`\n`, GOOD],
    ['no-break spaces', GOOD.replaceAll('  ', '\u00a0\u00a0').replace('\u00a0', '«\u00a0»'), GOOD],
    ['a no-break space after a colon', GOOD.replace('run: ', 'run:«\u00a0»'), GOOD],
    ['no space after a colon', GOOD.replace('type: ', 'type«:»'), GOOD],
    ['an open quote', GOOD.replace('make', '«"make»') + SECOND, GOOD.replace('make', '"make"') + SECOND],
    ['a missing dash', GOOD + SECOND.replace('- name', '  «name»'), GOOD + SECOND],
    ['a key given twice', `${GOOD}    «run»: other\n`, GOOD],
    ['an escape that YAML lacks', searching(r`regex: "v«\d»+\.\d"`), searching(r`regex: 'v\d+\.\d'`)],
  ]) {
    it(`names and fixes ${slip}, and reports no echo of it`, () => {
      assertFix('yaml-syntax', marked, fixed);
      assert.deepEqual(new Set(codesIn(unmarked(marked))), new Set(['yaml-syntax']));
    });
  }

  it('names a merge conflict', () => {
    assert.match(lintSpec(`${GOOD}<<<<<<< HEAD\n    timeout: 1\n`)[0].message, /merge conflict/);
  });
  it('names an alias without an anchor', () => assertFlags('yaml-syntax', check('<<: «*base»').replace('<<', '«<<»')));
  it('still judges the checks around a broken one', () => {
    const broken = GOOD.replace('name: a', 'name: "a') + SECOND.replace('make b', 'make || true');
    assert.deepEqual(codesIn(broken), ['yaml-syntax', 'command-cannot-fail']);
  });
});

describe('unknown-key', () => {
  itFlags('unknown-key', commandWith, [
    ['«timout»: 5', 'timeout: 5'],
    ['«expect-exit»: 1', 'expect_exit: 1'],
    ['«exit_code»: 1', 'expect_exit: 1'],
    ['«description»: builds', 'x-description: builds'],
    ['«path»: README.md', 'x-path: README.md'],
  ]);
  itAccepts(commandWith, ['x-owner: { team: core }']);

  it('does not also report the key that was meant as missing', () => {
    assert.deepEqual(codesIn(check('type: command', 'cmd: make')), ['unknown-key']);
    assert.deepEqual(codesIn(GOOD.replace('checks', 'check')), ['unknown-key']);
  });
  it('changes the type of a check that searches', () => {
    const marked = check('type: file_exists', 'path: README.md', '«contains»: MIT');
    assertFix('unknown-key', marked, searching('contains: MIT'));
  });
});

describe('missing-field', () => {
  it('adds a type or a name that follows from the rest', () => {
    assertFix('missing-field', 'checks:\n  - «name»: a\n    run: make\n', GOOD);
    const flow = (fields) => `checks: [{ ${fields} }]`;
    assertFix('missing-field', flow('«type»: command, run: make'), flow('type: command, run: make, name: make'));
  });
  it('lists the search keys', () =>
    assert.match(lintSpec(searching())[0].message, /"contains", "regex", "not_contains"/));
});

describe('conflicting-fields', () => {
  it('removes either field', () => {
    const marked = searching('contains: a', '«regex»: b');
    assertFix('conflicting-fields', marked, searching('contains: a'));
    assertFix('conflicting-fields', marked, searching('regex: b'), 1);
  });
});

describe('invalid-value', () => {
  itFlags('invalid-value', commandWith, [
    ['timeout: «2m»', 'timeout: 120'],
    ['timeout: «0»'],
    ['expect_exit: «"1"»', 'expect_exit: 1'],
    ['control: «flase»', 'control: false'],
    ['control: «"false"»', 'control: false'],
    ['«timeout»:'],
  ]);
  itFlags('invalid-value', searching, [['contains: «## Usage»', "contains: '## Usage'"]]);
  itAccepts(commandWith, ['enabled: Yes', 'control: off', 'timeout: 1_000', 'expect_exit: -9']);
});

describe('no-enabled-check', () => {
  for (const text of ['', '# nothing\n', 'checks:\n', 'checks: []', commandWith('enabled: no')]) {
    it(`flags ${JSON.stringify(text)}`, () => assert.deepEqual(codesIn(text), ['no-enabled-check']));
  }
  it('takes a disabled check for a draft', () => {
    assert.deepEqual(codesIn(`${GOOD}  - { enabled: false, regex: '(', typo: 1 }\n`), []);
  });
});

describe('a value with brackets in a flow mapping of several lines', () => {
  it('is quoted without the comma and the comment after it', () => {
    const spec = (regex) => `checks:\n  - { name: a,\n    regex: ${regex}, # why\n    }\n`;
    const [{ fixes }] = lintSpec(spec('Licen[cs]e'));
    assert.equal(applyEdits(spec('Licen[cs]e'), fixes[0].edits), spec("'Licen[cs]e'"));
  });
});
