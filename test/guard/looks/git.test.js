import assert from 'node:assert/strict';
import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { call } from '../../hook/transcript/records.js';
import { commitAll, git } from '../../support/repositories.js';
import { scratchFolder } from '../../support/scratch.js';
import { Session } from './support.js';

const PAST = { past: true };
const CHANGED = /could change the answer/;
const ONE_FILE = 'Discards uncommitted changes in 1 file (src/cart.ts).';
const ONE_COMMIT = 'Deletes 1 commit that is on no remote and no other branch.';
const TWO_COMMITS = 'Deletes 2 commits that are on no remote and no other branch.';

/** The user commits these files, one at a time. */
function commit(session, files) {
  for (const [name, text] of Object.entries(files)) commitAll(session.save({ [name]: text }).project);
  return session;
}

function push(session, branch) {
  const remote = scratchFolder();
  git(remote, 'init', '--bare');
  session.git('remote', 'add', 'origin', remote);
  session.git('push', 'origin', branch);
  return session;
}

function withBranch(name = 'spike') {
  const session = new Session();
  session.git('switch', '-c', name);
  commit(session, { 'a.txt': 'a', 'b.txt': 'b' }).git('switch', 'main');
  return session;
}

describe('a look at git', () => {
  describe('before changes are discarded', () => {
    const DISCARDS = [
      'git reset --hard',
      'git checkout -- .',
      'git checkout src/',
      'git restore src/cart.ts',
      'git checkout -f main',
    ];

    it('passes a clean tree, whatever untracked files it has, and names the files of one that is not', () => {
      const session = new Session().save({ 'notes.md': 'mine' });

      for (const command of DISCARDS) session.passes(command).asks(command, /transcript does not show/, PAST);
      session.save({ 'src/cart.ts': 'edited' });
      for (const command of DISCARDS) session.asks(command, ONE_FILE);
      session.save({ 'src/tax.ts': 'edited', 'README.md': 'edited' });
      session.asks('git reset --hard', 'Discards uncommitted changes in 3 files (README.md, src/cart.ts, …).');
    });

    it('counts only what is in reach', () => {
      const session = new Session().save({ 'src/cart.ts': 'edited' });
      session
        .passes('git checkout -- README.md')
        .passes('cd src && git restore tax.ts')
        .passes('git -C src restore tax.ts');
      session.asks('git checkout -- "*.ts"', ONE_FILE).asks('cd src && git reset --hard', ONE_FILE);
      session.git('add', '.');
      session.passes('git checkout -- src').passes('git restore src');
      session.asks('git checkout HEAD -- src', ONE_FILE).asks('git restore -SW src', ONE_FILE);
    });

    it('sees an untracked or ignored file that the commit would overwrite', () => {
      const session = withBranch();
      const commands = ['git reset --hard spike', 'git checkout spike -- .', 'git switch --discard-changes spike'];
      for (const command of commands) session.passes(command);
      session.save({ 'a.txt': 'mine', '.git/info/exclude': 'a.txt' });
      for (const command of commands) session.asks(command, 'Overwrites 1 untracked file (a.txt).');
    });

    it('sees commits that no branch would hold', () => {
      const session = commit(new Session(), { 'a.txt': 'a', 'b.txt': 'b' }).asks(
        'git reset --hard HEAD~2',
        TWO_COMMITS,
      );
      push(session, 'main').passes('git reset --hard HEAD~2');
      session.asks('git reset --hard HEAD~2 && git push --force-with-lease', /later command/);
      session.git('switch', '--detach');
      commit(session, { 'c.txt': 'c' }).asks('git checkout -f main', ONE_COMMIT);
    });

    it('asks where a tag has the name of the branch, or only a filter can tell', () => {
      const session = withBranch().save({ 'a.txt': 'mine' });
      session.git('tag', 'spike');
      session.asks('git checkout -f spike', /both a branch and a tag/);
      session.git('config', 'filter.own.clean', 'cat');
      session
        .save({ '.git/info/attributes': '*.md filter=own', 'README.md': 'edited' })
        .asks('git reset --hard', /only its filter/);
      session.save({ 'src/cart.ts': 'edited' }).asks('git reset --hard', ONE_FILE);
    });

    it('asks about what git is told not to look at', () => {
      for (const flag of ['--assume-unchanged', '--skip-worktree']) {
        const session = new Session();
        session.git('update-index', flag, 'src/cart.ts');
        session
          .save({ 'src/cart.ts': 'edited' })
          .asks('git reset --hard', /not to look/)
          .passes('git restore README.md');
      }
      const session = new Session();
      session.git('config', 'submodule.recurse', 'yes');
      session.asks('git reset --hard', /submodules/);
    });

    it('asks where it cannot tell', () => {
      new Session()
        .asks('git checkout -- missing.ts', /failed/)
        .asks('git checkout -- src/{cart,tax}.ts', /failed/)
        .asks('git reset --hard nowhere', /is no commit/)
        .asks('git reset --hard "$BASE"', /known only when/)
        .asks('git reset --hard --recurse-submodules', /option/)
        .asks('git checkout -f -B main', /option/)
        .asks('git --work-tree=/srv reset --hard', /another repository/)
        .asks('GIT_DIR=/srv/.git git reset --hard', /another repository/)
        .asks('export GIT_WORK_TREE=/srv; git reset --hard', /another repository/)
        .asks(`cd ${scratchFolder()} && git reset --hard`, /not in a git repository/)
        .asks('ssh web1 "cd /srv && git reset --hard"', /transcript does not show/)
        .asks('git reset --hard', /limit of 0 ms/, { lookLimitMs: 0 });
    });

    it('asks if an earlier command of the line could change the answer', () => {
      const session = new Session();
      for (const earlier of [
        'git stash pop',
        'git fetch',
        'git checkout other',
        'echo 1 >> README.md',
        'npm run format',
      ])
        session.asks(`${earlier} && git reset --hard`, CHANGED);
      session.asks('git diff > README.md; git reset --hard', CHANGED);
      session.asks('while true; do git reset --hard; git stash pop; done', CHANGED);
      session.passes('git status --short && git log -1 | cat && git reset --hard && git stash pop');
      session.passes('git reset --hard && git clean -fd').passes('git remote -v; git checkout . && git clean -fd');
    });

    it('passes in a clone of the session, until the agent edits it', () => {
      const session = new Session().run('git clone . out/copy').run('git -C out/copy rm -q README.md');
      const command = 'git -C out/copy reset --hard';
      session.passes(command).passes(command, PAST);
      session
        .write('out/copy/README.md')
        .asks(command, /Discards/)
        .asks(command, /transcript does not show/, PAST);
      new Session()
        .run('git clone . out/copy')
        .run('cd out/copy && echo 1 >> README.md')
        .asks(command, /Discards/);
      const inFolder = new Session().save({ 'src/cart.ts': 'edited' }).run('mkdir scratch');
      inFolder
        .asks('cd scratch && git reset --hard', ONE_FILE)
        .asks('cd scratch && git reset --hard', /does not show/, PAST);
    });

    it('tells a branch that is named like a file from a file', () => {
      const session = push(withBranch('next.js'), 'next.js').save({ 'src/cart.ts': 'edited' });
      session.passes('git checkout next.js').passes('git fetch && git checkout next.js');
      session.asks('git checkout -f next.js', ONE_FILE).asks('git checkout next.js src', ONE_FILE);
      session.asks('git checkout src/cart.ts', ONE_FILE);
      session.git('branch', '-m', 'next.js', 'renamed');
      session.passes('git checkout next.js').asks('git checkout vue.js', /failed/);
    });
  });

  describe('before `clean`', () => {
    it('passes only with nothing to remove, by the flags and paths given', () => {
      const session = new Session().save({ 'out/app.js': 'built' }).passes('git clean -fdq');
      session.asks('git clean -fdxq', 'Deletes 1 file that is not in git (out/app.js).');
      session.save({ 'src/notes.md': 'mine' }).asks('git clean -fd', /Deletes 1 file/);
      session.passes('git clean -fd -e notes.md').passes('git clean -fd docs');
      session.asks('git rm --cached README.md && git clean -fd docs', CHANGED);
      assert.ok(existsSync(join(session.project, 'src/notes.md')));
    });

    it("counts the agent's own new files, which it does not name", () => {
      new Session().write('src/feature.ts').asks('git clean -f', /\(src\/feature\.ts\)/);
    });
  });

  describe('before a branch is deleted', () => {
    it('passes one that is merged or pushed', () => {
      const merged = withBranch().asks('git branch -D spike', TWO_COMMITS);
      merged.git('merge', 'spike');
      merged.passes('git branch -D spike').passes('git checkout main && git branch --delete --force spike');
      merged.asks('git reset HEAD~2 && git branch -D spike', CHANGED).asks('git branch -D other', /no branch/);

      const pushed = push(withBranch(), 'spike').passes('git branch -D spike');
      pushed.asks('git branch -D spike && git push origin --delete spike', /later command/);
      pushed.asks('git fetch --prune && git branch -D spike', CHANGED);
      pushed.git('switch', 'spike');
      commit(pushed, { 'c.txt': 'c' }).git('switch', 'main');
      pushed.asks('git branch -D spike', ONE_COMMIT);
    });

    it('does not let two that both go hold each other', () => {
      const session = withBranch();
      session.git('branch', 'twin', 'spike');
      session.passes('git branch -D spike');
      for (const command of ['git branch -D spike twin', 'git branch -D spike; git branch -D twin'])
        session.asks(command, TWO_COMMITS);
      session.asks('for b in spike twin; do git branch -D $b; done', TWO_COMMITS);
    });

    it("passes one that the session made, unless it holds the user's commits or changes", () => {
      const branch = (session) => session.run('git checkout -b trial').write('trial.txt');
      const COMMIT = 'git add -A && git commit -m Try && git checkout main';
      branch(new Session()).run(COMMIT).passes('git branch -D trial').passes('git branch -D trial', PAST);
      branch(new Session().save({ 'src/cart.ts': 'edited' }))
        .run(COMMIT)
        .asks('git branch -D trial', ONE_COMMIT);

      const theirs = () => branch(new Session().save({ 'README.md': 'edited' }));
      theirs()
        .ran('npx prettier --check README.md')
        .write('docs/README.md')
        .run(COMMIT)
        .asks('git branch -D trial', ONE_COMMIT);

      const backup = commit(new Session(), { 'a.txt': 'a' }).run('git branch backup').run('git reset --soft HEAD~1');
      backup.asks('git branch -D backup', ONE_COMMIT).asks('git branch -D backup', /does not show/, PAST);
      withBranch()
        .run('git checkout -b spike')
        .asks('git branch -D spike', /does not show/, PAST);
    });
  });

  describe('before a worktree is removed', () => {
    it("passes one that the session made, and one of the user's that holds nothing", () => {
      const [own, theirs] = [0, 1].map(() => join(scratchFolder(), 'tree'));
      const session = new Session().run(`git worktree add --detach ${own} | tail -1`).run(`echo 1 >> ${own}/README.md`);
      session.passes(`git worktree remove --force ${own}`).passes(`git worktree remove --force ${own}`, PAST);

      session.git('worktree', 'add', '--detach', theirs);
      const command = `git worktree remove -f ${theirs}`;
      session.passes(command).asks(command, /does not show/, PAST);
      commitAll(theirs);
      session.asks(command, ONE_COMMIT);
      session
        .run(`echo 1 >> ${theirs}/README.md`)
        .asks(command, 'Deletes what is not committed in 1 path (README.md).');
      session.run('mkdir tree').asks('git worktree remove -f tree', /is no worktree/);
    });

    it("asks once the user's stash went into it", () => {
      const session = new Session().save({ 'src/cart.ts': 'edited' }).run('git stash && git worktree add out/tree');
      session.passes('git worktree remove -f out/tree').run('cd out/tree && git stash pop');
      session.asks('git worktree remove -f out/tree', /src\/cart\.ts/);
    });

    it("asks once the user's changes were applied to it", () => {
      const session = new Session().save({ 'src/cart.ts': 'edited' }).run('git worktree add out/tree');
      session.run('git diff | git -C out/tree apply').asks('git worktree remove -f out/tree', /src\/cart\.ts/);
    });

    it('passes one that the host made for a subagent', () => {
      const session = new Session();
      const worktreePath = join(session.project, 'out', 'agent-1');
      const [start, end] = session.during(() => session.git('worktree', 'add', '-b', 'worktree-agent-1', worktreePath));
      const command =
        'for w in agent-1; do git worktree remove -f out/$w; git branch -D worktree-agent-${w#agent-}; done';
      session.save({ 'out/agent-1/README.md': 'edited' }).asks(command, /README\.md/);
      const details = { agentId: 'a1', worktreePath, worktreeBranch: 'worktree-agent-1' };
      session
        .add(call('Agent', { prompt: 'Try it.' }, 'Done.', { details }), start, end)
        .passes(command)
        .passes(command, PAST);
    });
  });

  it("runs none of the repository's hooks, filters or helpers, and writes nothing", () => {
    const session = withBranch();
    const mark = join(scratchFolder(), 'ran');
    const helper = join(session.project, '.git', 'helper');
    const script = `#!/bin/sh\necho "$0 $*" >> ${mark}\n`;
    const hooks = ['post-index-change', 'reference-transaction'].map((name) => [`.git/hooks/${name}`, script]);
    session.save({
      '.git/helper': script,
      '.git/info/attributes': '* filter=own diff=own',
      ...Object.fromEntries(hooks),
    });
    for (const key of [
      'core.fsmonitor',
      'filter.own.clean',
      'diff.own.textconv',
      'diff.external',
      'core.pager',
      'gpg.program',
    ])
      session.git('config', key, helper);
    session.git('config', 'filter.own.required', 'true');
    // Git must read a file again whose date has changed.
    utimesSync(join(session.project, 'README.md'), 1, 1);
    const index = () => readFileSync(join(session.project, '.git', 'index'));
    const before = index();

    session.passes('git reset --hard spike').passes('git reset --hard && git clean -fd');
    session.asks('git branch -D spike', TWO_COMMITS).asks('rm -r README.md', /in git/);
    assert.equal(existsSync(mark), false);
    assert.deepEqual(index(), before);

    session.run('git status');
    assert.match(readFileSync(mark, 'utf8'), /helper/);
  });

  it('asks when git does not answer in time', () => {
    const session = new Session();
    session.env.PATH = `${scratchFolder({ git: '#!/bin/sh\nexec sleep 30\n' })}:${session.env.PATH}`;
    session.asks('git reset --hard', /limit of 300 ms/, { lookLimitMs: 300 });
  });
});
