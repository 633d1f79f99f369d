import assert from 'node:assert/strict';
import { mayHaveHook } from '../../client/src/host-paths.ts';
import { scratchFolder } from '../support/scratch.js';

const settingsRunning = (command) => ({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } });

describe('the quick look for a hook, which every window takes', () => {
  const { CLAUDE_CONFIG_DIR } = process.env;
  afterEach(() => {
    if (CLAUDE_CONFIG_DIR === undefined) delete process.env.CLAUDE_CONFIG_DIR;
    else process.env.CLAUDE_CONFIG_DIR = CLAUDE_CONFIG_DIR;
  });

  for (const [situation, expected, users, projects = {}] of [
    ['nothing', false, {}],
    ['other hooks', false, { 'settings.json': settingsRunning('notify') }],
    ["what the user's uninstall left", false, { 'truthgate/config.json': {} }],
    ['a disabled plugin', false, { 'settings.json': { enabledPlugins: { 'truthgate@team': false } } }],
    ['the plugin', true, { 'settings.json': { enabledPlugins: { 'truthgate@team': true } } }],
    ["the user's install, for any agent", true, { 'truthgate/installed.json': {} }],
    ["a project's install", true, {}, { '.claude/truthgate/installed.json': {} }],
    [
      'entries whose hook is gone',
      true,
      {},
      { '.claude/settings.json': settingsRunning('node .claude/truthgate/hook.cjs') },
    ],
  ]) {
    it(`${expected ? 'finds' : 'passes over'} ${situation}`, () => {
      process.env.CLAUDE_CONFIG_DIR = scratchFolder(users);
      assert.equal(mayHaveHook(scratchFolder(projects)), expected);
    });
  }
});
