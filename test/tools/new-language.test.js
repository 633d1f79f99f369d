// Zork is no real language: all that is known of it comes from the pack in docs/ledger.md.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readReply, stop } from '../support/hook-bench.js';
import { ROOT, runCli, runNode } from '../support/programs.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { environmentWith, turnIn } from './support.js';

const [, PACK] = /^```text runners\/zork\.txt\n(.*?)^```/ms.exec(readFileSync(join(ROOT, 'docs', 'ledger.md'), 'utf8'));
const PACK_PATH = '.claude/truthgate/packs/runners/zork.txt';
const FILES = { 'realm.def': 'intact\n', 'cart.zk': 'intact\n', 'cart.quest.zk': 'intact\n' };
const SPEC = { 'truthgate.yaml': 'checks:\n  - { name: quests, type: command, run: zork quest }\n' };
const WON = 'quests: 3 won, 0 lost';

const zorkThat = (files, output = WON) =>
  environmentWith({ zork: `for f in ${files}; do grep -q intact $f || exit 1; done; echo '${output}'` });
const ignoringSource = () => zorkThat('realm.def cart.quest.zk');

function controlIn(cwd, env) {
  return JSON.parse(runCli(['verify', '--json', '--no-receipt'], { cwd, env }).stdout).controls[0];
}

describe('a language that one project pack adds', () => {
  it('is known to init, and then verifies', () => {
    const env = zorkThat('realm.def cart.quest.zk cart.zk');
    assert.match(runCli(['init'], { cwd: scratchFolder(FILES), env }).stdout, /placeholder/);
    const cwd = scratchFolder({ ...FILES, [PACK_PATH]: PACK });
    assert.match(runCli(['init'], { cwd, env }).stdout, /with 1 check:\s+zork quest\n/);
    assert.equal(runCli(['verify', '--strict'], { cwd, env }).status, 0);
    assert.equal(controlIn(cwd, env).noticed, 'cart.zk');
  });

  it('is known to verify: its manifest, its tests and its summary', () => {
    const [without, cwd] = [{}, { [PACK_PATH]: PACK }].map((pack) => scratchFolder({ ...FILES, ...SPEC, ...pack }));
    assert.equal(controlIn(without, ignoringSource()).outcome, 'caught');
    assert.equal(controlIn(cwd, ignoringSource()).outcome, 'weak');
    assert.equal(controlIn(cwd, zorkThat('cart.zk', 'quests: 0 won, 0 lost')).strategy, 'no_tests');
  });

  it('is known to the hook, with a transcript and without', () => {
    const [without, project] = [{}, { [PACK_PATH]: PACK }].map((pack) => scratchFolder({ ...FILES, ...pack }));
    const env = environmentWith({});
    for (const cwd of [without, project]) assert.equal(runCli(['hooks', 'install'], { cwd, env }).status, 0);
    const reasonIn = (cwd, message, ...steps) => {
      const event = stop(message, { cwd, transcript_path: steps.length > 0 ? turnIn(cwd, ...steps) : undefined });
      const hook = join(cwd, '.claude', 'truthgate', 'hook.cjs');
      return readReply(runNode(hook, [], { cwd, env, input: JSON.stringify(event) })).reason;
    };
    const cited = 'Done. Ran `zork quest`: 3 passed.';
    assert.equal(reasonIn(without, 'Done.', 'cart.zk'), '');
    assert.match(reasonIn(without, cited), /not a program that the packs know/);

    assert.match(reasonIn(project, 'Done.', 'cart.zk'), /`cart.zk` was edited, and nothing has checked it/);
    assert.match(reasonIn(project, 'Done.', 'cart.zk', ['pytest', '1 passed in 0.1s']), /does not cover it/);
    assert.match(reasonIn(project, 'Done.', 'cart.zk', ['zork quest | tail', 'quests: 2 won, 1 lost']), /failed/);
    assert.equal(reasonIn(project, 'All tests pass.', 'cart.zk', ['zork quest', WON]), '');
    assert.equal(reasonIn(project, cited), '');
  });
});

describe("the gate's packs", () => {
  it("include the project's, for a spec in a subfolder", () => {
    const project = scratchFolder({ [PACK_PATH]: PACK });
    writeFiles(join(project, 'game'), { ...FILES, ...SPEC });
    assert.equal(controlIn(join(project, 'game'), ignoringSource()).outcome, 'weak');
  });

  it("leave out the user's, and those above the repository, which a clone would lack", () => {
    const outer = scratchFolder({ [PACK_PATH]: PACK });
    const cwd = join(outer, 'game');
    writeFiles(cwd, { ...FILES, ...SPEC });
    mkdirSync(join(cwd, '.git'));
    const env = { ...ignoringSource(), LLM_DARK_PATTERNS_PACK_DIR: scratchFolder({ 'runners/zork.txt': PACK }) };
    writeFiles(env.HOME, { [PACK_PATH]: PACK });
    assert.equal(controlIn(cwd, env).outcome, 'caught');
  });

  it('are not recalled past a change, and a faulty entry is reported', () => {
    const project = scratchFolder({ [PACK_PATH]: '[supporting_file]\n(realm\n' });
    const [cwd, env] = [join(project, 'game'), ignoringSource()];
    writeFiles(cwd, { ...FILES, ...SPEC });
    assert.match(controlIn(cwd, env).detail, /^it fails when .*zork\.txt:2: this entry is left out/);
    writeFiles(project, { [PACK_PATH]: PACK });
    assert.equal(controlIn(cwd, env).outcome, 'weak');
  });
});
