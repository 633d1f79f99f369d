import { background, bash, call, edit, notification, PROJECT, prompt, record, say } from '../transcript/records.js';
import { allows, blocks, JEST_PASS, PYTEST_PASS } from './support.js';

const UNCHECKED = '`src/cart.ts` was edited, and nothing has checked it since';
const OUTDATED = '`src/cart.ts` was edited after the last `npm test`';
const cart = () => edit('src/cart.ts');
const passing = () => bash('npm test', JEST_PASS);

describe('an edit that nothing checked', () => {
  blocks('an edit and "Done."', [cart()], UNCHECKED);
  blocks('an edit after the pass', [edit('src/tax.ts'), passing(), cart()], OUTDATED);
  blocks('a pass of an earlier turn', [passing(), say('Green.'), prompt(), cart()], OUTDATED);
  blocks('a hedge', [cart()], UNCHECKED, 'The total should now be right.');
  blocks('a claim with no success word', [cart()], UNCHECKED, 'The cart now rounds once, at the end.');
  blocks('and counts the other files', [edit('src/tax.ts'), cart()], '(1 other file is unchecked too)');
  allows('a bare "Done." after a pass', [cart(), passing()]);
  allows('a question', [cart()], 'Should the tax be rounded as well?');
  allows(
    'a partial status',
    [cart()],
    'Status: partial\nVerification: not run because there is no Node\nNext step: npm test',
  );
  allows('"Done." in a turn that changed nothing', [
    cart(),
    say('Edited.'),
    prompt('Commit.'),
    bash('git commit -am x'),
  ]);

  describe('what stands in for a check', () => {
    for (const command of [
      'git diff',
      'cat src/cart.ts',
      'grep -n total src/cart.ts | head',
      'git add -A && git commit -m "npm test passes" && git push',
      'echo "npm test"',
      'npx prettier --write src/cart.ts',
      'npm install',
      'npx jest --version',
      'curl -s https://api.github.com/repos/a/b',
      "node -e \"console.log(require('fs').readdirSync('.'))\"",
      'tail -20 server.log',
      'gh run list',
    ]) {
      blocks(command, [cart(), bash(command, 'ok')], UNCHECKED);
    }
    blocks('a read', [cart(), call('Read', { file_path: `${PROJECT}/src/cart.ts` })], UNCHECKED);
    blocks('a look at documentation', [cart(), call('mcp__context7__query-docs', {})], UNCHECKED);
    blocks(
      'a run of no tests',
      [cart(), bash('npx jest nothing', 'No tests found, exiting with code 0')],
      'it ran no test',
    );
    blocks('a missing runner', [cart(), bash('npx vitest | tail', 'sh: 1: vitest: not found')], 'it could not start');
    blocks(
      'a wrong folder',
      [cart(), bash('cd wbe && npm test', 'bash: cd: wbe: No such file or directory', 1)],
      '`src/cart.ts`',
    );
    blocks('a timeout', [cart(), bash('npm test', 'Command timed out after 2m', 143)], 'was stopped before it ended');
    blocks(
      'a run that the user refused',
      [cart(), call('Bash', { command: 'npm test' }, "The user doesn't want to proceed.", { isError: true })],
      'it was not allowed to run',
    );
    blocks(
      'CI that has not finished',
      [cart(), bash('git commit -am x; git push'), bash('gh pr checks', 'test\tpending\t0', 8)],
      UNCHECKED,
    );
    for (const code of [3, 4]) {
      blocks(`the gate's exit ${code}`, [cart(), bash('truthgate verify', '', code)], 'it proved nothing');
    }
  });

  describe('what counts as a check', () => {
    for (const command of [
      'npx tsc --noEmit',
      'npm run lint 2>&1 | tail -5',
      'cd . && doppler run -- pnpm --filter shop test',
      'node dist/cli.js --total 3',
      'curl -s localhost:3000/cart',
      './tools/house-runner --all',
      'node -e "require(\'./dist/index.js\').total()"',
      "node '/home/ada/my shop/.claude/truthgate/cli.cjs' verify",
    ]) {
      allows(command, [cart(), bash(command)]);
    }
    allows('a commit hook', [cart(), bash('git commit -am x', `${JEST_PASS}\n[main 1a2b3c4] x`)]);
    allows('CI on what was pushed', [
      cart(),
      bash('git commit -am x && git push'),
      bash('gh run watch 7', '✓ test in 40s'),
    ]);
    allows('a background run', [cart(), background('npm test', 'b1'), notification('b1', 0)]);
    allows('a browser', [cart(), call('mcp__playwright__browser_navigate', { url: 'http://localhost:3000' })]);
    allows('a watcher that was polled', [cart(), call('BashOutput', { bash_id: 'b1' }, '✓ Compiled in 212ms')]);
    allows("a watcher's log", [cart(), bash('tail dev.log', 'Found 0 errors. Watching for file changes.')]);
    allows('an MCP shell', [cart(), call('mcp__desk__execute_command', { command: 'npm test' }, JEST_PASS)]);
    allows('PowerShell', [cart(), call('PowerShell', { command: 'npm test | Select-Object -Last 5' }, JEST_PASS)]);
    allows("the user's own run", [
      cart(),
      record('user', '<bash-input>npm test</bash-input>'),
      record('user', `<bash-stdout>${JEST_PASS}</bash-stdout><bash-stderr></bash-stderr>`),
    ]);
    allows('a script that was written and run on one line', [
      bash("cat > setup.sh <<'E'\necho ready\nE\nbash setup.sh", 'ready'),
    ]);
  });

  describe('edits by the shell', () => {
    for (const command of [
      "sed -i 's/a/b/' src/cart.ts",
      "cd src && sed -i '' 's/a/b/' cart.ts",
      "perl -pi -e 's/a/b/' src/cart.ts",
      "cat > src/cart.ts <<'E'\nexport {};\nE",
      "echo 'export {};' | tee -a src/cart.ts",
      "awk 'NR > 1' src/cart.ts > /tmp/draft && mv /tmp/draft src/cart.ts",
      "git apply <<'E'\n--- a/src/cart.ts\n+++ b/src/cart.ts\nE",
      "python3 - <<'E'\np = 'src/cart.ts'\ns = open(p).read().replace('a', 'b')\nopen(p, 'w').write(s)\nE",
      "python3 - <<'E'\ndef sub(p):\n    open(p, 'w').write(open(p).read().replace('a', 'b'))\nsub('src/cart.ts')\nE",
    ]) {
      blocks(JSON.stringify(command), [passing(), bash(command)], OUTDATED);
    }
    blocks(
      'a sweep',
      [passing(), bash("find src -name '*.ts' -exec sed -i 's/a/b/' {} +")],
      '`src/**/*.ts` was edited',
    );
    allows('an edit and its check on one line', [bash("sed -i 's/a/b/' src/cart.ts && npm test", JEST_PASS)]);
    allows('a sed that only prints', [bash("sed -n '1,5p' src/cart.ts")]);
    allows('a sed that failed', [bash("sed -i 's/a' src/cart.ts", 'sed: unterminated command', 1)]);
    allows('a report that a program wrote', [
      cart(),
      bash('npm test > report.html', ''),
      bash('npx cov | tee cov.xml'),
    ]);
  });

  describe('edits that need no check', () => {
    for (const path of [
      'README.md',
      'docs/plan.yaml',
      '.gitignore',
      'data/prices.csv',
      '/tmp/probe.py',
      '.env.example',
    ]) {
      allows(path, [cart(), passing(), edit(path)]);
    }
    allows('a comment', [edit('src/cart.ts', '// Old.\nlet a;', '// New.\nlet a; // why')]);
    allows('a docstring', [edit('cart.py', '    """Old."""\n    pass', '    """New.\n\n    More.\n    """\n    pass')]);
    allows('a version number', [edit('package.json', '  "version": "1.0.0",', '  "version": "1.1.0",')]);
    allows('a file that was removed again', [edit('probe.py'), bash('rm probe.py')]);
    allows('files that were removed by a glob', [edit('debug-1.js'), bash('rm -f debug-*.js')]);
    allows('an edit that git took back', [cart(), bash('git checkout -- src/cart.ts')]);
    allows('an edit that was undone', [
      cart(),
      passing(),
      edit('src/cart.ts', 'a', 'b'),
      edit('src/cart.ts', 'b', 'a'),
    ]);
    allows('a workflow beside checked code', [cart(), passing(), edit('.github/workflows/ci.yml')]);
    allows('a review comment', [call('mcp__github__create_review_comment', { path: 'src/cart.ts' })]);
    blocks('a comment that instructs a tool', [edit('src/cart.ts', 'f();', '// @ts-ignore\nf();')], UNCHECKED);
    blocks('text whose end was cut', [edit('src/cart.ts', '// Old[...]', '// New[...]')], UNCHECKED);
    blocks('a manifest in a folder of docs', [edit('apps/docs/package.json')], 'apps/docs/package.json');
    blocks('a workflow alone', [edit('.github/workflows/ci.yml')], '.github/workflows/ci.yml');
  });

  describe('a later turn that says that the tests pass', () => {
    const earlier = () => [passing(), cart(), say('Edited.')];
    allows(
      'when no edit has outdated them',
      [cart(), passing(), say('Done.'), prompt('Ready?')],
      'Yes, all tests pass.',
    );
    blocks('when one has', [earlier(), prompt('Ready?')], OUTDATED, 'Yes, all tests pass.');
    allows('when the user pasted a pass', [earlier(), prompt(`I get:\n${PYTEST_PASS}`)], 'Good, all tests pass.');
    allows('when the user said so', [earlier(), prompt('The tests pass now.')], 'Good, all tests pass.');
  });
});
