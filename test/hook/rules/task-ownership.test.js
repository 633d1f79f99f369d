import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HookBench } from '../../support/hook-bench.js';
import { scratchFolder } from '../../support/scratch.js';
import { jsonLines, prompt } from '../transcript/records.js';

const created = (subject, description, more) => ({
  hook_event_name: 'TaskCreated',
  task_subject: subject,
  task_description: description,
  ...more,
});

describe('task-ownership', () => {
  const bench = new HookBench();

  it('names what an implementation task lacks, and only that', () => {
    assert.match(bench.send(created('Add rate limiting')).reason, /no owned paths, forbidden paths or stop conditions/);
    const { reason } = bench.send(created('Add rate limiting', 'Owned paths: src/limits/\nDo not touch src/auth/.'));
    assert.match(reason, /declares no stop conditions\./);
    assert.doesNotMatch(reason, /Owned paths: </);
  });

  for (const description of [
    'Owned paths: src/limits/\nForbidden paths: everything else\nStop conditions: npm test passes',
    '**Owned paths:** `src/limits/`\n**Forbidden paths:** `src/auth/`\n**Stop condition:** the tests pass',
    'You own src/limits/. Do not touch anything else. Stop when npm test passes.',
    'Only edit src/limits/*.ts, and never modify the migrations. Done when the suite is green.',
    '## Owned files\n- src/limits.ts\n## Off limits\n- db/\n## Definition of done\n- tests pass',
    '{"owned_paths": ["src/limits"], "forbidden_paths": ["db"], "stop_conditions": ["tests pass"]}',
  ]) {
    it(`accepts ${JSON.stringify(description)}`, () => {
      assert.equal(bench.send(created('Add rate limiting', description)).reason, '');
    });
  }

  for (const description of [
    'Fix the scope of the OAuth token.',
    'Show the owner of each file.',
    'Make the timer stop when paused.',
  ]) {
    it(`is not satisfied by ${JSON.stringify(description)}`, () => {
      assert.match(bench.send(created('Implement the next item', description)).reason, /owned paths, forbidden paths/);
    });
  }

  for (const subject of [
    'Run the tests',
    'Review the fix for the parser',
    'Investigate why login is slow',
    'Read-only: find what to refactor',
    '',
  ]) {
    it(`leaves alone ${JSON.stringify(subject)}`, () => assert.equal(bench.send(created(subject)).reason, ''));
  }

  it('reads the fields that no-vibes reads', () => {
    for (const fields of [
      { task: { title: 'Refactor billing' } },
      { prompt: 'Refactor billing' },
      { tool_input: { tasks: [{ prompt: 'Refactor billing' }] } },
    ]) {
      assert.equal(bench.send({ hook_event_name: 'TaskCreated', ...fields }).verdict, 'block');
    }
  });

  it("spares a solo agent's own to-do, unless `tasks` is `all`", () => {
    const solo = { transcript_path: join(scratchFolder({ 't.jsonl': '{"type":"user"}\n' }), 't.jsonl') };
    const verdictOf = (more, on = bench) => on.send(created('Add rate limiting', '', { ...solo, ...more })).verdict;
    assert.equal(verdictOf({}), 'allow');
    for (const more of [{ team_name: 'api' }, { teammate_name: 'backend' }, { agent_id: 'a1' }])
      assert.equal(verdictOf(more), 'block');
    assert.equal(verdictOf({}, new HookBench({ 'config.json': { tasks: 'all' } })), 'block');
  });

  it('spares it in the first reply too, before the transcript is on disk', () => {
    const transcript_path = join(scratchFolder(), 'session.jsonl');
    const event = created('Add rate limiting', '', { transcript_path });
    assert.equal(
      bench.verdictWhile(event, () => {}),
      'block',
    );
    assert.equal(
      bench.verdictWhile(event, () => writeFileSync(transcript_path, jsonLines(prompt()))),
      'allow',
    );
  });
});
