// Each way of getting Truthgate must work far from this checkout, with none of its dependencies.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { changedProject, specRunning } from '../support/changes.js';
import { ROOT, runNode } from '../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';

const run = (program, args, cwd) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** A repository that holds the files as they are now, committed or not, and nothing that is built. */
function freshRepository() {
  const folder = scratchFolder();
  const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], ROOT).split('\0');
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(folder, file));
  }
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'All']]) run('git', args, folder);
  return folder;
}

function installGlobally(...what) {
  const prefix = scratchFolder();
  run('npm', ['install', '--global', '--prefix', prefix, '--no-audit', ...what], prefix);
  return { command: [join(prefix, 'bin', 'truthgate')], folder: join(prefix, 'lib', 'node_modules', 'truthgate') };
}

/** A change that the project's test catches when it is undone or broken. To get that far, `prove` must parse it. */
function assertProves(prove) {
  const test = (expected) => `require('node:assert').equal(require('./price.cjs')(2), ${expected});\n`;
  const price = (factor) => `module.exports = function (count) {\n  return count * ${factor};\n};\n`;
  const project = changedProject(
    { 'truthgate.yaml': specRunning('node price.test.cjs'), 'price.cjs': price(3), 'price.test.cjs': test(6) },
    { 'price.cjs': price(5), 'price.test.cjs': test(10) },
  );
  const { status, stdout, stderr } = prove(project, 'prove', '--json', '--no-receipt');
  assert.equal(status, 0, stdout + stderr);
  const changes = JSON.parse(stdout).changes.map(({ file, line, outcome }) => [file, line, outcome]);
  assert.deepEqual(changes, [['price.cjs', 2, 'pinned']]);
}

const SOURCES = {
  'the .vsix'() {
    run('npm', ['run', 'package'], ROOT);
    const unpacked = scratchFolder();
    run('python3', ['-m', 'zipfile', '-e', join(ROOT, 'truthgate.vsix'), unpacked]);
    const folder = join(unpacked, 'extension');
    return { command: [process.execPath, join(folder, 'dist', 'cli.cjs')], folder };
  },
  'the npm tarball'() {
    const folder = scratchFolder();
    run('npm', ['pack', '--pack-destination', folder], ROOT);
    return installGlobally(join(folder, readdirSync(folder)[0]));
  },
  'a git URL': () => installGlobally('--install-links', `git+${pathToFileURL(freshRepository()).href}`),
};

for (const [source, install] of Object.entries(SOURCES)) {
  describe(`Truthgate from ${source}`, () => {
    let installed;
    before(function () {
      this.timeout(600_000);
      installed = install();
    });

    const env = scratchEnvironment();
    const truthgate = (cwd, ...args) => {
      const [program, ...first] = installed.command;
      return spawnSync(program, [...first, ...args], { cwd, env, encoding: 'utf8' });
    };
    const projectChecking = (regex) =>
      scratchFolder({
        LICENSE: 'MIT License\n',
        'truthgate.yaml': `checks:\n  - {name: licence, type: file_contains, path: LICENSE, regex: '${regex}'}\n`,
      });

    it('lints', () => {
      const { status, stdout } = truthgate(projectChecking('MIT|'), 'lint', '--json');
      assert.deepEqual([status, JSON.parse(stdout).map(({ code }) => code)], [2, ['regex-always-matches']]);
    });

    it('verifies', () => {
      const statuses = ['MIT', 'GPL', 'MIT|'].map((regex) => truthgate(projectChecking(regex), 'verify').status);
      assert.deepEqual(statuses, [0, 2, 4]);
    });

    it('proves', () => assertProves(truthgate)).timeout(120_000);

    it('carries the licences of its libraries', () => {
      const notices = readFileSync(join(installed.folder, 'dist', 'NOTICES.txt'), 'utf8');
      for (const library of ['yaml', 'unbash', 'commander']) assert.match(notices, new RegExp(`^${library} `, 'm'));
    });

    it('installs a hook that blocks and a command that proves, even once the package is gone', () => {
      const cwd = scratchFolder();
      assert.equal(truthgate(cwd, 'hooks', 'install').status, 0);
      rmSync(installed.folder, { recursive: true });

      const { hooks } = JSON.parse(readFileSync(join(cwd, '.claude', 'settings.json'), 'utf8'));
      const stop = (last_assistant_message) =>
        spawnSync('sh', ['-c', hooks.Stop[0].hooks[0].command], {
          cwd,
          env: { ...env, CLAUDE_PROJECT_DIR: cwd },
          input: JSON.stringify({ hook_event_name: 'Stop', cwd, last_assistant_message }),
        }).status;
      assert.deepEqual([stop('Done, it works.'), stop('Which file do you mean?')], [2, 0]);

      const cli = join(cwd, '.claude', 'truthgate', 'cli.cjs');
      assertProves((project, ...args) => runNode(cli, args, { cwd: project, env }));
    }).timeout(120_000);
  });
}

describe('the plugin', () => {
  it('blocks, and its command proves', () => {
    const marketplace = scratchFolder();
    run(process.execPath, ['scripts/plugin.js', marketplace], ROOT);
    const program = (name) => join(marketplace, 'truthgate', name);
    const input = JSON.stringify({ hook_event_name: 'Stop', last_assistant_message: 'Done, it works.' });
    assert.equal(runNode(program('hook.cjs'), [], { input }).status, 2);
    assertProves((cwd, ...args) => runNode(program('cli.cjs'), args, { cwd }));
  }).timeout(120_000);
});
