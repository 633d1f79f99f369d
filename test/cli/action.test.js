import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { parse } from 'yaml';
import { ROOT, runCli } from '../support/programs.js';
import { repositoryWith } from '../support/repositories.js';
import { pathWith } from '../support/sandboxes.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { action, runAction } from './github/support.js';

const passing = { name: 'has notes', type: 'file_contains', path: 'notes.txt', contains: 'released' };
const failing = { ...passing, name: 'is withdrawn', contains: 'withdrawn' };
const constant = { name: 'echoes', type: 'command', run: 'echo ok' };
const unverified = { name: 'lost', type: 'command', run: 'no-such-program-here' };

function runStep(checks, inputs, { files = {}, ...options } = {}) {
  return runAction(
    scratchFolder({ 'truthgate.yaml': { checks }, 'notes.txt': 'released\n', ...files }),
    inputs,
    options,
  );
}

describe('the GitHub Action', () => {
  it('has the Python action’s inputs and defaults, and all that the example workflow uses', () => {
    const names = ['spec', 'calibrate-samples', 'receipt', 'write-anchor', 'fail-on-unverified', 'comment'];
    assert.deepEqual(
      names.map((name) => action.inputs[name].default),
      ['truthgate.yaml', '', '.truthgate/receipts.jsonl', '', 'true', 'true'],
    );
    const { steps } = parse(readFileSync(join(ROOT, 'examples/ci/truthgate.yml'), 'utf8')).jobs.gate;
    for (const name of Object.keys(steps.find(({ id }) => id === 'gate').with)) assert.ok(name in action.inputs, name);
  });

  it('passes with a verdict, a summary, a receipt and an anchor', () => {
    const { status, cwd, summary, output, commands } = runStep([passing], { 'write-anchor': 'an anchor.json' });
    assert.deepEqual([status, output, commands], [0, 'exit-code=0\n', '']);
    assert.match(summary, /^## Truthgate PASS[^]*`has notes`/);
    assert.equal(JSON.parse(readFileSync(join(cwd, 'verdict.json'), 'utf8')).checks[0].verdict, 'verified');
    assert.equal(runCli(['receipts', '--anchor', 'an anchor.json'], { cwd }).status, 0);
  });

  it('names the failing tests in its annotation and its summary', () => {
    const tests = "for (let n = 1; n <= 40; n++) require('node:test')(`case ${n}`, () => { throw new Error(); });";
    const check = { name: 'tests', type: 'command', run: 'node --test' };
    const { commands, summary } = runStep([check], {}, { files: { 'a.test.js': tests } });
    const names = '40 tests failed: "case 1", "case 2", "case 3", "case 4", "case 5" and 35 more';
    assert.ok(commands.includes(`::${names} (exit 1, but expected exit 0)\n`), commands);
    assert.ok(summary.includes(names), summary);
  });

  it('leaves a receipt that is about the tree, though it adds a verdict and an anchor to it', () => {
    const cwd = repositoryWith({ 'truthgate.yaml': { checks: [passing] }, 'notes.txt': 'released\n' });
    assert.equal(runAction(cwd, { 'write-anchor': 'anchor.json' }).status, 0);
    assert.equal(JSON.parse(runCli(['receipts', '--json'], { cwd }).stdout).last_run.standing, 'current');
  });

  it('annotates each bad check on its line, and lists those first', () => {
    const { status, cwd, summary, commands } = runStep([passing, failing, constant], { receipt: 'none' });
    assert.equal(status, 4);
    assert.deepEqual(commands.match(/^::\w+ file=.*?,line=\d+/gm), [
      '::error file=truthgate.yaml,line=15',
      '::error file=truthgate.yaml,line=9',
    ]);
    assert.match(summary, /echoes.*\n.*is withdrawn.*\n.*has notes/);
    assert.equal(existsSync(join(cwd, '.truthgate/receipts.jsonl')), false);
  });

  it('keeps its own annotation among the ten that GitHub shows', () => {
    const many = Array.from({ length: 12 }, (_, n) => ({ ...failing, name: `fails ${n}` }));
    const { commands, summary } = runStep(many, { 'calibrate-samples': 'missing.json' });
    assert.equal(commands.match(/^::error /gm).length, 10);
    assert.match(commands, /^::error title=Truthgate::missing\.json/);
    assert.match(summary, /fails 11/);
  });

  it('runs controls without a sandbox only on a machine that GitHub throws away', () => {
    const check = { name: 'loads', type: 'command', run: 'node src/a.js' };
    const controls = ['github-hosted', 'self-hosted'].map((RUNNER_ENVIRONMENT) => {
      const env = { PATH: pathWith('none'), RUNNER_ENVIRONMENT };
      const { cwd } = runStep([check], {}, { files: { 'src/a.js': '' }, env });
      const [{ outcome, confinement }] = JSON.parse(readFileSync(join(cwd, 'verdict.json'), 'utf8')).controls;
      return [outcome, confinement];
    });
    assert.deepEqual(controls, [
      ['caught', 'unconfined'],
      ['inconclusive', null],
    ]);
  });

  it('lets only unverified checks pass, and only when told to', () => {
    const lenient = { 'fail-on-unverified': 'false' };
    assert.equal(runStep([unverified]).status, 3);
    assert.equal(runStep([unverified], { 'fail-on-unverified': 'True' }).status, 3);
    assert.equal(runStep([unverified], { 'fail-on-unverified': 'ture' }).status, 1);
    assert.equal(runStep([unverified, failing], lenient).status, 2);
    const { status, output } = runStep([unverified], lenient);
    assert.deepEqual([status, output], [0, 'exit-code=3\n']);

    const outside = { name: 'outside', type: 'command', run: `test -f ${join(ROOT, 'action.yml')}` };
    assert.equal(runStep([outside], lenient).status, 0);
    assert.equal(runStep([outside], { ...lenient, strict: 'true' }).status, 3);
  });

  it('fails on samples that the gate gets wrong, or that are missing', () => {
    const step = (files) => runStep([passing], { 'calibrate-samples': 'samples.json' }, { files });
    assert.equal(step({ 'samples.json': [{ check: passing, known_pass: true }] }).status, 0);
    assert.equal(step({}).status, 1);
    const { status, summary, output } = step({ 'samples.json': [{ check: passing, known_pass: false }] });
    assert.deepEqual([status, output], [2, 'exit-code=0\n']);
    assert.match(summary, /## Truthgate calibration\n\n {4}UNTRUSTWORTHY/);
  });

  it('reports a faulty spec, and leaves no earlier verdict behind', () => {
    const { status, cwd, commands, output } = runStep([{ name: 'a' }], {}, { files: { 'verdict.json': '{}' } });
    assert.deepEqual([status, output], [1, 'exit-code=1\n']);
    assert.match(commands, /^::error .*truthgate\.yaml:4:7: /);
    assert.equal(existsSync(join(cwd, 'verdict.json')), false);
  });

  it('keeps inputs, names and output from becoming commands or markup', () => {
    const name = '`<img src=x>`\n::error::forged';
    const noisy = { name, type: 'command', run: 'sh -c "cat noise.txt; exit 1"' };
    const files = { 'noise.txt': '##[error]forged\n::error::forged\n', '$(touch ran).yaml': { checks: [noisy] } };
    const { status, cwd, summary, commands } = runStep([], { spec: '$(touch ran).yaml' }, { files });
    assert.equal(status, 2);
    assert.match(commands, /^::error file=[^\n]*\n$/);
    assert.ok(summary.includes('`` `<img src=x>`\\n::error::forged ``'), summary);
    assert.equal(existsSync(join(cwd, 'ran')), false);
  });

  describe('from a clean checkout', () => {
    const checkout = scratchFolder();
    before(() => {
      const isTracked = (path) => !/^(\.git|\.cache|\.truthgate|node_modules|dist)$/.test(relative(ROOT, path));
      cpSync(ROOT, checkout, { recursive: true, filter: isTracked });
    });
    const withNpm = (script) => ({
      checkout,
      env: { PATH: scratchFolder({ npm: `#!/bin/sh\n${script}\n` }) + delimiter + process.env.PATH },
    });

    it('builds itself elsewhere, and then verifies', () => {
      // Tests use no network, so `npm ci` hands over the dependencies that are installed already.
      const npm = withNpm(`test "$1" = ci && ln -s '${join(ROOT, 'node_modules')}' node_modules`);
      const { status, summary, stderr } = runStep([passing, failing], {}, npm);
      assert.equal(status, 2, stderr);
      assert.match(summary, /^## Truthgate FAIL/);
      assert.deepEqual(
        ['dist', 'node_modules'].filter((name) => existsSync(join(checkout, name))),
        [],
      );
    }).timeout(180_000);

    it('builds the parsers that `prove` needs', () => {
      const npm = withNpm(`test "$1" = ci && ln -s '${join(ROOT, 'node_modules')}' node_modules`);
      const check = { name: 'loads', type: 'command', run: 'node src/a.js' };
      const cwd = repositoryWith({ 'truthgate.yaml': { checks: [check] }, 'src/a.js': '' });
      writeFiles(cwd, { 'src/a.js': 'exports.half = (n) => n / 2;\n' });
      const { status, commands, stderr } = runAction(cwd, { prove: 'true', base: 'HEAD' }, npm);
      assert.equal(status, 4, stderr);
      assert.match(commands, /^::error file=src\/a\.js,line=1,.*This mutant survives/m);
    }).timeout(180_000);

    it('fails when it cannot be built', () => {
      const { status, commands } = runStep([passing], {}, withNpm('exit 1'));
      assert.equal(status, 1);
      assert.match(commands, /::error .*Nothing was verified/);
    });
  });
});
