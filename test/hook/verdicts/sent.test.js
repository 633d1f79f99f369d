import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventFor } from '../../../server/src/hook/event.ts';
import { noVibes } from '../../../server/src/hook/rules/no-vibes.ts';
import { judgeSentText } from '../../../server/src/hook/verdicts/sent.ts';
import { readEvent } from '../../../server/src/hosts/claude/event.ts';
import { transcriptOf } from '../../../server/src/hosts/claude/transcript/open.ts';
import { scratchFolder } from '../../support/scratch.js';
import { contextWith } from '../ledger/support.js';
import { bash, call, PROJECT, prompt } from '../transcript/records.js';
import { cart, tested } from './support.js';

function reasonFor(event, turn, sleep = () => undefined) {
  const records = [prompt(), turn].flat(Infinity);
  const transcript = { ...transcriptOf([]), ownEntries: () => transcriptOf(records).ownEntries() };
  return noVibes.check(event, { ...contextWith(), openTranscript: () => transcript, sleep: () => sleep(records) })
    ?.reason;
}

const send = (command, turn = [cart()], cwd = PROJECT) => reasonFor(eventFor('command', command, cwd), turn);
const heredoc = (text) => `"$(cat <<'EOF'\n${text}\nEOF\n)"`;

describe('what is sent to reviewers', () => {
  for (const [command, what] of [
    ['git commit -am "Add a fee" -m "All tests pass."', 'commit message'],
    [`git -C . commit -m ${heredoc('Add a fee\n\nAll tests pass.')}`, 'commit message'],
    ["git commit -F - <<'EOF'\nAdd a fee\n\nAll tests pass.\nEOF", 'commit message'],
    [`gh pr create --title Fee --body ${heredoc('## Test plan\n- [x] All tests pass')}`, 'pull request'],
    ['gh pr edit 7 -b "- [x] Unit tests"', 'pull request'],
    ['gh pr create --body="- [x] \\`npm test\\`"', 'pull request'],
    ["cat > /tmp/b.md <<'EOF'\nAll tests pass.\nEOF\ngh pr create --body-file /tmp/b.md", 'pull request'],
  ]) {
    it(`needs its evidence in ${JSON.stringify(command)}`, () => {
      assert.match(send(command), new RegExp(`^The ${what} says .* no test has run`));
      assert.equal(send(command, [cart(), tested()]), undefined);
    });
  }

  it('may not say "tested" against `prove`, but may say that it adds a test', () => {
    const turn = () => [cart(), bash('truthgate prove', 'NOT PROVED: 1 unnoticed', 4)];
    assert.match(send('gh pr create -b "The fee is covered by tests."', turn()), /did not prove the change/);
    assert.equal(send('git commit -am "Add a test of the fee" -m "All tests pass."', turn()), undefined);
  });

  it('reads a body from its file, or in a replay from the write of that file', () => {
    const folder = scratchFolder({ 'body.md': 'Lint is clean.' });
    writeFileSync(join(folder, 'wide.md'), '\ufeffLint is clean.', 'utf16le');
    assert.match(send('gh pr create -F wide.md', [cart()], folder), /no linter has run/);
    assert.match(send('gh pr create -F body.md', [cart()], folder), /no linter has run/);
    assert.match(send('gh pr create --body "$(cat body.md)"', [cart()], folder), /no linter has run/);
    const written = call('Write', { file_path: `${PROJECT}/body.md`, content: 'Lint is clean.' });
    assert.match(send('gh pr create -F body.md', [cart(), written]), /no linter has run/);
  });

  it('gives up at its time limit, so that the guards still get their turn', () => {
    const ownEntries = () => {
      for (;;);
    };
    const context = { ...contextWith(), openTranscript: () => ({ ...transcriptOf([]), ownEntries }) };
    const event = eventFor('command', 'git commit -m "All tests pass."', PROJECT);
    assert.throws(() => judgeSentText(event, context, 50), /more than the limit of 0.05 s/);
  });

  it("reads the body of an MCP tool's call", () => {
    const event = (tool_name) =>
      readEvent({ hook_event_name: 'PreToolUse', tool_name, tool_input: { body: 'All tests pass.' } }, PROJECT);
    assert.match(reasonFor(event('mcp__hub__create_pull_request'), [cart()]), /^The pull request says/);
    assert.equal(reasonFor(event('mcp__hub__create_issue'), [cart()]), undefined);
  });

  for (const command of [
    'git commit -am "Fix the fee. It works now."',
    'git commit -am "Make the tests pass"',
    'git commit -am "ci: pass the token to the workflow"',
    'git commit -am "build(web): clean up the Makefile"',
    'git commit -am "chore: lint pass"',
    'git commit -am "Fix the fee so that the tests pass"',
    `gh pr create --body ${heredoc('## Test plan\n- [ ] All tests pass\n- `npm test` passes\n- [x] Added tests')}`,
    'npm test && git commit -am "All tests pass"',
    'echo git commit -m "All tests pass"',
  ]) {
    it(`lets ${JSON.stringify(command)} go`, () => assert.equal(send(command), undefined));
  }

  it('waits for a run that the host has not written yet', () => {
    const event = eventFor('command', 'git commit -am "All tests pass"', PROJECT);
    assert.equal(
      reasonFor(event, [cart()], (records) => records.push(...tested())),
      undefined,
    );
  });
});
