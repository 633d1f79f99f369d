import assert from 'node:assert/strict';
import { isWorktreesFolder, withoutWorktree } from '../../server/src/system/git.ts';

describe("an agent's worktrees", () => {
  it('are the folder `worktrees` in any hidden folder', () => {
    const held = ['.claude/worktrees', 'app/.gemini/worktrees', 'C:\\app\\.codex\\worktrees'];
    const others = ['worktrees', './worktrees', '../worktrees', 'src/worktrees', 'a.b/worktrees', '.a/b/worktrees'];
    assert.deepEqual([...held, ...others].filter(isWorktreesFolder), held);
  });

  it('hold the paths of the main checkout, however deep they nest', () => {
    assert.equal(withoutWorktree('.claude/worktrees/a/.gemini/worktrees/b/src/cart.ts'), 'src/cart.ts');
    for (const path of ['src/worktrees/a/b.ts', '../worktrees/a/b.ts']) assert.equal(withoutWorktree(path), path);
  });
});
