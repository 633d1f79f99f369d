import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, linkSync, readdirSync, readFileSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Stage } from '../../../server/src/gate/worlds/stage.ts';
import { surveyProject } from '../../../server/src/gate/worlds/survey.ts';
import { CORRUPTED, GARBAGE, REMOVED } from '../../../server/src/gate/worlds/world.ts';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';
import { controlOf, hashOfTree } from '../support.js';

describe('a world', () => {
  let stage;
  const read = (path) => readFileSync(join(stage.root, path), 'utf8');
  afterEach(() => stage?.remove());

  async function copyOf(root, env = scratchEnvironment()) {
    stage = new Stage(await surveyProject(root), env);
    await stage.become(new Map(), true);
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
    assert.equal(existsSync(join(stage.root, 'above')), false);
  });

  it('is broken without a write through any link', async () => {
    const root = linkedProject();
    const before = hashOfTree(root);
    await copyOf(root);
    const paths = ['relative', 'absolute', 'hard', 'folder/a.txt', 'src/a.txt'];
    await stage.become(new Map(paths.map((path) => [path, CORRUPTED])), true);
    assert.equal(read('absolute'), GARBAGE);
    await stage.remove();
    assert.equal(hashOfTree(root), before);
  });

  it('keeps controls working beside a FIFO and links that dangle or loop', async () => {
    assert.equal((await controlOf(linkedProject(), 'grep -rq real src')).outcome, 'caught');
  });

  it('holds no secret path', async () => {
    await copyOf(scratchFolder({ '.env': '', '.env.live': '', '.env.example': '', 'secrets/key': '' }));
    assert.deepEqual(readdirSync(stage.root, { recursive: true }).sort(), ['.env.example', 'secrets']);
  });

  it('is private, and has an environment of its own', async () => {
    const root = scratchFolder();
    const env = scratchEnvironment({ API_TOKEN: 'x', PYTHONPATH: join(root, 'src') });
    await copyOf(root, env);
    const scratch = dirname(stage.env.HOME);
    assert.equal(statSync(scratch).mode & 0o777, 0o700);
    assert.ok([stage.root, stage.env.TMPDIR].every((path) => path.startsWith(scratch)));
    assert.deepEqual([stage.env.API_TOKEN, stage.env.PYTHONPATH], [undefined, join(stage.root, 'src')]);
    await stage.remove();
    assert.equal(existsSync(scratch), false);
  });

  it('shows nothing of the world before it, or of what a command wrote there', async () => {
    await copyOf(scratchFolder({ a: 'a', b: 'b', c: 'c' }));
    await stage.become(new Map(Object.entries({ a: CORRUPTED, b: REMOVED })), true);
    stage.expectWrites();
    writeFiles(stage.root, { c: 'changed', 'out/built': '' });
    await stage.become(new Map(), true);
    assert.deepEqual(readdirSync(stage.root).map(read), ['a', 'b', 'c']);
  });

  it('finds packages that are installed above the project', async () => {
    const above = scratchFolder({ 'node_modules/one/index.js': '', 'app/src/a.js': `require('one');` });
    assert.equal((await controlOf(join(above, 'app'), 'node src/a.js')).outcome, 'caught');
  });
});
