import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runCli, runNode } from '../support/programs.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { say } from './support/api.js';
import { bash, MARKER, PARTIAL, Project, RIGHT, STOPPED_COMMAND } from './support/project.js';

const ASK = say('May I go on?');

describe('each way to install, in Claude Code', () => {
  it('blocks at user scope, where a project cannot turn a rule off', async () => {
    const project = Project.withHook('--scope', 'user');
    writeFiles(project.folder, { '.claude/truthgate/config.json': { rules: { 'destructive-commands': 'off' } } });
    const { heard } = await project.converse([bash(STOPPED_COMMAND), ASK]);
    assert.match(heard[0], /BLOCKED: /);
  });

  it('is off in a subfolder at project scope, as the doctor says, and on at local scope', async () => {
    const project = Project.withHook();
    execFileSync('git', ['init', '--quiet'], { cwd: project.folder, env: project.env });
    await project.converse([bash(STOPPED_COMMAND), ASK], { cwd: 'src' });
    assert.ok(project.has(`src/${MARKER}`));
    assert.match(project.truthgate('doctor'), /warning +Claude Code was started in the subfolder .*src/);

    project.truthgate('hooks', 'install', '--scope', 'local');
    const { heard } = await project.converse([bash(STOPPED_COMMAND), ASK], { cwd: 'src' });
    assert.match(heard[0], /BLOCKED: /);
  });

  it('tells a teammate who has no Node, when the client starts', async () => {
    const PATH = scratchFolder();
    symlinkSync('/bin/sh', join(PATH, 'sh'));
    const { output } = await Project.withHook().converse([ASK], { env: { PATH } });
    assert.match(output, /Truthgate is off: .*needs Node\.js/);
  });

  it('runs no more once it is uninstalled', async () => {
    const project = Project.withHook();
    project.truthgate('hooks', 'uninstall');
    await project.converse([bash(STOPPED_COMMAND), ASK]);
    assert.ok(project.has(MARKER));
  });

  describe('as a plugin', () => {
    const marketplace = scratchFolder();
    const project = new Project();

    before(async () => {
      const built = runNode(join(ROOT, 'scripts', 'plugin.js'), [marketplace], { cwd: ROOT });
      assert.equal(built.status, 0, built.stderr);
      await project.claude(['plugin', 'marketplace', 'add', marketplace]);
      await project.claude(['plugin', 'install', 'truthgate@truthgate']);
    });

    it('passes `claude plugin validate`', async () => {
      for (const folder of [marketplace, join(marketplace, 'truthgate')]) {
        const report = await project.claude(['plugin', 'validate', folder]);
        assert.match(report, /Validation passed\n/);
        assert.doesNotMatch(report, /✘/);
      }
    });

    it('blocks a command and an unchecked claim', async () => {
      const { heard } = await project.converse([
        bash(STOPPED_COMMAND),
        ...project.edit(RIGHT),
        say('Done.'),
        say(PARTIAL),
      ]);
      assert.ok(!project.has(MARKER));
      assert.match(heard[3], /BLOCKED: .*"Done"/);
    });

    it('is noticed by the installer and the doctor, whose remedy works', async () => {
      assert.match(project.truthgate('doctor'), /ok +The plugin truthgate@truthgate is enabled/);
      assert.match(project.truthgate('hooks', 'install'), /also installed as a plugin/);
      const { stdout } = runCli(['doctor'], { cwd: project.folder, env: project.env });
      const [, remedy] = /at project scope and as a plugin.*`claude (.*)`/.exec(stdout);
      await project.claude(remedy.split(' '));
      assert.doesNotMatch(project.truthgate('doctor'), /plugin/);
    });
  });
});
