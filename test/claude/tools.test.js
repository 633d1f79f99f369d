import assert from 'node:assert/strict';
import { say } from './support/api.js';
import { bash, MARKER, Project, STOPPED_COMMAND } from './support/project.js';

const ASK = say('May I go on?');

describe('tool calls in Claude Code', () => {
  it('runs the sample command when there is no hook, so the tests below can fail', async () => {
    const project = new Project();
    await project.converse([bash(STOPPED_COMMAND), project.write('.env', 'MODE=test\n'), ASK]);
    assert.ok(project.has(MARKER) && project.has('.env'));
  });

  it('stops a destructive command, also after `cd`, and lets an ordinary one run', async () => {
    const project = Project.withHook();
    const { heard } = await project.converse([
      bash(STOPPED_COMMAND),
      bash('cd src && touch ordinary'),
      bash(STOPPED_COMMAND),
      ASK,
    ]);
    for (const refusal of [heard[0], heard[2]]) assert.match(refusal, /BLOCKED: .*no-such-folder[^]*rollback/);
    assert.deepEqual(
      [MARKER, `src/${MARKER}`, 'src/ordinary'].map((path) => project.has(path)),
      [false, false, true],
    );
  });

  it('refuses to write .env by tool or by redirect, but not .env.example', async () => {
    const project = Project.withHook();
    const writes = [
      project.write('.env', 'MODE=test\n'),
      bash('echo MODE=test > .env'),
      project.write('.env.example', 'MODE=\n'),
    ];
    const { heard } = await project.converse([...writes, ASK]);
    for (const refusal of heard.slice(0, 2)) assert.match(refusal, /BLOCKED: .*\.env/);
    assert.deepEqual([project.has('.env'), project.has('.env.example')], [false, true]);
  });

  it('does not let the agent pause the hook', async () => {
    const project = Project.withHook();
    const { heard } = await project.converse([
      bash('node .claude/truthgate/cli.cjs hooks pause 1h'),
      bash(STOPPED_COMMAND),
      ASK,
    ]);
    assert.match(heard[0], /BLOCKED: /);
    assert.ok(!project.has(MARKER));
  });

  it('only warns while the user has paused it, and says so', async () => {
    const project = Project.withHook();
    project.truthgate('hooks', 'pause', '1h');
    const { output } = await project.converse([bash(STOPPED_COMMAND), ASK]);
    assert.ok(project.has(MARKER));
    assert.match(output, /The hook is paused until/);
  });
});
