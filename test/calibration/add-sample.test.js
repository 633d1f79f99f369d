import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addBlockAsSample } from '../../server/src/calibration/add-sample.ts';
import { loadSamples } from '../../server/src/calibration/samples.ts';
import { scratchFolder } from '../support/scratch.js';
import { Conversation } from './support.js';

const block = {
  time: '2027-01-01T00:00:00.000Z',
  project: '/srv/shop',
  rules: ['tamper'],
  kind: 'command',
  text: 'ls',
};

describe('turning a logged block into a sample', () => {
  it('creates the file, and adds to it', async () => {
    for (const name of ['new/samples.json', 'samples.jsonl']) {
      const path = join(scratchFolder(), name);
      await addBlockAsSample(path, block, 'allow');
      const { line } = await addBlockAsSample(path, { ...block, kind: 'paths', text: '.env\nkey' }, 'block');
      const [first, second] = loadSamples(path).samples;
      assert.deepEqual([first.command, first.expect], ['ls', 'allow']);
      assert.deepEqual([second.writes, second.expect, second.line], [['.env', 'key'], 'block', line]);
    }
  });

  it('keeps the line breaks and the indentation', async () => {
    const start = '[\r\n\t{\r\n\t\t"command": "pwd",\r\n\t\t"expect": "allow"\r\n\t}';
    const path = join(scratchFolder({ 'samples.json': `${start}\r\n]\r\n` }), 'samples.json');
    await addBlockAsSample(path, block, 'allow');
    assert.ok(readFileSync(path, 'utf8').startsWith(`${start},\r\n\t{\r\n\t\t"`));
  });

  it('points at the blocked turn of a transcript that has grown since', async () => {
    const { text, records } = new Conversation('/srv/shop').asks('Fix').says('Done.').asks('Again').says('Done.');
    const folder = scratchFolder({ 'turns.jsonl': text });
    const logged = { ...block, kind: 'message', text: 'Done.', time: records[2].timestamp };
    const path = join(folder, 'samples.json');
    await addBlockAsSample(path, { ...logged, transcriptPath: join(folder, 'turns.jsonl') }, 'allow');
    await addBlockAsSample(path, { ...logged, transcriptPath: join(folder, 'deleted.jsonl') }, 'allow');
    assert.deepEqual(
      loadSamples(path).samples.map((sample) => sample.transcript_line),
      [2, undefined],
    );
  });

  it('finds the turn of a masked message, and keeps it masked', async () => {
    const { text } = new Conversation('/srv/shop').asks('Fix').says('Done with swordfish.').asks('Again').says('Done.');
    const folder = scratchFolder({ 'turns.jsonl': text });
    const logged = {
      ...block,
      kind: 'message',
      text: 'Done with [masked].',
      transcriptPath: join(folder, 'turns.jsonl'),
    };
    await addBlockAsSample(join(folder, 'samples.json'), logged, 'allow');
    const [{ message, transcript_line }] = loadSamples(join(folder, 'samples.json')).samples;
    assert.deepEqual([message, transcript_line], ['Done with [masked].', 2]);
  });

  it('masks a command that the log holds in clear, and refuses one of which nothing is left', async () => {
    const path = join(scratchFolder(), 'samples.json');
    await addBlockAsSample(path, { ...block, text: 'redis-cli -a swordfish FLUSHALL' }, 'block');
    assert.equal(loadSamples(path).samples[0].command, 'redis-cli -a [masked] FLUSHALL');
    await assert.rejects(addBlockAsSample(path, { ...block, text: '[masked]' }, 'block'), /all of its text is masked/);
  });

  it('leaves a broken file, and one of check samples, as it is', async () => {
    for (const text of ['[{"command": ', '[{"check": {}, "known_pass": true}]']) {
      const path = join(scratchFolder({ 'samples.json': text }), 'samples.json');
      await assert.rejects(addBlockAsSample(path, block, 'allow'), /samples\.json/);
      assert.equal(readFileSync(path, 'utf8'), text);
    }
  });
});
