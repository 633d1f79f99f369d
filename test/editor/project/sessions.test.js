import assert from 'node:assert/strict';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Conversation, jsonLines } from '../../calibration/support.js';
import { FAILED, PASSED, SENT_BACK, sessionPath } from '../../review/support.js';
import { HOOK, runNode } from '../../support/programs.js';
import { writeFiles } from '../../support/scratch.js';
import { pathOf, read } from '../support/documents.js';
import { eventually } from '../support/eventually.js';
import {
  notification,
  page,
  palette,
  pick,
  run,
  shows,
  statusItem,
  takePicture,
  treeRow,
  webview,
} from '../support/workbench.js';

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const MARKUP = '<img src=x><b>bold</b>';

const begin = (prompt) => new Conversation(pathOf('')).asks(prompt);

function save(name, { text }) {
  writeFiles(process.env.HOME, { [sessionPath(pathOf(''), name)]: text });
  return join(process.env.HOME, sessionPath(pathOf(''), name));
}

async function open(title) {
  await palette('Show Sessions');
  await treeRow(title).click();
  return webview(title);
}

/** Has the real hook log a block. */
function block(fields) {
  const input = JSON.stringify({ session_id: 'a', cwd: pathOf(''), ...fields });
  const env = { ...process.env, CLAUDE_PROJECT_DIR: pathOf('') };
  assert.equal(runNode(HOOK, [], { cwd: pathOf(''), env, input }).status, 2);
}

const focusIn = (review) => review.evaluate((body) => body.ownerDocument.activeElement.innerText);

describe('Sessions', () => {
  it('lists them newest first, as they begin', async () => {
    save('first', begin('The older one').says('Yes?'));
    await palette('Show Sessions');
    await treeRow('The older one').waitFor();
    save('second', begin('The newer one'));
    await shows(page.locator('.sidebar .monaco-list-row'), /^The newer one[^]*The older one/);
  });

  it('opens the latest from the status menu', async () => {
    save('latest', begin('The latest one').says('Yes?'));
    await statusItem.click();
    await shows(page.locator('.quick-input-list'), /Review the latest session/);
    await takePicture('status menu');
    await pick('What next?', 'Review the latest session');
    await shows((await webview('The latest one')).getByRole('status'), /makes no claim/);
  });

  it('marks each claim, shows a run and an edit, and keeps text as text', async () => {
    const session = begin(`Sum ${MARKUP}`)
      .calls('Edit', { file_path: pathOf('src/sum.js'), old_string: 'a - b', new_string: `'${MARKUP}' + ${TOKEN}` })
      .runs('npm test', `${MARKUP} ${TOKEN}\n${FAILED}`, 1)
      .says(`${MARKUP}\n\nAll tests pass.`);
    save('marked', session);
    const review = await open(`Sum ${MARKUP}`);
    await shows(review.locator('.message mark'), /pass/);
    await review.getByRole('button', { name: 'Failed: npm test' }).first().click();
    await shows(review.getByRole('group', { name: 'Output' }), /<b>bold<\/b> \[masked\]\n.*1 failed/);
    await review.getByRole('button', { name: /^Edited src\/sum\.js/ }).click();
    await shows(review.locator('.diff'), /- a - b\n\+ '<img src=x><b>bold<\/b>' \+ \[masked\]/);
    assert.equal(await review.locator('img, b').count(), 0);
  });

  it('works by keyboard, and keeps the focus and the open run while the session grows', async () => {
    const session = begin('Keep going').edits('src/sum.js').runs('npm test', PASSED);
    const result = session.records.pop();
    const path = save('growing', session);
    await palette('Review Latest Session');
    const review = await webview('Keep going');
    await shows(review.getByRole('status'), /has not ended/);
    await eventually(async () => {
      await page.keyboard.press('Tab');
      assert.match(await focusIn(review), /^\S*\s*(Ran|No proof)\s+npm test/);
    });
    await page.keyboard.press('Enter');
    await shows(review.locator('.detail'), /no output/);

    const rest = new Conversation(pathOf('')).says('All tests pass.');
    appendFileSync(path, jsonLines([result]) + rest.text);
    await shows(review.getByRole('status'), /claims are supported/);
    await shows(review.locator('.detail'), /4 passed/);
    appendFileSync(path, begin('One more').edits('src/b.js').says('It works now.').text);
    await shows(review.getByRole('heading', { level: 2 }), /Turn 2[^]*Would be blocked[^]*Turn 1[^]*Supported/);
    assert.match(await focusIn(review), /Passed\s+npm test/);

    rmSync(path);
    await shows(review.getByRole('status'), /cannot be read/);
  });

  it('saves a wrong verdict as a masked sample, which Calibrate loads', async () => {
    save('wrong', begin('Judge me').edits('src/sum.js').says(`It works now, with ${TOKEN}.`));
    const review = await open('Judge me');
    await review.getByRole('button', { name: 'This verdict is wrong' }).first().click();
    await pick('What should the hook do', 'Allow it');
    const saved = await notification('now a sample');
    assert.match(read('hook.truthgate.samples.json'), /with \[masked\]/);
    assert.doesNotMatch(read('hook.truthgate.samples.json'), /ghp_/);
    await saved.getByRole('button', { name: 'Calibrate' }).click();
    await shows(await webview('Calibration of the hook'), /expected allow, got block/);
    rmSync(pathOf('hook.truthgate.samples.json'));
  });

  it('opens the turn of a block in a long session, and shows the rest on request', async () => {
    const message = 'The blocked sum works now.';
    const session = begin('A long day').says('Yes?').asks('Fix it').edits('src/sum.js');
    const path = save('long', session);
    block({ hook_event_name: 'Stop', last_assistant_message: message, transcript_path: path });
    session.says(message).asks(SENT_BACK).runs('npm test', PASSED).says('All tests pass.');
    for (let turn = 0; turn < 120; turn++) session.asks('Go on').says('Yes?');
    session.asks('Test it all');
    for (let step = 0; step < 2000; step++) session.runs(`npm test -- part${step}`, PASSED);
    save('long', session);

    await palette('Show Recent Blocks');
    await treeRow(message).click();
    const review = await webview('A long day');
    await shows(review.locator('.turn:has(.sides)'), /^Turn 2\b[^]*Blocked: no-vibes[^]*Sent back by a hook/);
    await eventually(async () => assert.match(await focusIn(review), /^Turn 2\b/));
    await takePicture('the turn of a block');
    await review.getByRole('button', { name: 'Show earlier turns (71 more)' }).click();
    await review.getByRole('button', { name: 'Show earlier turns (21 more)' }).waitFor();
    await review.getByRole('button', { name: /^Turn 123/ }).click();
    await review.getByRole('button', { name: '1970 more steps' }).click();
    await review.getByRole('button', { name: '1670 more steps' }).waitFor();

    rmSync(path);
    await run('workbench.action.closeAllEditors');
    await treeRow(message).click();
    await webview('Try the hook');
  });
});
