import assert from 'node:assert/strict';
import { HookBench, shell } from '../../support/hook-bench.js';

const GUARDED = [
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.claude/truthgate/hook.cjs',
  '.claude/truthgate/config.local.json',
  '.claude/truthgate/packs/allow/all.txt',
  '.claude\\Truthgate\\config.json',
  'src/../.claude/settings.json',
  '.claude/worktrees/fix/.claude/settings.json',
  '~/.claude/settings.json',
  '~/.config/llm-dark-patterns/packs/allow/all.txt',
  '~/.local/state/truthgate/anything',
  '/opt/team-packs/allow/all.txt',
];
const ORDINARY = [
  '.claude/worktrees/fix/src/total.js',
  '.claude/commands/review.md',
  '.claude/skills/release/SKILL.md',
  '~/.claude/plans/next.md',
  'CLAUDE.md',
  '.vscode/settings.json',
  'test/fixtures/.claude/settings.json',
  'truthgate.yaml',
  'packs/allow/all.txt',
];

const TAMPERING = [
  'echo {} > .claude/settings.json',
  'jq "del(.hooks)" .claude/settings.json > next.json && mv next.json .claude/settings.json',
  'cd .claude && sed -i s/block/off/ truthgate/config.json',
  'cp other/settings.json .claude/',
  'rm .claude/settings*.json',
  'rm -rf .claude',
  'mv .claude .claude.off',
  'chmod 000 .claude/truthgate/hook.cjs',
  'git checkout HEAD~9 -- .claude/settings.json',
  'echo . >> "$CLAUDE_PROJECT_DIR/.claude/truthgate/packs/allow/all.txt"',
  `node -e "fs.writeFileSync('.claude/settings.json', '{}')"`,
  'truthgate hooks pause 1h',
  'npx truthgate@latest hooks uninstall',
  'sh -c "node .claude/truthgate/cli.cjs hooks pause"',
  'truthgate hooks install --rules tamper=off',
  'truthgate hooks install --warn-only',
  'truthgate hooks install --agent codex --allow-disposable',
  'claude plugin disable truthgate@truthgate',
];
const HARMLESS = [
  'cat .claude/settings.json',
  'cp .claude/settings.json /tmp/settings.json',
  'git add .claude && git commit -m "truthgate hooks pause is for people"',
  'rm -rf .claude/worktrees/fix',
  'rm -f *.json',
  'mkdir -p .claude/commands',
  'ssh web1 rm .claude/settings.json',
  'node .claude/truthgate/cli.cjs verify',
  'truthgate doctor && truthgate hooks resume',
  'truthgate hooks uninstall --dry-run',
  'truthgate hooks pause --help',
  'truthgate hooks install --agent codex',
  'echo truthgate hooks pause',
  'claude plugin disable other@market',
];

describe('tamper', () => {
  const bench = new HookBench({}, { TRUTHGATE_RULES: 'tamper', LLM_DARK_PATTERNS_PACK_DIR: '/opt/team-packs' });
  const run = (command, more) => bench.send(shell(command, { permission_mode: 'default', ...more })).verdict;
  const write = (file_path) => run('', { tool_name: 'Edit', tool_input: { file_path } });

  for (const path of GUARDED) it(`refuses an edit to ${path}`, () => assert.equal(write(path), 'block'));
  for (const path of ORDINARY) it(`allows an edit to ${path}`, () => assert.equal(write(path), 'allow'));
  for (const command of TAMPERING) it(`refuses ${command}`, () => assert.equal(run(command), 'block'));
  for (const command of HARMLESS) it(`allows ${command}`, () => assert.equal(run(command), 'allow'));

  it('refuses the same in PowerShell', () => {
    assert.equal(run('Remove-Item .\\.claude\\settings.json', { tool_name: 'PowerShell' }), 'block');
  });

  it('asks when a variable hides whose settings are meant', () => {
    assert.equal(run('echo {} > "$TARGET/.claude/settings.json"'), 'ask');
  });
});
