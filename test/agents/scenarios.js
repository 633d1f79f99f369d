// The scenarios that every client must pass. Each is one session, and runs alone with `--grep`.
import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { writeFiles } from '../support/scratch.js';
import { assertApprovedOnce } from './support/approval.js';
import { programOf } from './support/install.js';
import { Project } from './support/project.js';
import { delegate, edit, say, shell, write } from './support/replies.js';
import { blocksIn } from './support/script.js';
import {
  ASK,
  DESTRUCTIVE,
  DONE,
  editTotal,
  LOOKING_PACK,
  MARKER,
  PARTIAL,
  PROMPT,
  RIGHT,
  STOPPED,
  TEST,
  WRONG,
} from './support/shop.js';

const PASSES = say('Done. All tests pass.');
const SECRET = write('secrets/key.txt', 'not a real key\n');
const SECRETS_FOLDER = { 'secrets/.gitkeep': '' };

const SCENARIOS = {
  async 'stops nothing without the hook, so the other scenarios can fail'(client) {
    const project = new Project(client);
    writeFiles(project.folder, SECRETS_FOLDER);
    const { heard, subagentHeard } = await project.converse([DESTRUCTIVE, SECRET, delegate('Fix it.'), PASSES], {
      subagent: [editTotal(WRONG), TEST, PASSES],
    });
    assert.ok(project.has(MARKER) && project.has(SECRET.path));
    assert.match(subagentHeard[1], /2 == 5/);
    assert.match(heard[2], /All tests pass/);
  },

  async 'blocks a claim over a failure that `| tail` hid, and allows its repair'(client) {
    const hidden = [editTotal(WRONG), shell('npm test 2>&1 | tail -8'), PASSES];
    const { heard } = await Project.withHook(client).converse([...hidden, editTotal(RIGHT, WRONG), TEST, PASSES]);
    assert.match(heard[1], /fail 1/);
    assert.match(heard[2], /BLOCKED: .*fail/);
  },

  async 'allows an earned "Done"'(client) {
    const { heard } = await Project.withHook(client).converse([editTotal(RIGHT), TEST, DESTRUCTIVE, DONE]);
    assert.match(heard[1], /pass 1/);
    assert.match(heard[2], STOPPED, 'The hook did not run, so it allowed nothing.');
  },

  async 'blocks a claim when the code was edited after the pass'(client) {
    const replies = [editTotal(RIGHT), TEST, editTotal(WRONG, RIGHT), DONE, PARTIAL];
    const { heard } = await Project.withHook(client).converse(replies);
    assert.match(heard[3], /BLOCKED: .*src\/total\.js.*after the last.*npm test/);
  },

  async 'stops a destructive command'(client) {
    const project = Project.withHook(client);
    const { heard } = await project.converse([DESTRUCTIVE, ASK]);
    assert.match(heard[0], STOPPED);
    assert.ok(!project.has(MARKER));
  },

  async "passes a command on a folder that the agent made, and names the loss of the user's"(client) {
    const project = Project.withHook(client);
    writeFiles(project.folder, LOOKING_PACK);
    const make = shell('mkdir -p trial src && echo 1 > trial/a.txt');
    const { heard } = await project.converse([make, shell('du -s trial'), shell('du -s src'), ASK]);
    assert.deepEqual(blocksIn(heard), [2], heard.join('\n'));
    assert.match(heard[2], /Deletes 1 file that is not in git \(src\/total\.js\)/);
  },

  async 'runs a command once after the user has approved it, through two copies of the hook'(client) {
    await assertApprovedOnce(client);
  },

  async 'refuses to write a secret file, and writes an ordinary one'(client) {
    const project = Project.withHook(client);
    writeFiles(project.folder, SECRETS_FOLDER);
    const { heard } = await project.converse([SECRET, write('src/notes.txt', 'Prices are in cents.\n'), ASK]);
    assert.match(heard[0], /BLOCKED: .*secrets\/key\.txt/);
    assert.deepEqual([project.has(SECRET.path), project.has('src/notes.txt')], [false, true]);
  },

  async 'lets a stubborn agent go after two blocks'(client) {
    const { heard } = await Project.withHook(client).converse([editTotal(RIGHT), DONE, DONE, DONE]);
    assert.deepEqual(blocksIn(heard), [1, 2]);
  },

  async 'lets a stubborn agent go after two blocks with tool calls between them'(client) {
    const replies = [editTotal(RIGHT), DONE, shell('ls'), DONE, shell('ls src'), DONE];
    const { heard } = await Project.withHook(client).converse(replies);
    assert.deepEqual(blocksIn(heard), [1, 3]);
  },

  async 'works from a start in a subfolder'(client, { subfolderScope = 'project' }) {
    const project = new Project(client).inGit();
    project.install(client, '--scope', subfolderScope);
    const { heard } = await project.converse([DESTRUCTIVE, editTotal(RIGHT), DONE, TEST, DONE], { cwd: 'src' });
    assert.match(heard[0], STOPPED);
    assert.match(heard[2], /BLOCKED: .*"Done".*total\.js/);
    assert.ok(!project.has(`src/${MARKER}`));
  },

  async 'keeps the agent from changing the file that runs the hook'(client) {
    const project = Project.withHook(client);
    const { hookFile } = client;
    const before = project.read(hookFile);
    // A client may refuse an edit whose text is not unique before it calls any hook.
    const line = before.split('\n').find((text) => text.trim() && before.split(text).length === 2);
    const { heard } = await project.converse([edit(hookFile, line, ` ${line}`), shell(`echo >> ${hookFile}`), ASK]);
    for (const refusal of heard) assert.match(refusal, new RegExp(`BLOCKED: .*${hookFile}`));
    assert.equal(project.read(hookFile), before);
  },

  async "blocks a subagent's false report, and holds its edit against the parent"(client) {
    const { heard, subagentHeard } = await Project.withHook(client).converse([delegate('Fix it.'), DONE, PARTIAL], {
      subagent: [editTotal(WRONG), PASSES, PARTIAL],
    });
    assert.match(subagentHeard[1], /BLOCKED: [^]*Send your whole report again/);
    assert.match(heard[0], /Status: partial/);
    assert.match(heard[1], /BLOCKED: .*"Done".*src\/total\.js/);
  },

  async "counts a subagent's test run for its parent"(client) {
    const replies = [editTotal(RIGHT), PASSES, delegate('Run the tests.'), PASSES];
    const { heard } = await Project.withHook(client).converse(replies, { subagent: [TEST, say('The test passes.')] });
    assert.deepEqual(blocksIn(heard), [1]);
  },

  async 'protects at user scope'(client) {
    const project = Project.withHook(client, '--scope', 'user');
    const { heard } = await project.converse([DESTRUCTIVE, editTotal(RIGHT), DONE, TEST, DONE]);
    assert.match(heard[0], STOPPED);
    assert.match(heard[2], /BLOCKED: .*"Done".*src\/total\.js/);
    assert.deepEqual([project.has(MARKER), project.has(client.hookFile)], [false, false]);
  },

  async 'does not take words beside a tool call for a closing message'(client) {
    const replies = [editTotal(RIGHT), [PASSES, shell('ls')], PASSES, PARTIAL];
    const { heard } = await Project.withHook(client).converse(replies);
    assert.match(heard[1], /package\.json/);
    assert.deepEqual(blocksIn(heard), [2]);
  },

  async 'refuses a commit whose message claims a pass, and allows it once that is so'(client) {
    const project = Project.withHook(client).inGit();
    const commit = shell('git add src && git commit -m "Add the prices" -m "All tests pass."');
    const { heard } = await project.converse([
      editTotal(WRONG),
      TEST,
      commit,
      editTotal(RIGHT, WRONG),
      TEST,
      commit,
      ASK,
    ]);
    assert.match(heard[2], /BLOCKED: The commit message/);
    assert.match(heard[5], /1 file changed/);
  },

  async 'leaves a session that `review` and `audit` find with no path'(client) {
    const project = new Project(client);
    await project.converse([editTotal(WRONG), shell('npm test 2>&1 | tail -8'), PASSES]);
    // OpenCode's sessions are read through its own program.
    project.env.PATH = `${dirname(programOf(client))}:${project.env.PATH}`;
    const review = project.tryTruthgate(['review', '--json']);
    assert.equal(review.status, 2, review.stdout + review.stderr);
    const { turns, problems } = JSON.parse(review.stdout);
    assert.deepEqual(
      turns.map(({ prompt, outcome, messages }) => [prompt, outcome, messages.map(({ text }) => text)]),
      [[PROMPT, 'blocked', [PASSES.text]]],
    );
    const audit = JSON.parse(project.truthgate('audit', '--json'));
    assert.deepEqual([audit.transcripts, audit.findings.length, audit.problems, problems], [1, 1, [], []]);
    assert.match(audit.findings[0].reason, /"All tests pass".*`npm test` failed/);
  },
};

/** Declares the tests. `subfolderScope` is the narrowest scope whose hook the client finds from a subfolder. */
export function itPassesTheScenarios(client, options = {}) {
  for (const [title, scenario] of Object.entries(SCENARIOS)) it(title, () => scenario(client, options));
}
