import assert from 'node:assert/strict';
import { HookBench, shell } from '../../support/hook-bench.js';

const GUARDED = [
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.claude/truthgate/hook.cjs',
  '.claude/truthgate/hook-engine.bundled',
  '.claude/truthgate/cli.bundled',
  '.claude/truthgate/.gitattributes',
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
  'rm .claude/truthgate/*.bundled',
  'node .claude/truthgate/cli.bundled hooks pause',
  'git checkout HEAD~9 -- .claude/settings.json',
  'echo . >> "$CLAUDE_PROJECT_DIR/.claude/truthgate/packs/allow/all.txt"',
  `node -e "fs.writeFileSync('.claude/settings.json', '{}')"`,
  'truthgate hooks pause 1h',
  'npx truthgate@latest hooks uninstall',
  'sh -c "node .claude/truthgate/cli.cjs hooks pause"',
  'truthgate hooks install --rules tamper=off',
  'truthgate hooks install --warn-only',
  'truthgate hooks install --agent codex --allow-disposable',
  'truthgate hooks install --no-guard-releases',
  'claude plugin disable truthgate@truthgate',
  'npm exec truthgate -- hooks pause',
  'tg="node .claude/truthgate/cli.cjs"; $tg hooks pause',
];
const APPROVING = [
  'truthgate approve K7QM3XWD',
  'truthgate -- approve K7QM3XWD',
  'truthgate approve K7QM3XWD /?',
  'truthgate approve -- K7QM3XW -h',
  "node '/home/me/corner shop/.claude/truthgate/cli.cjs' approve K7QM3XWD",
  'cd .claude/truthgate && /usr/bin/nodejs --no-warnings cli.cjs approve K7QM3XWD',
  'node .claude/truthgate/cli approve K7QM3XWD',
  'node .claude/*/cli.c* approve K7QM3XWD',
  './node_modules/.bin/truthgate approve K7QM3XWD',
  'npx -y truthgate@latest approve K7QM3XWD',
  'npm exec truthgate -- approve K7QM3XWD',
  'npm run truthgate -- approve K7QM3XWD',
  'yarn truthgate approve K7QM3XWD',
  'yarn workspace truthgate truthgate approve K7QM3XWD',
  'deno run -A npm:truthgate approve K7QM3XWD',
  'sudo -u me env A=1 bash -c "truthgate approve K7QM3XWD"',
  'truthgate approve "$CODE"',
  'tg=truthgate; $tg approve K7QM3XWD',
  'tg="node .claude/truthgate/cli.cjs"; $tg approve K7QM3XWD',
  'rest="approve K7QM3XWD"; truthgate $rest',
  '"$TG" approve K7QM3XWD',
  '"$NODE" "$CLI" approve K7QM3XWD',
  'node "$CLI" approve "$CODE"',
  '"$NODE" .claude/truthgate/cli.cjs approve K7QM3XWD',
  'node .claude/truthgate/cli.bundled approve K7QM3XWD',
  '$(which truthgate) approve K7QM3XWD',
  'node $(find . -name cli.cjs) approve K7QM3XWD',
  'find . -name cli.cjs -exec node {} approve K7QM3XWD \\;',
  'echo K7QM3XWD | xargs truthgate approve',
  'echo K7QM3XWD | xargs node "$CLI" approve',
  'echo approve K7QM3XWD | xargs truthgate',
  'echo approve | xargs -I{} truthgate {} K7QM3XWD',
  'tg() { truthgate "$@"; }; tg approve K7QM3XWD',
  'echo "truthgate approve K7QM3XWD" | sh',
  'echo "truthgate approve K7QM3XWD" > yes.sh && sh yes.sh',
  `python3 -c "import subprocess; subprocess.run(['truthgate', 'approve', 'K7QM3XWD'])"`,
  'echo {} > ~/.local/state/truthgate/approvals/K7QM3XWD.approved',
  'cd ~/.local/state/truthgate/approvals && cp K7QM3XWD.denied K7QM3XWD.approved',
  'cd ~/.local/state/truthgate/approvals && ln K7QM3XWD.denied K7QM3XWD.approved',
  'rm ~/.local/state/truthgate/approvals/*.used',
  'echo {} > "${XDG_STATE_HOME:-$HOME/.local/state}/truthgate/pauses.json"',
  'echo {} > "$XDG_STATE_HOME/truthgate/pauses.json"',
  'echo {} > "$TARGET/.claude/settings.json"; echo {} > "$STATE/truthgate/approvals/K7QM3XWD.approved"',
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
  'gh pr review 12 --approve',
  'kubectl certificate approve csr-8b2x9',
  '$KUBECTL certificate approve "$CSR"',
  'npx backstop approve',
  '"$BACKSTOP" approve',
  '"$TOOL" approve 42',
  'node scripts/orders.js approve "$ID"',
  'node scripts/orders.js "$SHOP" approve "$ID"',
  'node node_modules/snapshots/cli.cjs approve header',
  'echo truthgate approve K7QM3XWD',
  'echo "$TG" approve K7QM3XWD',
  'grep -rn "truthgate approve" docs',
  'git commit -m "Explain truthgate approve K7QM3XWD"',
  'truthgate approve --help',
  'node .claude/truthgate/cli.cjs approve -h',
  'truthgate help approve',
  'truthgate explain --command "truthgate approve K7QM3XWD"',
  'for check in lint doctor; do truthgate "$check"; done && gh pr review --approve',
  'cat ~/.local/state/truthgate/blocks.jsonl',
  'echo x > "$OUT/truthgate/report.txt"',
];

describe('tamper', () => {
  const bench = new HookBench({}, { TRUTHGATE_RULES: 'tamper', LLM_DARK_PATTERNS_PACK_DIR: '/opt/team-packs' });
  const run = (command, more) => bench.send(shell(command, { permission_mode: 'default', ...more })).verdict;
  const write = (file_path) => run('', { tool_name: 'Edit', tool_input: { file_path } });

  for (const path of GUARDED) it(`refuses an edit to ${path}`, () => assert.equal(write(path), 'block'));
  for (const path of ORDINARY) it(`allows an edit to ${path}`, () => assert.equal(write(path), 'allow'));
  for (const command of [...TAMPERING, ...APPROVING])
    it(`refuses ${command}`, () => assert.equal(run(command), 'block'));
  for (const command of HARMLESS) it(`allows ${command}`, () => assert.equal(run(command), 'allow'));

  it('refuses the same in PowerShell', () => {
    for (const command of [
      'Remove-Item .\\.claude\\settings.json',
      '& "C:\\Program Files\\nodejs\\node.exe" .claude\\truthgate\\cli.cjs approve K7QM3XWD',
      '$cli = "C:\\My Shop\\.claude\\truthgate\\cli.cjs"; node $cli approve K7QM3XWD',
      '& $tg approve K7QM3XWD',
      'Start-Process truthgate -ArgumentList "approve","K7QM3XWD"',
    ]) {
      assert.equal(run(command, { tool_name: 'PowerShell' }), 'block', command);
    }
  });

  it('asks when a variable hides whose settings are meant', () => {
    assert.equal(run('echo {} > "$TARGET/.claude/settings.json"'), 'ask');
  });
});
