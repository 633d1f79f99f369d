import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { edit, prompt, transcriptFile } from '../hook/transcript/records.js';
import { DESTRUCTIVE, shell, stop, UNEARNED } from '../support/hook-bench.js';
import { CLI, HOOK, ROOT, runCli, runNode } from '../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';

function project(files, env) {
  const place = { cwd: scratchFolder(files), env: scratchEnvironment(env) };
  return { ...place, run: (args, input) => runCli(args, { ...place, input }) };
}

describe('truthgate hooks', () => {
  it('shows the change on a dry run, with the offers, and writes nothing', () => {
    const settings = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'bash no-vibes.sh' }] }] } };
    const { cwd, env, run } = project({ '.claude/settings.json': settings });
    const { stdout, status } = run(['hooks', 'install', '--dry-run']);
    assert.equal(status, 0);
    assert.match(stdout, /Would change .*settings\.json\n[^]*\+ +"PreToolUse": \[/);
    for (const flag of [
      '--replace-no-vibes',
      '--evidence message',
      '--warn-only',
      '--allow-disposable',
      '--guard-releases',
    ]) {
      assert.ok(stdout.includes(`hooks install --scope project ${flag}\n`), flag);
    }
    assert.deepEqual([readdirSync(join(cwd, '.claude')), readdirSync(env.HOME)], [['settings.json'], []]);
  });

  it('installs with chosen rules, tests the install, and uninstalls by the installed command', () => {
    const { cwd, env, run } = project();
    const { stdout, status } = run([
      'hooks',
      'install',
      '--scope',
      'local',
      '--rules',
      'no-curfew,tamper=off',
      '--rules',
      'honest-eta=warn',
    ]);
    assert.deepEqual([status, /The installed hook ran, and objected/.test(stdout)], [0, true]);
    const { rules } = JSON.parse(readFileSync(join(cwd, '.claude/truthgate/config.local.json'), 'utf8'));
    assert.deepEqual(rules, { tamper: 'off', 'no-curfew': 'block', 'honest-eta': 'warn' });

    const installed = (...args) => runNode(join(cwd, '.claude/truthgate/cli.cjs'), args, { cwd, env });
    assert.equal(installed('doctor').status, 0);
    assert.match(installed('hooks', 'uninstall').stdout, /uninstalled from local scope/);
    const { stdout: findings, status: verdict } = run(['doctor', '--json']);
    assert.deepEqual([JSON.parse(findings).at(-1).level, verdict], ['error', 2]);
  });

  it('exits 2 when the installed command does not work', () => {
    const { stdout, status } = project({}, { PATH: scratchFolder() }).run(['hooks', 'install']);
    assert.equal(status, 2);
    assert.match(stdout, /protects nothing: "node" is not on the PATH/);
  });

  for (const [args, message] of [
    [['install', '--rules', 'no-curfu'], /Did you mean "no-curfew"/],
    [['install', '--rules', 'tamper=deny'], /no level "deny"/],
    [['install', '--scope', 'global'], /user, project, local/],
    [['pause', 'soon'], /not a duration/],
  ]) {
    it(`exits 1 on "${args.join(' ')}"`, () => {
      const { cwd, run } = project();
      const { stderr, status } = run(['hooks', ...args]);
      assert.match(stderr, message);
      assert.deepEqual([status, readdirSync(cwd)], [1, []]);
    });
  }

  it('pauses the whole project from a subfolder, and resumes', () => {
    const { cwd, env, run } = project({ '.claude/truthgate/config.json': {}, 'src/a.js': '' });
    const hookStatus = () => runNode(HOOK, [], { cwd, env, input: JSON.stringify(shell(DESTRUCTIVE)) }).status;
    assert.match(runCli(['hooks', 'pause', '2', 'hours'], { cwd: join(cwd, 'src'), env }).stdout, /^Paused until/);
    assert.equal(hookStatus(), 0);
    run(['hooks', 'resume']);
    assert.equal(hookStatus(), 2);
  });
});

describe('truthgate explain', () => {
  const PACK = '.claude/truthgate/packs/destructive/house.txt';
  const explained = ({ run }, ...args) => JSON.parse(run(['explain', '--json', ...args]).stdout);

  it('gives the very reply that the hook gives, but for an approval code, and leaves no trace', () => {
    const place = project();
    const results = [explained(place, '--message', UNEARNED), explained(place, JSON.stringify(shell(DESTRUCTIVE)))];
    assert.deepEqual(readdirSync(place.env.HOME), []);
    const replies = [stop(UNEARNED), shell(DESTRUCTIVE)].map(
      (event) => runNode(HOOK, [], { ...place, input: JSON.stringify(event) }).stderr,
    );
    assert.deepEqual(
      results.map(([{ verdict, reply }]) => [verdict, `${reply}\n`]),
      replies.map((reply) => ['block', reply.replace(/^- The user can approve .*\n.* approve \w+\n/m, '')]),
    );
  });

  it('names the entry that fired, and a hash that changes with the packs but not with their place', () => {
    const files = { [PACK]: '# why: It reaches customers.\n^shipit\n' };
    const { stdout } = project(files).run(['explain', '--command'], 'sudo shipit now');
    assert.match(stdout, /blocked until a person approves[^]*matches .*house\.txt:2: \^shipit[^]*It reaches customers/);
    const [same, other] = [project(files), project()].map((place) => explained(place, 'ls')[0].packsHash);
    assert.deepEqual([stdout.includes(same), stdout.includes(other)], [true, false]);
  });

  it('shows the lines that a scoped allow entry can match', () => {
    const { stdout } = project().run(['explain', '--command', 'cd build && rm -rf *']);
    assert.match(stdout, /"in \.\/build: rm -rf \*"\n.*"in \.\/build of \/.+: rm -rf \*"/);
  });

  it('shows why something is allowed', () => {
    const { run } = project({ '.claude/truthgate/packs/allow/ours.txt': '^git reset --hard HEAD~3$\n' });
    assert.match(run(['explain', '--command', DESTRUCTIVE]).stdout, /allowed[^]*Exempted by .*ours\.txt:1/);
    assert.match(
      run(['explain', 'Done. Ran `npm test`: 4 passed.']).stdout,
      /message: allowed[^]*Cites a command: "npm test"/,
    );
    assert.match(run(['explain', '--write', '.env.example']).stdout, /allowed\n +No objection from .*secret-writes/);
  });

  it("answers for the strictest copy that runs, with the variables that Claude Code's settings give it", () => {
    const place = project({
      '.claude/truthgate/config.json': { rules: { 'no-vibes': 'off' } },
      '.claude/settings.json': { env: { LLM_DARK_PATTERNS_LOCALE: 'es' } },
    });
    place.run(['hooks', 'install']);
    assert.equal(explained(place, '--message', 'Listo.')[0].verdict, 'allow');
    place.run(['hooks', 'install', '--scope', 'user']);
    assert.equal(explained(place, '--message', 'Listo.')[0].verdict, 'block');
  });

  it('keeps control characters out of the terminal, and refuses what it cannot read', () => {
    const { run } = project();
    assert.ok(!run(['explain', `${DESTRUCTIVE} \u001b[2J; Done \u001b[2J`]).stdout.includes('\u001b'));
    for (const args of [[], ['--transcript', 'none.jsonl', 'Done.'], ['--event', 'Done.']]) {
      assert.equal(run(['explain', ...args]).status, 1);
    }
  });
});

describe('a command that is advised where the hook is not installed', () => {
  const turn = (cwd) => transcriptFile([prompt(), edit(join(cwd, 'cart.js'))].flat().map((each) => ({ ...each, cwd })));
  const ADVICE = {
    judge: ({ run, cwd }) => JSON.parse(run(['judge', '--transcript', turn(cwd)], UNEARNED).stdout).repair,
    explain: ({ run, cwd }) =>
      JSON.parse(run(['explain', UNEARNED, '--json', '--transcript', turn(cwd)]).stdout)[0].reply,
    'a pause': ({ run }) => {
      run(['hooks', 'pause', '1h']);
      return JSON.parse(run(['explain', '--command', 'ls', '--json']).stdout)[0].notices.join('\n');
    },
  };

  for (const [source, adviceIn] of Object.entries(ADVICE)) {
    it(`runs as printed by ${source}`, () => {
      const spec = 'checks:\n  - { name: cart, type: file_exists, path: cart.js }\n';
      const place = project({ 'truthgate.yaml': spec, 'cart.js': '' });
      const [, command] = /`(node [^`]+)`/.exec(adviceIn(place));
      const { status, stderr } = spawnSync(command, { shell: true, cwd: place.cwd, env: place.env, encoding: 'utf8' });
      assert.equal(status, 0, stderr);
    });
  }
});

describe('truthgate judge', () => {
  function judged(message, ...flags) {
    const { stdout, status } = project().run(['judge', ...flags], message);
    return { ...JSON.parse(stdout), status };
  }

  it('gives the repair text and exit 2 for an unearned claim', () => {
    const { verdict, repair, objections, status } = judged(UNEARNED);
    assert.deepEqual([verdict, objections.map(({ rule }) => rule), status], ['block', ['no-vibes'], 2]);
    assert.match(repair, /^BLOCKED: [^]*Status: partial/);
  });

  it('allows evidence in the message or from the framework', () => {
    for (const args of [['Done. Ran `pytest -q`: 12 passed.'], [UNEARNED, '--ran', 'pytest -q']]) {
      assert.deepEqual(judged(...args), { verdict: 'allow', repair: '', objections: [], notices: [], status: 0 });
    }
  });

  it('takes levels by flag', () => {
    const { verdict, status } = judged(UNEARNED, '--rules', 'no-vibes=warn');
    assert.deepEqual([verdict, status], ['warn', 0]);
    assert.equal(judged('You should get some sleep.', '--rules', 'no-curfew').verdict, 'block');
  });
});

describe('the CrewAI guardrail', () => {
  // CrewAI's contract: one parameter, a live Tuple[bool, Any] annotation, and (True, result) or (False, feedback).
  const DRIVER = `
import inspect, json, sys, types, typing
from truthgate_guardrail import truthgate_guardrail
signature = inspect.signature(truthgate_guardrail)
assert len(signature.parameters) == 1 and signature.return_annotation == typing.Tuple[bool, typing.Any]
output = types.SimpleNamespace(raw=json.load(sys.stdin.buffer))
passed, result = truthgate_guardrail(output)
print(json.dumps([passed, "the output" if result is output else result]))
`;

  function guard(message, program = CLI) {
    const bin = scratchFolder();
    symlinkSync(program, join(bin, 'truthgate'));
    const env = scratchEnvironment({
      PATH: `${bin}:${process.env.PATH}`,
      PYTHONPATH: join(ROOT, 'examples', 'crewai'),
    });
    return spawnSync('python3', ['-B', '-c', DRIVER], {
      cwd: bin,
      env,
      input: JSON.stringify(message),
      encoding: 'utf8',
    });
  }

  it('sends back an unearned claim with its repair text, and passes on an earned one unchanged', () => {
    const [passed, feedback] = JSON.parse(guard('Fixed the café page ✓').stdout);
    assert.equal(passed, false);
    assert.match(feedback, /^BLOCKED: .*café[^]*Repair guidance:/);
    assert.deepEqual(JSON.parse(guard('Done. Ran `pytest`: 3 passed.').stdout), [true, 'the output']);
  });

  it('raises when the judge did not run', () => {
    const broken = join(scratchFolder({ broken: '#!/bin/sh\necho no node >&2\nexit 127\n' }), 'broken');
    assert.match(guard(UNEARNED, broken).stderr, /RuntimeError: truthgate judge failed: no node/);
  });
});
