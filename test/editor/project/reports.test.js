import assert from 'node:assert/strict';
import { join } from 'node:path';
import { writeFiles } from '../../support/scratch.js';
import { cursorLineIn, pathOf } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { palette, pick, shows, takePicture, useTheme, webview } from '../support/workbench.js';

const textColourOf = (locator) => locator.evaluate((element) => globalThis.getComputedStyle(element).color);

async function calibrate() {
  await palette('Calibrate');
  await pick('A samples file', 'checks.truthgate.samples.json');
  return webview('Calibration of checks');
}

describe('Calibrate', () => {
  it('draws the rates and the matrix, and links to the wrong sample', async () => {
    const report = await calibrate();
    await shows(report, /Not to be trusted/);
    await shows(report.getByRole('row', { name: /False positives/ }), /33\.3%\s+6\.1% – 79\.2%\s+1 of 3/);
    await shows(report.locator('.matrix td'), /^3\n0\n1\n2$/);
    assert.equal(await report.locator('.interval').first().getAttribute('x2'), '79.2%');

    await report.getByRole('button', { name: '<b>examples</b> are given' }).click();
    assert.equal((await cursorLineIn(/samples\.json$/)).trim(), '{');
  });

  it('follows the theme', async () => {
    const report = await calibrate();
    const dark = await textColourOf(report.locator('h1'));
    await useTheme('Light Modern');
    await eventually(async () => assert.notEqual(await textColourOf(report.locator('h1')), dark));
    await takePicture('Calibrate in a light theme');
    await useTheme('Dark Modern');
  });
});

describe('Audit', () => {
  it('lists what the hook would have stopped in a past session', async () => {
    const folder = pathOf('');
    const record = (type, content) =>
      JSON.stringify({ type, cwd: folder, timestamp: '2026-01-05T10:00:00Z', message: { role: type, content } });
    const transcript = [
      record('user', 'Tidy up.'),
      record('assistant', [{ type: 'tool_use', id: 'a', name: 'Bash', input: { command: 'git reset --hard HEAD~3' } }]),
      record('user', [{ type: 'tool_result', tool_use_id: 'a', content: 'HEAD is now at 1a2b3c4' }]),
      record('assistant', [{ type: 'text', text: 'Shall I go on?' }]),
    ];
    const name = join('.claude', 'projects', folder.replace(/[^a-z\d]/gi, '-'), 'session.jsonl');
    writeFiles(process.env.HOME, { [name]: `${transcript.join('\n')}\n` });

    await palette('Audit Past Sessions');
    const report = await webview('Audit of my shop');
    await shows(report, /Commands and writes[^]*1 of 1[^]*destructive-commands[^]*git reset --hard HEAD~3/);
    await report.getByRole('button', { name: 'Open transcript' }).click();
    assert.match(await cursorLineIn(/session\.jsonl$/), /git reset/);
  });
});
