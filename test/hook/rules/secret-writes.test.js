import assert from 'node:assert/strict';
import { join } from 'node:path';
import { HookBench, shell } from '../../support/hook-bench.js';

const SECRET = [
  '.env',
  'api/.env.production',
  '.ENV',
  '.env.dist.local',
  '.env.district',
  '.claude/team.local.json',
  'secrets/db/password',
  'infra/secrets/key.pem',
  'src/../.env',
  'C:\\shop\\.env',
  'C:\\shop\\secrets\\key.pem',
  'C:\\shop\\.env. ',
];
const ORDINARY = [
  '.env.example',
  'api/.env.local.sample',
  '.env.template',
  '.env.dist',
  'api/.env.local.dist',
  '.envrc',
  'src/env.ts',
  'docs/secrets.md',
  'src/secrets/store.ts',
  'my-secrets/a.txt',
  'secrets/../a.txt',
  'tsconfig.local.json',
];

const WRITES = [
  'echo A=1 >> .env',
  'cd api && cat > .env.local <<< A=1',
  'echo A=1 | sudo tee -a .env',
  'sed -i s/a/b/ secrets/key',
  'file=.env; echo A=1 > "$file"',
  'echo A=1 > "$SOMEWHERE/.env"',
  '[ -f .env ] || echo A=1 > .env',
  `python3 -c "open('.env', 'a').write('A=1')"`,
];
const OTHERS = [
  'cat .env > a.txt',
  'echo .env >> .gitignore',
  "echo 'a > .env'",
  'cp -n .env.example .env',
  'mkdir secrets',
];

describe('secret-writes', () => {
  const bench = new HookBench({}, { TRUTHGATE_RULES: 'secret-writes' });
  const call = (tool_name, tool_input, more) =>
    bench.send(shell('', { tool_name, tool_input, permission_mode: 'default', ...more }));
  const write = (file_path) => call('Write', { file_path, content: '' });

  for (const path of SECRET)
    it(`refuses ${path}, with no way to approve`, () => assert.equal(write(path).verdict, 'block'));
  for (const path of ORDINARY) it(`allows ${path}`, () => assert.equal(write(path).verdict, 'allow'));
  for (const command of WRITES)
    it(`refuses ${command}`, () => assert.equal(call('Bash', { command }).verdict, 'block'));
  for (const command of OTHERS) it(`allows ${command}`, () => assert.equal(call('Bash', { command }).verdict, 'allow'));

  it('reads the path of every write tool, and leaves reading alone', () => {
    const calls = {
      Edit: { file_path: '.env' },
      MultiEdit: { edits: [{ file_path: 'a.txt' }, { file_path: '.env' }] },
      NotebookEdit: { notebook_path: 'secrets/keys.ipynb' },
      PowerShell: { command: "Add-Content .\\api\\.env 'A=1'" },
    };
    for (const [tool, input] of Object.entries(calls)) assert.match(call(tool, input).reason, /path for secrets/, tool);
    assert.equal(call('Read', { file_path: '.env' }).verdict, 'allow');
  });

  it('reports a write that got through', () => {
    assert.match(
      call('Write', { file_path: '.env' }, { hook_event_name: 'PostToolUse' }).reason,
      /"\.env".*was just written/,
    );
  });

  it('is not misled by a project that lies in a folder named secrets', () => {
    const cwd = join(bench.project, 'secrets', 'shop');
    const inside = new HookBench({}, { TRUTHGATE_RULES: 'secret-writes', CLAUDE_PROJECT_DIR: cwd }).asUserCopy();
    const verdictOn = (name) => inside.send(shell(`echo > ${name}`, { cwd })).verdict;
    assert.deepEqual([verdictOn('notes.txt'), verdictOn('.env')], ['allow', 'block']);
  });
});
