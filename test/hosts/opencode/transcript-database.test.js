import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { appendFileSync, chmodSync, existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { listSessions } from '../../../server/src/hosts/transcripts/sessions.ts';
import { runCli } from '../../support/programs.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';
import { edit, prompt, say, task } from './messages.js';

const PYTHON = spawnSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).stdout.trim();

/** Answers `opencode db --format json QUERY` with a real SQLite, so that the queries themselves are tested. */
const PROGRAM = `#!${PYTHON}
import json, os, sqlite3, sys
assert sys.argv[1:4] == ['db', '--format', 'json'] and os.environ['OPENCODE_PURE'] == '1'
open(os.environ['HOME'] + '/calls', 'a').write(os.getcwd() + '\\n')
db = sqlite3.connect('opencode.db')
db.row_factory = sqlite3.Row
print(json.dumps([dict(row) for row in db.execute(sys.argv[4])]))
`;

const FILL = `
import json, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.executescript('''create table session (id, parent_id, directory, time_updated);
  create table message (id, session_id, time_created, data); create table part (id, message_id, data)''')
for id, parent, folder, messages in json.load(sys.stdin):
    db.execute('insert into session values (?, ?, ?, 1)', (id, parent, folder))
    for message in messages:
        time = message['info']['time']['created']
        db.execute('insert into message values (?, ?, ?, ?)', (time, id, time, json.dumps(message['info'])))
        db.executemany('insert into part values (?, ?, ?)', [(at, time, json.dumps(part)) for at, part in enumerate(message['parts'])])
db.commit()
`;

function machine(program = PROGRAM) {
  const cwd = realpathSync(scratchFolder());
  const env = scratchEnvironment({ PATH: scratchFolder(program ? { opencode: program } : {}) });
  if (program) chmodSync(join(env.PATH, 'opencode'), 0o755);
  const database = join(env.HOME, '.local/share/opencode/opencode.db');
  writeFiles(dirname(database), { 'opencode.db': '' });
  const [start, work] = [prompt("Fix the 'cart'."), [prompt('Help.'), edit(), say('Fixed.')]];
  const sessions = [
    ['ses_a', null, cwd, [start, task('ses_b'), say('All tests pass.')]],
    ['ses_b', 'ses_a', cwd, work],
    ['ses_c', null, `${cwd}-old`, [prompt('Other.')]],
    ['ses_empty', null, cwd, []],
    ["ses_d' or 1", null, cwd, [prompt('Odd.')]],
  ];
  assert.equal(spawnSync(PYTHON, ['-c', FILL, database], { input: JSON.stringify(sessions) }).status, 0);
  const calls = () =>
    existsSync(join(env.HOME, 'calls')) ? readFileSync(join(env.HOME, 'calls'), 'utf8').trim().split('\n') : [];
  return { cwd, env, database, calls };
}

describe("OpenCode's database", () => {
  it('is asked outside the project, and again only once it has changed', async () => {
    const { cwd, env, database, calls } = machine();
    const list = () => listSessions(cwd, env, new Set()).map(({ path, firstPrompt }) => [path, firstPrompt()]);
    assert.deepEqual(list(), [[`${database}#ses_a`, "Fix the 'cart'."]]);
    list();
    assert.deepEqual(calls(), [realpathSync(dirname(database))]);
    appendFileSync(database, Buffer.alloc(4096));
    while (calls().length < 2) await setTimeout(100, list());
  });

  it('is audited with its subagents, and reviewed', () => {
    const { cwd, env, database } = machine();
    const { findings } = JSON.parse(runCli(['audit', '--json'], { cwd, env }).stdout);
    assert.deepEqual(
      findings.map(({ transcript, text }) => [transcript, text]),
      [
        [`${database}#ses_a`, 'All tests pass.'],
        [`${database}#ses_b`, 'Fixed.'],
      ],
    );
    assert.match(runCli(['review'], { cwd, env }).stdout, /No test has run since the edit of `.*cart\.ts`/);
    assert.match(runCli(['review', `${database}#ses_gone`], { cwd, env }).stderr, /OpenCode has no such session/);
  });

  it('is not asked about when there is none, nor is any other database opened', () => {
    const { cwd, env, database, calls } = machine();
    const elsewhere = { ...env, XDG_DATA_HOME: scratchFolder() };
    assert.match(runCli(['review'], { cwd, env: elsewhere }).stderr, /No agent has a session/);
    assert.match(
      runCli(['review', `${database}#ses_a`], { cwd, env: elsewhere }).stderr,
      /only OpenCode's own database/,
    );
    assert.deepEqual(calls(), []);
  });

  for (const [title, program, cause] of [
    ['is missing', '', /`opencode` program, and it is not on PATH/],
    ['fails', '#!/bin/sh\necho "no such table" >&2\nexit 1', /`opencode` program, and .*no such table/],
  ]) {
    it(`says so when the program ${title}, and keeps the sessions of other agents`, () => {
      const { cwd, env } = machine(program);
      for (const command of ['audit', 'review']) {
        const { status, stderr } = runCli([command], { cwd, env });
        assert.equal(status, 1);
        assert.match(stderr, cause);
        assert.doesNotMatch(stderr, /No agent has/);
      }
      const events = [
        { type: 'session.start', data: { context: { cwd } } },
        { type: 'user.message', data: { content: 'Hello.' } },
        { type: 'assistant.message', data: { content: 'Hi.' } },
      ];
      writeFiles(env.HOME, {
        '.copilot/session-state/a/events.jsonl': events.map((each) => JSON.stringify(each)).join('\n'),
      });
      const { transcripts, problems } = JSON.parse(runCli(['audit', '--json'], { cwd, env }).stdout);
      assert.equal(transcripts, 1);
      assert.match(problems.join(), cause);
      const { stdout, stderr } = runCli(['review'], { cwd, env });
      assert.match(stdout, /Hello/);
      assert.match(stderr, cause);
    });
  }
});
