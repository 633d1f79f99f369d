import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { appendFileSync, chmodSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readBlocks } from '../../server/src/hook/block-log.ts';
import { RULES } from '../../server/src/hook/rules/index.ts';
import { noVibes } from '../../server/src/hook/rules/no-vibes.ts';
import { guardsAloneFor } from '../../server/src/hook/rules/tool-rules.ts';
import { PROGRAM_FILES } from '../../server/src/install/own-files.ts';
import { SAVING_RUNS } from '../../server/src/system/code-cache.ts';
import { DESTRUCTIVE, readReply, shell, stop, UNEARNED } from '../support/hook-bench.js';
import { HOOK, ROOT, runNode } from '../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';

const PADDING = 'x'.repeat(32 * 1024 * 1024);

function run(payload, { hook = HOOK, ...options } = {}) {
  return readReply(
    runNode(hook, [], { ...options, input: typeof payload === 'string' ? payload : JSON.stringify(payload) }),
  );
}

function copyOfHook() {
  const folder = scratchFolder();
  for (const name of PROGRAM_FILES) cpSync(join(ROOT, 'dist', name), join(folder, name));
  return {
    hook: join(folder, 'hook.cjs'),
    engine: join(folder, 'hook-engine.bundled'),
    tools: join(folder, 'hook-tools.bundled'),
    packs: join(folder, 'packs.data'),
  };
}

/** Its entry has no look, so the guards' own bundle answers it. */
const BY_TEXT = 'git stash clear';

describe('dist/hook.cjs', () => {
  it('blocks with exit 2, also after a BOM, and passes empty input', () => {
    const { verdict, status } = run(`\ufeff${JSON.stringify(stop(`${UNEARNED} Voilà.`))}\r\n`);
    assert.deepEqual([verdict, status], ['block', 2]);
    assert.equal(run('').status, 0);
  });

  it('treats a tool call over 32 MB as destructive, wherever its name stands', () => {
    const { verdict, reason } = run({
      tool_input: { command: `echo ${PADDING}` },
      tool_name: 'Bash',
      hook_event_name: 'PreToolUse',
    });
    assert.equal(verdict, 'block');
    assert.match(reason, /limit of 32 MB/);
  });

  it('only warns about it when the guards only warn, and lets such a turn end', () => {
    const rules = { 'destructive-commands': 'warn', 'secret-writes': 'off', tamper: 'warn' };
    const cwd = scratchFolder({ '.claude/truthgate/config.json': { rules } });
    for (const payload of [shell(PADDING), stop(PADDING)]) {
      const { verdict, told } = run(payload, { cwd });
      assert.equal(verdict, 'allow');
      assert.match(told, /limit of 32 MB/);
    }
  });

  for (const [damage, spoil] of Object.entries({
    missing: (engine) => rmSync(engine),
    'cut short': (engine) => writeFileSync(engine, readFileSync(engine).subarray(0, 5000)),
  })) {
    it(`leaves each tool call to a person when its engine is ${damage}`, () => {
      const { hook, engine, tools } = copyOfHook();
      [engine, tools].forEach(spoil);
      const [call, closing] = [run(shell('ls'), { hook }), run(stop(UNEARNED), { hook })];
      assert.deepEqual([call.verdict, call.status, closing.verdict, closing.status], ['ask', 0, 'allow', 0]);
      assert.match(closing.told, /is damaged and checks nothing/);
    });
  }

  it('denies a tool call in the hosts that share no way to ask, when its engine is missing', () => {
    const { hook, engine, tools } = copyOfHook();
    [engine, tools].forEach((file) => rmSync(file));
    const calls = [
      [['codex'], shell('ls')],
      [[], shell('ls', { turn_id: 'turn' })],
      [[], shell('ls', { hook_event_name: 'BeforeTool', timestamp: 'now' })],
      [['cursor'], { hook_event_name: 'beforeShellExecution', command: 'ls' }],
    ];
    for (const [args, payload] of calls) {
      const { status, stdout, stderr } = runNode(hook, args, { input: JSON.stringify(payload) });
      assert.deepEqual([status, stdout], [2, '']);
      assert.match(stderr, /is damaged and checks nothing/);
    }
  });

  it('lets no command through when its packs are missing', () => {
    const { hook, packs } = copyOfHook();
    rmSync(packs);
    assert.match(run(shell('ls'), { hook }).reason, /packs\.data/);
    assert.match(run(stop(UNEARNED), { hook }).told, /packs\.data/);
  });

  it('needs the whole engine for a tool call only when it sends a text or has a look', () => {
    const { hook, engine } = copyOfHook();
    rmSync(engine);
    const pullRequest = {
      ...shell(''),
      tool_name: 'mcp__github__create_pull_request',
      tool_input: { body: 'Adds a cart.' },
    };
    const payloads = [
      shell('gh pr view 7'),
      shell(BY_TEXT),
      shell(DESTRUCTIVE),
      shell('git commit -m "Add a cart"'),
      pullRequest,
    ];
    assert.deepEqual(
      payloads.map((payload) => run(payload, { hook }).verdict),
      ['allow', 'block', 'ask', 'ask', 'ask'],
    );
  });

  it('has the guards and no-vibes as its only rules for tool calls', () => {
    const asked = RULES.filter(({ events }) => events.some((event) => event.endsWith('ToolUse')));
    const names = (rules) => rules.map(({ name }) => name);
    assert.deepEqual(names(asked), names([noVibes, ...guardsAloneFor({ name: 'PreToolUse' })]));
  });

  it('prints nothing when it passes a turn, so V8 knows its flag', () => {
    const { status, stdout, stderr } = runNode(HOOK, [], { input: JSON.stringify(stop('Which file do you mean?')) });
    assert.deepEqual([status, stdout, stderr], [0, '', '']);
  });

  it('answers when the whole engine runs regexes that the guards have run before', () => {
    const commit = 'git commit -m "Add a \\"cart\\"\n\nIt has a total."';
    const replies = [`cd /srv/shop && ${commit}`, `${DESTRUCTIVE} && ${commit}`].map((line) => run(shell(line)));
    assert.deepEqual(
      replies.map(({ status }) => status),
      [0, 2],
    );
  });

  it('judges a closing message whose event also names a tool event', () => {
    assert.equal(run({ earlier: shell('ls'), ...stop(UNEARNED) }).verdict, 'block');
  });
});

describe('the code cache', () => {
  const cachesIn = ({ HOME }) => {
    const folder = join(HOME, '.cache', 'truthgate', 'code');
    return readdirSync(folder).map((name) => join(folder, name));
  };
  const assertBlocks = (options) => assert.equal(run(shell(BY_TEXT), options).verdict, 'block');

  const runsIn = (cache) => readFileSync(cache).at(-1);

  it('takes in the code of its first runs, and is then only read', () => {
    const env = scratchEnvironment();
    run(shell('ls'), { env });
    const [cache] = cachesIn(env);
    const first = statSync(cache).size;
    for (let runs = 1; runs < SAVING_RUNS; runs++) assertBlocks({ env });
    const full = statSync(cache);
    assert.ok(full.size > first);
    assert.equal(runsIn(cache), SAVING_RUNS);
    assertBlocks({ env });
    assert.equal(statSync(cache).mtimeMs, full.mtimeMs);
  });

  it('is kept apart for tool calls and for the end of a turn', () => {
    const env = scratchEnvironment();
    for (const payload of [shell('ls'), stop(UNEARNED), shell('pwd')]) run(payload, { env });
    assert.deepEqual(cachesIn(env).map(runsIn).sort(), [1, 2]);
  });

  it('is private to the user', () => {
    const env = scratchEnvironment();
    assertBlocks({ env });
    const [cache] = cachesIn(env);
    assert.deepEqual(
      [cache, join(cache, '..')].map((path) => statSync(path).mode & 0o777),
      [0o600, 0o700],
    );
  });

  it('is not used for an engine that changed but kept its length', () => {
    const [env, { hook, tools }] = [scratchEnvironment(), copyOfHook()];
    assertBlocks({ env, hook });
    writeFileSync(tools, readFileSync(tools, 'utf8').replaceAll('Repair guidance:', 'Repair pointers:'));
    assert.match(run(shell(BY_TEXT), { env, hook }).reason, /Repair pointers:/);
  });

  for (const [fault, spoil] of Object.entries({
    'has a damaged stretch': (cache) => writeFileSync(cache, readFileSync(cache).fill(7, 2000, 9000)),
    'is empty': (cache) => writeFileSync(cache, ''),
    'has grown': (cache) => appendFileSync(cache, 'xx'),
    'others can write to': (cache) => chmodSync(cache, 0o666),
  })) {
    it(`replaces a file that ${fault}`, () => {
      const env = scratchEnvironment();
      assertBlocks({ env });
      const [cache] = cachesIn(env);
      spoil(cache);
      assertBlocks({ env });
      assert.equal(runsIn(cache), 1);
    });
  }

  it('is done without where it cannot be written', () => {
    const env = scratchEnvironment({ XDG_CACHE_HOME: join(scratchFolder({ file: '' }), 'file') });
    assertBlocks({ env });
    assert.deepEqual(run(shell('ls'), { env }).output, {});
  });

  it('serves hooks that start at once, and the log loses none of their blocks', async () => {
    const env = scratchEnvironment();
    const runs = Array.from(
      { length: 12 },
      () =>
        new Promise((resolve) => {
          const child = execFile(process.execPath, [HOOK], { env, cwd: env.HOME }, () => resolve(child.exitCode));
          child.stdin.end(JSON.stringify(shell(BY_TEXT)));
        }),
    );
    assert.deepEqual(await Promise.all(runs), Array(12).fill(2));
    assert.deepEqual([cachesIn(env).length, readBlocks(env).length], [1, 12]);
    assertBlocks({ env });
  });
});
