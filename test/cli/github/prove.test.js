import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runCli } from '../../support/programs.js';
import { commitAll, git, repositoryWith } from '../../support/repositories.js';
import { pathWith } from '../../support/sandboxes.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { eventOf, pullRequest, runAction } from './support.js';

const source = (...more) =>
  ['// Prices.', '', 'exports.total = function total(price) {', '  return price + 1;', '};', ...more, ''].join('\n');
const tests = (...lines) =>
  [
    "const assert = require('node:assert');",
    "const { test } = require('node:test');",
    "const cart = require('../src/cart.js');",
    ...lines,
    '',
  ].join('\n');
const HALF = ['exports.half = function half(price) {', '  return price / 2;', '};'];
const TOTAL_TEST = "test('total', () => assert.equal(cart.total(2), 3));";
const HALF_TEST = "test('half', () => assert.equal(cart.half(8), 4));";
const PROJECT = {
  'truthgate.yaml': { checks: [{ name: 'tests', type: 'command', run: 'node test/cart.test.js' }] },
  'src/cart.js': source(),
  'test/cart.test.js': tests(TOTAL_TEST),
};
const UNTESTED = { 'src/cart.js': source(...HALF) };
const TESTED = { ...UNTESTED, 'test/cart.test.js': tests(TOTAL_TEST, HALF_TEST) };

const inApp = (files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [`app/${name}`, text]));
const prove = ({ cwd, env }, inputs) => runAction(cwd, { prove: 'true', ...inputs }, { env });
const verdictIn = (cwd) => JSON.parse(readFileSync(join(cwd, 'verdict.json'), 'utf8'));

describe('the GitHub Action with `prove`', () => {
  it('passes a tested change, whatever the base branch has gained, and leaves a current receipt', () => {
    const request = pullRequest(PROJECT, TESTED, { 'src/other.js': 'exports.untested = (n) => n * 3;\n' });
    const { status, output, commands, summary } = prove(request, { 'write-anchor': 'anchor.json' });
    assert.deepEqual([status, output, commands], [0, 'exit-code=0\nprove-exit-code=0\n', '']);
    assert.match(summary, /^## Truthgate PASS[^]*^## Truthgate PROVED: \d pinned/m);
    const { checks, prove: proof } = verdictIn(request.cwd);
    assert.deepEqual([checks[0].verdict, proof.base, proof.exit_code], ['verified', request.tip, 0]);
    const receipts = JSON.parse(runCli(['receipts', '--json', '--anchor', 'anchor.json'], request).stdout);
    const { command, base, standing } = receipts.last_run;
    assert.deepEqual([receipts.entries, command, base, standing], [2, 'prove', request.tip, 'current']);
  });

  it('annotates untested code on the pull request’s own line, from the top of the repository', () => {
    const moved = { 'src/cart.js': `// Ten\n${'// more lines.\n'.repeat(9)}${source()}` };
    const request = pullRequest(inApp(PROJECT), inApp(UNTESTED), inApp(moved));
    const { status, output, commands, summary } = prove(request, { spec: 'app/truthgate.yaml' });
    assert.deepEqual([status, output], [4, 'exit-code=0\nprove-exit-code=4\n']);
    assert.match(commands, /^::error file=app\/src\/cart\.js,line=[67],.*\(unnoticed\)::.*%0A- .*price \/ 2/);
    assert.match(summary, /### Unnoticed[^]*```diff\n {2}- .*price \/ 2/);
  });

  it('fails on a skipped test', () => {
    const skipped = { 'test/cart.test.js': tests(TOTAL_TEST, HALF_TEST.replace('test(', 'test.skip(')) };
    const { status, commands } = prove(pullRequest({ ...PROJECT, ...TESTED }, skipped));
    assert.equal(status, 4);
    assert.match(commands, /^::error file=test\/cart\.test\.js,line=5,title=half \(weakened\)::/);
  });

  it('shows a changed expectation of a push, and passes', () => {
    const cwd = repositoryWith(PROJECT);
    const before = git(cwd, 'rev-parse', 'HEAD');
    writeFiles(cwd, {
      'src/cart.js': source().replace('+ 1', '+ 5'),
      'test/cart.test.js': tests(TOTAL_TEST.replace('3', '7')),
    });
    commitAll(cwd);
    const { status, commands, summary } = prove({ cwd, env: eventOf('push', { before }) });
    assert.equal(status, 0);
    assert.match(commands, /^::notice file=test\/cart\.test\.js,line=4,title=total \(changed expectation\)::/);
    assert.match(summary, /<td><pre>.*, 3\).*<\/pre><\/td><td><pre>.*, 7\)/);
  });

  it('cannot prove without a sandbox, unless GitHub throws the machine away', () => {
    const request = pullRequest(PROJECT, TESTED);
    const on = (RUNNER_ENVIRONMENT, inputs) =>
      prove({ ...request, env: { ...request.env, PATH: pathWith('none'), RUNNER_ENVIRONMENT } }, inputs);
    const { status, commands } = on('self-hosted');
    assert.equal(status, 3);
    assert.match(commands, /^::error title=Truthgate::UNVERIFIED.*no sandbox/m);
    assert.equal(on('self-hosted', { 'fail-on-unverified': 'false' }).status, 0);
    assert.equal(on('github-hosted').status, 0);
  });

  it('refuses a wrong budget before anything runs', () => {
    const { status, commands, output } = prove(pullRequest(PROJECT, TESTED), { budget: 'soon' });
    assert.deepEqual([status, output], [1, 'exit-code=1\n']);
    assert.match(commands, /^::error .*"soon" is no budget/);
  });

  describe('says what to do', () => {
    function refusal(checkout, inputs) {
      const { status, commands, output, summary } = prove(checkout, inputs);
      assert.deepEqual([status, output], [1, 'exit-code=0\nprove-exit-code=1\n']);
      assert.match(summary, /## Truthgate could not finish/);
      assert.equal(verdictIn(checkout.cwd).exit_code, 0);
      return commands;
    }

    it('in a shallow clone', () => {
      const { cwd: origin, env } = pullRequest(PROJECT, TESTED);
      const cwd = scratchFolder();
      git(cwd, 'clone', '--depth=1', pathToFileURL(origin).href, '.');
      assert.match(refusal({ cwd, env }), /^::error .*shallow.*fetch-depth: 0/);
    });

    it('with no repository', () => {
      const request = pullRequest(PROJECT, TESTED);
      rmSync(join(request.cwd, '.git'), { recursive: true });
      assert.match(refusal(request), /^::error .*not a git repository.*Install git before actions\/checkout/);
    });

    it('with no base, or an unknown one', () => {
      const checkout = { cwd: repositoryWith(PROJECT), env: eventOf('workflow_dispatch', {}) };
      assert.match(refusal(checkout), /^::error .*Set the input base/);
      assert.match(refusal(checkout, { base: 'mian' }), /^::error .*"mian".* with the input base\.$/m);
    });
  });
});
