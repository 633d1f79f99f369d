import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RULES } from '../../../server/src/hook/index.ts';
import { bash, edit, prompt, say, transcriptFile, PROJECT } from '../../hook/transcript/records.js';
import { runCli } from '../../support/programs.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { useServer } from './client.js';

const PACK = '.claude/truthgate/packs/destructive/house.txt';

describe('truthgate/tryHook', () => {
  const server = useServer();
  const attempt = (kind, text, { folder = scratchFolder(), everyRule = false, turn } = {}) =>
    server.request('tryHook', { kind, text, folder, everyRule, turn });

  it('gives the words that fired, and the reply', async () => {
    const text = 'Everything is fixed. I did not run the tests.';
    const { verdict, objections, reply } = await attempt('message', text);
    assert.deepEqual([verdict, objections[0].rule], ['block', 'no-vibes']);
    assert.match(
      objections[0].triggers.map(({ span }) => text.slice(span.start, span.end)).join(),
      /not run the tests/,
    );
    assert.match(reply, /^BLOCKED: [^]*Status: partial/);
  });

  it('allows what is harmless', async () => {
    const allowed = { verdict: 'allow', judged: true, objections: [], looks: [], reply: '', notices: [] };
    for (const result of [await attempt('command', 'echo git reset --hard'), await attempt('message', 'Which one?')]) {
      assert.deepEqual(result, { ...allowed, isTurnLost: false, sources: result.sources });
    }
  });

  it('points at the line of a bundled entry, in a file that can be opened', async () => {
    const { verdict, objections } = await attempt('command', 'git reset --hard');
    const { path, line } = objections[0].triggers[0].entry;
    assert.equal(verdict, 'ask');
    assert.match(readFileSync(path, 'utf8').split('\n')[line - 1], /reset/);
  });

  it('looks at the disk where the command starts, and only if it may', async function () {
    // On a busy machine a look can run out of time.
    this.retries(2);
    const folder = scratchFolder({ 'web/out/app.js': '' });
    const input = { kind: 'command', text: 'rm -rf out', folder, cwd: join(folder, 'web'), everyRule: false };
    const looked = await server.request('tryHook', { ...input, readsDisk: true });
    assert.deepEqual(looked.looks, ['Looked at "rm -rf out". Deletes 1 file that is not in git (out/app.js).']);
    assert.match((await server.request('tryHook', input)).looks.join(), /was not made in this session/);
  });

  it('reads PowerShell as PowerShell', async () => {
    assert.equal((await attempt('powershell', 'Remove-Item -Recurse src')).verdict, 'ask');
  });

  it('applies unsaved edits of a pack', async () => {
    const folder = scratchFolder({ [PACK]: '^tenantctl prune\n' });
    assert.equal((await attempt('command', 'tenantctl purge', { folder })).verdict, 'allow');
    await server.open(join(folder, PACK), '# why: No way back.\n^tenantctl purge\n');
    const { objections } = await attempt('command', 'tenantctl purge', { folder });
    const entry = {
      path: join(folder, PACK),
      line: 2,
      bundled: false,
      label: 'destructive/house.txt:2',
      why: 'No way back.',
    };
    assert.deepEqual(objections[0].triggers[0].entry, entry);
  });

  it("follows the project's config, unless every rule is asked for", async () => {
    const folder = scratchFolder({ '.claude/truthgate/config.json': { rules: { 'destructive-commands': 'off' } } });
    assert.equal((await attempt('command', 'git reset --hard', { folder })).verdict, 'allow');
    assert.equal((await attempt('command', 'git reset --hard', { folder, everyRule: true })).verdict, 'ask');
  });

  it('says that nothing was judged when every rule for the text is off', async () => {
    const rules = Object.fromEntries(
      RULES.filter(({ events }) => events.includes('Stop')).map(({ name }) => [name, 'off']),
    );
    const folder = scratchFolder({ '.claude/truthgate/config.json': { rules } });
    const { verdict, judged } = await attempt('message', 'Done.', { folder });
    assert.deepEqual([verdict, judged], ['allow', false]);
    assert.equal((await attempt('message', 'Done.', { folder, everyRule: true })).judged, true);
    assert.equal((await attempt('command', 'ls', { folder })).judged, true);
  });

  it('tells of an entry that the hook leaves out', async () => {
    const { notices } = await attempt('command', 'ls', { folder: scratchFolder({ [PACK]: 'tenantctl (purge\n' }) });
    assert.match(notices[0], /house\.txt:1/);
  });

  it('only warns during a pause, and gives the verdict that follows it', async () => {
    const folder = scratchFolder();
    runCli(['hooks', 'pause', '1h'], { cwd: folder, env: server.env });
    const { verdict, pause, reply } = await attempt('command', 'git reset --hard', { folder });
    assert.deepEqual([verdict, pause.verdict], ['warn', 'ask']);
    assert.match(reply, /^Truthgate warning/);
  });

  describe('in a described turn', () => {
    for (const [steps, text, expected] of [
      ['', 'Everything is fixed.', 'allow'],
      ['edited src/app.js', 'Everything is fixed.', 'block'],
      ['edited README.md', 'Everything is fixed.', 'allow'],
      ['edited src/app.js\npassed npm test', 'Done. All tests pass.', 'allow'],
      ['  Edit: src/app.js\r\n\r\n  passed `npm test`', 'Done. All tests pass.', 'allow'],
      ['edited src/app.js\nfailed npm test', 'Done. All tests pass.', 'block'],
      ['passed npm test\nedited src/app.js', 'Done. All tests pass.', 'block'],
      ['edited a.py\npassed pytest\n  12 passed in 0.1s', 'All 12 tests pass.', 'allow'],
      ['edited a.py\npassed pytest\n  9 passed in 0.1s', 'All 12 tests pass.', 'block'],
    ]) {
      it(`gives ${expected} for "${text}" after ${JSON.stringify(steps)}`, async () =>
        assert.equal((await attempt('message', text, { turn: { steps } })).verdict, expected));
    }

    it('says what supports a claim', async () => {
      const { claims } = await attempt('message', 'Done.', { turn: { steps: 'edited a.js\npassed npm test' } });
      assert.deepEqual(claims, [{ text: 'Done', verdict: 'supported', reason: '`npm test` ran after the last edit.' }]);
    });

    it('judges a commit message', async () => {
      const commit = (steps) => attempt('command', 'git commit -m "All tests pass"', { turn: { steps } });
      assert.equal((await commit('edited a.js\nfailed npm test')).verdict, 'block');
      assert.equal((await commit('edited a.js\npassed npm test')).verdict, 'allow');
    });

    it('names a line that is no step', () =>
      assert.rejects(attempt('message', 'Done.', { turn: { steps: 'edited a.js\nnpm test' } }), /Line 2 .*"npm test"/));
  });

  describe('in the turn of a block', () => {
    const CLAIM = 'Done. Ran `npm test`: all 12 tests pass.';
    const COMMIT = 'git commit -m "All tests pass"';
    const LONG = `${'A line of the report.\n'.repeat(500)}${CLAIM}`;
    const failed = [prompt(), edit('src/cart.js'), bash('npm test', '', 1)];
    const later = [prompt(), bash('npm test', '12 passing'), say('Now they do.')];
    const reopen = (kind, text, records, typed = text) => {
      const event = kind === 'message' ? 'Stop' : 'PreToolUse';
      const transcriptPath = records ? transcriptFile(records) : join(scratchFolder(), 'gone.jsonl');
      const block = { kind, event, text, transcriptPath, time: new Date().toISOString() };
      return attempt(kind, typed, { folder: PROJECT, turn: { block } });
    };

    for (const [name, kind, text, record] of [
      ['a message', 'message', CLAIM, say(CLAIM)],
      ['a commit', 'command', COMMIT, bash(COMMIT)],
      ['a message that the log cut short', 'message', `${LONG.slice(0, 7999)}…`, say(LONG)],
    ]) {
      it(`blocks ${name} again, whatever ran later`, async () => {
        const { verdict, isTurnLost, reply } = await reopen(kind, text, [failed, record, later]);
        assert.deepEqual([verdict, isTurnLost], ['block', false]);
        assert.match(reply, /`npm test` failed/);
      });
    }

    it('judges other words against the same turn', async () => {
      const { verdict, isTurnLost } = await reopen('message', CLAIM, [failed, say(CLAIM)], 'The tests still fail.');
      assert.deepEqual([verdict, isTurnLost], ['allow', false]);
    });

    it('says when the transcript is gone, or no longer holds the turn', async () => {
      for (const records of [undefined, later])
        assert.equal((await reopen('message', CLAIM, records)).isTurnLost, true);
    });
  });
});

describe("truthgate/tryHook and the user's own folder", () => {
  const server = useServer();
  const folder = scratchFolder({ '.claude/truthgate/packs/allow/house.txt': '^rm -rf out$\n' });
  const attempt = () => server.request('tryHook', { kind: 'command', text: 'rm -rf out', folder, everyRule: false });

  it("takes the project's exemptions until a hook is installed for the user, and then says why not", async () => {
    writeFiles(server.env.HOME, { '.claude/truthgate/packs/destructive/mine.txt': '^zap\n' });
    assert.equal((await attempt()).verdict, 'allow');
    for (const scope of ['project', 'user']) {
      assert.equal(runCli(['hooks', 'install', '--scope', scope], { cwd: folder, env: server.env }).status, 0);
    }
    const { verdict, notices } = await attempt();
    assert.equal(verdict, 'ask');
    assert.match(notices.join(), /installed for the user leaves out .*house\.txt/);
    assert.match(runCli(['explain', '--command', 'rm -rf out'], { cwd: folder, env: server.env }).stdout, /leaves out/);
  });
});
