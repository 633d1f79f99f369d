import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver';
import { eventually } from '../../editor/support/eventually.js';
import { isRunning } from '../../support/running.js';
import { scratchFolder } from '../../support/scratch.js';
import { useServer } from './client.js';

const SPEC = `checks:
  - {name: titled, type: file_contains, path: README.md, contains: Shop}
  - {name: draft, type: command, run: exit 1, enabled: false}
  - {name: broken, type: command, run: node broken.js}
  - {name: absent, type: command, run: no-such-program-here}
  - {name: smoke, type: command, run: echo ok}
`;

function project(files = {}) {
  const broken = 'console.log("\\x1b[31mtwo tests failed"); process.exitCode = 1;';
  const folder = scratchFolder({ 'truthgate.yaml': SPEC, 'README.md': '# Shop\n', 'broken.js': broken, ...files });
  return { folder, path: join(folder, 'truthgate.yaml'), log: join(folder, '.truthgate', 'receipts.jsonl') };
}

const projectRunning = (script) =>
  project({
    'truthgate.yaml': 'checks:\n  - {name: job, type: command, run: node job.js, control: false}\n',
    'job.js': script,
  });

const ENDLESS = 'console.log(process.pid); setInterval(() => {}, 1000);';

/** Starts an endless check, and waits until it has printed its process id. */
async function startEndless(server, token) {
  const files = projectRunning(ENDLESS);
  let outcome;
  const pid = await new Promise((resolve, reject) => {
    const onProgress = ({ kind, text }) => kind === 'output' && resolve(Number.parseInt(text));
    outcome = server.request('verify', { path: files.path }, { token, onProgress });
    outcome.catch(reject);
  });
  return { ...files, outcome, pid };
}

describe('truthgate/verify', () => {
  const server = useServer();

  async function verify(params) {
    const steps = [];
    const report = await server.request('verify', params, { onProgress: (step) => steps.push(step) });
    const results = steps.filter(({ kind }) => kind === 'finished').sort((a, b) => a.index - b.index);
    return { ...report, steps, results: results.map(({ name, index, result }) => ({ name, index, ...result })) };
  }

  it('reports each verdict with its place, and what its control found', async () => {
    const { path, log } = project();
    const { results } = await verify({ path });
    assert.deepEqual(
      results.map(({ name, index, verdict, control }) => [name, index, verdict, control]),
      [
        ['titled', 0, 'verified', 'caught'],
        ['broken', 2, 'failed', 'skipped'],
        ['absent', 3, 'unverified', 'skipped'],
        ['smoke', 4, 'fail_constant', 'survived'],
      ],
    );

    assert.match(results[0].detail, /able to fail/);
    assert.equal(results[1].outputTail, 'two tests failed\n');
    assert.equal(JSON.parse(readFileSync(log, 'utf8')).exit_code, 4);
  });

  it('runs only the checks that are asked for, and tells each step in order', async () => {
    const { steps } = await verify({ path: project().path, only: [2] });
    assert.deepEqual(
      [...new Set(steps.map(({ index, kind }) => `${index} ${kind}`))],
      ['2 started', '2 output', '2 evaluated', '2 finished'],
    );
  });

  it('streams only the start of a flood of output, and keeps its end', async () => {
    const { path } = projectRunning('console.log("x".repeat(99).concat("\\n").repeat(50_000), "the end");');
    const { results, steps } = await verify({ path });
    const streamed = steps.map(({ text = '' }) => text).join('');
    assert.ok(streamed.length < 2_000_000);
    assert.match(streamed.slice(-200), /Only the first megabyte/);
    assert.match(results[0].outputTail, /^…\nx{99}\n[^]*the end/);
  });

  it('answers other requests meanwhile, and on cancel ends the command and writes no receipt', async () => {
    const cancellation = new CancellationTokenSource();
    const { path, log, outcome, pid } = await startEndless(server, cancellation.token);
    assert.equal((await server.request('listChecks', { path })).checks.length, 1);
    assert.ok(isRunning(pid));

    cancellation.cancel();
    await assert.rejects(outcome, { code: LSPErrorCodes.RequestCancelled });
    await eventually(() => assert.ok(!isRunning(pid)));
    assert.ok(!existsSync(log));
  });

  it('names the line of a mistake, and runs nothing', async () => {
    const { folder, path } = project({
      'truthgate.yaml': 'checks:\n  - {name: a, type: command, run: touch ran, x: 1}\n',
    });
    await assert.rejects(server.request('verify', { path }), { message: /^\S*truthgate\.yaml:2:\d+: / });
    assert.ok(!existsSync(join(folder, 'ran')));
  });
});

describe('a server that is killed during truthgate/verify', () => {
  const server = useServer();

  it('leaves no command running', async () => {
    const { pid } = await startEndless(server);
    server.kill();
    await eventually(() => assert.ok(!isRunning(pid)));
  });
});
