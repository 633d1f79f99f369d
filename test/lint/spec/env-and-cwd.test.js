import assert from 'node:assert/strict';
import { assertFix, check, codesIn, itAccepts, itFlags, lintSpec, running } from './support.js';

const having = (field) => running('make test', field);

describe('env and cwd in a spec', () => {
  itAccepts(having, [
    'cwd: src',
    'cwd: ./src/',
    'cwd: src\\',
    'env: { CI: true, PORT: 80, EMPTY: "", PATH: "bin:$PATH", A: "${B:-c} $$(d)" }',
    'env:\n      <<: { A: b }\n      path: gone',
  ]);

  itFlags('invalid-value', having, [
    ['cwd: «../other»'],
    ['cwd: «src/../..»'],
    ['cwd: «/srv/app»'],
    ['cwd: «C:\\app»'],
    ['«env»: A=b'],
    ['«env»: [A=b]'],
    ['«env»:'],
    ['env: { «app.mode»: a }'],
    ['env:\n      «A»:'],
    ['env: { «A»: [b] }'],
    ['env:\n      A: «${»{ secrets.A }}'],
    ['env:\n      A: x«$(»pwd)'],
  ]);

  itFlags('missing-path', having, [['cwd: «scr»', 'cwd: src'], ['cwd: «README.md»'], ['cwd: «~/src»']]);

  itFlags('unknown-key', having, [
    ['«working-directory»: src', 'cwd: src'],
    ['«environment»: { A: b }', 'env: { A: b }'],
  ]);

  it('belong to commands alone', () => {
    assert.deepEqual(codesIn(check('type: file_exists', 'path: README.md', 'cwd: src')), ['unknown-key']);
  });

  it('only notes a missing folder that an earlier command may make', () => {
    const severityIn = (text) => lintSpec(text).map(({ severity }) => severity);
    assert.deepEqual(severityIn(having('cwd: build')), ['warning']);
    assert.deepEqual(severityIn(`${running('cmake -B build')}  - { name: b, type: command, run: ctest, cwd: build }`), [
      'info',
    ]);
  });

  it('offers a shell for a variable of env in a plain command', () => {
    const spec = (run) => check('type: command', `run: ${run}`, 'env: { DIR: src }');
    assertFix('unexpanded-word', spec('ls «$DIR»'), spec("sh -c 'ls $DIR'"));
  });
});
