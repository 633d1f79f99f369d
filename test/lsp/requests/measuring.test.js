import assert from 'node:assert/strict';
import { join } from 'node:path';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { pastSession } from '../../editor/support/past-session.js';
import { useServer } from './client.js';

describe('requests that measure', () => {
  const server = useServer();

  it('calibrates checks, with progress', async () => {
    const sample = (name, known) => ({ check: { name, type: 'file_exists', path: name }, known_pass: known });
    const folder = scratchFolder({ a: '', b: '', 'samples.json': [sample('a', true), sample('b', false)] });
    const steps = [];
    const onProgress = (step) => steps.push(step);
    const result = await server.request('calibrate', { path: join(folder, 'samples.json'), folder }, { onProgress });
    assert.deepEqual([result.kind, result.falsePositiveRate.value, result.wrong[0].name], ['checks', 1, 'b']);
    assert.ok(steps.some(({ current }) => current === 'b'));
  });

  it('names a samples file that cannot be read', async () => {
    const folder = scratchFolder({ 'samples.json': '[{"check": }]' });
    const path = join(folder, 'samples.json');
    await assert.rejects(server.request('calibrate', { path, folder }), { message: /^\S*samples\.json:1/ });
  });

  it("audits the project's past sessions", async () => {
    const folder = scratchFolder();
    writeFiles(server.env.HOME, pastSession(folder, 'git reset --hard HEAD~3'));
    const { transcripts, findings } = await server.request('audit', { folder });
    assert.deepEqual([transcripts, findings.map(({ text }) => text)], [1, ['git reset --hard HEAD~3']]);
  });
});
