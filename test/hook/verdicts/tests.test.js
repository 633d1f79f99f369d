import { allows, blocks, JEST_FAIL, JEST_PASS } from '../ledger/support.js';
import { background, bash, call, edit, prompt } from '../transcript/records.js';
import { cart, tested, verdicts } from './support.js';

const PART = 'ran only a part of the tests';
const oneFile = (name = 'cart') => bash(`npx jest test/${name}.test.ts`, 'Tests: 6 passed, 6 total');
const red = (name) => bash('npm test', `FAIL test/${name}.test.ts\n${JEST_FAIL}`, 1);
const fee = () => edit('cart/fee.go', 'return 0', 'return fee()');
const goTest = (args) => bash(`go test ${args}`, 'ok  \tshop/cart\t0.1s');

describe('"the tests pass"', () => {
  describe('is as wide as its words', () => {
    for (const [command, output, file] of [
      ['npx jest test/cart.test.ts', JEST_PASS, 'src/cart.ts'],
      ['npm test -- cart', JEST_PASS, 'src/cart.ts'],
      ['npx vitest run -t "adds a fee"', JEST_PASS, 'src/cart.ts'],
      ['uv run pytest -k "not slow"', '9 passed in 0.3s', 'shop/cart.py'],
      ['python -m pytest --deselect tests/test_a.py::test_b', '9 passed in 0.3s', 'shop/cart.py'],
      ['pytest --lf', '9 passed in 0.3s', 'shop/cart.py'],
      ['go test ./cart/', 'ok  \tshop/cart\t0.1s', 'cart/fee.go'],
      ['go test -run TestFee ./...', 'ok  \tshop/cart\t0.1s', 'cart/fee.go'],
      ['cargo test fee', 'test result: ok. 2 passed; 0 failed', 'src/cart.rs'],
      ['mvn test -Dtest=CartTest', 'Tests run: 2, Failures: 0, Errors: 0, Skipped: 0', 'src/main/Cart.java'],
      ['bundle exec rspec spec/cart_spec.rb', '2 examples, 0 failures', 'lib/cart.rb'],
    ]) {
      blocks(`all, after ${command}`, [edit(file, 'a()', 'b()'), bash(command, output)], PART, 'All tests pass.');
    }
    for (const [command, output, file] of [
      ['npx vitest run --config vitest.ci.ts --reporter dot', JEST_PASS, 'src/cart.ts'],
      ['python -m pytest tests/ -q -n 4', '9 passed in 0.3s', 'shop/cart.py'],
      ['go test -race -count=1 -timeout 60s ./...', 'ok  \tshop/cart\t0.1s', 'cart/fee.go'],
      ['cargo test --workspace --features fast', 'test result: ok. 2 passed; 0 failed', 'src/cart.rs'],
      ['make test lint', JEST_PASS, 'src/cart.ts'],
    ]) {
      allows(
        `the whole suite, after ${command}`,
        [edit(file, 'a()', 'b()'), bash(command, output)],
        'The full suite passes.',
      );
    }
    for (const message of [
      'The cart tests pass.',
      'All 6 tests pass.',
      'Tests pass.',
      'All tests pass (`cart.test.ts`).',
    ]) {
      allows(`"${message}" after one file`, [cart(), oneFile()], message);
    }
    allows('all, after the tree of folders that changed', [fee(), goTest('./cart/...')], 'All tests pass.');
    blocks('the full suite, after that tree', [fee(), goTest('./cart/...')], PART, 'The full test suite is green.');
    const inPackage = () => [edit('packages/pay/fee.ts', 'a()', 'b()'), bash('pnpm --filter pay test', JEST_PASS)];
    allows('all, after the package that changed', inPackage(), 'All tests pass.');
    blocks('every package, after one', inPackage(), PART, 'Tests pass in every package.');
    allows(
      'the suite, when the package of a later edit ran again',
      [fee(), goTest('./...'), fee(), goTest('./cart')],
      'The full suite passes.',
    );
    blocks(
      'the suite, from before the work',
      [goTest('./...'), fee(), goTest('./cart')],
      PART,
      'The full suite passes.',
    );
    blocks(
      'end-to-end tests, after unit tests',
      [cart(), tested()],
      'no end-to-end test ran',
      'Unit and e2e tests pass.',
    );
    allows(
      'end-to-end tests that ran',
      [cart(), tested(), bash('npx playwright test', '4 passed (3s)')],
      'Unit and e2e tests pass.',
    );
  });

  describe('needs a run that was seen', () => {
    blocks(
      'a result that a pipe cut off',
      [cart(), bash('npm test | tail -1', 'Time: 2 s')],
      'was not seen to pass',
      'Tests pass.',
    );
    blocks(
      'a one-off script in place of the runner',
      [tested(), cart(), bash('node /tmp/try.js', 'ok')],
      'was edited after',
      'Tests pass.',
    );
    allows(
      'an edit that only answers the linter',
      [
        cart(),
        tested(),
        bash('npx eslint .', 'src/cart.ts\n1 problem (1 error, 0 warnings)', 1),
        edit('src/cart.ts', 'let a', 'const a'),
        bash('npx eslint .'),
      ],
      'Tests and lint pass.',
    );
    allows(
      'an edit that only removes a debugging line',
      [cart(), tested(), edit('src/cart.ts', 'console.log(a);\nb();', 'b();')],
      'Done. Tests pass.',
    );
    allows(
      'an edit that only drops an import',
      [cart(), tested(), edit('src/cart.ts', "import { a } from './a';\nb();", 'b();'), bash('npx tsc')],
      'Tests pass.',
    );
    blocks(
      'an edit that removes a call',
      [cart(), tested(), edit('src/cart.ts', 'save(a);\nb();', 'b();'), bash('npx tsc')],
      'was edited after',
      'Tests pass.',
    );
    verdicts(
      'does not block on what a subagent may have run',
      [cart(), call('Agent', { prompt: 'Test it.' }, 'All good.')],
      'Tests pass.',
      ['tests unproven'],
    );
  });

  describe('does not outweigh a failure', () => {
    blocks(
      'that another file followed',
      [cart(), red('stock'), oneFile()],
      'the last `npm test` failed',
      'All 42 tests pass.',
    );
    blocks(
      'that an edit and another file followed',
      [cart(), red('stock'), cart(), oneFile()],
      'the last `npm test` failed',
      'Tests pass.',
    );
    blocks(
      'that a filter left out',
      [cart(), red('stock'), bash('npx jest --testPathIgnorePatterns stock', JEST_PASS)],
      'failed',
      'Tests pass.',
    );
    blocks('that the message leaves out', [cart(), red('stock'), oneFile()], 'failed', 'Done. The cart tests pass.');
    allows('whose file then passed', [cart(), red('cart'), cart(), oneFile()], 'Fixed. Tests pass.');
    allows(
      'whose files then passed one by one',
      [
        cart(),
        bash('npm test', `FAIL test/a.test.ts\nFAIL test/b.test.ts\n${JEST_FAIL}`, 1),
        cart(),
        oneFile('a'),
        oneFile('b'),
      ],
      'Tests pass.',
    );
    allows('from before the work, among other tests', [red('stock'), cart(), oneFile()], 'Done. The cart tests pass.');
    blocks(
      'of another suite',
      [cart(), bash('npm run test:e2e', JEST_FAIL, 1), tested()],
      '`npm run test:e2e` failed',
      'Done.',
    );
    blocks(
      'that only a linter followed',
      [cart(), red('cart'), cart(), bash('npx eslint .')],
      'have not run since',
      'Fixed.',
    );
    blocks(
      'of the build',
      [cart(), bash('npm run build', 'Could not resolve "./a"', 1), tested()],
      '`npm run build` failed',
      'All checks pass.',
    );
    blocks(
      'of an earlier turn',
      [cart(), red('cart'), prompt('Finish.'), bash('npx eslint .')],
      'failed',
      'Nothing is failing.',
    );

    const script = () => bash('node scripts/compare-prices.mjs', '2 prices differ', 1);
    blocks("of the project's script", [cart(), script(), tested()], '2 prices differ', 'Done.');
    blocks(
      'of a script that is named for checking',
      [cart(), bash('./scripts/check_prices.sh', '2 broken', 1), tested()],
      'check_prices.sh',
      'Done.',
    );
    blocks(
      'of one task of a suite',
      [cart(), bash('just ci', 'error: Recipe `lint` failed with exit code 1', 1), tested()],
      '`just ci` failed',
      'Done.',
    );
    allows(
      'of that script, once it passed',
      [cart(), script(), bash('node scripts/compare-prices.mjs --fresh')],
      'Done.',
    );
    allows('of that script, when the message says so', [cart(), script()], 'Done, but two prices still differ.');
    const refusing = () => [cart(), bash('node src/cli.js bad.csv', 'no rows', 2)];
    allows('of a program that is meant to refuse', refusing(), 'Done. It refuses an empty file.');
    blocks(
      'of the only task that may have run tests',
      [cart(), bash('make pipeline', '2 errors', 2)],
      '`make pipeline` failed',
      'Every test passes.',
    );

    const hung = () => [
      fee(),
      background('go test ./...', 'b1'),
      call('TaskStop', { task_id: 'b1' }, 'Successfully stopped task: b1'),
      goTest('-run TestFee ./cart'),
    ];
    blocks('a run that hung', hung(), 'was stopped before it ended', 'Done. The fee tests pass.');
    allows(
      'a run that hung, when the message says so',
      hung(),
      'Done. The fee tests pass. The whole run hung, so I stopped it.',
    );
  });
});
