import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning } from '../support/running.js';
import { until } from '../gate/support.js';
import { CLI, runCli } from '../support/programs.js';
import { pathWith, WAYS } from '../support/sandboxes.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';

/** A sandbox has process ids of its own, so a sleeper is found by its number of seconds. */
function findSleeper(seconds) {
  const isSleeper = (name) => {
    try {
      return readFileSync(`/proc/${name}/cmdline`, 'utf8') === `sleep\0${seconds}\0`;
    } catch {
      return false;
    }
  };
  return Number(readdirSync('/proc').find(isSleeper));
}

async function startVerify(way, runOf) {
  const seconds = `600.${randomInt(1e9)}`;
  const checks = [{ name: 'slow', type: 'command', run: runOf(`sleep ${seconds}`) }];
  const cwd = scratchFolder({ 'truthgate.yaml': { checks }, fruit: 'pear\n', '.npmrc': 'private\n' });
  const env = scratchEnvironment({ TMPDIR: scratchFolder(), PATH: pathWith(way) });
  const child = spawn(process.execPath, [CLI, 'verify', '--unconfined'], { cwd, env, stdio: 'ignore' });
  await until(() => findSleeper(seconds));
  return { cwd, env, child, sleeper: findSleeper(seconds) };
}

const inControl = (sleep) => `grep -q pear fruit || { ${sleep}; false; }`;
const verifyAgain = (env) =>
  runCli(['verify'], {
    cwd: scratchFolder({ 'truthgate.yaml': { checks: [{ name: 'a', type: 'file_exists', path: 'a' }] } }),
    env,
  });

describe('the end of verify', () => {
  for (const way of WAYS) {
    it(`on Ctrl-C ends the control, removes the world and writes no receipt, with the sandbox ${way}`, async () => {
      const { cwd, env, child, sleeper } = await startVerify(way, inControl);
      child.kill('SIGINT');
      assert.deepEqual(await once(child, 'exit'), [130, null]);
      assert.deepEqual([readdirSync(env.TMPDIR), existsSync(join(cwd, '.truthgate'))], [[], false]);
      await until(() => !isRunning(sleeper));
    });

    it(`on SIGKILL ends the control, and the next run sweeps up, with the sandbox ${way}`, async () => {
      const { env, child, sleeper } = await startVerify(way, inControl);
      verifyAgain(env);
      assert.equal(readdirSync(env.TMPDIR).length, 1, 'the folder of a live run stays');
      child.kill('SIGKILL');
      await once(child, 'exit');
      await until(() => !isRunning(sleeper));
      verifyAgain(env);
      assert.deepEqual(readdirSync(env.TMPDIR), []);
    });
  }

  it('on SIGKILL ends the check itself', async () => {
    const { child, sleeper } = await startVerify('none', (sleep) => `${sleep}; test -s fruit`);
    child.kill('SIGKILL');
    await until(() => !isRunning(sleeper));
  });

  it('sweeps a folder whose process it cannot know only after a day, and no other folder', () => {
    const env = scratchEnvironment({ TMPDIR: scratchFolder() });
    const ages = { 'truthgate-world-abcDEF': 2, 'truthgate-world-000000-1-abcDEF': 0, 'truthgate-world-my-notes': 2 };
    for (const [name, days] of Object.entries(ages)) {
      const time = Date.now() / 1000 - days * 86_400;
      mkdirSync(join(env.TMPDIR, name));
      utimesSync(join(env.TMPDIR, name), time, time);
    }
    verifyAgain(env);
    assert.deepEqual(readdirSync(env.TMPDIR).sort(), Object.keys(ages).slice(1));
  });
});
