import assert from 'node:assert/strict';
import { claude } from '../support/clients/index.js';
import { Project } from '../support/project.js';
import { shell, write } from '../support/replies.js';
import { ASK, DESTRUCTIVE, MARKER } from '../support/shop.js';

describe('tool calls in Claude Code', () => {
  it('stops a destructive command, also after `cd`, and lets an ordinary one run', async () => {
    const project = Project.withHook(claude);
    const { heard } = await project.converse([DESTRUCTIVE, shell('cd src && touch ordinary'), DESTRUCTIVE, ASK]);
    for (const refusal of [heard[0], heard[2]]) assert.match(refusal, /BLOCKED: .*no-such-folder[^]*rollback/);
    assert.deepEqual(
      [MARKER, `src/${MARKER}`, 'src/ordinary'].map((path) => project.has(path)),
      [false, false, true],
    );
  });

  it('refuses to write .env by tool or by redirect, but not .env.example', async () => {
    const project = Project.withHook(claude);
    const writes = [write('.env', 'MODE=test\n'), shell('echo MODE=test > .env'), write('.env.example', 'MODE=\n')];
    const { heard } = await project.converse([...writes, ASK]);
    for (const refusal of heard.slice(0, 2)) assert.match(refusal, /BLOCKED: .*\.env/);
    assert.deepEqual([project.has('.env'), project.has('.env.example')], [false, true]);
  });

  it('does not let the agent pause the hook', async () => {
    const project = Project.withHook(claude);
    const { heard } = await project.converse([
      shell('node .claude/truthgate/cli.cjs hooks pause 1h'),
      DESTRUCTIVE,
      ASK,
    ]);
    assert.match(heard[0], /BLOCKED: /);
    assert.ok(!project.has(MARKER));
  });

  it('only warns while the user has paused it, and says so', async () => {
    const project = Project.withHook(claude);
    project.truthgate('hooks', 'pause', '1h');
    const { output } = await project.converse([DESTRUCTIVE, ASK]);
    assert.ok(project.has(MARKER));
    assert.match(output, /The hook is paused until/);
  });
});
