import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { commitAndChange } from '../../editor/support/changed-project.js';
import { commitAll, git } from '../../support/repositories.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { useServer } from './client.js';

describe('truthgate/fingerprint', () => {
  const server = useServer();

  async function changesOn(action) {
    const folder = scratchFolder({ '.gitignore': 'build/\n', 'src/a.js': 'one\n', 'library/b.js': 'one\n' });
    commitAndChange(join(folder, 'library'), {});
    commitAndChange(folder, { 'src/a.js': 'two\n' });
    const before = await server.request('fingerprint', { folder });
    action(folder);
    return before !== (await server.request('fingerprint', { folder }));
  }

  const writing = (name, text) => (folder) => writeFiles(folder, { [name]: text });

  for (const [title, action, expected] of [
    ['an edit of the same length', writing('src/a.js', 'six\n'), true],
    ['a new file', writing('test/new.js', ''), true],
    ['a deleted folder', (folder) => rmSync(join(folder, 'src'), { recursive: true }), true],
    ['an edit in a submodule', writing('library/b.js', 'six\n'), true],
    ['a save that changes nothing', writing('src/a.js', 'two\n'), false],
    ['an ignored file', writing('build/out.js', ''), false],
    ['a receipt', writing('.truthgate/receipts.jsonl', '{}\n'), false],
    ["another spec's receipt", writing('src/.truthgate/receipts.jsonl', '{}\n'), false],
    ["an agent's worktree", (folder) => git(folder, 'worktree', 'add', '.agent/worktrees/one'), false],
    ['a commit of the change', commitAll, false],
  ]) {
    it(`${expected ? 'changes with' : 'stays the same after'} ${title}`, async () => {
      assert.equal(await changesOn(action), expected);
    });
  }
});
