import assert from 'node:assert/strict';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pause, pausedUntil, resume } from '../../server/src/hook/pause.ts';
import { DESTRUCTIVE, HookBench, SESSION_START, shell, stop } from '../support/hook-bench.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';

describe('a pause', () => {
  it('turns blocks into warnings, shows itself, and ends on resume', () => {
    const bench = new HookBench();
    pause(bench.env, bench.project, '1h');
    const waived = bench.send(shell(DESTRUCTIVE));
    assert.equal(waived.verdict, 'allow');
    assert.match(waived.told, /warning \(destructive-commands\)[^]*paused until .*hooks resume/);
    for (const payload of [SESSION_START, stop('Which one?')]) assert.match(bench.send(payload).told, /paused until/);
    assert.equal(bench.send(shell('ls')).told, '');

    assert.deepEqual([resume(bench.env, bench.project), resume(bench.env, bench.project)], [true, false]);
    assert.equal(bench.send(shell(DESTRUCTIVE)).verdict, 'block');
  });

  it('covers one user in one project, by whatever link it is reached', () => {
    const [env, parent] = [scratchEnvironment(), scratchFolder({ 'app/src/a': '', 'app-old/a': '' })];
    symlinkSync('app', join(parent, 'link'));
    pause(env, join(parent, 'link'), '1h');
    const isPaused = (folder, user = env) => pausedUntil(user, join(parent, folder)) !== undefined;
    assert.deepEqual(
      ['app', 'app/src', 'link', 'app-old', '.'].map((folder) => isPaused(folder)),
      [true, true, true, false, false],
    );
    assert.equal(isPaused('app', scratchEnvironment()), false);
    assert.deepEqual(readdirSync(join(parent, 'app')), ['src']);
  });

  it('expires, and a damaged record pauses nothing', () => {
    const bench = new HookBench();
    for (const record of [{ [bench.project]: Date.now() - 1 }, { [bench.project]: 'for ever' }, '{"']) {
      writeFiles(bench.env.HOME, { '.local/state/truthgate/pauses.json': record });
      assert.equal(bench.send(shell(DESTRUCTIVE)).verdict, 'block');
    }
  });

  for (const [duration, minutes] of Object.entries({
    '30m': 30,
    '1H': 60,
    '1h30m': 90,
    '1.5 hours': 90,
    '2 days': 2880,
  })) {
    it(`reads "${duration}"`, () => {
      const before = Date.now();
      const start = pause(scratchEnvironment(), scratchFolder(), duration).getTime() - minutes * 60_000;
      assert.ok(before <= start && start <= Date.now());
    });
  }

  for (const duration of ['', '60', '0m', '-1h', '1 month', '1,5h', 'forever', '8d']) {
    it(`refuses "${duration}"`, () => {
      assert.throws(() => pause(scratchEnvironment(), scratchFolder(), duration), /not a duration|at most 7 days/);
    });
  }
});
