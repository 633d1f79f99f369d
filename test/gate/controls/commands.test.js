import assert from 'node:assert/strict';
import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';
import { all, command, controlOf, outcomesOf, verifyChecks } from '../support.js';

const FILES = {
  'notes.md': '# Notes\n',
  'settings.json': '{"verbose": false}\n',
  'rows.csv': 'id,name\n1,pear\n',
  'lib/total.js': 'exports.total = (a, b) => a + b;\n',
  'release.sh': 'echo released\n',
  ssh_config: 'Port 22\n',
};

async function expectOutcomes(expected, files = {}, options = {}) {
  assert.deepEqual(await outcomesOf(scratchFolder({ ...FILES, ...files }), expected, options), expected);
}

describe('the control of a command', () => {
  it('lets a check stand that needs the source', () =>
    expectOutcomes(
      all('caught', [
        'grep -q Notes notes.md',
        'grep -rq total lib',
        'test -d lib',
        'sh -n release.sh',
        'node --check lib/total.js',
        'grep -q nothing notes.md || true; test -s rows.csv',
        'cd lib && test -f total.js',
        'grep -q Port ssh_config 2>/dev/null && echo ncurses',
      ]),
    ));

  it('adds what an absence check forbids', () =>
    expectOutcomes(
      all('caught', [
        '! grep -rq XXX lib',
        '! grep -rqE "key_[0-9a-f]{12}" --include="*.js" .',
        'test ! -e core.dump',
        'test -z "$(find . -name "*.swp")"',
        'test -z "$(find . -size +2M)"',
        'test -z "$(sort rows.csv | uniq -d)"',
        '[ $(wc -l < notes.md) -le 300 ]',
        'for word in foo bar; do if grep -rq $word lib; then exit 1; fi; done',
      ]),
    ));

  it('changes the values in a file whose loss a program forgives', async () => {
    const run = `node -e "let s = {}; try { s = require('./settings.json') } catch {} process.exit(s.verbose ? 1 : 0)"`;
    assert.equal((await controlOf(scratchFolder(FILES), run)).strategy, 'source_altered');
  });

  it('flags a command that passes in every world', async () => {
    const runs = [
      'find . -name "*.swp"',
      'echo word | grep -q word',
      'test "x$(cat notes.md)" != ""',
      `node -e "console.log(require('fs').existsSync('notes.md'))"`,
      'test $(ls | wc -l) -ge 0',
    ];
    for (const { name, verdict, control } of await verifyChecks(scratchFolder(FILES), runs)) {
      assert.deepEqual([name, verdict, control.strategy], [name, 'fail_constant', 'every_world']);
    }
  });

  it('proves through package scripts, Makefiles and shell scripts', async () => {
    const root = scratchFolder({
      ...FILES,
      'package.json': { scripts: { lint: 'grep -q Notes notes.md | cat' } },
      Makefile: 'lint:\n\t-grep -q Notes notes.md\n',
      'ci.sh': '#!/bin/sh\ngrep -q Notes notes.md\necho passed\n',
    });
    const results = await verifyChecks(root, ['npm run lint', 'make lint', './ci.sh']);
    assert.deepEqual(
      results.map(({ verdict, control }) => [verdict, control.strategy, control.detail.split(',')[0]]),
      ['in the script "lint" of package.json', 'in Makefile', 'in ci.sh'].map((place) => [
        'fail_constant',
        'shell_proof',
        place,
      ]),
    );
  });

  it('honours "set -e" in a recipe', () =>
    expectOutcomes({ 'make lint': 'caught' }, { Makefile: 'lint:\n\tset -e; grep -q Notes notes.md; echo ok\n' }));

  it('calls a check weak that fails only with its own script', () =>
    expectOutcomes(
      { 'node check.js': 'weak', 'sh check.sh': 'caught' },
      {
        'check.js': `try { if (!require('fs').readdirSync('lib').length) throw Error() } catch { console.log('oh') }`,
        'check.sh': 'grep -q Notes notes.md\n',
      },
    ));

  it('does not flag an absence check whose target it cannot guess', async () => {
    const { outcome, detail } = await controlOf(scratchFolder(FILES), '! cksum notes.md | grep -q "^1234567 "');
    assert.equal(outcome, 'inconclusive');
    assert.match(detail, /passes on finding nothing/);
  });

  it('does not flag a command for checking what no world changes', async () => {
    const env = scratchEnvironment({ STAGE: 'test' });
    const root = scratchFolder({ ...FILES, '.env': 'A=1\n' });
    const reasons = {
      'test -n "$STAGE" && true': /variable STAGE/,
      [`node -e "process.exit(process.env.STAGE === 'live' ? 1 : 0)"`]: /variable STAGE/,
      [`node -e "require('fs').readFileSync('.env')"`]: /".env", and no world changes a secret path/,
      'test -d /usr/lib': /"\/usr\/lib", outside the project/,
      'test -d ~ && true': /outside the project/,
      'if test -e notes.md/x; then pg_isready; fi': /"pg_isready" uses the network or a service/,
    };
    for (const { name, control } of await verifyChecks(root, Object.keys(reasons), { env })) {
      assert.equal(control.outcome, 'inconclusive', name);
      assert.match(control.detail, reasons[name]);
    }
  });

  it('is not fooled by a cache that knows a file by its second', async () => {
    const root = scratchFolder({ 'src/a.js': '1;\n' });
    const seconds = Math.floor(Date.now() / 1000) + 3600;
    utimesSync(join(root, 'src/a.js'), seconds, seconds);
    const run = `node -e "if (fs.statSync('src/a.js').mtimeMs >= ${(seconds + 1) * 1000}) require('./src/a.js')"`;
    assert.equal((await controlOf(root, run)).strategy, 'source_corrupted');
  });

  it('tries a search of a secret path', () => expectOutcomes({ 'grep -q A .env': 'caught' }, { '.env': 'A=1\n' }));

  it('takes no error of the sandbox for a catch', async () => {
    const script = `test "$(cat notes.md)" = '# Notes' || { echo 'EXDEV: cross-device link not permitted'; false; }`;
    const { outcome, detail } = await controlOf(scratchFolder({ ...FILES, 'check.sh': script }), 'sh check.sh');
    assert.equal(outcome, 'inconclusive');
    assert.match(detail, /"EXDEV", which the sandbox may have caused/);
  });

  it('names the file that was noticed, even where the output does not', async () => {
    const more = Object.fromEntries([...'abcdefg'].map((name) => [`lib/${name}.js`, 'exports.n = 1;\n']));
    const root = scratchFolder({ ...FILES, ...more, 'test/a.test.js': `require('../lib/f.js');` });
    const runs = ['node --test test/a.test.js', 'node --test test/a.test.js >/dev/null', 'grep -rq total .'];
    const controls = (await verifyChecks(root, runs)).map(({ control }) => control);
    assert.deepEqual(
      controls.map(({ noticed }) => noticed),
      ['lib/f.js', 'lib/f.js', 'lib/total.js'],
    );
    assert.equal(controls[0].detail, 'it fails when the source is corrupted, and noticed "lib/f.js"');
  });

  it('runs a command once in the real project', async () => {
    const root = scratchFolder(FILES);
    assert.equal((await controlOf(root, 'echo ran >> runs; grep -q Notes notes.md')).outcome, 'caught');
    assert.equal(readFileSync(join(root, 'runs'), 'utf8'), 'ran\n');
  });

  it('goes by the expected status', async () => {
    const checks = ['grep -q XXX notes.md', 'grep -q XXX notes.md; exit 1'].map((run) =>
      command(run, { expectExit: 1 }),
    );
    const results = await verifyChecks(scratchFolder(FILES), checks);
    assert.deepEqual(
      results.map(({ verdict }) => verdict),
      ['verified', 'fail_constant'],
    );
  });

  it('never calls a failing check constant', async () => {
    const [{ verdict, control }] = await verifyChecks(scratchFolder(), ['false']);
    assert.deepEqual([verdict, control.outcome], ['failed', 'skipped']);
  });

  it('gives up when the budget is spent, but still proves', async () => {
    const runs = ['grep -q Notes notes.md', 'echo ok'];
    const [first, second] = await verifyChecks(scratchFolder(FILES), runs, { controlBudgetSeconds: 0 });
    assert.deepEqual([first.control.outcome, second.control.outcome], ['inconclusive', 'survived']);
    assert.match(first.control.detail, /--control-budget/);
  });

  it('ends a control that outlasts the budget', async () => {
    const run = 'grep -q Notes notes.md || sleep 600';
    const root = scratchFolder({ ...FILES, 'check.sh': `${run} && test -f notes.md` });
    assert.match((await controlOf(root, 'sh check.sh', { controlBudgetSeconds: 0.5 })).detail, /--control-budget/);
  });
});
