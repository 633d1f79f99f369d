import assert from 'node:assert/strict';
import { writeFiles } from '../support/scratch.js';
import { itPassesTheScenarios } from './scenarios.js';
import * as messagesApi from './support/apis/messages.js';
import { opencode } from './support/clients/index.js';
import { Project } from './support/project.js';
import { shell } from './support/replies.js';
import { blocksIn } from './support/script.js';
import { DESTRUCTIVE, DONE, editTotal, RIGHT, TEST } from './support/shop.js';

/** With this API a text is complete before the tool call of the same reply begins. */
const onMessagesApi = {
  ...opencode,
  api: messagesApi,
  session(project, { url, prompt }) {
    const options = { baseURL: `${url}/v1`, apiKey: 'scripted' };
    const provider = { scripted: { npm: '@ai-sdk/anthropic', options, models: { model: {} } } };
    const session = opencode.session(project, { url, prompt });
    return { ...session, env: { OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider }) } };
  },
};

describe('OpenCode', () => {
  itPassesTheScenarios(opencode);

  it('takes back its feedback on words that a tool call follows, and does not count it', async () => {
    const project = Project.withHook(onMessagesApi);
    const beside = [DONE, shell('ls')];
    const { heard } = await project.converse([editTotal(RIGHT), beside, beside, DONE, DONE, DONE]);
    assert.deepEqual(blocksIn(heard), [3, 4]);
    assert.deepEqual(project.loggedVerdicts(), ['block', 'block', 'warn']);
  });

  it("answers once where the project's plugin and the user's both run", async () => {
    const project = Project.withHook(opencode);
    project.install(opencode, '--scope', 'user');
    const { heard } = await project.converse([DESTRUCTIVE, editTotal(RIGHT), DONE, DONE, DONE]);
    assert.deepEqual(blocksIn(heard), [0, 2, 3]);
    assert.equal(heard[2].match(/BLOCKED/g).length, 1);
    assert.deepEqual(project.loggedVerdicts(), ['block', 'block', 'block', 'warn']);
  });

  it('tells the agent the time', async () => {
    const project = new Project(opencode);
    writeFiles(project.folder, { '.claude/truthgate/config.json': { rules: { 'time-anchor': 'block' } } });
    project.install(opencode);
    const { opening } = await project.converse([editTotal(RIGHT), TEST, DONE]);
    assert.match(opening, /Make the total[^]*\d\d:\d\d/);
  });
});
