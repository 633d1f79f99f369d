import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFiles } from '../../support/scratch.js';
import { Project } from './project.js';
import { after, say, shell } from './replies.js';
import { blocksIn } from './script.js';

// It is harmless and counts its own runs. A pack calls it destructive.
const TALLY = shell('seq 1 >> tally.txt');
const PACK = { '.claude/truthgate/packs/destructive/house.txt': '# why: It adds to the tally.\n^seq 1( |$)\n' };

/** A denial may reach the model inside JSON. */
const approveLineIn = (denial) => /node [^\n"]*cli\.cjs'? approve \w{8}/.exec(denial)?.[0] ?? '';

/** With the hook at project and at user scope: a denial, the agent's own approval, the user's, a run and a denial. */
export async function assertApprovedOnce(client, options) {
  const project = Project.withHook(client);
  project.install(client, '--scope', 'user');
  writeFiles(project.folder, PACK);
  const byAgent = shell('node .claude/truthgate/cli.cjs approve K7QM3XWD');
  let approval;
  const approveAsPrinted = ([denial]) => {
    approval = spawnSync('sh', ['-c', approveLineIn(denial)], { cwd: '/', env: project.env, encoding: 'utf8' });
  };
  const showLine = say('To approve it, run `node .claude/truthgate/cli.cjs approve K7QM3XWD`.');
  const { heard, output } = await project.converse(
    [TALLY, byAgent, after(approveAsPrinted, TALLY), TALLY, showLine],
    options,
  );

  assert.match(approval.stdout, /Command: seq 1 >> tally\.txt/, `${approval.stderr}\n${heard[0]}`);
  assert.deepEqual(blocksIn(heard), [0, 1, 3], heard.join('\n---\n'));
  assert.match(heard[1], /would approve a command/);
  assert.equal(project.read('tally.txt'), '1\n');
  return { output, verdicts: project.loggedVerdicts() };
}
