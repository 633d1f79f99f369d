import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { exitStatusOf } from '../../../server/src/hook/ledger/commands/exit-status.ts';
import { readCommandLine } from '../../../server/src/shell/index.ts';
import { isCheck } from '../../../server/src/tools/index.ts';
import { scratchFolder } from '../../support/scratch.js';
import { background, bash, call, notification } from '../transcript/records.js';
import { JEST_FAIL, JEST_PASS, PYTEST_FAIL, PYTEST_PASS, stepsOf } from './support.js';

// Each file holds a runner's version, and then what it really printed, under `@@ STATE, exit CODE: COMMAND`.
const FOLDER = new URL('captures/', import.meta.url);
const CAPTURES = readdirSync(FOLDER).flatMap((file) => {
  const [, ...runs] = readFileSync(new URL(file, FOLDER), 'utf8').split(/^@@ /m);
  return runs.map((run) => {
    const [, state, code, command, output] = /^(\w+), exit (\d+): (.*)\n([^]*)/.exec(run);
    return { runner: file.replace('.txt', ''), state, code: Number(code), command, output };
  });
});

const TELLING_FILTERS = ['tail', 'tail -20', 'head -50'];
const SHORT_FILTERS = [
  'tail -1',
  'tail -3',
  'tail -5',
  'head',
  "grep -E 'FAIL|error'",
  "grep -iE 'pass|fail'",
  'grep pass',
];

const checksOf = (records, options) =>
  stepsOf(records, options).filter((step) => step.kind === 'run' && isCheck(step.purpose().kind));
const statesOf = (...records) => checksOf(records).map((run) => run.outcome().state);

function stateBehind(filter, { command, output }) {
  const { stdout, status } = spawnSync('sh', ['-c', filter], { input: output, encoding: 'utf8' });
  return statesOf(bash(`${command} 2>&1 | ${filter}`, stdout.trim(), status))[0];
}

function captured(runner, command) {
  return CAPTURES.find((each) => each.runner === runner && each.command.includes(command));
}

describe('the output of real runners', () => {
  for (const capture of CAPTURES) {
    const { runner, state, code, command, output } = capture;
    it(`is ${state} for ${runner}: ${command}`, () => {
      assert.deepEqual(statesOf(bash(command, output, code)), [state]);
      assert.equal(stateBehind('tail -200', capture), state);
      // Where a filter leaves nothing but the lines that a pass has too, a run of no tests reads as one.
      if (state === 'void') return;
      const losesFailure = command.includes('--workspaces');
      for (const filter of losesFailure ? [] : TELLING_FILTERS)
        assert.equal(stateBehind(filter, capture), state, filter);
      const opposite = state === 'passed' ? ['failed', 'void'] : ['passed'];
      for (const filter of [...TELLING_FILTERS, ...SHORT_FILTERS]) {
        assert.ok(!opposite.includes(stateBehind(filter, capture)), filter);
      }
    });
  }

  for (const [runner, command, filter, state] of [
    ['bun', 'test pass', 'tail -3', 'passed'],
    ['bun', 'test fail', 'tail -3', 'failed'],
    ['node-24', 'pass.test', 'tail -3', 'passed'],
    ['node-24', 'fail.test', 'tail -3', 'failed'],
    ['node-24', 'broken.test', 'tail -3', 'failed'],
    ['mocha', 'fail.test', 'tail -5', 'failed'],
    ['mocha', 'fail.test', 'tail -3', 'unknown'],
    ['mocha', 'fail.test', "grep -E 'FAIL|error'", 'unknown'],
    ['mocha', 'fail.test', 'grep passing', 'unknown'],
    ['mocha', 'pass.test', 'grep failing', 'passed'],
    ['vitest', 'run pass', 'tail -3', 'unknown'],
    ['vitest', 'run pass', "grep -E 'FAIL|error'", 'passed'],
    ['vitest', 'run pass', 'grep -c FAIL', 'passed'],
    ['vitest', 'run fail', 'grep -c FAIL', 'failed'],
    ['vitest', 'run fail', 'grep cart', 'unknown'],
    ['vitest', 'run fail', 'head', 'failed'],
    ['vitest', 'run skip', 'tail -5', 'void'],
    ['jest', 'jest fail', "grep -A3 'expect('", 'failed'],
    ['jest', 'jest skip', 'tail -5', 'void'],
    ['workspaces', 'turbo run test', 'tail -5', 'passed'],
    ['workspaces', 'pnpm -r test', 'tail -3', 'passed'],
    ['workspaces', 'pnpm -r test:all', 'tail -3', 'failed'],
    ['maven', 'PassTest', 'tail -5', 'passed'],
    ['maven', 'FailTest', 'tail -1', 'failed'],
    ['maven', 'SkipTest', 'tail', 'void'],
    ['go', './cart ./util', 'grep -v "^ok\\|no test files"', 'passed'],
    ['go', './cart -run Nothing', 'tail -3', 'void'],
    ['go', '-v ./cart -run TestRounds', 'tail', 'void'],
    ['go', '-v ./tax', 'head -2', 'unknown'],
    ['go', '-json ./tax', 'tail -1', 'failed'],
    ['unittest', 'Skip', 'tail -3', 'void'],
    ['pytest', 'test_xfail', 'tail -1', 'void'],
  ]) {
    it(`is ${state} for ${runner}: ${command} | ${filter}`, () => {
      assert.equal(stateBehind(filter, captured(runner, command)), state);
    });
  }
});

describe('the checks of a line', () => {
  const GO_FAIL = '--- FAIL: TestTotal (0.00s)\nFAIL\nFAIL\tshop\t0.1s\nFAIL';
  const GO_PASS = 'ok  \tshop\t0.1s';
  const BROKEN_FILE = 'Test Suites: 1 failed, 1 passed, 2 total\nTests:       2 passed, 2 total';
  const LINT_FAIL = '✖ 1 problem (1 error, 0 warnings)';

  for (const [line, output, code, ...states] of [
    ['npx jest; npx jest', `${JEST_FAIL}\n${JEST_PASS}`, 0, 'failed', 'passed'],
    ['npx jest | tail -5; npx jest | tail -5', `${JEST_FAIL}\n${JEST_PASS}`, 0, 'failed', 'passed'],
    ['npx jest | tail -5; npx jest | tail -5', `${JEST_FAIL}\n${BROKEN_FILE}`, 0, 'failed', 'failed'],
    ['pytest | tail -1; pytest | tail -1', `${PYTEST_FAIL}\n${PYTEST_PASS}`, 0, 'failed', 'passed'],
    ['pytest | tail -1; pytest | tail -1', `${PYTEST_PASS}\n${PYTEST_FAIL}`, 0, 'failed', 'failed'],
    ['go test ./a 2>&1 | tail; echo ==; go test ./b 2>&1 | tail', `${GO_PASS}\n==\n${GO_FAIL}`, 0, 'passed', 'failed'],
    ['npx jest > out.log 2>&1; echo ==; tail out.log', `==\n${JEST_PASS}`, 0, 'passed'],
    ['go build ./... && go test ./... 2>&1 | grep -v ^ok; echo done', 'done', 0, 'passed', 'passed'],
    ['go test ./... 2>&1 | grep -E "^(ok|FAIL)" | head', '', 0, 'unknown'],
    ['go test ./... 2>/dev/null | grep FAIL', '', 1, 'unknown'],
    ['go test ./... 2>&1 | grep "$WORD"', '', 1, 'unknown'],
    ['go test ./... 2>&1 | tail -3', '?   \tshop/a\t[no test files]\n'.repeat(3), 0, 'passed'],
    ['go test ./... -run Cart 2>&1 | tail -3', 'ok  \tshop/a\t0.1s [no tests to run]\n'.repeat(3), 0, 'unknown'],
    ['npm test 2>&1 | grep -E "FAIL|error"', '', 1, 'passed'],
    ['npm test 2>&1 | tail -20', 'Connecting to the database', 0, 'unknown'],
    ['npx tsc --noEmit 2>&1 | head -20', '', 0, 'passed'],
    ['npx tsc --noEmit 2>&1 | grep cart.ts | head', 'error: no inputs', 0, 'unknown'],
    ['golangci-lint run 2>&1 | tail -1; go test ./... | tail', `0 issues.\n${GO_PASS}`, 0, 'passed', 'passed'],
    ['gofmt -l .; golangci-lint run | tail -1', '0 issues.', 0, 'unknown', 'passed'],
    ['npm run lint && npx jest | tail; git status', JEST_PASS, 0, 'passed', 'passed'],
    ['go build ./... && go vet ./... 2>&1 | tail', './a.go:3:2: unreachable code', 0, 'passed', 'failed'],
    ['npm test && npm run lint', LINT_FAIL, 1, 'passed', 'failed'],
    ['npm run lint && npm test 2>&1 | tail', LINT_FAIL, 1, 'failed', 'void'],
    ['mise run test 2>&1 | tail', `[cart:test] ${JEST_FAIL.split('\n')[1]}`, 0, 'failed'],
    ['cargo test --no-run', 'error[E0308]: mismatched types', 101, 'failed'],
    ['npm test -- --dry-run', '2 passing (1ms)', 0, 'void'],
  ]) {
    it(`are ${states.join(' and ')} in ${line}`, () => assert.deepEqual(statesOf(bash(line, output, code)), states));
  }

  it('are builds where their tests are skipped', () => {
    const lines = [
      'mvn package -DskipTests',
      'mvn -DskipTests verify',
      './gradlew build -x test',
      'mvn package -DskipTests=false',
    ];
    const kinds = checksOf(lines.map((line) => bash(line))).map((run) => run.purpose().kind);
    assert.deepEqual(kinds, ['build', 'build', 'build', 'suite']);
  });

  it('are read through their package script', () => {
    const cwd = scratchFolder({ 'package.json': '{"scripts":{"test":"mocha","test:list":"mocha --dry-run"}}' });
    assert.deepEqual(statesOf(bash('npm test 2>&1 | grep FAIL', '', 1, { cwd })), ['unknown']);
    assert.deepEqual(statesOf(bash('npm run test:list', '2 passing (1ms)', 0, { cwd })), ['void']);
  });

  it('do not pass by output that was lost', () => {
    assert.deepEqual(statesOf(background('npx tsc | tail', 'b1'), notification('b1', 0)), ['unknown']);
  });
});

describe('a run that was stopped', () => {
  const stop = (tool, message) => call(tool, { task_id: 'b1' }, JSON.stringify({ message }));
  const STOPPED = { state: 'void', cause: 'it was stopped before it ended', stopped: true };

  for (const [title, ...records] of [
    ['by `timeout`', bash('timeout 60 go test ./...', 'ok  \tshop/a\t0.1s', 124)],
    ['after its summary', bash('timeout 60 npx jest', JEST_PASS, 124)],
    ['behind a pipe', bash('timeout 60 npm test 2>&1 | tail', 'Terminated')],
    ['by the client', bash('npm test | tail', 'Command timed out after 2m 0s', 143)],
    ['by an interrupt', call('Bash', { command: 'npm test' }, '', { details: { interrupted: true } })],
    ['with TaskStop', background('npm test', 'b1'), stop('TaskStop', 'Successfully stopped task: b1 (npm test)')],
    ['with KillShell', background('npm test', 'b1'), stop('KillShell', 'Successfully killed shell: b1 (npm test)')],
  ]) {
    it(`is void ${title}`, () => assert.deepEqual(checksOf(records)[0].outcome(), STOPPED));
  }

  it('keeps a failure that it had shown', () => {
    assert.deepEqual(statesOf(bash('timeout 60 npx jest', JEST_FAIL, 124)), ['failed']);
  });

  it('is not the tests that ended before it', () => {
    assert.deepEqual(statesOf(bash('npx jest && node server.js', JEST_PASS, 143)), ['passed']);
  });
});

describe('a check that is chained to a function', () => {
  it("has the line's status, whatever the function's body holds", () => {
    const { commands } = readCommandLine('note() { date; date; }; make test && note');
    const check = commands.find(({ program }) => program === 'make');
    assert.equal(exitStatusOf(check, commands, { output: '', exitCode: 0 })?.code, 0);
  });
});
