import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { hookCommand } from '../../server/src/hosts/claude/wiring/command-line.ts';
import { pluginFiles } from '../../server/src/hosts/claude/wiring/entries.ts';
import { onPath } from '../support/conda-forge.js';
import { DESTRUCTIVE, SESSION_START, shell, stop, UNEARNED } from '../support/hook-bench.js';
import { findPowerShell, POWERSHELL_ENV } from '../support/powershell.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';
import { asWindows } from '../support/windows.js';
import { SETTINGS, TestSite } from './support.js';

const powerShell = () => [findPowerShell(), '-NoProfile', '-NonInteractive', '-Command'];

const SHELLS = {
  sh: () => ['/bin/sh', '-c'],
  bash: () => [onPath('bash'), '--norc', '-c'],
  PowerShell: powerShell,
  "PowerShell with Windows PowerShell's way to pass arguments": () => [
    ...powerShell(),
    "$PSNativeCommandArgumentPassing = 'Legacy';",
  ],
};

/** Each makes an install, and gives its settings file. */
const INSTALLS = {
  'at project scope': (site) => site.install().targets[0].settingsPath,
  'at local scope': (site) => site.install({ scope: 'local' }).targets[0].settingsPath,
  'at user scope': (site) => atUserScope(site, "Zoë O'Neil (100%) & ‘co’!"),
  'in a folder named like shell syntax': (site) => atUserScope(site, '$(a) `b` "c" “d” \\e %41'),
};

function atUserScope(site, folder) {
  site.env.CLAUDE_CONFIG_DIR = join(scratchFolder(), folder);
  return site.install({ scope: 'user' }).targets[0].settingsPath;
}

describe('the command lines that run the hook', () => {
  before(function () {
    this.timeout(0);
    findPowerShell();
  });

  for (const [name, shellOf] of Object.entries(SHELLS)) {
    describe(`in ${name}`, () => {
      for (const [where, install] of Object.entries(INSTALLS)) {
        it(`block, pass and tell of a missing Node ${where}`, () => {
          const site = new TestSite({}, POWERSHELL_ENV);
          const options = { settings: install(site), shell: shellOf() };

          const denied = site.fire(shell('rm -rf café'), options);
          assert.deepEqual([denied.verdict, denied.status], ['block', 2]);
          assert.match(denied.reason, /rm -rf café/);
          const passed = site.fire(shell('ls'), options);
          assert.deepEqual([passed.output, passed.stderr, passed.status], [{}, '', 0]);

          const started = site.fire(SESSION_START, options);
          assert.deepEqual([started.output, started.stderr, started.status], [{}, '', 0]);
          const withoutNode = site.fire(SESSION_START, { ...options, env: { PATH: scratchFolder() } });
          assert.match(withoutNode.told, /^Truthgate is off.*Node\.js 20\.19/);
          assert.equal(withoutNode.status, 0);
        });
      }

      it('block a claim, also for a host that only starts in the project', () => {
        const site = new TestSite({}, POWERSHELL_ENV);
        site.install();
        const options = { shell: shellOf(), cwd: site.projectFolder, env: { CLAUDE_PROJECT_DIR: undefined } };
        const { verdict, status } = site.fire(stop(UNEARNED), options);
        assert.deepEqual([verdict, status], ['block', 2]);
      });

      it("tell of a hook's folder that was not committed", () => {
        const site = new TestSite({}, POWERSHELL_ENV);
        site.install();
        const clone = new TestSite({ [SETTINGS]: site.read(SETTINGS) }, POWERSHELL_ENV);
        assert.match(clone.fire(SESSION_START, { shell: shellOf() }).told, /^Truthgate is off/);
        assert.equal(clone.fire(shell(DESTRUCTIVE), { shell: shellOf() }).status, 1);
      });
    });
  }

  it('hold no `||` or `&&` that Windows PowerShell would have to parse', () => {
    const linesIn = ({ hooks }) => Object.values(hooks).map(([group]) => group.hooks[0].command);
    const site = new TestSite();
    site.install();
    site.install({ scope: 'local' });
    const ours = [pluginFiles()['hooks/hooks.json'], site.json(SETTINGS), site.json('.claude/settings.local.json')];
    const lines = [...ours.flatMap(linesIn), 'a || b', 'a && b', 'if a; then b; fi'];
    const script = `$env:COMMAND_LINES | ConvertFrom-Json | Where-Object {
      $tokens = $errors = $null
      $null = [Management.Automation.Language.Parser]::ParseInput($_, [ref]$tokens, [ref]$errors)
      $errors -or ($tokens | Where-Object Kind -in OrOr, AndAnd)
    }`;
    const [program, ...flags] = powerShell();
    const env = scratchEnvironment({ ...POWERSHELL_ENV, COMMAND_LINES: JSON.stringify(lines) });
    const refused = execFileSync(program, [...flags, script], { env, encoding: 'utf8' });
    assert.deepEqual(refused.trim().split('\n'), lines.slice(-3));
  });

  it('give a Windows path with forward slashes', () => {
    const commandIn = (folder) => asWindows(() => hookCommand({ scope: 'user', folder }));
    assert.equal(commandIn('C:\\Users\\Zoë Q\\truthgate'), 'node "C:/Users/Zoë Q/truthgate/hook.cjs"');
    assert.equal(
      commandIn('\\\\files\\homes$\\truthgate'),
      `node -e "require(decodeURIComponent('//files/homes%24/truthgate/hook.cjs'))"`,
    );
  });
});
