import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPowerShell, POWERSHELL_ENV } from '../support/powershell.js';
import { ROOT } from '../support/programs.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { say, use } from './support/api.js';
import { bash, MARKER, PARTIAL, Project, RIGHT, STOPPED_COMMAND } from './support/project.js';

/** Makes Claude Code give a file's hooks to PowerShell, as it does unasked on a Windows without Git Bash. */
function usePowerShell(path) {
  const withShell = (key, value) => (value.type === 'command' ? { ...value, shell: 'powershell' } : value);
  writeFileSync(path, JSON.stringify(JSON.parse(readFileSync(path, 'utf8'), withShell)));
}

const WAYS = {
  'at project scope': () => inSettings('project', 'settings.json'),
  'at local scope': () => inSettings('local', 'settings.local.json'),
  'as a plugin': () => {
    const marketplace = scratchFolder();
    execFileSync(process.execPath, [join(ROOT, 'scripts', 'plugin.js'), marketplace], { cwd: ROOT });
    usePowerShell(join(marketplace, 'truthgate/hooks/hooks.json'));
    return Project.withPlugin(marketplace);
  },
};

function inSettings(scope, name) {
  const project = Project.withHook('--scope', scope);
  usePowerShell(join(project.folder, '.claude', name));
  return project;
}

describe('the hook that Claude Code gives to PowerShell', () => {
  const shells = scratchFolder();
  before(() => symlinkSync(findPowerShell(), join(shells, 'pwsh')));

  for (const [way, makeProject] of Object.entries(WAYS)) {
    it(`stops a command, a task and a claim ${way}, and tells of a missing Node`, async () => {
      const project = await makeProject();
      writeFiles(project.folder, { '.claude/truthgate/config.json': { tasks: 'all' } });
      const { heard, output } = await project.converse(
        [
          bash('cd src'),
          bash(STOPPED_COMMAND),
          use('TaskCreate', { subject: 'Implement the total', description: 'Add the prices.' }),
          ...project.edit(RIGHT),
          say('Done.'),
          say(PARTIAL),
        ],
        { env: { ...POWERSHELL_ENV, PATH: `${shells}:${project.env.PATH}` } },
      );
      assert.ok(!project.has(`src/${MARKER}`));
      assert.deepEqual(
        heard.map((text) => text.includes('BLOCKED: ')),
        [false, true, true, false, false, true],
      );
      assert.doesNotMatch(output, /Truthgate is off/);

      const withoutNode = await project.converse([say('Hello.')], { env: { ...POWERSHELL_ENV, PATH: shells } });
      assert.match(withoutNode.output, /"stdout":"\{\\"systemMessage\\":\\"Truthgate is off: /);
    });
  }
});
