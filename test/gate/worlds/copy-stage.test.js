import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, linkSync, readdirSync, readFileSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CopyStage } from '../../../server/src/gate/worlds/copy-stage.ts';
import { listProject } from '../../../server/src/gate/worlds/listing.ts';
import { CORRUPTED, GARBAGE, REMOVED } from '../../../server/src/gate/worlds/world.ts';
import { loadProjectPacks } from '../../../server/src/packs/packs.ts';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';
import { controlOf, hashOfTree } from '../support.js';

const NEEDS = { dependencies: true, writes: true };

describe('a world in a copy', () => {
  let stage;
  const read = (path) => readFileSync(join(stage.root, path), 'utf8');
  afterEach(() => stage?.remove());

  async function copyOf(root, env = scratchEnvironment(), ignored = []) {
    stage = new CopyStage(
      await listProject(root, { packs: loadProjectPacks(env, root), ignored: new Set(ignored) }),
      env,
    );
    await stage.become(new Map(), NEEDS);
  }

  function linkedProject() {
    const root = scratchFolder({ 'src/a.txt': 'real', 'node_modules/b/index.js': '' });
    const links = {
      relative: 'src/a.txt',
      absolute: join(root, 'src/a.txt'),
      folder: join(root, 'src'),
      'node_modules/own': '../src',
      above: '..',
      dangling: 'nothing',
      loop: 'loop',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    linkSync(join(root, 'src/a.txt'), join(root, 'hard'));
    execFileSync('mkfifo', [join(root, 'pipe')]);
    return root;
  }

  it('has no link that leads into the real project', async () => {
    await copyOf(linkedProject());
    for (const path of ['relative', 'absolute', 'folder/a.txt', 'node_modules/own/a.txt']) {
      assert.equal(realpathSync(join(stage.root, path)), join(stage.root, 'src/a.txt'));
    }
    assert.equal(realpathSync(join(stage.root, 'above')), dirname(stage.root));
  });

  it('is broken without a write through any link', async () => {
    const root = linkedProject();
    const before = hashOfTree(root);
    await copyOf(root);
    const paths = ['relative', 'absolute', 'hard', 'folder/a.txt', 'src/a.txt'];
    await stage.become(new Map(paths.map((path) => [path, CORRUPTED])), NEEDS);
    assert.equal(read('absolute'), GARBAGE);
    await stage.remove();
    assert.equal(hashOfTree(root), before);
  });

  it('keeps controls working beside a FIFO and links that dangle or loop', async () => {
    assert.equal((await controlOf(linkedProject(), 'grep -rq real src')).outcome, 'caught');
  });

  it('leaves out a large ignored folder until it is asked for', async () => {
    const root = scratchFolder({ 'small/a': '', 'large/a': Buffer.alloc(11 * 1024 * 1024) });
    await copyOf(root, undefined, ['small', 'large']);
    assert.deepEqual(readdirSync(stage.root), ['small']);
    assert.deepEqual([stage.complete(), stage.complete()], [true, false]);
    await stage.become(new Map(), NEEDS);
    assert.deepEqual(readdirSync(stage.root), ['large', 'small']);
  });

  it('is private, and has the whole environment with its paths moved to the copy', async () => {
    const root = scratchFolder();
    await copyOf(root, scratchEnvironment({ API_TOKEN: 'x', PYTHONPATH: join(root, 'src') }));
    const scratch = dirname(stage.env.TMPDIR);
    assert.equal(statSync(scratch).mode & 0o777, 0o700);
    assert.ok(stage.root.startsWith(scratch));
    assert.deepEqual([stage.env.API_TOKEN, stage.env.PYTHONPATH], ['x', join(stage.root, 'src')]);
    await stage.remove();
    assert.equal(existsSync(scratch), false);
  });

  it('shows nothing of the world before it, or of what a command wrote there', async () => {
    await copyOf(scratchFolder({ a: 'a', b: 'b', c: 'c' }));
    await stage.become(new Map(Object.entries({ a: CORRUPTED, b: REMOVED })), NEEDS);
    writeFiles(stage.root, { c: 'changed', 'out/built': '' });
    await stage.become(new Map(), NEEDS);
    assert.deepEqual(readdirSync(stage.root).map(read), ['a', 'b', 'c']);
  });
});
