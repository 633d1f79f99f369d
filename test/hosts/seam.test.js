import assert from 'node:assert/strict';
import { ESLint, Linter } from 'eslint';
import { ROOT } from '../support/programs.js';

const RULE = 'no-restricted-syntax';

const NAMING_A_HOST = [
  "join(folder, '.claude');",
  'const path = `${home}/.claude/settings.json`;',
  String.raw`/\.claude\//.test(path);`,
  'env.CLAUDE_PROJECT_DIR;',
  "env['CLAUDE_CONFIG_DIR'];",
  "event.host === 'claude-code';",
  "switch (host) { case 'cursor': }",
  "['codex', 'gemini'].includes(host);",
  'import { claudeCode } from "../hosts/index.ts";',
];

async function isRefused(file, code) {
  const { rules } = await new ESLint({ cwd: ROOT }).calculateConfigForFile(file);
  const messages = new Linter().verify(code, { rules: { [RULE]: rules[RULE] ?? 'off' } });
  return messages.some(({ ruleId }) => ruleId === RULE);
}

describe('the lint rule that keeps a host inside hosts/', () => {
  for (const code of NAMING_A_HOST) {
    it(`refuses ${code} elsewhere`, async () => {
      const files = ['server/src/hook/decide.ts', 'client/src/extension.ts', 'server/src/hosts/respond.ts'];
      assert.deepEqual(await Promise.all(files.map((file) => isRefused(file, code))), [true, true, false]);
    });
  }

  it("allows a host's name in a sentence for the user", async () => {
    assert.equal(await isRefused('server/src/install/doctor.ts', "ok('Claude Code runs the hook.');"), false);
  });
});
