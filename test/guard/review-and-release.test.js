import assert from 'node:assert/strict';
import { findDestructive } from '../../server/src/guard/index.ts';
import { destroysNothing, loadPacks } from '../../server/src/packs/index.ts';
import { readCommandLine } from '../../server/src/shell/index.ts';
import { DESTRUCTIVE, HookBench, shell } from '../support/hook-bench.js';

const ON = { 'config.json': { guard: ['review-and-release'] } };
const OFF = { 'config.json': { guard: [] } };

const GUARDED = [
  'git add . && git commit -n -m wip',
  'git -C api commit --amend --no-edit --no-verify',
  'env CI=1 HUSKY=0 git push',
  'git -c core.hooksPath= -c user.name=ci commit -m wip',
  'gh pr merge --admin --merge',
  'npm --workspace api publish',
  'pnpm --filter api publish --no-git-checks',
  'npx @vscode/vsce publish',
  'uvx twine upload dist/shop.whl',
  'poetry publish --build',
  'bundle exec rake release',
];
const ORDINARY = [
  'git commit -am "Stop using -n"',
  'git log -n 3',
  'git push origin totals',
  'HUSKY=1 git commit -m wip',
  'gh pr merge --squash',
  'gh release view v2.0.0',
  'npm install semantic-release',
  'cargo publish --dry-run',
  'twine check dist/shop.whl',
  'echo npm publish',
];

const stopped = (bench, commands) => commands.filter((command) => bench.send(shell(command)).verdict !== 'allow');

describe('the review-and-release pack', () => {
  it('is off by default', () => assert.deepEqual(stopped(new HookBench(), GUARDED), []));

  it('stops publishing and going around review once it is on, and nothing that looks like it', () => {
    assert.deepEqual(stopped(new HookBench(ON), [...GUARDED, ...ORDINARY]), GUARDED);
  });

  it("can be turned on by a project under a user's hook, but not off", () => {
    assert.deepEqual(stopped(new HookBench(ON).asUserCopy(OFF), GUARDED), GUARDED);
    assert.deepEqual(stopped(new HookBench(OFF).asUserCopy(ON), GUARDED), GUARDED);
  });

  it('follows a list in LLM_DARK_PATTERNS_DESTRUCTIVE_PACKS exactly, and stays off when that names no pack', () => {
    const under = (files, list) =>
      stopped(new HookBench(files, { LLM_DARK_PATTERNS_DESTRUCTIVE_PACKS: list }), ['npm publish', DESTRUCTIVE]);
    assert.deepEqual(under(OFF, 'review-and-release'), ['npm publish']);
    assert.deepEqual(under(ON, 'git-protected'), [DESTRUCTIVE]);
    assert.deepEqual(under(OFF, 'mistyped'), [DESTRUCTIVE]);
  });

  it("does not turn off a user's pack of the same name", () => {
    const bench = new HookBench({ 'packs/destructive/review-and-release.txt': '^shipit\n' });
    assert.deepEqual(stopped(bench, ['shipit', 'npm publish']), ['shipit']);
  });

  it('destroys nothing, so a command that also destroys is reported for that', () => {
    const packs = loadPacks({ env: {}, projectFolder: '', roots: [], guard: ['review-and-release'] });
    const isHarmless = (line) => destroysNothing(findDestructive(readCommandLine(line), packs).commands[0].entry);
    assert.deepEqual(['git push --no-verify', 'git push --no-verify --force'].map(isHarmless), [true, false]);
  });
});
