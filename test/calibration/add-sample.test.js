import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { addBlockAsSample } from '../../server/src/calibration/add-sample.ts';
import { loadSamples } from '../../server/src/calibration/samples.ts';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { Conversation } from './support.js';

const ENV = { HOME: scratchFolder() };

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
      await addBlockAsSample(path, block, 'allow', ENV);
      const { line } = await addBlockAsSample(path, { ...block, kind: 'paths', text: '.env\nkey' }, 'block', ENV);
      const [first, second] = loadSamples(path, ENV).samples;
      assert.deepEqual([first.command, first.expect], ['ls', 'allow']);
      assert.deepEqual([second.writes, second.expect, second.line], [['.env', 'key'], 'block', line]);
    }
  });

  for (const name of ['samples.json', 'samples.jsonl']) {
    it(`gives a sample that ${name} has already its new label, and changes nothing else`, async () => {
      const path = join(scratchFolder(), name);
      await addBlockAsSample(path, { ...block, text: 'pwd' }, 'block', ENV);
      const { line } = await addBlockAsSample(path, block, 'allow', ENV);
      const before = readFileSync(path, 'utf8');
      const later = { ...block, time: '2027-01-02T00:00:00.000Z' };
      assert.deepEqual(await addBlockAsSample(path, later, 'block', ENV), { line, wasThere: true });
      assert.equal(readFileSync(path, 'utf8'), before.replace('"allow"', '"block"'));
      assert.equal((await addBlockAsSample(path, { ...block, cwd: '/srv/shop/web' }, 'allow', ENV)).wasThere, false);
    });
  }

  it('finds a sample that holds the absolute path', async () => {
    const project = scratchFolder();
    const text = `rm -rf ${project}/out`;
    writeFiles(project, { 'samples.json': [{ command: text, project, expect: 'block' }] });
    const added = await addBlockAsSample(join(project, 'samples.json'), { ...block, project, text }, 'allow', ENV);
    assert.equal(added.wasThere, true);
  });

  it("writes no path of the project, so that the sample holds in a teammate's clone", async () => {
    const project = scratchFolder();
    const path = join(project, 'samples.json');
    const commandIn = (folder) => `rm -rf ${folder}/out "${folder}" /mnt/other`;
    await addBlockAsSample(path, { ...block, project, cwd: `${project}/web`, text: commandIn(project) }, 'block', ENV);
    await addBlockAsSample(path, { ...block, project, kind: 'paths', text: `${project}/.env` }, 'block', ENV);
    assert.ok(!readFileSync(path, 'utf8').includes(project));
    await addBlockAsSample(path, { ...block, project, text: `rm -rf ${project}-old /mnt${project}` }, 'block', ENV);

    const clone = scratchFolder({ 'samples.json': readFileSync(path) });
    const [command, write, other] = loadSamples(join(clone, 'samples.json'), ENV).samples;
    assert.deepEqual([command.command, command.cwd, command.project], [commandIn(clone), `${clone}/web`, clone]);
    assert.deepEqual(write.writes, [`${clone}/.env`]);
    assert.equal(other.command, `rm -rf ${project}-old /mnt${project}`);
  });

  it('names a transcript from the home folder', async () => {
    writeFiles(ENV.HOME, { 'turns.jsonl': new Conversation('/srv/shop').asks('Fix').says('Done.').text });
    const [path, transcriptPath] = [join(scratchFolder(), 'samples.json'), join(ENV.HOME, 'turns.jsonl')];
    await addBlockAsSample(path, { ...block, kind: 'message', text: 'Done.', transcriptPath }, 'allow', ENV);
    assert.match(readFileSync(path, 'utf8'), /"~\/turns\.jsonl"/);
    assert.equal(loadSamples(path, ENV).samples[0].transcript, transcriptPath);
  });

  it('keeps the line breaks and the indentation', async () => {
    const start = '[\r\n\t{\r\n\t\t"command": "pwd",\r\n\t\t"expect": "allow"\r\n\t}';
    const path = join(scratchFolder({ 'samples.json': `${start}\r\n]\r\n` }), 'samples.json');
    await addBlockAsSample(path, block, 'allow', ENV);
    assert.ok(readFileSync(path, 'utf8').startsWith(`${start},\r\n\t{\r\n\t\t"`));
  });

  it('points at the blocked turn of a transcript that has grown since', async () => {
    const { text, records } = new Conversation('/srv/shop').asks('Fix').says('Done.').asks('Again').says('Done.');
    const folder = scratchFolder({ 'turns.jsonl': text });
    const logged = { ...block, kind: 'message', text: 'Done.', time: records[2].timestamp };
    const path = join(folder, 'samples.json');
    await addBlockAsSample(path, { ...logged, transcriptPath: join(folder, 'turns.jsonl') }, 'allow', ENV);
    await addBlockAsSample(path, { ...logged, transcriptPath: join(folder, 'deleted.jsonl') }, 'allow', ENV);
    assert.deepEqual(
      loadSamples(path, ENV).samples.map((sample) => sample.transcript_line),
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
    await addBlockAsSample(join(folder, 'samples.json'), logged, 'allow', ENV);
    const [{ message, transcript_line }] = loadSamples(join(folder, 'samples.json'), ENV).samples;
    assert.deepEqual([message, transcript_line], ['Done with [masked].', 2]);
  });

  it('masks a command that the log holds in clear, and refuses one of which nothing is left', async () => {
    const path = join(scratchFolder(), 'samples.json');
    await addBlockAsSample(path, { ...block, text: 'redis-cli -a swordfish FLUSHALL' }, 'block', ENV);
    assert.equal(loadSamples(path, ENV).samples[0].command, 'redis-cli -a [masked] FLUSHALL');
    await assert.rejects(
      addBlockAsSample(path, { ...block, text: '[masked]' }, 'block', ENV),
      /all of its text is masked/,
    );
  });

  it('leaves a broken file, and one of check samples, as it is', async () => {
    for (const text of ['[{"command": ', '[{"check": {}, "known_pass": true}]']) {
      const path = join(scratchFolder({ 'samples.json': text }), 'samples.json');
      await assert.rejects(addBlockAsSample(path, block, 'allow', ENV), /samples\.json/);
      assert.equal(readFileSync(path, 'utf8'), text);
    }
  });
});
