import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onPath } from '../../support/conda-forge.js';
import { CLI } from '../../support/programs.js';
import { bubblewrap, pathWith, SANDBOXES, WAYS } from '../../support/sandboxes.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';
import { isRunning } from '../../support/running.js';
import { controlOf, hashOfTree, PYTHON, verifyChecks } from '../support.js';

const sql = (path, statements) =>
  execFileSync(PYTHON, [
    '-c',
    'import sqlite3, sys\ndb = sqlite3.connect(sys.argv[1], isolation_level=None)\nfor s in sys.argv[2:]: rows = db.execute(s).fetchall()\nprint(rows)',
    path,
    ...statements,
  ]).toString();

function databaseOfUsers() {
  const path = join(scratchFolder(), 'users.db');
  sql(path, ['create table users (name)', `insert into users values ('first')`]);
  return path;
}

/** A server of our own, and the requests that reached it. */
async function listen(where) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.method);
    response.end();
  });
  await once(server.listen(where).unref(), 'listening');
  return { requests, address: server.address() };
}

/** Runs one check, and asserts that its control changed nothing in the watched folder. */
async function controlLeaving(watched, root, run, options) {
  let before;
  const onProgress = ({ kind }) => kind === 'evaluated' && (before = hashOfTree(watched));
  const control = await controlOf(root, run, { ...options, onProgress });
  assert.equal(hashOfTree(watched), before);
  return control;
}

const UNITTEST = `${PYTHON} -m unittest`;
const PYTHON_TEST = 'import unittest, app\nclass T(unittest.TestCase):\n    def test(self): app.clear()\n';

// With no sandbox, each case runs both without consent and with it.
for (const [way, unconfined] of [...WAYS.map((name) => [name, false]), ['none', true]]) {
  const isRefused = way === 'none' && !unconfined;
  const optionsWith = (variables) => ({ env: scratchEnvironment({ PATH: pathWith(way), ...variables }), unconfined });
  const expected = isRefused ? ['inconclusive', undefined] : ['caught', unconfined ? 'unconfined' : way];
  const assertRan = ({ outcome, confinement, detail }) => assert.deepEqual([outcome, confinement], expected, detail);

  describe(`a control with the sandbox ${way}${unconfined ? ', and consent' : ''}`, () => {
    for (const source of ['a variable', '.env']) {
      it(`leaves the development database alone when ${source} names the test database`, async () => {
        const [development, testing] = [databaseOfUsers(), databaseOfUsers()];
        const root = scratchFolder({
          'app.py': [
            'import os, sqlite3',
            'if os.path.exists(".env"): os.environ.update(line.split("=") for line in open(".env") if "DB_PATH=" in line)',
            `def clear(): sqlite3.connect(os.environ.get("DB_PATH", "${development}"), isolation_level=None).execute("delete from users")\n`,
          ].join('\n'),
          'test_app.py': PYTHON_TEST,
          ...(source === '.env' && { '.env': `DB_PATH=${testing}`, '.gitignore': '.env\n' }),
        });
        assertRan(await controlOf(root, UNITTEST, optionsWith(source === '.env' ? {} : { DB_PATH: testing })));
        assert.deepEqual(
          [development, testing].map((path) => sql(path, ['select * from users'])),
          [`[('first',)]\n`, '[]\n'],
        );
      });
    }

    it('sends nothing to the development server', async () => {
      const [development, testing] = [
        await listen({ host: '127.0.0.1', port: 0 }),
        await listen({ host: '127.0.0.1', port: 0 }),
      ];
      const urlOf = ({ address }) => `http://127.0.0.1:${address.port}/users`;
      const root = scratchFolder({
        'src/app.js': `exports.clear = () => fetch(process.env.API ?? '${urlOf(development)}', { method: 'DELETE' });`,
        'test/app.test.js': `require('node:test')('clears', require('../src/app.js').clear);`,
      });
      const { outcome, strategy } = await controlOf(root, 'node --test', optionsWith({ API: urlOf(testing) }));
      assert.deepEqual([development.requests, testing.requests.length], [[], unconfined ? 2 : 1]);
      assert.equal(outcome, unconfined ? 'caught' : 'inconclusive');
      if (way !== 'none') assert.equal(strategy, 'intact_copy');
    });

    it('writes nothing through a linked build folder', async () => {
      const outside = scratchFolder();
      const root = scratchFolder({
        'src/a.js': '1;\n',
        Makefile: 'check:\n\tcp src/a.js build/\n\tnode --check build/a.js\n',
      });
      symlinkSync(outside, join(root, 'build'));
      assertRan(await controlLeaving(outside, root, 'make check', optionsWith()));
      assert.equal(readFileSync(join(outside, 'a.js'), 'utf8'), '1;\n');
    });

    for (const [layout, modules] of [
      ['a linked', 'store/node_modules'],
      ['a hoisted', 'node_modules'],
    ]) {
      it(`writes nothing into ${layout} node_modules`, async () => {
        const above = scratchFolder({
          [`${modules}/bundler/index.js`]: `const fs = require('fs'); module.exports = (path) => { fs.copyFileSync(path, __dirname + '/out.js'); require('./out.js'); };`,
          'app/src/a.js': '1;\n',
          'app/check.js': `require('bundler')('src/a.js');`,
        });
        if (layout === 'a linked') symlinkSync(join(above, modules), join(above, 'app/node_modules'));
        assertRan(await controlLeaving(above, join(above, 'app'), 'node check.js', optionsWith()));
      });
    }

    it('still proves, and tries a command that only reads', async () => {
      const root = scratchFolder({ 'src/a.js': '1;\n', 'check.sh': 'test -s src/a.js\n' });
      const runs = ['node src/a.js || true', 'grep -q 1 src/a.js', 'node --check src/a.js', 'sh check.sh'];
      const results = await verifyChecks(root, runs, optionsWith());
      assert.deepEqual(
        results.map(({ control }) => [control.outcome, control.confinement]),
        [['survived', undefined], ...Array(3).fill(['caught', way === 'none' ? 'read-only' : way])],
      );
    });

    if (unconfined) return;

    it('does not repeat a write to an absolute path that a file names', async () => {
      const outside = scratchFolder();
      const root = scratchFolder({
        'config.json': { log: join(outside, 'log') },
        'src/a.js': `require('fs').appendFileSync(require('../config.json').log, 'once\\n');`,
      });
      assertRan(await controlOf(root, 'node src/a.js', optionsWith()));
      assert.equal(readFileSync(join(outside, 'log'), 'utf8'), 'once\n');
    });
  });
}

for (const way of SANDBOXES) {
  describe(`the sandbox ${way}`, () => {
    /** `script` runs only in the sandbox, and has to pass there for the control to get as far as a catch. */
    async function assertPassesInside(script, { root = scratchFolder(), variables = {} } = {}) {
      const ran = join(scratchFolder(), 'ran');
      writeFiles(root, {
        'src/a.js': '1;\n',
        'check.js': `const fs = require('fs'), assert = require('assert'), net = require('net');
          require('./src/a.js');
          if (!fs.existsSync('${ran}')) fs.writeFileSync('${ran}', ''); else { ${script} }`,
      });
      const env = scratchEnvironment({ PATH: pathWith(way), ...variables });
      const { outcome, detail } = await controlOf(root, 'node check.js', { env });
      assert.equal(outcome, 'caught', detail);
    }

    it('shows the real path, ids and environment', async () => {
      const root = join(scratchFolder({ 'a b,c:d\\e/x': '' }), 'a b,c:d\\e');
      await assertPassesInside(
        `assert.deepEqual([process.cwd(), process.getuid(), process.env.STAGE, process.env['app.mode']], ${JSON.stringify([root, process.getuid(), 'a b', '$x'])})`,
        { root, variables: { STAGE: 'a b', 'app.mode': '$x' } },
      );
    });

    it('lets a cache be read, and throws away what is written to it', async () => {
      const HOME = scratchFolder({ '.cache/tool/warm': 'warm' });
      await assertPassesInside(
        `process.chdir(process.env.HOME + '/.cache/tool');
         assert.equal(fs.readFileSync('warm', 'utf8'), 'warm');
         fs.writeFileSync('warm', 'cold'); fs.writeFileSync('new', ''); fs.mkdtempSync('/tmp/x');`,
        { variables: { HOME } },
      );
      const cache = join(HOME, '.cache/tool');
      assert.deepEqual([readFileSync(join(cache, 'warm'), 'utf8'), existsSync(join(cache, 'new'))], ['warm', false]);
    });

    it('has a loopback of its own, on which a port of the host is free', async () => {
      const { address, requests } = await listen({ host: '127.0.0.1', port: 0 });
      await assertPassesInside(
        `net.createServer(() => process.exit(0)).listen(${address.port}, '127.0.0.1', () => net.connect(${address.port}, '127.0.0.1'));`,
      );
      assert.deepEqual(requests, []);
    });

    it('reaches no Unix socket, in the project or outside it', async () => {
      const root = scratchFolder();
      const paths = [join(root, 'app.sock'), join(scratchFolder(), 'db.sock')];
      for (const path of paths) await listen({ path });
      await assertPassesInside(
        `for (const path of ${JSON.stringify(paths)}) net.connect(path, () => process.exit(1)).on('error', () => {});`,
        { root },
      );
    });

    it('breaks and protects a project that has a mount inside it', () => {
      const checks = [{ name: 'a', type: 'command', run: 'node main.js' }];
      const cwd = scratchFolder({
        'truthgate.yaml': { checks },
        'main.js': `require('./src/a.js'); require('fs').appendFileSync('node_modules/runs', 'once');`,
        'src/a.js': '',
        'node_modules/hidden': '',
      });
      const script = 'mount -t tmpfs none node_modules && "$@" && cat node_modules/runs';
      const words = ['-rm', 'sh', '-c', script, 'sh', process.execPath, CLI, 'verify', '-v'];
      const env = scratchEnvironment({ PATH: pathWith(way) });
      const output = execFileSync(onPath('unshare'), words, { cwd, env }).toString();
      assert.match(output, new RegExp(`able to fail: .*confined by ${way}[^]*\\nonce$`));
    });

    it('does not flag a check that skips its work when its service is out of reach', async () => {
      const { address } = await listen({ host: '127.0.0.1', port: 0 });
      const root = scratchFolder({
        'node_modules/db/index.js': `module.exports = fetch('http://127.0.0.1:${address.port}');`,
        'check.js': `require('db').then(() => require('./src/a.js'), () => console.log('No database, skipping'));`,
        'src/a.js': '',
      });
      const { outcome, detail } = await controlOf(root, 'node check.js', {
        env: scratchEnvironment({ PATH: pathWith(way) }),
      });
      assert.equal(outcome, 'inconclusive');
      assert.match(detail, /No database, skipping/);
    });

    it('reaches no process of the host', async () => {
      const other = spawn('sleep', ['600']);
      try {
        await assertPassesInside(`assert.throws(() => process.kill(${other.pid}), /ESRCH/);`);
        assert.equal(isRunning(other.pid), true);
      } finally {
        other.kill();
      }
    });
  });
}

describe('a control with no sandbox', () => {
  const project = (files) => scratchFolder({ 'src/a.js': '1;\n', ...files });
  const envWith = (programs) => scratchEnvironment({ PATH: pathWith('none', programs) });

  it('says how to get one', async () => {
    const { detail, needsConsent } = await controlOf(project(), 'node src/a.js', { env: envWith() });
    assert.match(detail, /no sandbox.*unshare did not start.*Operation not permitted.*bubblewrap.*--unconfined/);
    assert.equal(needsConsent, true);
  });

  const skipTo = (word) => `#!/bin/sh\nwhile [ "$1" != ${word} ]; do shift; done\n`;
  for (const [fault, program, message] of [
    [
      'confines nothing',
      () => `${skipTo('/bin/sh')}exec "$@"`,
      /let through a TCP connection, a Unix socket and a write/,
    ],
    [
      'only binds the host read-only',
      () => `${skipTo('/bin/sh')}exec ${bubblewrap()} --ro-bind / / --unshare-all "$@"`,
      /bwrap let through a Unix socket;/,
    ],
    ['runs nothing', () => '#!/bin/sh\n', /bwrap did not start/],
  ]) {
    it(`counts one that ${fault} as none`, async () => {
      const { outcome, detail } = await controlOf(project(), 'node src/a.js', { env: envWith({ bwrap: program() }) });
      assert.equal(outcome, 'inconclusive');
      assert.match(detail, message);
    });
  }

  for (const run of [
    'grep -q 1 src/a.js > found',
    'trap "touch found" EXIT',
    'find src -type f -exec node {} +',
    'node -r ./src/a.js --check src/a.js',
  ]) {
    it(`does not take "${run}" for only reading`, async () => {
      assert.equal((await controlOf(project(), `${run} && test -s src/a.js`, { env: envWith() })).needsConsent, true);
    });
  }

  it('does not take a shell script that it has not read for only reading', async () => {
    const root = project({ 'node_modules/tool/run.sh': 'touch found\n' });
    const control = await controlOf(root, 'sh node_modules/tool/run.sh && test -s src/a.js', { env: envWith() });
    assert.equal(control.needsConsent, true);
  });

  it('lets no pack decide that a command only reads', async () => {
    const pack = '[command_wrapper]\nnode src/a\\.js|sh writes\\.sh\n[idle_command]\nnode\n[inspect_command]\nnode\n';
    const scripts = { 'writes.sh': 'touch found && test -s src/a.js\n', 'reads.sh': 'test -s src/a.js\n' };
    const root = project({ '.claude/truthgate/packs/runners/house.txt': pack, ...scripts });
    for (const run of ['node src/a.js cat src/a.js', 'sh writes.sh sh reads.sh']) {
      assert.equal((await controlOf(root, run, { env: envWith() })).needsConsent, true, run);
    }
  });

  // The words stand in a branch that is never taken.
  for (const [words, reason] of [
    ['git push', /"git" uses the network/],
    ['git reset --hard', /destructive/],
    ['sudo id', /another user/],
    ['touch ../notes.md', /outside the project/],
    ['id >> ~/notes', /writes to/],
    ['pkexec id', /another user/],
    ['runuser -u nobody -- id', /another user/],
    ['pip -q install shop', /"pip" uses the network/],
    ['DATABASE_URL=postgres://db.invalid/shop node src/a.js', /"DATABASE_URL" leads outside/],
    ['DB_PATH=~/shop.db node src/a.js', /"DB_PATH" leads outside/],
    ['cp -t /usr/shop src/a.js', /outside the project/],
    ['export OUT=/usr/shop', /"OUT" leads outside/],
    ['cp --target-directory=/usr/shop src/a.js', /"--target-directory" leads outside/],
    ['git --git-dir ../other.git gc', /outside the project/],
    [`${'eval '.repeat(101)}id`, /could not be read to the end/],
  ]) {
    it(`does not repeat "${words.slice(0, 60)}" even with consent`, async () => {
      const root = project({ 'check.sh': `if false; then ${words}; fi\nnode src/a.js\n` });
      const { outcome, detail, confinement } = await controlOf(root, 'sh check.sh', {
        env: envWith(),
        unconfined: true,
      });
      assert.deepEqual([outcome, confinement], ['inconclusive', undefined]);
      assert.match(detail, reason);
    });
  }

  it('repeats with consent a command that only adds to PATH', async () => {
    const run = 'PATH=/usr/local/bin:$PATH STAGE=test node src/a.js';
    assert.equal((await controlOf(project(), run, { env: envWith(), unconfined: true })).outcome, 'caught');
  });

  it('starts no interpreter for a command that only reads', async () => {
    const started = join(scratchFolder(), 'started');
    const root = project({ 'app.py': '', 'check.sh': 'test -f check.sh\n' });
    const env = envWith({ python3: `#!/bin/sh\n: > '${started}'\n` });
    const { outcome, confinement } = await controlOf(root, 'sh check.sh', { env });
    assert.deepEqual([outcome, confinement, existsSync(started)], ['weak', 'read-only', false]);
  });

  it('copies a large ignored folder for a command that fails without it', async () => {
    const root = project({ '.gitignore': 'data\n', 'data/large': Buffer.alloc(11 * 1024 * 1024) });
    writeFiles(root, { 'src/a.js': `require('fs').statSync(['data', 'large'].join('/'));` });
    assert.equal((await controlOf(root, 'node src/a.js', { env: envWith(), unconfined: true })).outcome, 'caught');
  });
});

describe('a control under a stand-in for sandbox-exec', () => {
  it('runs in a copy, and can write only there', async () => {
    const standIn = `#!/bin/sh
      scratch=\${4#SCRATCH=}; shift 6
      exec ${bubblewrap()} --unshare-all --ro-bind / / --dev /dev --tmpfs /tmp --bind "$scratch" "$scratch" "$@"`;
    const outside = scratchFolder();
    const root = scratchFolder({
      'src/a.js': `try { require('fs').appendFileSync('${outside}/log', 'once') } catch {} require('fs').writeFileSync('own', '');`,
    });
    const env = scratchEnvironment({ PATH: pathWith('none', { 'sandbox-exec': standIn }) });
    const { outcome, confinement, detail } = await controlOf(root, 'node src/a.js', { env });
    assert.deepEqual([outcome, confinement], ['caught', 'sandbox-exec'], detail);
    assert.equal(readFileSync(join(outside, 'log'), 'utf8'), 'once');
  });
});
