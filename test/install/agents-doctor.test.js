import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { diagnose } from '../../server/src/install/doctor.ts';
import { prompt, rolloutName, rolloutText, say } from '../hosts/codex/rollouts.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { TestSite } from './support.js';

const inHome = (site, files) => writeFiles(site.env.HOME, files);

function faultsOf(site, start = '.') {
  const { findings } = diagnose({ env: site.env, projectFolder: site.path(start) });
  return findings
    .filter(({ level }) => level !== 'ok')
    .map(({ level, message }) => `${level}: ${message}`)
    .join('\n');
}

/** What Codex writes once a user trusts the project and its hooks. */
function codexTrust(site) {
  const states = Object.entries(site.json('.codex/hooks.json').hooks).map(([event, [{ matcher, hooks }]]) => {
    const name = event.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();
    const [{ command, timeout, type }] = hooks;
    const definition = JSON.stringify({ event_name: name, hooks: [{ async: false, command, timeout, type }], matcher });
    const key = JSON.stringify(`${site.path('.codex/hooks.json')}:${name}:0:0`);
    return `[hooks.state.${key}]\ntrusted_hash = "sha256:${createHash('sha256').update(definition).digest('hex')}"\n`;
  });
  return [`[projects.${JSON.stringify(site.projectFolder)}]\ntrust_level = "trusted"\n`, ...states].join('');
}

const TRUST = {
  codex: (site) => ({ '.codex/config.toml': codexTrust(site) }),
  gemini: (site) => ({ '.gemini/trustedFolders.json': { [site.projectFolder]: 'TRUST_FOLDER' } }),
  copilot: (site) => ({
    '.copilot/config.json': `// Managed.\n${JSON.stringify({ trustedFolders: [site.projectFolder] })}`,
  }),
  opencode: () => ({}),
  cursor: () => ({}),
};

function trustedSite(agent) {
  const site = new TestSite({ '.git/HEAD': '', 'src/a.js': '' });
  site.install({ agents: [agent] });
  inHome(site, TRUST[agent](site));
  return site;
}

const codexConfig = (change) => (site) => inHome(site, { '.codex/config.toml': change(codexTrust(site)) });
const edited = (file, change) => (site) => site.write({ [file]: change(site.read(file)) });

describe('the doctor, on other agents', () => {
  for (const agent of Object.keys(TRUST)) {
    it(`finds nothing wrong with a trusted install for ${agent}, and names only that agent`, () => {
      const { findings } = diagnose(trustedSite(agent));
      assert.deepEqual(
        findings.filter(({ level }) => level !== 'ok'),
        [],
      );
      assert.deepEqual(new Set(findings.flatMap((finding) => finding.agent ?? [])), new Set([agent]));
    });
  }

  for (const [agent, fault, spoil] of [
    ['codex', /^error: Codex does not trust .* without a word/, codexConfig(() => '')],
    [
      'codex',
      /^error: Codex skips the hook on SessionStart, PreToolUse, Stop and SubagentStop/,
      codexConfig((text) => text.split('[hooks')[0]),
    ],
    ['codex', /^error: Codex skips the hook on SubagentStop /, codexConfig((text) => `${text}enabled = false\n`)],
    [
      'codex',
      /^error: Codex skips the hook on SessionStart /,
      edited('.codex/hooks.json', (text) => text.replace('15', '30')),
    ],
    [
      'codex',
      /^error: .*config\.toml turns the feature "hooks" off/,
      (site) => site.write({ '.codex/config.toml': 'features.hooks = false' }),
    ],
    ['codex', /^error: .*config\.toml: .*Codex cannot use this file/, codexConfig(() => 'model =')],
    [
      'codex',
      /^error: Codex: .*hooks\.json:\d+:\d+: .*No hook in this file runs/,
      edited('.codex/hooks.json', (text) => `${text},`),
    ],
    [
      'gemini',
      /^warning: Gemini CLI will ask whether you trust/,
      (site) => inHome(site, { '.gemini/trustedFolders.json': {} }),
    ],
    [
      'gemini',
      /^error: Gemini CLI does not trust/,
      (site) =>
        inHome(site, { '.gemini/trustedFolders.json': { '/': 'TRUST_FOLDER', [site.projectFolder]: 'DO_NOT_TRUST' } }),
    ],
    [
      'gemini',
      /^error: .*"hooksConfig.enabled" is false/,
      (site) => inHome(site, { '.gemini/settings.json': { hooksConfig: { enabled: false } } }),
    ],
    [
      'gemini',
      /^error: .*"hooksConfig.disabled" lists the hook/,
      (site) => inHome(site, { '.gemini/settings.json': { hooksConfig: { disabled: ['truthgate'] } } }),
    ],
    [
      'gemini',
      /^error: .*does not run the hook on AfterAgent.* --agent gemini`/,
      edited('.gemini/settings.json', (text) => text.replace('AfterAgent', 'AfterModel')),
    ],
    [
      'copilot',
      /^error: Copilot CLI does not trust .* without a word/,
      (site) => inHome(site, { '.copilot/config.json': {} }),
    ],
    [
      'copilot',
      /^error: .*settings\.local\.json: "disableAllHooks" is true/,
      (site) => site.write({ '.github/copilot/settings.local.json': { disableAllHooks: true } }),
    ],
    [
      'opencode',
      /^error: OpenCode: .*is not as installed/,
      edited('.opencode/plugins/truthgate.js', (text) => text.replace('export', '// export')),
    ],
    ['opencode', /^error: OPENCODE_PURE is set/, (site) => (site.env.OPENCODE_PURE = '1')],
    [
      'cursor',
      /^error: Cursor: .*does not run the hook on beforeShellExecution/,
      edited('.cursor/hooks.json', (text) => text.replace('beforeShell', 'afterShell')),
    ],
  ]) {
    it(`reports ${fault}`, () => {
      const site = trustedSite(agent);
      spoil(site);
      assert.match(faultsOf(site), fault);
    });
  }

  it("accepts OpenCode's plugin as a formatter leaves it", () => {
    const site = trustedSite('opencode');
    edited('.opencode/plugins/truthgate.js', (text) => text.replaceAll('"', "'").replace(';\n', '\r\n'))(site);
    assert.deepEqual([faultsOf(site), site.install({ agents: ['opencode'] }).changes], ['', []]);
  });

  it('knows from which folders each agent finds the install', () => {
    for (const agent of ['codex', 'copilot', 'opencode']) assert.equal(faultsOf(trustedSite(agent), 'src'), '');
    assert.match(
      faultsOf(trustedSite('gemini'), 'src'),
      /^error: Gemini CLI started in .*src does not read .*--scope user --agent gemini`$/,
    );
    const site = trustedSite('codex');
    mkdirSync(site.path('src/.git'));
    assert.match(faultsOf(site, 'src'), /^error: Codex started in .*src does not read/);
  });

  it('knows that Copilot CLI reads no install below the top of a repository', () => {
    const site = trustedSite('copilot');
    renameSync(site.path('.git'), site.path('../.git'));
    assert.match(faultsOf(site), /^error: Copilot CLI started in .* only at the top of the git repository/);
    assert.match(site.install({ agents: ['copilot'] }).notes.join(), /will not run this/);
  });

  it("only warns of a teammate's agent that this user does not have", () => {
    const site = trustedSite('copilot');
    site.install({ agents: ['codex'] });
    site.env.PATH = scratchFolder();
    symlinkSync(process.execPath, join(site.env.PATH, 'node'));
    symlinkSync('/bin/sh', join(site.env.PATH, 'sh'));
    assert.match(faultsOf(site), /^warning: Codex does not trust[^\n]*$/);
    inHome(site, { '.codex/config.toml': '' });
    assert.match(faultsOf(site), /^error: Codex does not trust/);
  });

  it('names an agent that has been used here without the hook, and no other', () => {
    const site = new TestSite();
    site.install();
    inHome(site, { '.codex/config.toml': '', '.copilot/config.json': {} });
    assert.equal(faultsOf(site), '');
    inHome(site, {
      [`.codex/${rolloutName('1')}`]: rolloutText([prompt(), say('Hello.')], { cwd: site.projectFolder }),
    });
    assert.match(faultsOf(site), /^warning: Codex has been used here, and does not run the hook.* --agent codex`$/);
  });

  it("checks the trust in Claude Code's plugin where Codex has it", () => {
    const site = new TestSite();
    const plugin = '[plugins."truthgate@truthgate"]\nenabled = true\n';
    const state = (event) =>
      `[hooks.state."truthgate@truthgate:hooks/hooks.json:${event}:0:0"]\ntrusted_hash = "sha256:1"\n`;
    inHome(site, { '.codex/config.toml': plugin });
    assert.match(faultsOf(site), /^error: Codex skips the hooks of the plugin/);
    inHome(site, { '.codex/config.toml': plugin + state('pre_tool_use') + state('stop') });
    assert.equal(faultsOf(site), '');
  });
});
