import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { appendReceipt } from '../../../server/src/gate/receipts/append.ts';
import { checkChain } from '../../../server/src/gate/receipts/chain.ts';
import { ROOT } from '../../support/programs.js';
import { samplesOf } from '../../support/properties.js';
import { scratchFolder } from '../../support/scratch.js';
import { anchoredLog, linesOf, runNamed } from './support.js';

// Says that it is ready, waits for a word on stdin, then appends and prints each receipt's hash.
const WRITER = `
import { appendReceipt } from './server/src/gate/receipts/append.ts';
const [logPath, anchorPath, count, padding] = process.argv.slice(2);
const run = { spec: ' '.repeat(Number(padding)), exit_code: 0, checks: [], constant_findings: [] };
process.stdin.once('data', async () => {
  for (let done = 0; done < Number(count); done++) console.log((await appendReceipt(run, { logPath, anchorPath })).hash);
});
console.log('ready');`;

/** Stands in for waiting until a dead run's lock is old enough to be taken over. */
function ageLock(logPath) {
  if (existsSync(`${logPath}.writing`)) utimesSync(`${logPath}.writing`, 0, 0);
}

describe('receipts from several processes', function () {
  this.timeout(300_000);
  const program = join(scratchFolder(), 'writer.cjs');
  before(() => {
    const stdin = { contents: WRITER, resolveDir: ROOT };
    buildSync({ stdin, outfile: program, bundle: true, platform: 'node', mainFields: ['module', 'main'] });
  });

  async function readyWriter({ logPath, anchorPath }, count, { padding = 0, env } = {}) {
    const child = spawn(process.execPath, [program, logPath, anchorPath, count, padding], {
      env,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    await once(child.stdout, 'data');
    let output = '';
    child.stdout.on('data', (data) => (output += data));
    return { child, hashes: once(child, 'close').then(() => output.split('\n').filter(Boolean)) };
  }

  const hashesIn = (logPath) => linesOf(logPath).map((line) => JSON.parse(line).hash);

  it('loses none of 50 runs that start together on a dead run’s lock', async () => {
    const target = await anchoredLog(0);
    mkdirSync(`${target.logPath}.writing`);
    ageLock(target.logPath);
    const writers = await Promise.all(Array.from({ length: 50 }, () => readyWriter(target, 1)));
    for (const { child } of writers) child.stdin.end('go');
    const reported = (await Promise.all(writers.map(({ hashes }) => hashes))).flat();
    assert.deepEqual(hashesIn(target.logPath).sort(), reported.sort());
    assert.equal((await checkChain(target.logPath, target)).summary, 'chain valid, 50 entries, matching the anchor');
  });

  it('keeps runs apart where there is no flock program', async () => {
    const target = await anchoredLog(0);
    const env = { PATH: scratchFolder() };
    const writers = await Promise.all(Array.from({ length: 6 }, () => readyWriter(target, 5, { env })));
    for (const { child } of writers) child.stdin.end('go');
    await Promise.all(writers.map(({ hashes }) => hashes));
    assert.equal((await checkChain(target.logPath, target)).summary, 'chain valid, 30 entries, matching the anchor');
  });

  it('keeps every finished entry through kill -9, and the next run carries on', async () => {
    for (const delay of samplesOf(fc.nat(120), 10)) {
      const target = await anchoredLog(1);
      const earlier = hashesIn(target.logPath);
      const { child, hashes } = await readyWriter(target, Infinity, { padding: 200_000 });
      child.stdin.write('go');
      await setTimeout(delay);
      child.kill('SIGKILL');
      const finished = [...earlier, ...(await hashes)];
      ageLock(target.logPath);
      await appendReceipt(runNamed('next'), target);
      assert.deepEqual(hashesIn(target.logPath).slice(0, finished.length), finished);
      assert.equal((await checkChain(target.logPath, target)).valid, true);
    }
  });
});
