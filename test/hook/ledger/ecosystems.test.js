import { bash, edit } from '../transcript/records.js';
import { allows, blocks } from './support.js';

// A file, a check whose exit status a pipe hides, what it prints when it passes, and when it fails.
const CHECKS = [
  ['src/a.ts', 'npx vitest run', ' Tests  30 passed (30)', ' Tests  2 failed | 30 passed (32)'],
  ['src/a.js', 'npx mocha', '  4 passing (9ms)', '  4 passing\n  1 failing'],
  ['src/a.js', 'node --test', '# pass 4\n# fail 0', '# pass 3\n# fail 1'],
  ['a.py', 'uv run pytest -q', '9 passed, 2 xfailed in 0.3s', '1 failed, 8 passed in 0.3s'],
  ['a.py', 'python -m unittest', 'Ran 4 tests in 0.1s\n\nOK', 'Ran 4 tests in 0.1s\n\nFAILED (failures=1)'],
  ['a.py', 'mypy .', 'Success: no issues found in 4 source files', 'Found 2 errors in 1 file (checked 4 source files)'],
  ['a.go', 'go test ./...', 'ok  \tshop\t0.1s', '--- FAIL: TestTotal (0.00s)\nFAIL\tshop\t0.1s'],
  ['a.go', 'go build ./...', '', './a.go:3:2: undefined: total'],
  ['src/lib.rs', 'cargo test', 'test result: ok. 4 passed; 0 failed', 'test result: FAILED. 3 passed; 1 failed'],
  ['src/lib.rs', 'cargo check', 'Finished `dev` profile', 'error[E0308]: mismatched types'],
  ['src/A.kt', './gradlew test', 'BUILD SUCCESSFUL in 12s', 'BUILD FAILED in 12s'],
  ['src/A.java', 'mvn test', '[INFO] BUILD SUCCESS', '[INFO] BUILD FAILURE'],
  ['A.scala', 'sbt test', '[success] Total time: 5 s', '[error] Failed tests:'],
  ['A.cs', 'dotnet test', 'Passed!  - Failed:     0, Passed:    12', 'Failed!  - Failed:     1, Passed:    11'],
  ['app/a.rb', 'bundle exec rspec', '12 examples, 0 failures', '12 examples, 1 failure'],
  ['a.php', 'vendor/bin/phpunit', 'OK (5 tests, 9 assertions)', 'FAILURES!\nTests: 5, Assertions: 9, Failures: 1.'],
  ['A.swift', 'swift test', 'Executed 5 tests, with 0 failures', 'Executed 5 tests, with 1 failure (0 unexpected)'],
  ['A.swift', 'xcodebuild -scheme App build', '** BUILD SUCCEEDED **', '** BUILD FAILED **'],
  ['a.cpp', 'ctest', '100% tests passed, 0 tests failed out of 5', '80% tests passed, 1 tests failed out of 5'],
  ['a.c', 'make', 'cc -o a a.c', "a.c:3:1: error: expected ';'"],
  ['a.sh', 'bats test', '1..1\nok 1 adds', '1..1\nnot ok 1 adds'],
  ['main.tf', 'terraform validate', 'Success! The configuration is valid.', '│ Error: Unsupported argument'],
  ['lib/a.ex', 'mix test', '12 tests, 0 failures', '12 tests, 2 failures'],
  ['lib/a.dart', 'flutter test', '00:02 +6: All tests passed!', '00:02 +5 -1: Some tests failed.'],
];

describe("a runner's summary", () => {
  for (const [file, check, passed, failed] of CHECKS) {
    const turn = (output) => [edit(file), bash(`${check} 2>&1 | tail`, output)];
    allows(`a pass of ${check}`, turn(passed));
    blocks(`a failure of ${check}`, turn(failed), `the last \`${check}\` failed`);
  }
});
