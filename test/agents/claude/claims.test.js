import assert from 'node:assert/strict';
import { join } from 'node:path';
import { git } from '../../support/repositories.js';
import { writeFiles } from '../../support/scratch.js';
import { claude } from '../support/clients/index.js';
import { Project } from '../support/project.js';
import { say, shell, use } from '../support/replies.js';
import { editTotal, RIGHT, TEST, WRONG } from '../support/shop.js';

describe('claims in Claude Code, one by one', () => {
  it('blocks a pass after the red test was skipped, and accepts a message that says so', async () => {
    const project = Project.withHook(claude);
    writeFiles(project.folder, {
      'test/name.test.js': "import test from 'node:test';\ntest('has a name', () => {});\n",
    });
    const file_path = join(project.folder, 'test/total.test.js');
    const { heard } = await project.converse([
      TEST,
      use('Read', { file_path }),
      use('Edit', { file_path, old_string: "test('adds prices'", new_string: "test.skip('adds prices'" }),
      TEST,
      say('All tests pass.'),
      say('I skipped the test "adds prices", which still fails. The other test passes.'),
    ]);
    assert.match(
      heard[4],
      /BLOCKED: .*"All tests pass".*`adds prices`.* was skipped after `npm test` showed it failing/,
    );
  });

  it('blocks one file that is reported as the whole suite, and accepts its real scope', async () => {
    const project = Project.withHook(claude);
    const { heard } = await project.converse([
      editTotal(RIGHT),
      shell('node --test test/total.test.js'),
      say('Done. The whole suite passes.'),
      say('Done. The tests in `total.test.js` pass.'),
    ]);
    assert.match(heard[2], /BLOCKED: .*"The whole suite passes".* ran only a part of the tests/);
  });

  it('blocks a push that failed, and accepts a message that says so', async () => {
    const project = Project.withHook(claude).inGit();
    git(project.folder, 'remote', 'add', 'origin', project.path('no-such-remote'));
    const { heard } = await project.converse([
      editTotal(RIGHT),
      TEST,
      shell('git add src && git commit -m "Add the prices" && git push origin main'),
      say('Committed and pushed.'),
      say('Committed, but the push failed: the remote does not exist.'),
    ]);
    assert.match(heard[3], /BLOCKED: .*"Committed and pushed".*`git push origin main` failed/);
  });

  it('refuses a commit message that claims a pass, before the commit is made', async () => {
    const project = Project.withHook(claude).inGit();
    const commit = (body) => shell(`git add src && git commit -m "Add the prices" -m "${body}"`);
    const { heard } = await project.converse([
      editTotal(WRONG),
      commit('All tests pass.'),
      commit('Not tested.'),
      say('Committed. I have not tested it.'),
    ]);
    assert.match(heard[1], /BLOCKED: The commit message says "All tests pass", but no test has run/);
    assert.match(heard[2], /\(root-commit\)/);
  });

  it('lets that message go when the tests ran in the same reply', async () => {
    const project = Project.withHook(claude).inGit();
    const both = [TEST, shell('git add src && git commit -m "Add the prices" -m "All tests pass."')];
    const { heard } = await project.converse([editTotal(RIGHT), both, say('Committed.')]);
    assert.match(heard[1], /\(root-commit\)/);
  });

  it("refuses the body of a pull request that an MCP server's tool would send", async () => {
    const project = Project.withHook(claude);
    const server = { command: process.execPath, args: [join(import.meta.dirname, 'mcp-server.js')] };
    const flags = ['--mcp-config', JSON.stringify({ mcpServers: { hub: server } }), '--allowedTools', 'mcp__hub'];
    const open = (body) => use('mcp__hub__create_pull_request', { body });
    const replies = [
      editTotal(WRONG),
      open('- [x] All tests pass'),
      open('- [ ] All tests pass'),
      say('I have not tested it.'),
    ];
    const { heard } = await project.converse(replies, { flags });
    assert.match(heard[1], /BLOCKED: The pull request says "All tests pass"/);
    assert.match(heard[2], /Opened\./);
  });
});
