import assert from 'node:assert/strict';
import { proveCannotFail } from '../../../server/src/shell/status/prove.ts';

const CONSTANT = {
  'nothing-checked': [
    'true',
    'echo all good',
    'node --version',
    'env CI=1 nice echo ok',
    'timeout 5 true',
    'test -d .',
    'exit 0; lint',
    '[ "$(count)"=0 ] && true',
    'test -z "$(grep -q TODO notes.md)"',
  ],
  fallback: [
    'lint || true',
    'lint || echo "lint failed"',
    'sh -c "lint || exit 0"',
    'env CI=1 sh -c "lint || true"',
    'lint > logs/lint.txt || true',
    'lint || exit 256',
    'failed=0; lint || faild=1; exit $failed',
  ],
  pipe: ['lint | tail -5', 'lint 2>&1 | tee lint.log', 'bad=0; list | while read f; do lint || bad=1; done; exit $bad'],
  sequence: [
    'lint; exit 0',
    'lint\necho done',
    'set -e; ! lint; echo done',
    'lint; echo done; exit $?',
    'lint; echo done; if [ $? -ne 0 ]; then exit 1; fi',
    'check() { lint; return 0; }; check',
  ],
  background: ['lint & wait'],
  condition: ['if lint; then echo ok; else echo bad; fi'],
};

const ABLE_TO_FAIL = [
  'lint',
  'lint && echo ok',
  'lint || exit 1',
  'env PATH=bin true',
  'env -C src true',
  'timeout 5 sh -c "lint || true"',
  'lint || true; build',
  'set -e; lint; echo ok',
  'lint | grep -q ok',
  'bash -o pipefail -c "lint | tail"',
  'lint; code=$?; echo done; exit $code',
  'bad=0; lint || bad=1; [ "$bad" -eq 0 ]',
  'bad=0; for f in *; do lint || bad=$((bad + 1)); done; exit $bad',
  'bad=0; read bad < status; exit $bad',
  'bad=0; for bad in $(list); do :; done; exit $bad',
  'bad=0; note() { bad=1; }; lint || note; exit $bad',
  'bad=0; lint || export bad=1; exit $bad',
  'bad=0; lint || printf -v bad 1; exit $bad',
  'bad=$(count); reset() { local bad; bad=0; }; reset; exit $bad',
  'bad=0; lint || ((bad++)); [[ $bad -eq 0 ]]',
  'lint & wait $!',
  'version=$(cat VERSION)',
  ': "${TOKEN:?}"',
  'cat < notes.md',
  'head -1 notes.md',
  'until ready; do sleep 1; done',
  'eval "$(plan)"; true',
  'test -z "$(grep TODO notes.md)"',
  'test -z "$(grep -q MIT LICENSE || echo missing)"',
  './tool --version',
  'echo "never closed',
];

describe('the proof that a command cannot fail', () => {
  for (const [cause, runs] of Object.entries(CONSTANT)) {
    for (const run of runs) {
      it(`finds ${cause} in ${JSON.stringify(run)}`, () => assert.equal(proveCannotFail(run, 0)?.cause, cause));
    }
  }

  for (const run of ABLE_TO_FAIL) {
    it(`has none for ${JSON.stringify(run)}`, () => assert.equal(proveCannotFail(run, 0), undefined));
  }

  it('goes by the expected status', () => {
    assert.ok(proveCannotFail('lint; exit 1', 1));
    assert.equal(proveCannotFail('lint; exit 1', 0), undefined);
    assert.equal(proveCannotFail('lint || true', 1), undefined);
  });

  it('points at the fault, also inside a quoted script', () => {
    const run = `sh -c 'lint || true'`;
    const { span } = proveCannotFail(run, 0);
    assert.equal(run.slice(span.start, span.end), '|| true');
  });

  it('follows a script, and names it', () => {
    const follow = (text) => (words) =>
      words[0].value === './ci.sh' ? { label: 'ci.sh', text, options: [] } : undefined;
    assert.match(proveCannotFail('./ci.sh', 0, follow('lint\necho ok')).reason, /^in ci\.sh, /);
    assert.equal(proveCannotFail('./ci.sh', 0, follow('set -e\nlint\necho ok')), undefined);
    assert.equal(proveCannotFail('./ci.sh', 0, follow('./ci.sh')), undefined);
  });

  it('gives up on nesting that is too deep', () => {
    assert.equal(proveCannotFail(`${'( '.repeat(300)}true${' )'.repeat(300)}`, 0), undefined);
  });
});
