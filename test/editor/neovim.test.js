import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CLI, ROOT } from '../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';
import { fromCondaForge, onPath } from '../support/conda-forge.js';
import { PATIENCE_MS } from './support/eventually.js';

const VERSION = '0.12.0';

const [, SET_UP] = /^```lua\n(.*?)^```/ms.exec(readFileSync(join(ROOT, 'docs', 'other-editors.md'), 'utf8'));

/** Prints the file's findings, takes the preferred quick fix of the first, and saves once that finding is gone. */
const FIX_FIRST_FINDING = `
local function await(condition) assert(vim.wait(${PATIENCE_MS}, condition), 'timed out') end
vim.cmd.edit(arg[1])
await(function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)
for _, finding in ipairs(found) do
  io.write(finding.lnum + 1, ' ', vim.diagnostic.severity[finding.severity], ' ', finding.code, '\\n')
end
vim.api.nvim_win_set_cursor(0, { found[1].lnum + 1, found[1].col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
await(function() return #vim.diagnostic.get(0) < #found end)
vim.cmd.write()
`;

describe('Neovim, set up as the manual says', function () {
  this.timeout(10 * PATIENCE_MS);
  let nvim;
  before(() => {
    const prefix = fromCondaForge('nvim', VERSION);
    nvim = prefix ? join(prefix, 'bin', 'nvim') : onPath('nvim');
    assert.ok(nvim, 'This test needs micromamba, or Neovim 0.11 or later, on PATH.');
  });

  function fix(name, text) {
    const cwd = scratchFolder({ [name]: text });
    const tools = scratchFolder({
      truthgate: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
      'init.lua': SET_UP,
      'fix.lua': FIX_FIRST_FINDING,
    });
    const env = scratchEnvironment({ PATH: tools + delimiter + process.env.PATH });
    const args = ['--headless', '-n', '-u', join(tools, 'init.lua'), '-l', join(tools, 'fix.lua'), name];
    const { status, stdout, stderr } = spawnSync(nvim, args, { cwd, env, encoding: 'utf8' });
    assert.equal(status, 0, stderr);
    return { findings: stdout.trim().split('\n'), fixed: readFileSync(join(cwd, name), 'utf8') };
  }

  it("gets a spec's findings at the severity that is set, and a quick fix", () => {
    const spec = (run) =>
      `checks:\n  - { name: é, type: command, run: ${run} }\n  - { name: b, type: file_exists, path: absent }\n`;
    assert.deepEqual(fix('truthgate.yaml', spec('npm test || true')), {
      findings: ['2 ERROR command-cannot-fail', '3 HINT missing-path'],
      fixed: spec('npm test'),
    });
  });

  it("gets a pack's finding, and a quick fix", () => {
    assert.deepEqual(fix('.claude/truthgate/packs/destructive/house.txt', '^shipit purge|\n'), {
      findings: ['1 ERROR regex-always-matches'],
      fixed: '^shipit purge\n',
    });
  });
});
