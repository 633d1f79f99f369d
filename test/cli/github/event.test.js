import assert from 'node:assert/strict';
import { join } from 'node:path';
import { changeOfEvent } from '../../../server/src/cli/github/event.ts';
import { onLinesOf } from '../../../server/src/cli/github/head-lines.ts';
import { Repository } from '../../../server/src/system/index.ts';
import { git, repositoryWith } from '../../support/repositories.js';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';
import { eventOf, pullRequest } from './support.js';

const NONE = '0'.repeat(40);
const GONE = 'f'.repeat(40);
const open = (cwd) => Repository.at(cwd, scratchEnvironment());
const changeIn = async (cwd, env, base) => changeOfEvent(await open(cwd), env, base);

describe('the base of a workflow’s event', () => {
  const merged = () => pullRequest({ a: '1' }, { b: '2' }, { c: '3' });

  it('is the commit that a pull request was merged into, though the event names an older one', async () => {
    const { cwd, env, head, tip, start } = merged();
    assert.notEqual(tip, start);
    assert.deepEqual(await changeIn(cwd, env), { base: tip, head });
  });

  it('is the event’s where the pull request’s own commit is checked out', async () => {
    const { cwd, env, head, start } = merged();
    git(cwd, 'checkout', head);
    assert.deepEqual(await changeIn(cwd, env), { base: start, head: undefined });
  });

  it('is refused where pull_request_target has checked out the base branch', async () => {
    const { cwd, env, head, start } = merged();
    const target = { ...env, GITHUB_EVENT_NAME: 'pull_request_target' };
    git(cwd, 'checkout', 'main');
    await assert.rejects(changeIn(cwd, target), /Run this step on pull_request$/);
    git(cwd, 'checkout', head);
    assert.equal((await changeIn(cwd, target)).base, start);
  });

  it('follows a push, a merge group and a run by hand', async () => {
    const cwd = repositoryWith({ a: '1' });
    const known = git(cwd, 'rev-parse', 'HEAD');
    for (const [name, branch, payload, expected] of [
      ['push', 'main', { before: known }, known],
      ['push', 'fee', { before: known }, known],
      ['push', 'fee', { before: NONE }, 'origin/main'],
      ['push', 'fee', { before: GONE, forced: true }, 'origin/main'],
      ['push', 'main', { before: known, forced: true }, known],
      ['merge_group', 'gh-readonly-queue/main/pr-1', { merge_group: { base_sha: known } }, known],
      ['workflow_dispatch', 'fee', {}, 'origin/main'],
    ]) {
      assert.equal((await changeIn(cwd, eventOf(name, payload, branch))).base, expected, `${name} on ${branch}`);
    }
    assert.equal((await changeIn(cwd, {})).base, undefined);
  });

  it('is asked for where the event names no change', async () => {
    const cwd = repositoryWith({ a: '1' });
    for (const env of [
      eventOf('push', { before: NONE }),
      eventOf('push', { before: GONE, forced: true }),
      eventOf('workflow_dispatch', {}),
      eventOf('schedule', { repository: undefined }),
    ]) {
      await assert.rejects(changeIn(cwd, env), /gives no base\. Set the input base/);
      assert.equal((await changeIn(cwd, env, 'HEAD')).base, 'HEAD');
    }
  });

  it('is the input, also for a branch that only the remote has', async () => {
    const origin = repositoryWith({ a: '1' });
    git(origin, 'branch', 'develop');
    const cwd = join(scratchFolder(), 'clone');
    git(origin, 'clone', '.', cwd);
    const bases = ['main', 'develop', 'typo'].map(async (name) => (await changeIn(cwd, {}, name)).base);
    assert.deepEqual(await Promise.all(bases), ['main', 'origin/develop', 'typo']);
  });
});

describe('a line of a merged pull request', () => {
  it('is annotated where its own commit has it', async () => {
    const file = (lines) => ({ 'a *.txt': `${[...lines].join('\n')}\n` });
    const [own, checkedOut] = ['abcdefghXijklmnYop', '12abdefghXij345lmnYop'];
    const { cwd, head } = pullRequest(file('abcdefghijklmnop'), file(own), file('12abdefghij345lmnop'));
    const shared = [...checkedOut].filter((letter) => own.includes(letter));
    const at = (letter, text) => text.indexOf(letter) + 1;
    const placed = [...shared, '1', '4'].map((letter) => ({
      place: { file: 'a *.txt', line: at(letter, checkedOut) },
    }));
    const whole = { place: { file: 'a *.txt', line: at('X', checkedOut), endLine: at('Y', checkedOut) } };
    const [none, range, ...moved] = await onLinesOf(head, [{}, whole, ...placed], await open(cwd));
    assert.deepEqual(none, {});
    assert.deepEqual([range.place.line, range.place.endLine], [at('X', own), at('Y', own)]);
    assert.deepEqual(
      moved.map(({ place }) => own[place.line - 1]),
      [...shared, 'a', 'k'],
    );
  });
});
