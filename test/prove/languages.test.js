import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { appended, outcomesOf, proveChange, specRunning, weakeningsOf } from '../support/changes.js';
import { CACHE } from '../support/cache.js';
import { fromCondaForge, onPath } from '../support/conda-forge.js';
import { ROOT } from '../support/programs.js';
import { scratchEnvironment } from '../support/scratch.js';
import { GO, JAVA, RUST } from './projects.js';

/** A fix with its test, and beside it a new function that nothing tests. */
function provesIn(language, environment, base, change, outcomes, weakening) {
  describe(`a change in ${language}`, function () {
    this.timeout(300_000);
    let env;
    before(function () {
      env = environment();
      if (!env) this.skip();
    });
    it('gets its outcomes', async () => {
      assert.deepEqual(outcomesOf(await proveChange(base, change, { env })), outcomes);
    });
    it('is seen to weaken a test', async () => {
      assert.deepEqual(weakeningsOf(await proveChange(base, weakening.change, { env })), [weakening.found]);
    });
  });
}

function withGo() {
  const prefix = fromCondaForge('go-nocgo', '1.26');
  const PATH = prefix ? join(prefix, 'bin') + delimiter + process.env.PATH : process.env.PATH;
  return (prefix ?? onPath('go')) && scratchEnvironment({ PATH, GOCACHE: join(CACHE, 'go-build'), GOPROXY: 'off' });
}

function withRust() {
  const RUSTUP_HOME = process.env.RUSTUP_HOME ?? join(process.env.HOME, '.rustup');
  return onPath('rustc') && scratchEnvironment(existsSync(RUSTUP_HOME) ? { RUSTUP_HOME } : {});
}

provesIn(
  'Go',
  withGo,
  GO,
  {
    'till.go': (text) =>
      `${text.replace('> 100', '>= 100')}\nfunc Tip(total int) (int, error) {\n\ttip := total / 10\n\treturn tip, nil\n}\n`,
    'till_test.go': ['{30, 0},', '{30, 0},\n\t\t{100, 15},'],
  },
  ['pinned 4', 'unnoticed 11'],
  { change: { 'till_test.go': ['\t\t{250, 15},\n', ''] }, found: 'assertion_dropped TestDiscount' },
);

describe("a Go example's output comment", function () {
  this.timeout(300_000);
  let env;
  before(function () {
    env = withGo();
    if (!env) this.skip();
  });
  const TEST =
    'package till\n\nimport "testing"\n\nfunc TestLarge(t *testing.T) {\n\tif got := Discount(250); got != 15 {\n\t\tt.Error(got)\n\t}\n}\n';
  const EXAMPLE =
    'package till\n\nimport "fmt"\n\nfunc ExampleDiscount() {\n\tfmt.Println(Discount(250))\n\t// Output:\n\t// 15\n}\n';
  const found = async (before, after) =>
    weakeningsOf(await proveChange({ ...GO, 'till_test.go': before }, { 'till_test.go': after }, { env }));

  it('takes the place of an assertion', async () => assert.deepEqual(await found(TEST, EXAMPLE), []));
  it('is all that the example checks', async () => {
    assert.deepEqual(await found(EXAMPLE, ['Output:', 'Prints:']), ['test_emptied ExampleDiscount']);
  });
});

provesIn(
  'Rust',
  withRust,
  RUST,
  {
    'src/lib.rs': [
      '> 100',
      '>= 100',
      '#[cfg(test)]',
      'pub fn tip(total: u32) -> u32 {\n    total / 10\n}\n\n#[cfg(test)]',
      '(30), 0);',
      '(30), 0);\n        assert_eq!(discount(100), 15);',
    ],
  },
  ['pinned 2', 'unnoticed 9'],
  { change: { 'src/lib.rs': ['#[test]', '#[test]\n    #[ignore]'] }, found: 'test_skipped large' },
);

provesIn(
  'Java',
  () => onPath('javac') && scratchEnvironment(),
  JAVA,
  {
    'Till.java': [
      '> 100',
      '>= 100',
      '    return 0;\n  }\n',
      '    return 0;\n  }\n  static int tip(int total) {\n    return total / 10;\n  }\n',
    ],
    'TillTest.java': ['== 15;', '== 15;\n    assert Till.discount(100) == 15;'],
  },
  ['pinned 3', 'unnoticed 9'],
  { change: { 'TillTest.java': ['    assert Till.discount(250) == 15;\n', ''] }, found: 'assertion_dropped main' },
);

const TYPESCRIPT = {
  'truthgate.yaml': specRunning('tsc', 'node --test test/'),
  '.gitignore': 'dist\n',
  'tsconfig.json': {
    compilerOptions: { strict: true, module: 'nodenext', rootDir: 'src', outDir: 'dist', lib: ['es5'], types: [] },
  },
  'src/till.ts': 'export function discount(total: number): number {\n  return total > 100 ? 15 : 0;\n}\n',
  'test/till.test.js':
    "const { discount } = require('../dist/till.js');\nconst assert = require('assert');\nassert.equal(discount(250), 15);\nassert.equal(discount(30), 0);\n",
};
provesIn(
  'TypeScript',
  () => scratchEnvironment({ PATH: join(ROOT, 'node_modules', '.bin') + delimiter + process.env.PATH }),
  TYPESCRIPT,
  {
    'src/till.ts': (text) =>
      `${text.replace('> 100', '>= 100')}export const tip = (total: number): number => total / 10;\n`,
    'test/till.test.js': appended('assert.equal(discount(100), 15);\n'),
  },
  ['pinned 2', 'unnoticed 4'],
  {
    change: { 'test/till.test.js': ['assert.equal(discount(30), 0);\n', ''] },
    found: 'assertion_dropped till.test.js',
  },
);
