import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';
import { controlOf, PYTHON } from '../support.js';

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

  for (const path of ['check.sh', 'package.json', 'test/a.test.js', 'test/new.test.js', '.prettierignore', 'new.js']) {
    it(`end with a change of ${path}`, async () => {
      assert.equal(await secondRun({ [path]: `${FILES[path] ?? ''}\n` }), false);
    });
  }

  it('end when the folder that was checked moves', async () => {
    const [root, env] = [scratchFolder({ 'src/a.py': 'a = 1\n' }), scratchEnvironment()];
    const outcome = async () => (await controlOf(root, `${PYTHON} -B -m compileall -q src`, { env })).outcome;
    assert.equal(await outcome(), 'caught');
    renameSync(join(root, 'src'), join(root, 'lib'));
    assert.equal(await outcome(), 'survived');
  });

  it('end with a change of a file that may steer the check, or of a variable that it reads', async () => {
    const root = scratchFolder({
      'check.js': `process.env.MODE; require('./src/a.js');`,
      'src/a.js': '',
      'mode.ini': '',
    });
    const env = scratchEnvironment();
    const isRemembered = async () => (await controlOf(root, 'node check.js', { env })).remembered === true;
    const seen = [await isRemembered(), await isRemembered()];
    writeFiles(root, { 'mode.ini': 'off' });
    seen.push(await isRemembered());
    env.MODE = 'lax';
    assert.deepEqual([...seen, await isRemembered()], [false, true, false, false]);
  });

  it('end with a change of the check', async () => assert.equal(await secondRun({}, { run: 'sh -e check.sh' }), false));

  it('are not used when the cache is off', async () => assert.equal(await secondRun({}, { cache: false }), false));

  it('are not missed where no cache can be written', async () => {
    const env = scratchEnvironment({ XDG_CACHE_HOME: join(scratchFolder({ file: '' }), 'file') });
    assert.equal(await secondRun({}, { env }), false);
  });
});
