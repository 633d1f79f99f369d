import assert from 'node:assert/strict';
import { writeFiles } from '../support/scratch.js';
import { itPassesTheScenarios } from './scenarios.js';
import { codex } from './support/clients/index.js';
import { buildPlugin } from './support/plugin.js';
import { Project } from './support/project.js';
import { shell, use } from './support/replies.js';
import { ASK, DESTRUCTIVE, DONE, editTotal, LOOKING_PACK, MARKER, RIGHT, STOPPED, TEST } from './support/shop.js';

describe('Codex', () => {
  itPassesTheScenarios(codex);

  it('stops a command and judges claims with the plugin for Claude Code', async () => {
    const project = await new Project(codex).installPlugin(buildPlugin());
    const { heard } = await project.converse([DESTRUCTIVE, editTotal(RIGHT), DONE, TEST, DONE]);
    assert.match(heard[0], STOPPED);
    assert.match(heard[2], /BLOCKED: .*"Done".*src\/total\.js/);
    assert.ok(!project.has(MARKER));
  });

  it("looks in a command's `workdir`, which its event lacks", async () => {
    const project = Project.withHook(codex);
    writeFiles(project.folder, { ...LOOKING_PACK, 'src/trial/notes.md': 'mine' });
    const inFolder = (workdir) =>
      use('exec', `text(await tools.exec_command({ cmd: 'du -s trial', workdir: ${workdir} }));`);
    const { heard } = await project.converse([shell('mkdir trial'), inFolder("'src'"), inFolder("['src'][0]"), ASK]);
    assert.match(heard[1], /BLOCKED: .*Deletes 1 file.*notes\.md/);
    assert.match(heard[2], /BLOCKED: /);
  });

  it('runs no hook until both the project and the hook are trusted, as the doctor says', async () => {
    const project = Project.withHook(codex);
    await project.assertHookRuns(false, { trusted: false });
    await codex.trust(project, { hooks: false });
    await project.assertHookRuns(false, { trusted: false });
    await project.assertHookRuns(true);
  });
});
