import assert from 'node:assert/strict';
import { join } from 'node:path';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';
import { controlOf } from '../support.js';

const FILES = { 'check.sh': 'grep -q pear fruit\n', fruit: 'pear\n', 'package.json': '{}', 'test/a.test.js': '' };

describe('remembered catches', () => {
  async function secondRun(changes, { run = 'sh check.sh', env = scratchEnvironment(), ...options } = {}) {
    const root = scratchFolder(FILES);
    assert.equal((await controlOf(root, 'sh check.sh', { env })).remembered, undefined);
    writeFiles(root, changes);
    const { outcome, remembered = false } = await controlOf(root, run, { env, ...options });
    assert.equal(outcome, 'caught');
    return remembered;
  }

  it('outlast a change of the source', async () => assert.equal(await secondRun({ fruit: 'pears\n' }), true));

  for (const path of ['check.sh', 'package.json', 'test/a.test.js', 'test/new.test.js']) {
    it(`end with a change of ${path}`, async () => {
      assert.equal(await secondRun({ [path]: `${FILES[path] ?? ''}\n` }), false);
    });
  }

  it('end with a change of the check', async () => assert.equal(await secondRun({}, { run: 'sh -e check.sh' }), false));

  it('are not used when the cache is off', async () => assert.equal(await secondRun({}, { cache: false }), false));

  it('are not missed where no cache can be written', async () => {
    const env = scratchEnvironment({ XDG_CACHE_HOME: join(scratchFolder({ file: '' }), 'file') });
    assert.equal(await secondRun({}, { env }), false);
  });
});
