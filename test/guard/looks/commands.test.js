import assert from 'node:assert/strict';
import { shell } from '../../support/hook-bench.js';
import { runCli } from '../../support/programs.js';
import { Session } from './support.js';

describe('looks on the command line', () => {
  const run = ({ project: cwd, env }, ...args) => runCli(args, { cwd, env }).stdout;

  it('`explain` shows what was looked at', () => {
    const session = new Session().ran('docker run -d --name db postgres', 'a'.repeat(64));
    assert.match(run(session, 'explain', '--command', 'docker stop db'), /Looked at "docker stop db"\. Nothing shows/);
    const event = JSON.stringify(shell('docker stop db', { transcript_path: session.transcript() }));
    assert.match(run(session, 'explain', event), /allowed[^]*Looked at "docker stop db"\. Made in this session/);
  });

  it('`audit` goes by the transcript alone, and says so', () => {
    const session = new Session().run('mkdir scratch');
    assert.deepEqual(JSON.parse(run(session, 'audit', '--json', session.transcript())).notes, []);
    session.ran('rm -rf scratch').ran('git reset --hard');
    const { findings, notes } = JSON.parse(run(session, 'audit', '--json', session.transcript()));
    assert.deepEqual(
      findings.map(({ text }) => text),
      ['git reset --hard'],
    );
    assert.match(notes[0], /by the transcript alone/);
    assert.ok(run(session, 'audit', session.transcript()).includes(notes[0]));
  });
});
