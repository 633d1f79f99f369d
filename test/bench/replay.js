// Replays a project's last commits through `truthgate prove`, and prints each report and the figures over all of them.
// It checks the commits out in CLONE, so give it a clone of its own with the dependencies installed.
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { CACHE } from '../support/cache.js';
import { runCli } from '../support/programs.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { median } from './measure.js';
import { timeStryker } from './stryker.js';

const USAGE = `node test/bench/replay.js CLONE 'TEST COMMAND' SOURCE_PATHSPEC... [options]
  --from REF        the newest commit (HEAD)
  --count N         how many commits that touch the source (20)
  --timed           also time one run of the command, and a repeated proof
  --without PATHS   leave these paths, parted by commas, as the parent has them: a fix without its test
  --stryker RUNNER  also time Stryker on the same lines, with "command" or its plugin of that name`;

/** In a slower suite the build is too small a part to be worth a second run. */
const SLOW_MS = 5000;

const text = { type: 'string' };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { from: text, count: text, without: text, stryker: text, timed: { type: 'boolean' } },
});
const [clone, run, ...sources] = positionals;
if (sources.length === 0) {
  console.error(USAGE);
  process.exit(1);
}
const cwd = resolve(clone);
const git = (...args) => execFileSync('git', args, { cwd, encoding: 'utf8' }).trim();
if (git('status', '--porcelain') !== '') throw new Error(`${cwd} has uncommitted changes.`);

// Go keeps its builds in the same folder as we keep our runs, and only ours are to start cold.
const env = { GOCACHE: join(CACHE, 'go-build'), ...process.env, XDG_CACHE_HOME: scratchFolder() };
const spec = 'replay.truthgate.yaml';
appendFileSync(join(cwd, '.git', 'info', 'exclude'), `\n${spec}\n`);
writeFiles(cwd, { [spec]: { checks: [{ name: 'tests', type: 'command', run }] } });

const start = git('rev-parse', 'HEAD');
const listed = git(
  'log',
  '--first-parent',
  '--format=%h',
  `-${values.count ?? 20}`,
  values.from ?? start,
  '--',
  ...sources,
);
const rows = listed.split('\n').flatMap(replay);
git('checkout', '-qf', start);
summarize();

function replay(commit) {
  git('checkout', '-qf', commit);
  if (values.without) {
    const paths = values.without.split(',');
    if (git('diff', '--name-only', `${commit}^`, '--', ...paths) === '') return [];
    git('restore', `--source=${commit}^`, '--staged', '--worktree', '--', ...paths);
  }
  const prove = () =>
    timed(() => runCli(['prove', spec, '--base', `${commit}^`, '--no-receipt', '--json'], { cwd, env }));
  const check = () => timed(() => spawnSync(run, { cwd, env, shell: true, stdio: 'ignore' }));
  // The first run builds the change, and leaves the tools' caches as they are for whoever made it.
  const firstMs = values.timed ? check().ms : undefined;
  const checkMs = firstMs < SLOW_MS ? check().ms : firstMs;
  const { result, ms } = prove();
  if (result.stdout === '') throw new Error(result.stderr);
  const report = JSON.parse(result.stdout);
  // After a proof that ran out of time, the next one goes on, and is no repeat.
  const isComplete = report.changes.every(({ reason }) => reason !== 'budget');
  const repeatMs = values.timed && isComplete ? prove().ms : undefined;
  const isCompared = values.stryker && report.changes.length > 0;
  const strykerMs = isCompared
    ? timeStryker({ cwd, env, run, runner: values.stryker, lines: report.changes })
    : undefined;

  const seconds = Object.entries({
    prove: ms,
    'first check': firstMs,
    check: checkMs,
    repeat: repeatMs,
    Stryker: strykerMs,
  })
    .filter(([, time]) => time !== undefined)
    .map(([name, time]) => `${name} ${(time / 1000).toFixed(1)} s`);
  console.log(`\n${git('log', '-1', '--format=%h %s', commit)}\n  exit ${report.exit_code}; ${seconds.join(', ')}`);
  for (const { verdict, on_base } of report.checks)
    if (on_base) console.log(`  check ${verdict}; on the base it ${on_base}`);
  for (const { outcome, file, line, detail, mutant } of report.changes) {
    console.log(`  ${outcome} ${file}:${line} ${detail}`);
    if (outcome === 'unnoticed' && mutant) printDiff(mutant.removed, mutant.added);
  }
  for (const { kind, file, line, detail } of report.weakened) console.log(`  ${kind} ${file}:${line} ${detail}`);
  for (const { kind, file, line, name } of report.changed_expectations)
    console.log(`  ${kind} ${file}:${line} ${name}`);
  return { report, ms, firstMs, checkMs, repeatMs, strykerMs };
}

function summarize() {
  const sum = (name) => rows.reduce((total, { report }) => total + report.summary[name], 0);
  const commitsWith = (name) => rows.filter(({ report }) => report.summary[name] > 0).length;
  console.log(`\n${rows.length} commits`);
  for (const name of ['pinned', 'covered', 'unnoticed', 'inconclusive', 'weakened']) {
    console.log(`${name}: ${sum(name)}, in ${commitsWith(name)} commits`);
  }
  const printRatio = (name, ratios) =>
    ratios.length > 0 && console.log(`${name}: ${median(ratios).toFixed(2)}x, the median of ${ratios.length}`);
  const timedRows = rows.filter(
    ({ checkMs, report }) => checkMs && report.changes.length > 0 && report.exit_code !== 2,
  );
  printRatio(
    'prove / one run of the checks',
    timedRows.map(({ ms, checkMs }) => ms / checkMs),
  );
  printRatio(
    'prove / their first run',
    timedRows.map(({ ms, firstMs }) => ms / firstMs),
  );
  printRatio(
    'repeat / one run of the checks',
    timedRows.flatMap(({ repeatMs, checkMs }) => (repeatMs ? repeatMs / checkMs : [])),
  );
  printRatio(
    'prove / Stryker',
    rows.flatMap(({ ms, strykerMs }) => (strykerMs ? ms / strykerMs : [])),
  );
}

function printDiff(removed, added) {
  for (const line of removed.slice(0, 3)) console.log(`      - ${line.trim()}`);
  for (const line of added.slice(0, 3)) console.log(`      + ${line.trim()}`);
}

function timed(work) {
  const startedAt = performance.now();
  return { result: work(), ms: performance.now() - startedAt };
}
