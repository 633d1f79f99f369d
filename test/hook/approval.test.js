import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import { approve, canApprove, pause, readBlocks, resume } from '../../server/src/hook/index.ts';
import { stateFolder, UserError } from '../../server/src/system/index.ts';
import { DESTRUCTIVE, HookBench, readReply, shell } from '../support/hook-bench.js';
import { HOOK, runCli } from '../support/programs.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';

let calls = 0;
/** A new tool call in Claude Code, in a mode that cannot ask. */
const call = (command = DESTRUCTIVE, more = {}) =>
  shell(command, { prompt_id: 'p', permission_mode: 'dontAsk', tool_use_id: `call-${++calls}`, ...more });

const codeIn = ({ output }) => /cli\.cjs'? approve (\w+)/.exec(JSON.stringify(output))?.[1];
const isStopped = ({ output }) => JSON.stringify(output).includes('BLOCKED: ');
const approvalsOf = ({ env }) => join(stateFolder(env), 'approvals');
const refusal = (pattern) => (error) => error instanceof UserError && pattern.test(error.message);

function approved(command = DESTRUCTIVE, bench = new HookBench()) {
  const code = codeIn(bench.send(call(command)));
  approve(bench.env, code);
  return { bench, code };
}

function wait(minutes) {
  const later = Date.now() + minutes * 60_000;
  mock.restoreAll();
  mock.method(Date, 'now', () => later);
}

describe('an approval', () => {
  afterEach(() => mock.restoreAll());

  it('lets the command run once, and tells the user', () => {
    const bench = new HookBench();
    const denial = bench.send(call());
    const code = codeIn(denial);
    assert.match(denial.reason, /Show it to them[^]*the same command, unchanged/);
    assert.deepEqual([codeIn(bench.send(call())), canApprove(bench.env, code)], [code, true]);

    assert.deepEqual(approve(bench.env, code), approve(bench.env, code));
    assert.equal(canApprove(bench.env, code), false);
    const run = bench.send(call());
    assert.deepEqual([run.verdict, run.output.hookSpecificOutput, run.status], ['allow', undefined, 0]);
    assert.match(run.told, new RegExp(`You approved this command \\(code ${code}\\)`));

    const next = codeIn(bench.send(call()));
    assert.throws(() => approve(bench.env, code), refusal(/already used/));
    assert.deepEqual(
      readBlocks(bench.env).map(({ verdict, approvalCode, cwd }) => [verdict, approvalCode, cwd]),
      [
        ['block', next, bench.project],
        ['warn', undefined, bench.project],
        ['block', code, bench.project],
        ['block', code, bench.project],
      ],
    );
    approve(bench.env, next);
    assert.deepEqual([bench.send(call()).verdict, bench.send(call()).verdict], ['allow', 'block']);
  });

  it('is for one text, one dialect and one folder, by whatever link that is reached', () => {
    const { bench, code } = approved();
    writeFiles(bench.project, { 'src/a': '' });
    for (const other of [
      call(`${DESTRUCTIVE} `),
      call(`${DESTRUCTIVE}; ls`),
      call(DESTRUCTIVE, { tool_name: 'PowerShell' }),
      call(DESTRUCTIVE, { cwd: join(bench.project, 'src') }),
    ]) {
      const reply = bench.send(other);
      assert.equal(reply.verdict, 'block');
      assert.notEqual(codeIn(reply), code);
    }
    const link = join(scratchFolder(), 'link');
    symlinkSync(bench.project, link);
    assert.equal(bench.send(call(DESTRUCTIVE, { cwd: link, session_id: 'another' })).verdict, 'allow');
  });

  it('tells apart two commands that differ only in a masked secret', () => {
    const { bench } = approved(`TOKEN=first-s3cret ${DESTRUCTIVE}`);
    assert.equal(bench.send(call(`TOKEN=other-s3cret ${DESTRUCTIVE}`)).verdict, 'block');
  });

  it('lasts ten minutes from when it is given', () => {
    const [early, late] = [new HookBench(), new HookBench()];
    const [first, second] = [early, late].map((bench) => codeIn(bench.send(call())));
    wait(30);
    approve(early.env, first);
    approve(late.env, second);
    wait(9.9);
    assert.equal(early.send(call()).verdict, 'allow');
    wait(0.2);
    assert.equal(canApprove(late.env, codeIn(late.send(call()))), true);
    assert.throws(() => approve(late.env, second), refusal(/has expired/));
  });

  it('can be given for an hour after the last denial, and is forgotten after a day', () => {
    const bench = new HookBench();
    const code = codeIn(bench.send(call()));
    wait(59);
    assert.equal(codeIn(bench.send(call())), code);
    wait(59);
    assert.equal(canApprove(bench.env, code), true);
    wait(2);
    assert.throws(() => approve(bench.env, code), refusal(/has expired/));
    wait(25 * 60);
    bench.send(call('git clean -fd'));
    assert.throws(() => approve(bench.env, code), refusal(/not known/));
  });

  it('carries one call through every copy of the hook, and no other call through any', () => {
    const { bench, code } = approved();
    const [one, other] = [call(), call()];
    const inProject = [bench.send(one), bench.send(other)];
    bench.asUserCopy({ 'config.json': {} });
    const inHome = [bench.send(other), bench.send(one)];
    assert.deepEqual([...inProject, ...inHome].map(isStopped), [false, true, true, false]);
    assert.equal(codeIn(inProject[1]), codeIn(inHome[0]));
    assert.notEqual(codeIn(inHome[0]), code);
    wait(2);
    assert.equal(bench.send(one).verdict, 'block');
  });

  it('passes each copy once when calls have no id', () => {
    const { bench } = approved();
    const twice = () => [1, 2].map(() => bench.send(call(DESTRUCTIVE, { tool_use_id: undefined })).verdict);
    assert.deepEqual(twice(), ['allow', 'block']);
    bench.asUserCopy({ 'config.json': {} });
    assert.deepEqual(twice(), ['allow', 'block']);
  });

  it('goes to one of many calls at once, which also agree on one code', async () => {
    const bench = new HookBench();
    const start = () =>
      new Promise((resolve) => {
        const done = (_, stdout, stderr) => resolve(readReply({ stdout, stderr }));
        const { stdin } = execFile(process.execPath, [HOOK], { env: bench.env }, done);
        stdin.end(JSON.stringify({ ...call(), cwd: bench.project }));
      });
    const together = () => Promise.all(Array.from({ length: 6 }, start));
    const codes = [...new Set((await together()).map(codeIn))];
    assert.equal(codes.length, 1);
    approve(bench.env, codes[0]);
    const verdicts = (await together()).map(({ verdict }) => verdict);
    assert.deepEqual(verdicts.sort(), ['allow', ...Array(5).fill('block')]);
  });

  it('lifts no objection that cannot be approved, and is not spent on one', () => {
    const command = `${DESTRUCTIVE}; echo A=1 > .env`;
    const { bench } = approved(command, new HookBench({ 'config.json': { rules: { 'secret-writes': 'warn' } } }));
    writeFiles(bench.hookFolder, { 'config.local.json': { rules: { 'secret-writes': 'block' } } });
    const refused = bench.send(call(command));
    assert.deepEqual([refused.verdict, codeIn(refused)], ['block', undefined]);
    writeFiles(bench.hookFolder, { 'config.local.json': {} });
    assert.equal(bench.send(call(command)).verdict, 'allow');
  });

  it('is not spent during a pause, nor by the event after a call', () => {
    const { bench } = approved();
    pause(bench.env, bench.project, '1h');
    bench.send(call());
    resume(bench.env, bench.project);
    bench.send(call(DESTRUCTIVE, { hook_event_name: 'PostToolUse' }));
    assert.equal(bench.send(call()).verdict, 'allow');
  });

  it('spares the question in a mode that asks', () => {
    const { bench } = approved();
    const verdict = () => bench.send(call(DESTRUCTIVE, { permission_mode: 'default' })).verdict;
    assert.deepEqual([verdict(), verdict()], ['allow', 'ask']);
  });

  it('is kept where only the user can read, without the secrets of the command', () => {
    const command = `DB_PASSWORD=hunter2-s3cret ${DESTRUCTIVE}`;
    const { bench } = approved(command);
    bench.send(call(command, { tool_use_id: undefined }));
    const paths = readdirSync(approvalsOf(bench)).map((name) => join(approvalsOf(bench), name));
    assert.equal(statSync(approvalsOf(bench)).mode & 0o777, 0o700);
    assert.deepEqual([...new Set(paths.map((path) => statSync(path).mode & 0o777))], [0o600]);
    const stored = paths.map((path) => readFileSync(path, 'utf8')).join();
    assert.deepEqual([stored.includes('DB_PASSWORD=[masked]'), stored.includes('hunter2')], [true, false]);
  });

  it('lets nothing through when its use cannot be recorded', () => {
    const { bench, code } = approved();
    // Root can write to any folder, but not to a file whose name a folder has.
    writeFiles(approvalsOf(bench), { [`${code}.used.${process.pid}.tmp/file`]: '' });
    const reply = bench.send(call());
    assert.deepEqual([reply.verdict, codeIn(reply)], ['block', undefined]);
    assert.match(reply.told, /cannot be approved with a code: .*cannot be written/);
  });

  it('lets nothing through when its files are damaged, and can be given again', () => {
    for (const damaged of [/\.approved$/, /\.\d+$/, /./]) {
      const { bench } = approved();
      for (const name of readdirSync(approvalsOf(bench))) {
        if (damaged.test(name)) writeFileSync(join(approvalsOf(bench), name), '{"');
      }
      approve(bench.env, codeIn(bench.send(call())));
      assert.equal(bench.send(call()).verdict, 'allow');
    }
  });
});

describe('a code', () => {
  for (const [name, payload] of Object.entries({
    'a secret write': call('echo A=1 > .env'),
    "the agent's own approval": call('truthgate approve K7QM3XWD'),
    'a destructive command beside one': call(`truthgate approve K7QM3XWD && ${DESTRUCTIVE}`),
    'a write to the approvals under a variable': call('touch "$STATE/truthgate/approvals/K7QM3XWD.approved"'),
    'a write tool': call('', { tool_name: 'Write', tool_input: { file_path: '.claude/settings.json' } }),
    'a question that a person sees': call(DESTRUCTIVE, { permission_mode: 'auto' }),
  })) {
    it(`is not offered for ${name}`, () => {
      const bench = new HookBench({}, { CLAUDE_CODE_ENTRYPOINT: 'cli' });
      const reply = bench.send(payload);
      assert.deepEqual([isStopped(reply), codeIn(reply), existsSync(approvalsOf(bench))], [true, undefined, false]);
    });
  }

  it('is not offered where it cannot be stored, and the command is still denied', () => {
    const bench = new HookBench();
    writeFiles(bench.env.HOME, { '.local': 'a file' });
    const reply = bench.send(call());
    assert.deepEqual([reply.verdict, codeIn(reply)], ['block', undefined]);
    assert.match(reply.told, /cannot be approved with a code/);
  });

  it('comes with a question that may reach nobody', () => {
    const bench = new HookBench({}, { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli' });
    const reply = bench.send(call(DESTRUCTIVE, { permission_mode: 'default' }));
    assert.deepEqual([reply.verdict, canApprove(bench.env, codeIn(reply))], ['ask', true]);
  });

  it('comes with a command that could not be checked', () => {
    const nested = `${'$('.repeat(200)}ls${')'.repeat(200)}`;
    assert.equal(approved(nested).bench.send(call(nested)).verdict, 'allow');
  });

  it('is neither made nor spent by `explain`', () => {
    const bench = new HookBench();
    const input = JSON.stringify({ ...call(), cwd: bench.project });
    const explain = () => runCli(['explain', '--event'], { cwd: bench.project, env: bench.env, input }).stdout;
    assert.match(explain(), /BLOCKED: /);
    assert.ok(!existsSync(stateFolder(bench.env)));
    approved(DESTRUCTIVE, bench);
    explain();
    assert.equal(bench.send(call()).verdict, 'allow');
  });
});

describe('an approval in another host', () => {
  const input = { tool_input: { command: DESTRUCTIVE }, session_id: 's', hook_event_name: 'PreToolUse' };
  const at = (second) => ({ timestamp: `2026-01-05T10:00:0${second}.000Z` });
  const cursor = { ...input, hook_event_name: 'preToolUse', cursor_version: '3.0.0', tool_name: 'Shell' };
  for (const [name, host, payloadOf] of [
    ['Codex', 'codex', (n) => ({ ...input, tool_name: 'Bash', turn_id: 't', tool_use_id: `c${n}` })],
    [
      'Gemini CLI',
      'gemini',
      (n) => ({ ...input, ...at(n), hook_event_name: 'BeforeTool', tool_name: 'run_shell_command' }),
    ],
    ['Copilot CLI', 'copilot', (n) => ({ ...input, ...at(n), tool_name: 'Bash' })],
    ['OpenCode', 'opencode', (n) => ({ ...input, tool_name: 'bash', event_id: `s c${n}` })],
    ['OpenCode with a model that reuses an id', 'opencode', () => ({ ...input, tool_name: 'bash', event_id: 's c' })],
    ['Cursor', 'cursor', () => cursor],
  ]) {
    it(`carries one call through two copies in ${name}`, () => {
      const bench = new HookBench({}, { CLAUDE_PROJECT_DIR: undefined });
      const copies = [bench.hookFolder, bench.asUserCopy({ 'config.json': {} }).hookFolder];
      const toBoth = (n) => copies.map((hookFolder) => Object.assign(bench, { hookFolder }).send(payloadOf(n), host));
      approve(bench.env, toBoth(1).map(codeIn).find(Boolean));
      assert.deepEqual([toBoth(2).some(isStopped), toBoth(3).some(isStopped)], [false, true]);
    });
  }
});

describe('truthgate approve', () => {
  it('runs as the denial prints it, from any folder, and shows what it approves as text', () => {
    const bench = new HookBench();
    const { reason } = bench.send(call(`DB_PASSWORD=hunter2-s3cret ${DESTRUCTIVE}\necho \x1b[2J`));
    const { status, stdout } = spawnSync('sh', ['-c', reason.split('\n').at(-1)], {
      cwd: '/',
      env: bench.env,
      encoding: 'utf8',
    });
    const [until, command, folder, why] = stdout.split('\n');
    assert.equal(status, 0);
    assert.match(until, /^Approved for one run, until .*\d\d:\d\d\.$/);
    assert.equal(command, `  Command: DB_PASSWORD=[masked] ${DESTRUCTIVE}\\necho \\u001b[2J`);
    assert.equal(folder, `  Folder:  ${bench.project}`);
    assert.match(why, /Reason: .*\[masked\].* is destructive/);
  });

  it('takes a code as people type or paste it', () => {
    const { bench, code } = approved();
    const [start, end] = [code.slice(0, 4), code.slice(4)];
    for (const typed of [
      code.toLowerCase(),
      `"${code}"`,
      `‘${code}’`,
      `\`${code}\`.`,
      `**${code}**`,
      ` ${code}\r\n`,
      `${start}-${end}`,
    ]) {
      assert.equal(approve(bench.env, typed).code, code);
    }
    assert.equal(runCli(['approve', start, end], { env: bench.env }).status, 0);
  });

  it('exits 1 and names the cause for a code that it cannot use, and writes nothing', () => {
    const { env } = new HookBench();
    for (const [args, cause] of [
      [['K7QM3XWD'], /K7QM3XWD is not known in .*approvals/],
      [['../pauses'], /"\.\.\/pauses" is not an approval code/],
      [[''], /is not an approval code/],
      [[], /missing required argument/],
    ]) {
      const { status, stdout, stderr } = runCli(['approve', ...args], { env });
      assert.deepEqual([status, stdout, canApprove(env, args.join())], [1, '', false]);
      assert.match(stderr, cause);
    }
    assert.ok(!existsSync(stateFolder(env)));
  });
});
