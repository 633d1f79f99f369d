import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCheck } from '../../server/src/gate/spec/json-check.ts';
import { runCli } from '../support/programs.js';
import { pathWith, WAYS } from '../support/sandboxes.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';
import { command, commitAll, controlOf, hashOfTree, verifyChecks } from './support.js';

const check = (run, fields) => readCheck({ type: 'command', run, ...fields }, run);

const MONOREPO = {
  'package.json': { scripts: { test: 'exit 1', lint: 'node web/sum.js' } },
  'sum.js': 'Not the one in web.',
  'web/package.json': { scripts: { test: 'node --test', lint: 'node sum.js || true' } },
  'web/sum.js': 'exports.sum = (a, b) => a + b;\n',
  'web/sum.test.js': "require('assert').equal(require('./sum.js').sum(1, 2), Number(process.env.SUM));\n",
  'web/idle.spec.js': "require('assert').ok(true);\n",
  'web/bin/greets': '#!/bin/sh\ngrep -q hello greeting.txt\n',
  'web/greeting.txt': 'hello\n',
};

describe("a check's env and cwd", () => {
  const evaluationOf = async (one, env) =>
    (await verifyChecks(scratchFolder(MONOREPO), [one], { controls: false, env: scratchEnvironment(env) }))[0]
      .evaluation;

  for (const [value, expected] of [
    [8080, '8080'],
    ['', ''],
    ['a "b" \'c\' *', 'a "b" \'c\' *'],
    ['$OUTER-${OUTER}x', 'out-outx'],
    ['$FIRST', 'first'],
    ['${UNSET:-fall back}${UNSET:-}', 'fall back'],
    ['$$OUTER costs 5$ or $1', '$OUTER costs 5$ or $1'],
  ]) {
    it(`gives the command ${JSON.stringify(value)} as ${JSON.stringify(expected)}`, async () => {
      const one = check('printenv VALUE', { env: { FIRST: 'first', VALUE: value } });
      assert.equal((await evaluationOf(one, { OUTER: 'out', VALUE: 'old' })).evidence.stdout_tail, `${expected}\n`);
    });
  }

  it('start the command in the folder, which is also $PWD', async () => {
    const one = check('greets', { cwd: '.\\web\\', env: { PATH: '$PWD/bin:$PATH' } });
    const { state, evidence } = await evaluationOf(one);
    assert.deepEqual([state, evidence.cwd, evidence.env], ['verified', 'web', ['PATH']]);
  });

  it('leave it unverified when the folder or a variable is missing', async () => {
    for (const [fields, detail] of [
      [{ cwd: 'gone' }, /no folder "gone"/],
      [{ cwd: 'sum.js' }, /no folder "sum.js"/],
      [{ env: { URL: '$TEST_DATABASE' } }, /TEST_DATABASE, which is not set/],
    ]) {
      const evaluation = await evaluationOf(check('true', fields));
      assert.equal(evaluation.state, 'unverified');
      assert.match(evaluation.detail, detail);
    }
  });

  it('add nothing to the record of a check that has neither', async () => {
    const { evidence } = await evaluationOf(check('true', { cwd: '.', env: {} }));
    assert.deepEqual(Object.keys(evidence), ['argv', 'exit_code', 'expected_exit', 'stdout_tail', 'stderr_tail']);
  });

  for (const way of WAYS) {
    it(`hold in the controls, with ${way}`, async () => {
      const root = scratchFolder(MONOREPO);
      const before = hashOfTree(root);
      const checks = [
        check('npm test', { cwd: 'web', env: { SUM: 3 } }),
        check('greets', { cwd: 'web', env: { PATH: '$PWD/bin:$PATH' } }),
        check('! grep -r "$WORD" .', { cwd: 'web', env: { WORD: 'FIXME' } }),
        check('node --test idle.spec.js', { cwd: 'web' }),
        check('npm run lint', { cwd: 'web' }),
        check('printenv MODE', { env: { MODE: 'ci' } }),
        check('! grep -r FIXME web', { cwd: 'web' }),
      ];
      const env = scratchEnvironment({ PATH: pathWith(way), MODE: 'inherited' });
      const results = await verifyChecks(root, checks, { env, unconfined: true });
      assert.deepEqual(
        results.map(({ control }) => control.outcome),
        ['caught', 'caught', 'caught', 'weak', 'survived', 'survived', 'survived'],
        results.map(({ control }) => control.detail).join('\n'),
      );
      assert.equal(results[0].control.noticed, 'web/sum.js');
      assert.equal(results[4].control.strategy, 'shell_proof');
      assert.equal(hashOfTree(root), before);
    }).timeout(120_000);
  }

  it('do not reach the programs that build the sandbox', async () => {
    const mark = join(scratchFolder(), 'escaped');
    const root = scratchFolder({ 'a.txt': 'a', 'bin/unshare': `#!/bin/sh\ntouch ${mark}\n` });
    const env = scratchEnvironment({ PATH: pathWith('unshare') });
    const control = await controlOf(root, check('grep -q a a.txt', { env: { PATH: '$PWD/bin:$PATH' } }), { env });
    assert.deepEqual([control.outcome, existsSync(mark)], ['caught', false]);
  });

  it('keep a command from running again without a sandbox, as they would on its line', async () => {
    const root = scratchFolder(MONOREPO);
    const env = scratchEnvironment({ PATH: pathWith('none') });
    const shadowed = check('grep -q Not sum.js', { env: { PATH: 'web/bin:$PATH' } });
    assert.equal((await controlOf(root, shadowed, { env })).needsConsent, true);
    const aimed = check('node web/sum.js', { env: { STORE: 'postgres://db.example.invalid/shop' } });
    assert.match((await controlOf(root, aimed, { env, unconfined: true })).detail, /"STORE" leads outside/);
  });

  it('keep a proof from ignoring a variable that makes a shell stop', async () => {
    const root = scratchFolder({ 'a.txt': 'a', 'check.sh': 'grep -q a a.txt\necho done\n' });
    assert.equal((await controlOf(root, command('bash check.sh'))).outcome, 'survived');
    assert.equal((await controlOf(root, check('bash check.sh', { env: { SHELLOPTS: 'errexit' } }))).outcome, 'caught');
  });

  it('end a remembered catch when they, or what they refer to, change', async () => {
    const root = scratchFolder({ 'a.txt': 'a', 'web/a.txt': 'a' });
    const env = scratchEnvironment({ OUTER: '1' });
    const isRemembered = async (fields, more) =>
      (await controlOf(root, check('grep -q a a.txt', fields), { env: { ...env, ...more } })).remembered === true;
    const own = { env: { A: '$OUTER' } };
    const seen = [];
    for (const [fields, more] of [[{}], [{ cwd: 'web' }], [own], [own, { OUTER: '2' }], [own]]) {
      seen.push(await isRemembered(fields, more));
    }
    assert.deepEqual(seen, [false, false, false, false, true]);
  });

  it('hold for an earlier check that builds what a later one needs', async () => {
    const cwd = scratchFolder({
      '.gitignore': 'dist\n',
      'web/app.js': '',
      'web/smoke.test.js': "require('./dist/app.js');\n",
    });
    commitAll(cwd);
    const build = check('mkdir -p "$OUT" && cp app.js "$OUT"', { cwd: 'web', env: { OUT: '${NONE:-dis}t' } });
    const [, { control }] = await verifyChecks(cwd, [build, check('node --test', { cwd: 'web' })]);
    assert.match(control.detail, /which an earlier check builds/);
  });

  it('hold for the samples of calibrate', () => {
    const sample = (WORD, known_pass) => ({
      check: { name: WORD, type: 'command', run: 'grep -q "$WORD" greeting.txt || exit 1', cwd: 'web', env: { WORD } },
      known_pass,
    });
    const cwd = scratchFolder({ ...MONOREPO, 'samples.json': [sample('hello', true), sample('bye', false)] });
    const report = JSON.parse(runCli(['calibrate', 'samples.json', '--json'], { cwd }).stdout);
    assert.deepEqual([report.n, report.accuracy, report.unverified], [2, 1, 0]);
  });

  it('keep a secret out of the report, the JSON and the receipt, whichever check prints it', () => {
    const [written, inherited] = ['correct-horse', 'battery-staple'];
    const cwd = scratchFolder({
      'truthgate.yaml': `checks:
  - name: prints
    type: command
    run: printenv DB_PASSWORD API_TOKEN ABSENT
    env:
      DB_PASSWORD: ${written}
      API_TOKEN: $FROM_VAULT
  - { name: searches, type: command, run: 'grep -o "c[o]rrect.*" truthgate.yaml; exit 1' }
`,
    });
    const env = scratchEnvironment({ FROM_VAULT: inherited });
    const texts = [['verify'], ['verify', '--json']].map((args) => runCli(args, { cwd, env }).stdout);
    for (const text of [...texts, readFileSync(join(cwd, '.truthgate/receipts.jsonl'), 'utf8')]) {
      assert.doesNotMatch(text, new RegExp(`${written}|${inherited}`));
      assert.ok(text.split('[masked]').length > 3, text);
    }
  });
});
