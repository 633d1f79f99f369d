import assert from 'node:assert/strict';
import { Conversation } from '../calibration/support.js';
import { scratchEnvironment } from '../support/scratch.js';
import { editing, FAILED, PASSED, review, reviewed } from './support.js';

const FORMATS = [[], ['--json'], ['--markdown']];
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

/** A failing turn with `text` in its prompt, file name, command, output and claim. */
function turnWith(text) {
  return new Conversation('/srv/shop')
    .asks(`Fix ${text}`)
    .edits(`src/${text}.js`)
    .runs(`npm test -- '${text}'`, `${FAILED} ${text}`, 1)
    .says(`All tests pass ${text} now`);
}

describe('the text of a transcript in a review', () => {
  it('never drives a terminal', () => {
    const turn = turnWith('\x1b]0;title\x07\x1b[2J\x9b31m\u202e\r');
    for (const flags of FORMATS) {
      const { stdout, status } = review(turn, flags);
      assert.equal(status, 2);
      assert.doesNotMatch(stdout.replaceAll('\n', ''), /[\p{Cc}\u202e]/u);
    }
    assert.ok(reviewed(turn).turns[0].prompt.includes('\x9b31m'));
  });

  it('is only ever inline code in Markdown', () => {
    const { stdout } = review(turnWith('@team <img src=x> [a](b) #12 ` ``'), ['--markdown']);
    assert.match(stdout, /@team/);
    const outsideCode = stdout.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '').replaceAll('<br>', '');
    assert.doesNotMatch(outsideCode, /[@<[`]|#12/);
  });

  it('keeps the Markdown short for a long session', () => {
    const day = new Conversation('/srv/shop');
    for (let turn = 0; turn < 60; turn++) day.asks('Go on').edits(`src/f${turn}.js`).says('It works now.');
    const { stdout } = review(day, ['--markdown']);
    assert.ok(stdout.split('\n').length < 45, stdout);
    assert.match(stdout, /and 50 more/);
  });

  it('has its secrets masked, also those that only a command or the environment shows to be one', () => {
    const env = scratchEnvironment({ DEPLOY_TOKEN: 'q7Zr4mXw9Lp2' });
    const turn = turnWith(TOKEN)
      .asks('Again, with q7Zr4mXw9Lp2')
      .edits('src/db.js')
      .runs('node migrate.js --password Xk29vPq7ss')
      .says('It works now with Xk29vPq7ss and q7Zr4mXw9Lp2.');
    for (const flags of FORMATS) {
      const { stdout } = review(turn, flags, { env });
      assert.match(stdout, /\[masked\]/);
      assert.doesNotMatch(stdout, /ghp_|Xk29|q7Zr/);
    }
  });

  it('keeps each claim on its words when a mask comes before it', () => {
    const marked = (key) => {
      const [{ claims, messages }] = reviewed(
        editing().runs('npm test', PASSED).says(`The key is ${key}.\n\nAll tests pass.`),
      ).turns;
      return claims.map(({ start, end }) => messages[0].text.slice(start, end));
    };
    assert.match(marked(TOKEN).join(), /pass/);
    assert.deepEqual(marked(TOKEN), marked('here'));
  });
});
