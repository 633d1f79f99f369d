import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { commitAndChange } from '../../editor/support/changed-project.js';
import { commitAll, git } from '../../support/repositories.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { useServer } from './client.js';

const FILES = { '.gitignore': 'build/\n*.log\n', 'src/a.js': 'two\n', 'library/b.js': 'one\n', 'specs/x.yaml': '' };

const writing = (name, text) => (folder) => writeFiles(folder, { [name]: text });

const ANYWHERE = [
  ['an edit of the same length', writing('src/a.js', 'six\n'), true],
  ['a new file', writing('test/new.js', ''), true],
  ['a deleted folder', (folder) => rmSync(join(folder, 'src'), { recursive: true }), true],
  ['an ignored file that is named', writing('build/named.js', ''), true],
  ['a save that changes nothing', writing('src/a.js', 'two\n'), false],
  ['an ignored folder', writing('build/out.js', ''), false],
  ['an ignored file', writing('run.log', ''), false],
  ['a cache that is not ignored', writing('src/__pycache__/a.pyc', ''), false],
  ['a receipt', writing('.truthgate/receipts.jsonl', '{}\n'), false],
  ["another spec's receipt", writing('src/.truthgate/receipts.jsonl', '{}\n'), false],
];

const IN_GIT = [
  ['an edit in a submodule', writing('library/b.js', 'six\n'), true],
  ["an agent's worktree", (folder) => git(folder, 'worktree', 'add', '.agent/worktrees/one'), false],
  ['a commit of the change', commitAll, false],
];

describe('truthgate/fileState', () => {
  const server = useServer();

  function repository() {
    const folder = scratchFolder({ ...FILES, 'src/a.js': 'one\n' });
    commitAndChange(join(folder, 'library'), {});
    commitAndChange(folder, { 'src/a.js': 'two\n' });
    return folder;
  }

  for (const [place, make, cases] of [
    ['in a repository', repository, [...ANYWHERE, ...IN_GIT]],
    ['without git', () => scratchFolder(FILES), ANYWHERE],
  ]) {
    for (const [title, action, expected] of cases) {
      it(`${expected ? 'changes with' : 'stays the same after'} ${title}, ${place}`, async () => {
        const folder = make();
        const params = { folder, root: join(folder, 'specs'), named: [join(folder, 'build/named.js')] };
        const before = await server.request('fileState', params);
        action(folder);
        assert.equal(!isDeepStrictEqual(before, await server.request('fileState', params)), expected);
      });
    }
  }
});
