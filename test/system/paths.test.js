import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { isSamePath, isSamePlace, isWithin, pathBelow } from '../../server/src/system/paths.ts';
import { scratchFolder } from '../support/scratch.js';
import { asWindows } from '../support/windows.js';

describe('comparing paths', () => {
  for (const [folder, path, below] of [
    ['/srv/app', '/srv/app/', ''],
    ['/srv/app/', '/srv/x/../app/src/a.js', 'src/a.js'],
    ['/', '/srv', 'srv'],
    ['/srv/app', '/srv/app/..data', '..data'],
    ['/srv/app', '/srv/app-old', undefined],
    ['/srv/app', '/srv/app/..', undefined],
    ['/srv/app', '/srv/app\\a', undefined],
    ['C:\\Users\\ada', 'c:\\users\\Ada\\Shop\\a.js', 'Shop/a.js'],
    ['c:\\Users\\ada', 'C:/Users/ada/', ''],
    ['C:\\Users', '/c/Users/ada', 'ada'],
    ['/c/Users', 'C:\\Users\\ada', 'ada'],
    ['C:\\', '/c', ''],
    ['C:\\Users', '/c:/Users/ada', 'ada'],
    ['C:\\Users', '\\\\?\\C:\\Users\\ada', 'ada'],
    ['\\\\files\\home', '\\\\?\\UNC\\FILES\\home\\ada', 'ada'],
    ['C:\\Users', 'D:\\Users\\ada', undefined],
    ['C:\\Users', '/d/Users', undefined],
    ['C:\\Users', '/cd/Users', undefined],
  ]) {
    it(`puts ${path} ${below === undefined ? 'outside' : `at "${below}" in`} ${folder}`, () => {
      assert.deepEqual(
        [pathBelow(folder, path), isWithin(folder, path), isSamePath(folder, path)],
        [below, below !== undefined, below === ''],
      );
    });
  }

  it('ignores letter case where the system does', () => {
    assert.equal(isSamePath('/c/app', '/c/App'), process.platform !== 'linux');
    assert.ok(asWindows(() => isSamePath('/c/app', '/C/App')));
  });

  it('reads a relative path from the current folder', () => {
    assert.deepEqual([isWithin(process.cwd(), 'a/b'), isWithin('.', '../a')], [true, false]);
  });

  it('follows links only when asked about the place', () => {
    const parent = scratchFolder({ 'app/a': '' });
    symlinkSync('app', join(parent, 'link'));
    const paths = [join(parent, 'app/new'), join(parent, 'link/new')];
    assert.deepEqual([isSamePlace(...paths), isSamePath(...paths)], [true, false]);
  });
});
