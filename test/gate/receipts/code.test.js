import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { startReceipt } from '../../../server/src/gate/index.ts';
import { Repository } from '../../../server/src/system/index.ts';
import { commitAll, git, repositoryWith } from '../../support/repositories.js';
import { runCli } from '../../support/programs.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../../support/scratch.js';
import { anchoredLog, linesOf, python } from './support.js';

const LOG = '.truthgate/receipts.jsonl';
const SPEC = 'checks:\n  - {name: a, type: file_exists, path: a.js}\n  - {name: b, type: file_exists, path: a.js}\n';
const FILES = { 'truthgate.yaml': SPEC, 'a.js': 'one\n' };
const CURRENT = 'It is about the working tree as it stands.';
const STALE = /^It is not about the working tree as it stands: files have changed since/;

const running = (run) => ({ 'truthgate.yaml': { checks: [{ name: 'run', type: 'command', run }] } });
const lastEntry = (cwd, log = LOG) => JSON.parse(linesOf(join(cwd, log)).at(-1));

function verify(cwd, args = [], env = scratchEnvironment()) {
  const { status, stderr } = runCli(['verify', '--no-controls', ...args], { cwd, env });
  assert.equal(status, 0, stderr);
}

function receipts(cwd, ...args) {
  const { status, stdout } = runCli(['receipts', ...args], { cwd });
  assert.equal(status, 0, stdout);
  const [, verdict, standing] = stdout.split('\n');
  return { verdict, standing };
}

describe('the code that a receipt names', () => {
  it('is the commit, the tree and the spec, in a chain that Python accepts', () => {
    const cwd = repositoryWith(FILES);
    verify(cwd);
    const { command, commit, tree, spec_hash } = lastEntry(cwd);
    assert.deepEqual(
      [command, commit, tree],
      ['verify', git(cwd, 'rev-parse', 'HEAD'), git(cwd, 'rev-parse', 'HEAD^{tree}')],
    );
    assert.equal(spec_hash, createHash('sha256').update(SPEC).digest('hex'));
    assert.equal(python('print(len(check(sys.argv[1])))', [join(cwd, LOG)]), '1\n');
    const { verdict, standing } = receipts(cwd);
    assert.match(verdict, /^Last verdict: PASS \(2 verified\) from verify of truthgate.yaml, without controls, at \d/);
    assert.ok(verdict.endsWith(`with HEAD at ${commit.slice(0, 7)}.`));
    assert.equal(standing, CURRENT);
  });

  it('goes stale on an edit, a new file or a deletion, and not on a commit or an ignored file', () => {
    const cwd = repositoryWith({ ...FILES, '.gitignore': '*.log\n' });
    writeFiles(cwd, { 'a.js': 'two\n', 'new é.js': '' });
    const objects = () => readdirSync(join(cwd, '.git/objects'), { recursive: true });
    const before = [objects(), readFileSync(join(cwd, '.git/index'))];
    verify(cwd);
    assert.deepEqual([objects(), readFileSync(join(cwd, '.git/index'))], before);
    writeFiles(cwd, { 'debug.log': '' });
    commitAll(cwd);
    assert.equal(receipts(cwd).standing, CURRENT);
    for (const change of [
      () => writeFiles(cwd, { 'a.js': 'six\n' }),
      () => writeFiles(cwd, { 'b.js': '' }),
      () => rmSync(join(cwd, 'a.js')),
    ]) {
      change();
      assert.match(receipts(cwd).standing, STALE);
      git(cwd, 'stash', '--include-untracked');
    }
    assert.equal(receipts(cwd).standing, CURRENT);
  });

  it('leaves out the log, the files beside it and the anchor, committed or not', () => {
    const cwd = repositoryWith(FILES);
    const tree = git(cwd, 'rev-parse', 'HEAD^{tree}');
    for (let run = 0; run < 3; run++) {
      if (run === 1) appendFileSync(join(cwd, 'audit/log[1].jsonl'), '{"half');
      verify(cwd, ['--receipt', 'audit/log[1].jsonl', '--anchor', 'anchor.json']);
      assert.equal(lastEntry(cwd, 'audit/log[1].jsonl').tree, tree);
      assert.equal(receipts(cwd, 'audit/log[1].jsonl').standing, CURRENT);
      commitAll(cwd);
      assert.equal(receipts(cwd, 'audit/log[1].jsonl').standing, CURRENT);
    }
  });

  it('is not certified when it changed while the checks ran, even once that is undone', () => {
    const cwd = repositoryWith({ ...FILES, ...running('echo two > a.js') });
    verify(cwd);
    const expected = 'It is not about the working tree as it stands: "a.js" changed while the checks ran.';
    assert.equal(receipts(cwd).standing, expected);
    git(cwd, 'checkout', 'a.js');
    assert.equal(receipts(cwd).standing, expected);
  });

  it('names the untracked files that a check wrote, until git ignores them', () => {
    const cwd = repositoryWith({ ...FILES, ...running('echo x >> report.xml') });
    for (let run = 0; run < 2; run++) {
      verify(cwd);
      assert.match(receipts(cwd).standing, /^Cannot tell.*the untracked "report.xml" did while the checks ran/);
    }
    writeFiles(cwd, { '.gitignore': 'report.xml\n' });
    assert.match(receipts(cwd).standing, STALE);
    verify(cwd);
    assert.equal(receipts(cwd).standing, CURRENT);
  });

  it('includes a spec that git ignores', () => {
    const cwd = repositoryWith({ ...FILES, '.gitignore': 'truthgate.yaml\n' });
    verify(cwd);
    appendFileSync(join(cwd, 'truthgate.yaml'), '# more\n');
    assert.match(receipts(cwd).standing, /^It is not .*: the spec has changed since\.$/);
  });

  it('includes the edits in a submodule', () => {
    const cwd = repositoryWith(FILES);
    git(cwd, '-c', 'protocol.file.allow=always', 'submodule', 'add', repositoryWith({ 'lib.js': 'one' }), 'lib');
    commitAll(cwd);
    verify(cwd, ['--anchor', 'lib/anchor.json']);
    assert.equal(lastEntry(cwd).tree, git(cwd, 'rev-parse', 'HEAD^{tree}'));
    assert.equal(receipts(cwd).standing, CURRENT);
    for (const text of ['two', 'three']) {
      writeFiles(cwd, { 'lib/lib.js': text });
      assert.match(receipts(cwd).standing, STALE);
      verify(cwd);
      assert.equal(receipts(cwd).standing, CURRENT);
    }
  });

  it('is found from a log in a subfolder, in a copy of the project, or outside it', () => {
    const cwd = repositoryWith({ 'app/truthgate.yaml': SPEC, 'app/a.js': '' });
    verify(join(cwd, 'app'));
    const [copy, outside] = [scratchFolder(), join(scratchFolder(), 'log.jsonl')];
    cpSync(cwd, copy, { recursive: true });
    cpSync(join(cwd, 'app', LOG), outside);
    assert.equal(receipts(scratchFolder(), join(copy, 'app', LOG)).standing, CURRENT);
    assert.equal(receipts(cwd, outside).standing, CURRENT);
  });

  it('has a tree before the first commit', () => {
    const cwd = scratchFolder(FILES);
    git(cwd, 'init');
    verify(cwd);
    assert.equal(lastEntry(cwd).commit, null);
    assert.equal(receipts(cwd).standing, CURRENT);
  });

  it('is unknown, with the reason, where git cannot name it', () => {
    const ignored = join(repositoryWith({ '.gitignore': 'app/\n' }), 'app');
    writeFiles(ignored, FILES);
    const broken = repositoryWith(FILES);
    writeFiles(broken, { '.git/index': 'not an index' });
    for (const [cwd, reason, extra] of [
      [scratchFolder(FILES), /\(not a git repository\)\.$/],
      [repositoryWith(FILES), /\(git is not installed\)/, { PATH: scratchFolder() }],
      [ignored, /git ignores the project's folder/],
      [broken, /index/],
    ]) {
      verify(cwd, [], scratchEnvironment(extra));
      assert.equal(lastEntry(cwd).tree, null);
      const { standing } = receipts(cwd);
      assert.match(standing, /^Cannot tell/);
      assert.match(standing, reason);
    }
  });

  it('is not asked of git when no receipt is written', () => {
    const bin = scratchFolder({ git: '#!/bin/sh\n: > "$0.called"\nexit 1\n' });
    const cwd = repositoryWith(FILES);
    verify(cwd, ['--no-receipt'], scratchEnvironment({ PATH: bin }));
    assert.equal(existsSync(join(bin, 'git.called')), false);
    verify(cwd, [], scratchEnvironment({ PATH: bin }));
    assert.equal(existsSync(join(bin, 'git.called')), true);
  });

  it('can be read without paths that are tracked, new or ignored', async () => {
    const cwd = repositoryWith({ ...FILES, '.gitignore': 'logs/\n' });
    writeFiles(cwd, { 'a.js': 'two', 'new.js': '', 'logs/one': '' });
    const repository = await Repository.at(cwd, scratchEnvironment());
    const tree = await repository.withWorkingTree((hash) => hash, ['a.js', 'new.js', 'logs/one', 'absent']);
    assert.equal(tree, git(cwd, 'rev-parse', 'HEAD^{tree}'));
  });
});

describe('the last verdict', () => {
  it('says when only some checks ran', () => {
    const cwd = repositoryWith(FILES);
    verify(cwd, ['--only', 'b']);
    assert.match(receipts(cwd).verdict, /PASS \(1 verified\) .*, only "b" and not the other checks,/);
  });

  it('is in the JSON with its standing, unless the chain is broken', () => {
    const cwd = repositoryWith(FILES);
    const report = (expected) => {
      const { status, stdout } = runCli(['receipts', '--json'], { cwd });
      assert.equal(status, expected);
      return JSON.parse(stdout);
    };
    verify(cwd);
    const { command, exit_code, commit, tree, base, standing } = report(0).last_run;
    assert.deepEqual(
      [command, exit_code, commit, tree, base, standing],
      ['verify', 0, git(cwd, 'rev-parse', 'HEAD'), git(cwd, 'rev-parse', 'HEAD^{tree}'), null, 'current'],
    );
    writeFiles(cwd, { 'a.js': 'two\n' });
    assert.equal(report(0).last_run.standing, 'stale');
    appendFileSync(join(cwd, LOG), '{}\n');
    const { valid, entries, line, last_run } = report(2);
    assert.deepEqual([valid, entries, line, last_run], [false, 1, 2, null]);
  });

  it('gives the outcomes and the base of a proof', async () => {
    const root = repositoryWith(FILES);
    const spec = { path: join(root, 'truthgate.yaml'), root };
    for (const [exit_code, summary, expected] of [
      [4, { pinned: 2, unnoticed: 1, weakened: 0 }, /NOT PROVED \(1 unnoticed, 2 pinned\) from prove.*base abcdef0\.$/],
      [0, { pinned: 1, inconclusive: 1 }, /: PARTLY PROVED/],
      [0, { pinned: 1, inconclusive: 0 }, /: PROVED \(1 pinned\)/],
    ]) {
      const write = await startReceipt(spec, { env: scratchEnvironment() });
      await write({ command: 'prove', exit_code, base: 'abcdef0123', checks: [], summary });
      assert.match(receipts(root).verdict, expected);
    }
  });

  it('cannot tell for an entry that names no code', async () => {
    const { logPath } = await anchoredLog(0);
    python('extend(sys.argv[1], {"checks": [{"verdict": "failed"}], "exit_code": 2})', [logPath]);
    assert.deepEqual(receipts(repositoryWith(FILES), logPath), {
      verdict: 'Last verdict: FAIL (1 failed) from verify.',
      standing: 'Cannot tell whether it is about the working tree as it stands: this entry does not name the code.',
    });
  });
});
