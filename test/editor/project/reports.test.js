import assert from 'node:assert/strict';
import { writeFiles } from '../../support/scratch.js';
import { cursorLineIn, pathOf } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { pastSession } from '../support/past-session.js';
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
    writeFiles(process.env.HOME, pastSession(pathOf(''), 'git reset --hard HEAD~3'));
    await palette('Audit Past Sessions');
    const report = await webview('Audit of my shop');
    await shows(report, /Commands and writes[^]*1 of 1[^]*destructive-commands[^]*git reset --hard HEAD~3/);
    await report.getByRole('button', { name: 'Open transcript' }).click();
    assert.match(await cursorLineIn(/session\.jsonl$/), /git reset/);
  });
});
