import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, linkSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { appendReceipt } from '../../../server/src/gate/receipts/append.ts';
import { checkChain } from '../../../server/src/gate/receipts/chain.ts';
import { UserError } from '../../../server/src/system/errors.ts';
import { samplesOf } from '../../support/properties.js';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';
import { anchoredLog, linesOf, runNamed } from './support.js';

/** Asserts that the append is refused, and that neither file changed. */
async function assertRefused(target, reason) {
  const contents = () =>
    [target.logPath, target.anchorPath].map((path) => (path && existsSync(path) ? readFileSync(path, 'utf8') : ''));
  const before = contents();
  await assert.rejects(appendReceipt(runNamed('refused'), target), (error) => {
    assert.match(error.message, reason);
    return error instanceof UserError;
  });
  assert.deepEqual(contents(), before);
}

describe('appending a receipt', () => {
  it('adds to the same private file', async () => {
    const { logPath } = await anchoredLog(1);
    const [before, [first]] = [statSync(logPath), linesOf(logPath)];
    const { hash } = await appendReceipt({ ...runNamed('two'), only: ['two'] }, { logPath });
    const [kept, added] = linesOf(logPath);
    assert.equal(kept, first);
    assert.equal(statSync(logPath).ino, before.ino);
    assert.equal(before.mode & 0o777, 0o600);
    const { timestamp, ...entry } = JSON.parse(added);
    assert.match(timestamp, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
    assert.deepEqual(entry, {
      ...runNamed('two'),
      only: ['two'],
      kind: 'run',
      prev_hash: JSON.parse(first).hash,
      hash,
    });
  });

  it('masks secrets in output and arguments', async () => {
    const { logPath } = await anchoredLog(0);
    const evidence = {
      argv: ['deploy', '--token=abc', '--password', 'hunter22'],
      stdout_tail: `ghp_${'a1'.repeat(18)}\n`,
    };
    await appendReceipt(runNamed('deploy', evidence), { logPath });
    assert.deepEqual(JSON.parse(linesOf(logPath)[0]).checks[0].evidence, {
      argv: ['deploy', '--token=[masked]', '--password', '[masked]'],
      stdout_tail: '[masked]\n',
    });
    assert.equal((await checkChain(logPath)).valid, true);
  });

  it('masks the secrets of a script, and of a command that a text quotes', async () => {
    const { logPath } = await anchoredLog(0);
    const evidence = {
      argv: ['sh', '-c', 'THING=hunter22 make && echo swordfish | sudo -S make install'],
      detail: '"redis-cli -a swordfish FLUSHALL" is destructive',
    };
    await appendReceipt(runNamed('deploy', evidence), { logPath });
    assert.deepEqual(JSON.parse(linesOf(logPath)[0]).checks[0].evidence, {
      argv: ['sh', '-c', 'THING=[masked] make && echo [masked] | sudo -S make install'],
      detail: '"redis-cli -a [masked] FLUSHALL" is destructive',
    });
  });

  it('keeps .truthgate out of git, and no other folder', async () => {
    const cwd = scratchFolder();
    const git = (...args) => execFileSync('git', args, { cwd, env: scratchEnvironment(), encoding: 'utf8' });
    git('init', '--quiet');
    await appendReceipt(runNamed('one'), { logPath: join(cwd, '.truthgate/ci/receipts.jsonl') });
    await appendReceipt(runNamed('one'), { logPath: join(cwd, 'audit/receipts.jsonl') });
    assert.equal(git('status', '--porcelain'), '?? audit/\n');
  });

  it('goes on from a log that ends at any byte, keeping the cut bytes', async () => {
    const { logPath } = await anchoredLog(2);
    const whole = readFileSync(logPath);
    for (const length of [0, 1, whole.length - 2, whole.length - 1, ...samplesOf(fc.nat(whole.length), 40)]) {
      writeFileSync(logPath, whole.subarray(0, length));
      rmSync(`${logPath}.torn`, { force: true });
      const lines = linesOf(logPath);
      const torn = lines.filter((line) => !line.endsWith('Z"}'));
      const { warning } = await appendReceipt(runNamed('next'), { logPath });
      const { valid, entries } = await checkChain(logPath);
      assert.deepEqual({ valid, entries }, { valid: true, entries: lines.length - torn.length + 1 });
      assert.deepEqual(warning === undefined ? [] : linesOf(`${logPath}.torn`), torn);
    }
  });

  it('leaves a file that is not a log untouched', async () => {
    for (const content of ['# Notes\n', 'no line end', '{"name":"app"}', '{\n  "name": "app"\n}', 'notes\n{ half']) {
      await assertRefused({ logPath: join(scratchFolder({ file: content }), 'file') }, /last line is not a receipt/);
    }
  });

  it('is an error where the log cannot be written', async () => {
    const folder = scratchFolder({ file: '' });
    await assertRefused({ logPath: join(folder, 'file/log.jsonl') }, /cannot record the run in .*log\.jsonl/);
    await assert.rejects(appendReceipt(runNamed('one'), { logPath: folder }), /not a regular file/);
  });
});

describe('moving the anchor', () => {
  it('catches up with runs that were not anchored', async () => {
    const target = await anchoredLog(1);
    await appendReceipt(runNamed('two'), { logPath: target.logPath });
    await appendReceipt(runNamed('three'), target);
    assert.equal((await checkChain(target.logPath, target)).summary, 'chain valid, 3 entries, matching the anchor');
  });

  it('is refused for a log that was cut, deleted, regrown or edited', async () => {
    const target = await anchoredLog(2);
    const [first, second] = linesOf(target.logPath);
    writeFileSync(target.logPath, `${first}\n`);
    await assertRefused(target, /no longer holds the entry/);
    await appendReceipt(runNamed('forged'), { logPath: target.logPath });
    await assertRefused(target, /no longer holds the entry/);
    rmSync(target.logPath);
    await assertRefused(target, /no longer holds the entry/);
    writeFileSync(target.logPath, `${first.replace('run 1', 'run 0')}\n${second}\n`);
    await assertRefused(target, /line 1 has the wrong hash/);
  });

  it('never overwrites the log, under any name', async () => {
    const { folder, logPath } = await anchoredLog(1);
    symlinkSync(logPath, join(folder, 'soft'));
    linkSync(logPath, join(folder, 'hard'));
    for (const anchorPath of [logPath, join(folder, 'soft'), join(folder, 'hard')]) {
      await assertRefused({ logPath, anchorPath }, /anchor would overwrite it/);
    }
    await assertRefused({ logPath: join(folder, 'new'), anchorPath: `${folder}/./new` }, /anchor would overwrite it/);
  });

  it('never overwrites a file that is not an anchor', async () => {
    const folder = scratchFolder({ 'package.json': { name: 'app' } });
    await assertRefused({ logPath: join(folder, 'log'), anchorPath: join(folder, 'package.json') }, /is not an anchor/);
  });
});
