import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pause, pausedUntil } from '../../server/src/hook/pause.ts';
import { planExemption } from '../../server/src/install/plan-exemption.ts';
import { SETTINGS, TestSite } from '../install/support.js';
import { DESTRUCTIVE, readReply, shell } from '../support/hook-bench.js';
import { CLI, HOOK, ROOT } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';
import { runOnSmallDisk } from '../support/small-disk.js';

const FULL = 0;
const KILOBYTE = 1024;

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []));

const runWith = (disk, state, { projectFolder: cwd, env }, args, input) =>
  runOnSmallDisk(disk, state, [process.execPath, ...args], { cwd, env, input });

/** Sends one of the editor's requests to the process that answers it, and prints the answer. */
const jobOf = (method, params) => [
  '-e',
  `const job = require('child_process').fork(process.argv[1], ['--as-job'], { execArgv: [] });
   job.on('message', (answer) => (console.log(JSON.stringify(answer)), job.disconnect())).send(JSON.parse(process.argv[2]));`,
  CLI,
  JSON.stringify({ method: `truthgate/${method}`, params }),
];

(process.platform === 'linux' ? describe : describe.skip)('a disk that cannot be written', () => {
  for (const [state, cause] of [
    [FULL, 'the disk is full'],
    ['read-only', 'the disk is read-only'],
  ]) {
    describe(`because ${cause}`, () => {
      function assertRefused({ status, stdout, stderr }) {
        assert.match(stderr, new RegExp(`^truthgate: /.* cannot be written: ${cause}\\.\n$`));
        assert.deepEqual([status, stdout], [1, '']);
      }

      it('refuses a pause, and leaves no file', () => {
        const site = new TestSite();
        assertRefused(runWith(site.env.HOME, state, site, [CLI, 'hooks', 'pause']));
        assert.deepEqual(filesIn(site.env.HOME), []);
      });

      it('refuses to resume, and keeps the other pauses', () => {
        const [site, other] = [new TestSite(), scratchFolder()];
        for (const folder of [site.projectFolder, other]) pause(site.env, folder, '1h');
        assertRefused(runWith(site.env.HOME, state, site, [CLI, 'hooks', 'resume']));
        assert.ok(pausedUntil(site.env, other));
      });

      for (const args of [['install', '--warn-only'], ['uninstall']]) {
        it(`refuses to ${args[0]}, and changes nothing`, () => {
          const site = new TestSite({ [SETTINGS]: { model: 'opus' } });
          site.install();
          const before = site.snapshot();
          assertRefused(runWith(site.projectFolder, state, site, [CLI, 'hooks', ...args]));
          assert.deepEqual(site.snapshot(), before);
        });
      }

      for (const [method, paramsFor] of Object.entries({
        createPack: ({ projectFolder: folder }) => ({ folder, kind: 'allow', name: 'house' }),
        allowBlock: ({ projectFolder: project, env }) => {
          const block = { project, cwd: project, kind: 'command', text: 'rm -rf old' };
          return { block, shown: planExemption(block, env) };
        },
      })) {
        it(`refuses the editor's ${method}, and leaves no file`, () => {
          const site = new TestSite();
          const { stdout } = runWith(site.projectFolder, state, site, jobOf(method, paramsFor(site)));
          const { isUserError, message } = JSON.parse(stdout);
          assert.ok(isUserError && message.endsWith(`.txt cannot be written: ${cause}.`), stdout);
          assert.deepEqual(filesIn(site.projectFolder), ['package.json']);
        });
      }

      it('is no internal error in any other command', () => {
        const site = new TestSite();
        const block = { project: site.projectFolder, kind: 'command', text: 'rm -rf old', rules: [] };
        const job = jobOf('sampleBlock', { path: site.path('samples.json'), block, expect: 'block' });
        const { isUserError, message } = JSON.parse(runWith(site.projectFolder, state, site, job).stdout);
        assert.ok(isUserError && /space|full|read-only/.test(message), message);
      });

      it('still blocks, says that it keeps no log, and leaves no piece of a cache', () => {
        const site = new TestSite();
        const { verdict, told } = readReply(
          runWith(site.env.HOME, state, site, [HOOK], JSON.stringify(shell(DESTRUCTIVE))),
        );
        assert.equal(verdict, 'block');
        assert.match(told, /block log cannot be written/);
        assert.deepEqual(
          filesIn(site.env.HOME).filter((name) => name !== 'blocks.jsonl'),
          [],
        );
      });

      it('installs elsewhere and tests the hook, and the doctor warns of the state folder', () => {
        const site = new TestSite();
        site.env.TMPDIR = site.env.HOME;
        assert.equal(runWith(site.env.HOME, state, site, [CLI, 'hooks', 'install']).status, 0);
        const { stdout, status } = runWith(site.env.HOME, state, site, [CLI, 'doctor']);
        assert.match(stdout, /^ok +The installed hook ran[^]*^warning .*state\/truthgate cannot be written/m);
        assert.equal(status, 0);
      });
    });
  }

  it('leaves an install whole when the space ends during its upgrade', () => {
    const old = { 'installed.json': { version: '0.9.0', owner: 'project' }, 'packs.data': 'old', 'cli.bundled': 'old' };
    const site = new TestSite();
    site.install();
    for (const [name, content] of Object.entries(old)) site.write({ [`.claude/truthgate/${name}`]: content });
    const before = site.snapshot();
    const free = readFileSync(join(ROOT, 'dist', 'packs.data')).length + 64 * KILOBYTE;
    const { stderr } = runWith(site.projectFolder, free, site, [CLI, 'hooks', 'install']);
    assert.match(stderr, /cli\.bundled cannot be written: the disk is full/);
    assert.deepEqual(site.snapshot(), before);
  });

  it('never cuts the settings short', () => {
    const site = new TestSite({ [SETTINGS]: { note: 'x'.repeat(100 * KILOBYTE) } });
    site.install();
    const before = site.read(SETTINGS);
    assert.equal(runWith(site.projectFolder, 32 * KILOBYTE, site, [CLI, 'hooks', 'uninstall']).status, 1);
    assert.equal(site.read(SETTINGS), before);
  });

  it('fails a command whose output is lost', () => {
    const { projectFolder: cwd, env } = new TestSite();
    const options = { cwd, env, stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'], encoding: 'utf8' };
    const { status, stderr } = spawnSync(process.execPath, [CLI, 'explain', '--json', 'ls'], options);
    assert.deepEqual([status, stderr], [1, 'truthgate: the output cannot be written: the disk is full.\n']);
  });
});
