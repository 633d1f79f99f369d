import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPowerShell, POWERSHELL_ENV } from '../../support/powershell.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { claude } from '../support/clients/index.js';
import { buildPlugin } from '../support/plugin.js';
import { Project } from '../support/project.js';
import { say, shell, use } from '../support/replies.js';
import { DESTRUCTIVE, DONE, editTotal, MARKER, PARTIAL, RIGHT } from '../support/shop.js';

/** Makes Claude Code give a file's hooks to PowerShell, as it does unasked on a Windows without Git Bash. */
function usePowerShell(path) {
  const withShell = (key, value) => (value.type === 'command' ? { ...value, shell: 'powershell' } : value);
  writeFileSync(path, JSON.stringify(JSON.parse(readFileSync(path, 'utf8'), withShell)));
}

const WAYS = {
  'at project scope': () => inSettings('project', 'settings.json'),
  'at local scope': () => inSettings('local', 'settings.local.json'),
  'as a plugin': () => {
    const marketplace = buildPlugin();
    usePowerShell(join(marketplace, 'truthgate/hooks/hooks.json'));
    return new Project(claude).installPlugin(marketplace);
  },
};

function inSettings(scope, name) {
  const project = Project.withHook(claude, '--scope', scope);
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
          shell('cd src'),
          DESTRUCTIVE,
          use('TaskCreate', { subject: 'Implement the total', description: 'Add the prices.' }),
          editTotal(RIGHT),
          DONE,
          PARTIAL,
        ],
        { env: { ...POWERSHELL_ENV, PATH: `${shells}:${project.env.PATH}` } },
      );
      assert.ok(!project.has(`src/${MARKER}`));
      assert.deepEqual(
        heard.map((text) => text.includes('BLOCKED: ')),
        [false, true, true, false, true],
      );
      assert.doesNotMatch(output, /Truthgate is off/);

      const withoutNode = await project.converse([say('Hello.')], { env: { ...POWERSHELL_ENV, PATH: shells } });
      assert.match(withoutNode.output, /"stdout":"\{\\"systemMessage\\":\\"Truthgate is off: /);
    });
  }
});
