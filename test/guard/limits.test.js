import assert from 'node:assert/strict';
import { eventFor } from '../../server/src/hook/event.ts';
import { judgeToolCall } from '../../server/src/hook/tool-effects.ts';
import { DESTRUCTIVE, HookBench, shell } from '../support/hook-bench.js';

const nested = (depth, command) => `${'echo $('.repeat(depth)}${command}${')'.repeat(depth)}`;

describe("the guard's limits", () => {
  const send = (command, more) => new HookBench().send(shell(command, more));

  it('reads 100 levels of nesting, and treats one more as destructive', () => {
    assert.equal(send(nested(100, 'ls')).verdict, 'allow');
    assert.match(send(nested(100, DESTRUCTIVE)).reason, /is destructive/);
    assert.match(send(nested(101, 'ls')).reason, /treated as destructive: it nests more than 100 levels deep/);
  });

  for (const [name, command, tool = 'Bash'] of [
    ['substitutions', nested(3000, 'ls')],
    ['wrappers', `${'sudo '.repeat(20_000)}ls`],
    ['subshells', `${'( '.repeat(20_000)}ls${' )'.repeat(20_000)}`],
    ['PowerShell blocks', '{'.repeat(20_000), 'PowerShell'],
    ['a script that runs itself', "echo 'sh loop.sh' > loop.sh; sh loop.sh"],
    [
      'doubling variables',
      Array.from({ length: 60 }, (_, n) => (n ? `v${n}=$v${n - 1}$v${n - 1}` : 'v0=ab')).join('; '),
    ],
  ]) {
    it(`names the limit that ${name} pass, and lets a person approve`, () => {
      const { verdict, reason } = send(command, { tool_name: tool, permission_mode: 'default' });
      assert.equal(verdict, 'ask');
      assert.match(reason, /treated as destructive: (it nests|its variables and nested scripts expand)/);
    });
  }

  it('gives up on a long command before the host would give up on the hook, for every rule at once', () => {
    const event = eventFor('command', 'ls\n'.repeat(10_000), '.');
    const endless = () => {
      for (;;);
    };
    for (const judge of [endless, () => undefined]) {
      assert.match(
        judgeToolCall(event, judge, 50).reason,
        /treated as destructive: it needed more than the limit of 0.05 s/,
      );
    }
  });

  it('finds a command after a heredoc of 5 MB, and nothing inside it', () => {
    const heredoc = `cat > notes.md <<'END'\n${`${DESTRUCTIVE}\n`.repeat(220_000)}END\n`;
    assert.equal(send(heredoc).verdict, 'allow');
    assert.match(send(`${heredoc}git clean -fd`).reason, /"git clean -fd" is destructive/);
  });

  it('finds the one destructive statement among 5,000', () => {
    const inserts = Array.from({ length: 5000 }, (_, id) => `insert into t values (${id}, 'drop table t');`).join('\n');
    assert.equal(send(`psql <<'SQL'\n${inserts}\nSQL`).verdict, 'allow');
    assert.match(send(`psql <<'SQL'\n${inserts}\ntruncate t;\nSQL`).reason, /truncate t" is destructive/);
  });

  it('judges a command with 5,000 arguments', () => {
    const files = Array.from({ length: 5000 }, (_, n) => `src/file-${n}.txt`).join(' ');
    for (const program of ['rm -f', 'git add', 'chmod 644', 'git checkout -b']) {
      assert.equal(send(`${program} ${files}`).reason, '');
    }
    assert.match(send(`rm ${files} -r`).reason, /is destructive/);
  });

  it('keeps the other entries working beside one that runs out of time', () => {
    const bench = new HookBench({ 'packs/destructive/slow.txt': '^deploy (a+)+\\1b$\n' });
    const slow = `deploy ${'a'.repeat(60)}bb`;
    assert.match(bench.send(shell(slow)).reason, /slow\.txt:1 needed more than the limit of 100 ms/);
    assert.match(bench.send(shell(`${slow}; ${DESTRUCTIVE}`)).reason, /git reset.*is destructive/);
  });
});
