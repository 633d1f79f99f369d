// One table of commands and files, put to the gate, the ledger and the wording judge.
import assert from 'node:assert/strict';
import { verifyChecks } from '../gate/support.js';
import { HookBench, stop } from '../support/hook-bench.js';
import { writeFiles } from '../support/scratch.js';
import { environmentWith, turnIn } from './support.js';

const PASSED = '12 passed';

// A test command, with a source file, a test and a manifest of its language.
const RUNNERS = [
  ['cargo test', 'src/lib.rs', 'tests/cart.rs', 'Cargo.toml'],
  ['gleam test', 'src/cart.gleam', 'test/cart_test.gleam', 'gleam.toml'],
  ['mix test', 'lib/cart.ex', 'test/cart_test.exs', 'mix.exs'],
  ['ginkgo ./...', 'cart.go', 'cart_test.go', 'go.mod'],
  ['gotestsum', 'cart.go', 'cart_test.go', 'go.sum'],
  ['behave', 'cart.py', 'features/cart.feature', 'pyproject.toml'],
  ['python3 -m pytest -q', 'cart.py', 'test_cart.py', 'pytest.ini'],
  ['timeout 60 vitest run', 'src/cart.ts', 'src/cart.spec.ts', 'vitest.config.ts'],
  ['rtk bun test', 'src/cart.ts', 'src/cart.test.ts', 'bunfig.toml'],
  ['paratest', 'src/Cart.php', 'src/CartTest.php', 'composer.json'],
  ['mvn test', 'src/main/Cart.java', 'src/test/CartTest.java', 'pom.xml'],
  ['dotnet test', 'Shop/Cart.cs', 'Shop.Tests/Cart.cs', 'Shop/Shop.csproj'],
];

// A command, and the files by which it leads to `script`.
const SCRIPTS = [
  ['npm test', (script) => ({ 'package.json': { scripts: { test: script } } })],
  ['npm run check', (script) => ({ 'package.json': { scripts: { check: 'npm run unit', unit: script } } })],
  ['make test', (script) => ({ Makefile: `.PHONY: test\ntest:\n\t@${script}\n` })],
  ['./scripts/test.sh', (script) => ({ 'scripts/test.sh': `#!/bin/sh\n${script}\n` })],
  ['sh scripts/test.sh', (script) => ({ 'scripts/test.sh': `${script}\n` })],
];

// What a runner prints when it executes no test.
const EMPTY_RUNS = [
  ['python3 -m unittest', 'cart.py', 'Ran 2 tests in 0.001s\n\nOK (skipped=2)'],
  ['go test -v ./...', 'cart.go', '=== RUN   TestTotal\n--- SKIP: TestTotal (0.00s)\nPASS\nok  shop  0.1s'],
  ['rspec', 'cart.rb', '3 examples, 0 failures, 3 pending'],
  ['mocha', 'cart.js', '0 passing (1ms)'],
];

function projectWith(files) {
  const hook = new HookBench();
  writeFiles(hook.project, files);
  return {
    gate: async (run, scripts) =>
      (await verifyChecks(hook.project, [run], { env: environmentWith(scripts) }))[0].control.outcome,
    ledger: (message, ...steps) => hook.send(stop(message, { transcript_path: turnIn(hook.project, ...steps) })),
    wording: (command) => hook.send(stop(`Done. Ran \`${command}\`: ${PASSED}.`)),
  };
}

const programOf = (command) => command.replace(/^timeout \d+ /, '').split(' ')[0];
const reading = (...files) => `${files.map((file) => `grep -q intact ${file}`).join(' && ')} && echo '${PASSED}'`;

describe('the gate, the ledger and the wording judge agree', () => {
  for (const [command, source, test, manifest] of RUNNERS) {
    it(`that \`${command}\` runs tests, and that only ${source} is source`, async () => {
      const files = Object.fromEntries([source, test, manifest].map((path) => [path, 'intact\n']));
      const { gate, ledger, wording } = projectWith(files);
      assert.equal(await gate(command, { [programOf(command)]: reading(manifest, test, source) }), 'caught');
      assert.equal(await gate(command, { [programOf(command)]: reading(manifest, test) }), 'weak');

      assert.equal(ledger('All tests pass.', source, [command, PASSED]).verdict, 'allow');
      assert.match(ledger('All tests pass.', [command, PASSED], source).reason, /was edited after the last/);
      assert.match(ledger('All tests pass.', source, [command, 'oops', 1]).reason, /the last .* failed/);
      assert.equal(wording(command).verdict, 'allow');
    });
  }

  for (const [command, filesFor] of SCRIPTS) {
    it(`that \`${command}\` is no check when it only echoes`, async () => {
      const { gate, ledger, wording } = projectWith({ 'cart.js': 'intact\n', ...filesFor(`echo ${PASSED}`) });
      assert.equal(await gate(command, {}), 'survived');
      for (const message of ['All tests pass.', 'Done.']) {
        assert.match(
          ledger(message, 'cart.js', [command, PASSED]).reason,
          /(did not check the edit|proved nothing).* cannot fail/,
        );
      }
      assert.match(wording(command).reason, /cannot fail/);
    });

    it(`that \`${command}\` is one when it starts a runner`, async () => {
      const { gate, ledger, wording } = projectWith({ 'cart.js': 'intact\n', ...filesFor('mocha') });
      assert.equal(await gate(command, { mocha: reading('cart.js') }), 'caught');
      assert.equal(ledger('All tests pass.', 'cart.js', [command, PASSED]).verdict, 'allow');
      assert.equal(wording(command).verdict, 'allow');
    });

    it(`that the status of \`${command}\` says nothing when it drops failures`, async () => {
      const { gate, ledger } = projectWith({ 'cart.js': 'intact\n', ...filesFor('eslint . || true') });
      assert.equal(await gate(command, { eslint: reading('cart.js') }), 'survived');
      assert.equal(ledger('Done.', 'cart.js', [command, '']).verdict, 'allow');
      assert.match(ledger('Done.', 'cart.js', [command, '2 problems (2 errors, 0 warnings)']).reason, /failed/);
    });
  }

  for (const [command, source, output] of EMPTY_RUNS) {
    it(`that \`${command}\` ran no test`, async () => {
      const { gate, ledger } = projectWith({ [source]: 'intact\n' });
      const runner = `grep -q intact ${source} && echo '${output}'`;
      assert.equal(await gate(command, { [programOf(command)]: runner }), 'survived');
      assert.match(ledger('All tests pass.', source, [command, output]).reason, /it ran no test/);
    });
  }

  it('that a script is what it runs, whatever its name', async () => {
    const { gate, ledger } = projectWith({ 'cart.js': '', 'package.json': { scripts: { quick: 'mocha' } } });
    assert.equal(await gate('npm run quick', { mocha: 'echo 0 passing' }), 'survived');
    assert.match(ledger('Done.', 'cart.js', ['npm run quick', '0 passing']).reason, /it ran no test/);
  });

  it('that an unknown program is known to none of them', async () => {
    const { gate, ledger, wording } = projectWith({ 'cart.js': 'intact\n' });
    assert.equal(await gate('frobnicate', { frobnicate: 'grep -q intact cart.js && echo 0 passing' }), 'caught');
    assert.equal(ledger('Done.', 'cart.js', ['frobnicate', '0 passing']).verdict, 'allow');
    assert.match(wording('frobnicate').reason, /not a program that the packs know/);
  });
});

describe('where the answers need care', () => {
  it('a runner that no pack knows owns the file that is named after it', async () => {
    const { gate } = projectWith({ 'src/cart.x': 'intact\n', 'quux.toml': 'intact\n' });
    assert.equal(await gate('quux test', { quux: reading('quux.toml') }), 'weak');
  });

  it('a manifest is source when a test names it, and not when a workflow or a fixture does', async () => {
    const outcomeWith = (path) =>
      projectWith({ 'cart.py': '', 'pyproject.toml': 'intact\n', [path]: 'file = "pyproject.toml"\n' }).gate('pytest', {
        pytest: reading('pyproject.toml'),
      });
    assert.equal(await outcomeWith('tests/test_version.py'), 'caught');
    assert.equal(await outcomeWith('.github/workflows/tests.yaml'), 'weak');
    assert.equal(await outcomeWith('tests/fixtures/files.toml'), 'weak');
  });

  it('a validator checks the file that is named after it', async () => {
    const { gate } = projectWith({ 'docker-compose.yml': 'intact\n' });
    assert.equal(await gate('docker compose config', { docker: reading('docker-compose.yml') }), 'caught');
  });

  it('running a script that only prints is a trial of that script', () => {
    const { ledger } = projectWith({ 'check.sh': '#!/bin/sh\necho usage\n' });
    assert.equal(ledger('Done.', 'check.sh', ['./check.sh', 'usage']).verdict, 'allow');
  });

  it("a subfolder's script is not the root's", () => {
    const { ledger, wording } = projectWith({
      'package.json': { scripts: { test: 'echo none here' } },
      'web/package.json': { scripts: { test: 'mocha' } },
    });
    for (const command of ['cd web && npm test', 'npm --prefix web test', 'npm test -w web']) {
      assert.equal(ledger('All tests pass.', 'web/cart.js', [command, PASSED]).verdict, 'allow', command);
      assert.equal(wording(command).verdict, 'allow', command);
    }
  });

  it('skips in output that a pipe has cut do not show that no test ran', () => {
    const run = ['go test -v ./... | tail -4', '=== RUN   TestSlow\n--- SKIP: TestSlow (0.00s)\nPASS\nok  shop  0.1s'];
    assert.equal(projectWith({}).ledger('All tests pass.', 'cart.go', run).verdict, 'allow');
  });

  it('a runner that is named like a word is not cited by prose', () => {
    const verdictOn = (message) => new HookBench().send(stop(message)).verdict;
    assert.equal(verdictOn('Done. Ran standard checks.'), 'block');
    assert.equal(verdictOn('Done. Ran ginkgo ./... on it.'), 'allow');
  });
});
