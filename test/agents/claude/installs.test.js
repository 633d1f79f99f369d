import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { claude } from '../support/clients/index.js';
import { buildPlugin } from '../support/plugin.js';
import { Project } from '../support/project.js';
import { ASK, DESTRUCTIVE, DONE, editTotal, MARKER, PARTIAL, RIGHT } from '../support/shop.js';

describe('each way to install, in Claude Code', () => {
  it('blocks at user scope, where a project cannot turn a rule off', async () => {
    const project = Project.withHook(claude, '--scope', 'user');
    writeFiles(project.folder, { '.claude/truthgate/config.json': { rules: { 'destructive-commands': 'off' } } });
    const { heard } = await project.converse([DESTRUCTIVE, ASK]);
    assert.match(heard[0], /BLOCKED: /);
  });

  it('is off in a subfolder at project scope, as the doctor says', async () => {
    const project = Project.withHook(claude).inGit();
    await project.converse([DESTRUCTIVE, ASK], { cwd: 'src' });
    assert.ok(project.has(`src/${MARKER}`));
    assert.match(project.truthgate('doctor'), /warning +Claude Code was started in the subfolder .*src/);
  });

  it('tells a teammate who has no Node, when the client starts', async () => {
    const PATH = scratchFolder();
    symlinkSync('/bin/sh', join(PATH, 'sh'));
    const { output } = await Project.withHook(claude).converse([ASK], { env: { PATH } });
    assert.match(output, /Truthgate is off: .*needs Node\.js/);
  });

  it('runs no more once it is uninstalled', async () => {
    const project = Project.withHook(claude);
    project.truthgate('hooks', 'uninstall');
    await project.converse([DESTRUCTIVE, ASK]);
    assert.ok(project.has(MARKER));
  });

  describe('as a plugin', () => {
    let marketplace;
    const project = new Project(claude);

    before(async () => {
      marketplace = buildPlugin();
      await project.installPlugin(marketplace);
    });

    it('passes `claude plugin validate`', async () => {
      for (const folder of [marketplace, join(marketplace, 'truthgate')]) {
        const report = await project.run(['plugin', 'validate', folder]);
        assert.match(report, /Validation passed\n/);
        assert.doesNotMatch(report, /✘/);
      }
    });

    it('blocks a command and an unchecked claim', async () => {
      const { heard } = await project.converse([DESTRUCTIVE, editTotal(RIGHT), DONE, PARTIAL]);
      assert.ok(!project.has(MARKER));
      assert.match(heard[2], /BLOCKED: .*"Done"/);
    });

    it('is noticed by the installer and the doctor, whose remedy works', async () => {
      assert.match(project.truthgate('doctor'), /ok +Claude Code: The plugin truthgate@truthgate is enabled/);
      assert.match(project.truthgate('hooks', 'install'), /also installed as a plugin/);
      const { stdout } = project.tryTruthgate(['doctor']);
      const [, remedy] = /at project scope and as a plugin.*`claude (.*)`/.exec(stdout);
      await project.run(remedy.split(' '));
      assert.doesNotMatch(project.truthgate('doctor'), /plugin/);
    });
  });
});
