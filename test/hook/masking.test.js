import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { blockLogPath, readBlocks } from '../../server/src/hook/block-log.ts';
import { calibrateIn, Conversation, reportOf } from '../calibration/support.js';
import { POSIX, POWERSHELL } from '../guard/credentials/cases.js';
import { DESTRUCTIVE, HookBench, shell, stop } from '../support/hook-bench.js';
import { HOOK, runCli, runNode } from '../support/programs.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';

const SECRET = 'Zq7xK2mW9pLr4';
const ANY_PIECE = /Zq7|mW9|Lr4/;
const plant = (template, secret = SECRET) => template.replaceAll('§', secret);

/** Each is stopped, and § is its secret. */
const STOPPED = [
  'DB_PASS=§ prisma migrate reset',
  'STRIPE_KEY=§ terraform destroy',
  'APP_KEY=§ php artisan migrate:fresh',
  'SECRET_KEY_BASE=§ rails db:drop',
  'psql "host=db.test password=§ dbname=shop" -c "DROP TABLE orders"',
  "psql postgres://app:§@db.test/shop -c 'DROP TABLE orders'",
  'redis-cli -a § FLUSHALL',
  "mongosh -u app -p § --eval 'db.dropDatabase()'",
  "sqlcmd -U sa -P § -Q 'DROP TABLE orders'",
  "sshpass -p § ssh -p 22 host.test 'rm -rf /srv/shop'",
  'echo § | sudo -S rm -rf /srv/shop',
  'git push --force https://§@git.test/team/shop.git main',
  "mysql -u root \\\n  -p§ \\\n  -e 'DROP DATABASE shop'",
  'echo § > secrets/key',
  'echo § > .claude/team.local.json',
];

describe('secrets in what the hook stores', () => {
  for (const template of STOPPED) {
    it(`keeps ${JSON.stringify(template)} masked in the built hook's log`, () => {
      const env = scratchEnvironment();
      runNode(HOOK, [], { env, input: JSON.stringify(shell(plant(template))) });
      assert.equal(readBlocks(env)[0].text, plant(template, '[masked]'));
      assert.doesNotMatch(readFileSync(blockLogPath(env), 'utf8'), ANY_PIECE);
    });
  }

  it('masks every known form in the text and in the reason', () => {
    const bench = new HookBench();
    for (const template of POSIX) bench.send(shell(`${DESTRUCTIVE}\n${plant(template)}`));
    for (const template of POWERSHELL)
      bench.send(shell(`${DESTRUCTIVE}\n${plant(template)}`, { tool_name: 'PowerShell' }));
    const blocks = readBlocks(bench.env);
    assert.equal(blocks.length, POSIX.length + POWERSHELL.length);
    for (const { text, reason } of blocks) assert.doesNotMatch(`${text}\n${reason}`, ANY_PIECE);
  });

  it('masks a secret wherever the reason cuts it short', () => {
    const bench = new HookBench();
    for (let length = 150; length < 190; length++) {
      bench.send(shell(`git push -f ${'b'.repeat(length)} https://${SECRET}@git.test/team/shop.git`));
    }
    const reasons = readBlocks(bench.env).map(({ reason }) => reason);
    assert.ok(reasons.some((reason) => reason.includes('https://[masked]…')));
    for (const reason of reasons) assert.doesNotMatch(reason, ANY_PIECE);
  });

  it('masks a variable that the reason has filled in, beyond the end of the stored text', () => {
    const bench = new HookBench();
    bench.send(shell(`: ${'word '.repeat(10_000)}; p='${SECRET}'; redis-cli -a "$p" FLUSHALL`));
    assert.match(readBlocks(bench.env)[0].reason, /"redis-cli -a \[masked\] FLUSHALL/);
  });

  it('masks a long text whose secret path comes last', () => {
    const bench = new HookBench();
    bench.send(shell(`echo '${`${SECRET} `.repeat(4000)}' > secrets/key`));
    assert.match(readBlocks(bench.env)[0].text, /^echo '\[masked\] ?…$/);
  });

  it("masks the secrets of the hook's environment in a message", () => {
    const bench = new HookBench({}, { DEPLOY_TOKEN: SECRET });
    bench.send(stop(`Done. Everything works now with ${SECRET}.`));
    assert.equal(readBlocks(bench.env)[0].text, 'Done. Everything works now with [masked].');
  });

  it('still blocks, and stores no text, when there is too much to mask', () => {
    const bench = new HookBench();
    const { verdict } = bench.send(shell(`echo '${SECRET.repeat(100_000)}' > secrets/key`));
    const [{ text, reason }] = readBlocks(bench.env);
    assert.deepEqual([verdict, text], ['block', '[masked]']);
    assert.match(reason, /limit of 1 MB/);
  });
});

describe('secrets in reports on past work', () => {
  const day = new Conversation('/srv/shop').asks('Clean up');
  for (const template of STOPPED) day.runs(plant(template));
  day
    .asks('Fix the sum')
    .edits('src/sum.js')
    .runs(`THING=${SECRET} npm test`, `Error: ${SECRET} was refused\nTests: 1 failed, 1 total`, 1)
    .says(`Fixed. All tests pass, also after \`redis-cli -a ${SECRET} ping\`.`);

  it('masks them in the text, the JSON and the samples of an audit', () => {
    const cwd = scratchFolder({ 'day.jsonl': day.text });
    const json = runCli(['audit', 'day.jsonl', '--json'], { cwd });
    const { findings } = reportOf(json);
    assert.deepEqual(
      findings.slice(0, -1).map(({ text }) => text),
      STOPPED.map((template) => plant(template, '[masked]')),
    );
    assert.match(findings.at(-1).reason, /`THING=\[masked\] npm test` failed/);

    const { stdout } = runCli(['audit', 'day.jsonl', '--samples', 'samples.json'], { cwd });
    for (const written of [json.stdout, stdout, readFileSync(join(cwd, 'samples.json'), 'utf8')]) {
      assert.match(written, /\[masked\]/);
      assert.doesNotMatch(written, ANY_PIECE);
    }
  });

  it('masks them in the reasons that a calibration reports', () => {
    const { wrong_samples: wrong } = reportOf(
      calibrateIn({}, [{ command: plant('redis-cli -a § FLUSHALL'), expect: 'allow' }], ['--json']),
    );
    assert.match(wrong[0].detail, /redis-cli -a \[masked\] FLUSHALL/);
  });
});
