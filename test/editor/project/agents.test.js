import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { prompt, rolloutName, rolloutText, say } from '../../hosts/codex/rollouts.js';
import { writeFiles } from '../../support/scratch.js';
import { pathOf } from '../support/documents.js';
import { confirm } from '../support/hook.js';
import {
  asked,
  notification,
  page,
  palette,
  pick,
  run,
  shows,
  statusItem,
  takePicture,
  toggle,
  treeRow,
  webview,
} from '../support/workbench.js';

const HOME = process.env.HOME;

describe('Install Hooks for Agents…', () => {
  after(() => {
    for (const owner of [pathOf(''), HOME]) {
      for (const name of ['.claude', '.codex', '.copilot', '.github'])
        rmSync(join(owner, name), { recursive: true, force: true });
    }
  });

  it('ticks the agents that it finds, installs for those chosen, and names them wherever the hook shows', async () => {
    const session = rolloutText([prompt('Tidy the checkout.'), say('Which page do you mean?')], { cwd: pathOf('') });
    writeFiles(HOME, { [`.codex/${rolloutName('1')}`]: session, '.copilot/config.json': {} });
    await palette('Install Hooks for Agents…');
    await asked('Which agents get the hook?');
    const ticked = page.locator('.quick-input-list [role="checkbox"][aria-checked="true"] .label-name');
    await shows(ticked, /Codex/);
    assert.ok((await ticked.allInnerTexts()).includes('Copilot CLI'));
    assert.ok(!(await ticked.allInnerTexts()).includes('Cursor'));
    await takePicture('Agents to install for');
    const others = (await ticked.allInnerTexts()).filter((label) => label !== 'Copilot CLI');
    await toggle('Which agents get the hook?', ...others);
    await pick('Who gets the hook?', 'Project');
    await toggle('Which rules should run?');
    await pick('What happens when a rule fires?', 'Block');
    await pick('disposable folder', 'Stop it too');
    await pick('goes around review', 'Let it through');
    await shows(await webview('Install the hook for Copilot CLI'), /until you trust it[^]*truthgate\.json/);
    await takePicture('Install preview for an agent');
    await confirm('Install');
    await notification(/The hook is installed\. But .*Copilot CLI does not trust/);
    assert.deepEqual(
      ['.claude/settings.json', '.codex'].filter((name) => existsSync(pathOf(name))),
      [],
    );

    await shows(statusItem, /hook not protecting you \(Copilot CLI\)/);
    await run('notifications.clearAll');
    await palette('Doctor: Check the Hook');
    await shows(await webview('The hook in my shop'), /Copilot CLI does not trust[^]*Codex has been used here/);
    await takePicture('Doctor on two agents');
    writeFiles(HOME, { '.copilot/config.json': { trustedFolders: [pathOf('')] } });
    await shows(statusItem, /hook on \(Copilot CLI\)/);

    const command = 'git clean -fdx docs';
    const input = JSON.stringify({
      hook_event_name: 'PreToolUse',
      cwd: pathOf(''),
      tool_name: 'Bash',
      tool_input: { command },
    });
    await palette('Show Recent Blocks');
    spawnSync('node', [pathOf('.claude/truthgate/hook.cjs'), 'copilot'], { input });
    await shows(treeRow(command), /Copilot CLI · destructive-commands/);
    await run('truthgate.sessions.focus');
    await shows(treeRow('Tidy the checkout.'), /Codex/);
    await takePicture('Blocks and sessions of agents');

    spawnSync('node', [pathOf('.claude/truthgate/cli.cjs'), 'hooks', 'install', '--agent', 'codex'], {
      cwd: pathOf(''),
    });
    await shows(statusItem, /hook not protecting you \(Codex\)/);
    await palette('Uninstall Hooks for Agents…');
    await asked('From which agents?');
    await takePicture('Agents to uninstall from');
    await toggle('From which agents?');
    await confirm('Uninstall');
    await notification('The hook is uninstalled');
    await shows(statusItem, /hook off/);
    assert.ok(!existsSync(pathOf('.github')));
    assert.ok(!existsSync(pathOf('.codex')));
  });
});
