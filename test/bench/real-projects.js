import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CACHE } from '../support/cache.js';
import { fromCondaForge } from '../support/conda-forge.js';
import { runCli } from '../support/programs.js';
import { pathWith, SANDBOXES } from '../support/sandboxes.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';
import { timeInTurns } from './measure.js';

const ROUNDS = 21;
const IGNORED_FILES = 20_000;
const IGNORED_BYTES = 2 ** 30;

/** Other people's projects with their tests, as Debian and npm publish them. */
const PROJECTS = [
  {
    name: 'gorilla/mux',
    run: 'go test -count=1 ./...',
    fetch(run) {
      run('apt-get', 'download', 'golang-github-gorilla-mux-dev');
      run('sh', '-c', 'dpkg -x *.deb . && mv usr/share/gocode/src/github.com/gorilla/mux package');
    },
  },
  {
    name: 'minimist',
    run: 'npx tape test/*.js',
    fetch(run) {
      run('sh', '-c', 'tar xzf "$(npm pack --silent minimist@1.2.8)"');
      run('npm', 'install', '--silent', '--ignore-scripts', '--prefix', 'tools', 'tape@5.9.0');
      run('mv', 'tools/node_modules', 'package');
    },
  },
];

export function benchRealProjects() {
  const go = join(fromCondaForge('go-nocgo', '1.26'), 'bin');
  return PROJECTS.flatMap((project) => {
    const home = scratchFolder();
    const envWith = (way) => scratchEnvironment({ HOME: home, PATH: go + delimiter + pathWith(way), GOPROXY: 'off' });
    const [plain, large] = [copyOf(project), copyOf(project)];
    addIgnoredFiles(large);

    const [program, ...args] = project.run.split(' ');
    const env = envWith('unshare');
    const check = (cwd) => () => execFileSync(program, args, { cwd, env, stdio: 'ignore' });
    const verify = (cwd, way) => {
      const options = { cwd, env: envWith(way) };
      return () => {
        const { status, stdout } = runCli(['verify', '--no-cache', '--strict'], options);
        assert.ok(status === 0 && stdout.includes(`confined by ${way}`), stdout);
      };
    };
    // The tools' own caches are warm, as for anyone who has run the tests before.
    for (const cwd of [plain, large]) check(cwd)();

    const jobs = [check(plain), ...SANDBOXES.map((way) => verify(plain, way)), verify(large, SANDBOXES[0])];
    const [baseline, ...times] = timeInTurns(jobs, ROUNDS);
    return [
      ...SANDBOXES.map((way, index) => ({
        work: `First verify of ${project.name}, under ${way}`,
        ours: times[index],
        baseline,
        target: 5,
      })),
      { work: 'The first of those, with 1 GB of ignored files', ours: times.at(-1), baseline: times[0], target: 1.1 },
    ];
  });
}

function copyOf({ name, run, fetch }) {
  const kept = join(CACHE, `bench-${name.replace('/', '-')}`);
  if (!existsSync(kept)) {
    const cwd = `${kept}.partial`;
    rmSync(cwd, { recursive: true, force: true });
    mkdirSync(cwd, { recursive: true });
    fetch((program, ...args) => execFileSync(program, args, { cwd, stdio: ['ignore', 'ignore', 'inherit'] }));
    renameSync(join(cwd, 'package'), kept);
    rmSync(cwd, { recursive: true });
  }
  const root = scratchFolder();
  cpSync(kept, root, { recursive: true, verbatimSymlinks: true });
  writeFiles(root, {
    '.gitignore': '_data/\nnode_modules/\n',
    'truthgate.yaml': { checks: [{ name: 'tests', type: 'command', run }] },
  });
  execFileSync('git', ['init', '-q'], { cwd: root, env: scratchEnvironment() });
  return root;
}

/** Go itself skips a folder whose name starts with an underscore, so any cost is ours. */
function addIgnoredFiles(root) {
  const content = Buffer.alloc(Math.ceil(IGNORED_BYTES / IGNORED_FILES), 'x');
  for (let n = 0; n < IGNORED_FILES; n++) {
    const folder = join(root, '_data', `part${n % 200}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `file${n}.bin`), content);
  }
  // Otherwise the disk would still be catching up during the measurement.
  execFileSync('sync');
}
