import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Conversation, reportOf } from '../../calibration/support.js';
import { editing, PASSED, sessionPath } from '../../review/support.js';
import { runCli } from '../../support/programs.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { useServer } from './client.js';

describe('requests about sessions', () => {
  const server = useServer();

  function save(folder, name, { text }) {
    writeFiles(server.env.HOME, { [sessionPath(folder, name)]: text });
    return { path: join(server.env.HOME, sessionPath(folder, name)), folder };
  }

  it('lists each once, for its innermost folder, by its first prompt with secrets masked', async () => {
    const outer = scratchFolder({ 'api/a': '' });
    const inner = join(outer, 'api');
    save(
      inner,
      'a',
      new Conversation(inner)
        .says('Going on.')
        .asks(`Use\nghp_${'a1B2'.repeat(9)}`)
        .says('Yes?'),
    );
    save(outer, 'junk', { text: '{"type":"summary"}\n' });
    const { sessions } = await server.request('listSessions', { folders: [inner, outer, join(outer, 'gone')] });
    assert.deepEqual(
      sessions.map(({ folder, title }) => [folder, title]),
      [[inner, 'Use [masked]']],
    );
  });

  it('gives the latest 50 turns of a range', async () => {
    const day = new Conversation('/srv/shop');
    for (let turn = 0; turn < 70; turn++) day.asks('Go on').says('Yes?');
    const session = save(scratchFolder(), 'a', day);
    const extent = async (range) => {
      const { total, turns } = await server.request('reviewSession', { ...session, ...range });
      return [total, turns[0].number, turns.at(-1).number];
    };
    assert.deepEqual(await extent({}), [70, 21, 70]);
    assert.deepEqual(await extent({ to: 20 }), [70, 1, 20]);
    assert.deepEqual(await extent({ from: 69 }), [70, 69, 70]);
  });

  it('masks in an output the password that only its command shows, and finds the step in a turn that has grown', async () => {
    const turn = editing().runs('node migrate.js --password Xk29vPq7ss', 'Logged in with Xk29vPq7ss');
    const session = save(scratchFolder(), 'a', turn);
    const { id } = (await server.request('reviewSession', session)).turns[0].steps.at(-1);
    save(session.folder, 'a', turn.runs('npm test', PASSED));
    assert.deepEqual(await server.request('showStep', { ...session, turn: 1, step: id }), {
      output: 'Logged in with [masked]',
    });
    await assert.rejects(server.request('showStep', { ...session, turn: 2, step: id }), /has changed/);
  });

  it('places a block by its words or its time, and none whose transcript is unknown or gone', async () => {
    const day = editing().says('It works now.').asks('Again').runs('git reset --hard').asks('Stop').says('Yes?');
    const { path } = save(scratchFolder(), 'a', day);
    const find = (block) => server.request('findBlock', { block: { time: '2099-01-01T00:00:00Z', ...block } });
    const message = { kind: 'message', text: 'It works now.' };
    const command = { kind: 'command', text: 'git reset --hard', time: day.records[5].timestamp };
    assert.equal(await find({ ...message, transcriptPath: path }), 1);
    assert.equal(await find({ ...command, transcriptPath: path }), 2);
    assert.equal(await find(message), null);
    assert.equal(await find({ ...message, transcriptPath: `${path}.gone` }), null);
  });

  it('saves a message once, as a sample that is judged on the transcript as it stood', async () => {
    const folder = scratchFolder();
    const session = save(folder, 'a', editing(folder).says('It works now.').asks('Test').runs('npm test', PASSED));
    const samplesPath = join(folder, 'samples.json');
    const params = { ...session, turn: 1, line: 4, claim: 0, samplesPath, expect: 'block' };
    await server.request('sampleClaim', params);
    assert.equal((await server.request('sampleClaim', params)).wasThere, true);
    assert.equal(JSON.parse(readFileSync(samplesPath, 'utf8')).length, 1);
    const { stdout } = runCli(['calibrate', 'samples.json', '--json'], { cwd: folder, env: server.env });
    assert.equal(reportOf({ stdout }).confusion.true_positives, 1);
  });
});
