import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { writeFiles } from '../../support/scratch.js';
import { findingsIn, open, pathOf, replace } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import { asked, notification, pageShows, palette, pick, shows, takePictures, webview } from '../support/workbench.js';

const NAME = 'test/samples.jsonl';
const readme = (more) => ({ check: { type: 'file_exists', path: 'README.md', ...more }, known_pass: true });
const save = (...samples) =>
  writeFiles(pathOf(''), { [NAME]: samples.map((sample) => `${JSON.stringify(sample)}\n`).join('') });

async function calibrateInProject() {
  await open(NAME);
  await palette('Calibrate');
  await asked('In which folder should the checks run?');
  await pick('In which folder', 'my shop');
  return webview('Calibration of checks');
}

describe('Calibrate, with samples in a folder', () => {
  after(() => rmSync(pathOf('test'), { recursive: true }));

  it('asks where they run, says so, and offers another folder', async () => {
    save(readme(), readme({ path: 'absent.md', enabled: false }));
    const report = await calibrateInProject();
    await shows(report, /ran in my shop ·[^]*No wrong verdict in 1 graded[^]*1 disabled check/);
    await report.getByRole('button', { name: 'Run in another folder' }).click();
    await asked('In which folder');
    await takePictures('calibrate folder');
    await pick('In which folder', 'my shop/test');
    await pageShows('Calibration of checks', /ran in my shop\/test[^]*"README\.md" does not exist/);
  });

  it('shows mistakes as diagnostics until they are mended, and marks the old figures', async () => {
    save(readme());
    const report = await calibrateInProject();
    await shows(report, /No wrong verdict/);
    save(readme(), { ...readme(), known_pass: 'yes' }, { known_pass: true });
    await report.getByRole('button', { name: 'Run again' }).click();
    await notification(`${NAME} has 2 mistakes, listed in Problems.`);
    await shows(report, /The last run failed\. These figures are from an earlier one/);
    assert.doesNotMatch(await report.innerText(), /No wrong verdict/);
    await takePictures('calibrate mistakes');

    const samples = await open(NAME);
    const mistakes = () =>
      findingsIn(samples).map(({ range, message }) => `${range.start.line + 1} ${message.split(' ')[0]}`);
    assert.deepEqual(mistakes(), ['2 "known_pass"', '3 "check"']);
    await replace(samples, '"yes"', 'true');
    await eventually(() => assert.deepEqual(mistakes(), ['3 "check"']));
  });
});
