import assert from 'node:assert/strict';
import { assertFix, assertFlags, check, codesIn, itAccepts, itFlags, running } from './support.js';

const block = (...lines) => check('type: command', ['run: |', ...lines].join('\n      '));

describe('command-cannot-fail', () => {
  itFlags('command-cannot-fail', running, [
    ['«echo ok»'],
    ['cargo test «|| true»', 'cargo test'],
    ['cargo test; «exit 0»', 'cargo test'],
    ['cargo test; «echo done»', 'set -e; cargo test; echo done'],
    ['cargo test «| tail»', "bash -o pipefail -c 'cargo test | tail'"],
    ["sh -c 'cargo test «|| :»'", "sh -c 'cargo test'"],
    ['sh -c "cargo test «| tee log»"', 'bash -o pipefail -c "cargo test | tee log"'],
  ]);
  itAccepts(running, [
    'cargo test',
    'cargo test && echo ok',
    'cargo test || exit 1',
    'cargo test | grep -q passed',
    '! grep -q TODO README.md',
    'test -f README.md',
    'false',
  ]);

  it('goes by the expected status', () => {
    assert.deepEqual(codesIn(running('false', 'expect_exit: 1')), ['command-cannot-fail']);
    assert.deepEqual(codesIn(running('true', 'expect_exit: 1')), []);
  });

  it('keeps the layout of a block', () => {
    const fixed = block('set -e', 'cargo test', 'echo done');
    assertFix('command-cannot-fail', block('cargo test', '«echo done»'), fixed);
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    assertFix('command-cannot-fail', crlf(block('cargo test', '«echo done»')), crlf(fixed));
    assertFix(
      'command-cannot-fail',
      block('echo testing', 'cargo test «| tail»'),
      block("bash -o pipefail -c 'echo testing", "cargo test | tail'"),
    );
  });

  it('keeps a comment after the value', () => {
    const spec = (run) => check('type: command', `run: ${run} # slow`);
    assertFix('command-cannot-fail', spec('cargo test «|| true»'), spec('cargo test'));
  });
});

describe('command-invalid', () => {
  itFlags('command-invalid', running, [['grep «"»open README.md']]);
  it('flags a script that sh cannot read', () => assert.deepEqual(codesIn(running('a &&')), ['command-invalid']));
});

describe('ignored-failure', () => {
  itFlags('ignored-failure', running, [['«cargo clippy»; cargo test', 'set -e; cargo clippy; cargo test']]);
  it('flags a line of a block', () => {
    const lines = ['cd src', 'cargo clippy', 'cargo test'];
    assertFix('ignored-failure', block(...lines.with(1, '«cargo clippy»')), block('set -e', ...lines));
  });
  it('leaves a command that cannot fail at all to that rule', () => {
    assert.deepEqual(codesIn(running('cargo test; echo done')), ['command-cannot-fail']);
  });
  itAccepts(running, [
    'set -eu; cargo clippy; cargo test',
    'cargo clippy || true; cargo test',
    'rm -f out; mkdir -p tmp; cargo test',
    'cargo test; test $? -eq 2',
    'cargo test > log; grep -q passed log',
    'server & cargo test',
    "node -e 'a(); b()'",
  ]);
});

describe('unexpanded-word', () => {
  itFlags('unexpanded-word', running, [
    ['shellcheck «bin/*.sh»', "sh -c 'shellcheck bin/*.sh'"],
    ['ls «$OUT»', "sh -c 'ls $OUT'"],
    ['ls «~/bin»', "sh -c 'ls ~/bin'"],
    ['eslint «src/**/*.js»', "eslint 'src/**/*.js'"],
    ['find src -name «*.orig»', "find src -name '*.orig'"],
  ]);
  itAccepts(running, [
    "eslint 'src/*.js'",
    'shellcheck bin/*.sh && ls $OUT',
    'grep -r --include=*.py main .',
    'pytest t.py::case[1]',
    'pip install .[dev]',
    'curl -f http://localhost/?a=1',
    "awk '{ exit $1 }' README.md",
    'go vet ./...',
  ]);
});

describe('bash-syntax', () => {
  itFlags('bash-syntax', running, [
    ['«[[» -f a ]] && cargo test', "bash -c '[[ -f a ]] && cargo test'"],
    ['cargo test «&>» log', "bash -c 'cargo test &> log'"],
    ['set -o «pipefail»; cargo test | tail'],
    ['diff «<(»sort a) b'],
    ['«source» env.sh && cargo test'],
  ]);
  itAccepts(running, [
    "bash -c 'set -o pipefail; cargo test | tail'",
    "grep -q '[[ ' a && cargo test",
    'cargo test > log 2>&1',
    'cp source target && cargo test',
    'cargo test && cargo build # source it',
  ]);
  it('leaves the text of a here-document alone', () => {
    assertFlags('bash-syntax', block('bash <<END', '[[ -f a ]]', 'END'));
  });
});
