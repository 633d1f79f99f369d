import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { call, record } from '../../hook/transcript/records.js';
import { scratchFolder } from '../../support/scratch.js';
import { Session, SESSION_ID } from './support.js';

const PAST = { past: true };
const NOT_MADE = /was not made in this session/;
const MINUTE = 60_000;

const withScratch = () => new Session().run('mkdir scratch && echo 1 > scratch/a.txt');

describe('a look at files', () => {
  it('passes a folder that the session made, and what is in it', () => {
    const session = withScratch();
    for (const command of [
      'rm -rf scratch',
      'rm -rf ./scratch/',
      `sudo rm -r ${session.project}/scratch`,
      'rm -f scratch/*',
      'cd scratch && rm -rf *',
      'cd src && rm -rf ../scratch',
      'd=scratch; rm -rf "$d"',
      'for d in scratch scratch/a.txt; do rm -rf "$d"; done',
      'npm test && rm -rf scratch',
      'npx rimraf scratch',
    ])
      session.passes(command).passes(command, PAST);
  });

  it('asks if anything else goes with it', () => {
    withScratch()
      .asks('rm -rf scratch src', 'Deletes 2 files that are in git.')
      .asks('rm -rf scratch; cd src && rm -rf *', 'Deletes 2 files that are in git.')
      .asks('cd scratch && rm -rf *; cd ../src && rm -rf *', /Made in this session[^]*(Deletes|Nothing shows)/)
      .asks('for d in scratch src; do rm -rf "$d"; done', 'Deletes 2 files that are in git.')
      .asks('rm -rf scratch/../src', /known only when/)
      .asks('rm -rf s*', /Deletes 3 files/)
      .asks('rm -rf scratch && docker stop web', /Made in this session/)
      .asks('rm -rf scratch > /etc/hosts', /^$/);
  });

  it('names the loss', () => {
    new Session()
      .save({ 'src/cart.ts': 'edited', 'src/notes.md': 'mine', 'out/a': '', 'out/b': '', 'out/c': '' })
      .asks(
        'rm -rf src',
        'Deletes 3 files, 1 of them not in git (src/notes.md), with uncommitted changes in 1 (src/cart.ts).',
      )
      .asks('rm -rf out', 'Deletes 3 files that are not in git (out/a, out/b, …).')
      .asks('rm -rf src/t* src/tax.ts', 'Deletes 1 file that is in git.')
      .asks('rm -f *', 'Deletes 1 file that is in git.')
      .run('git init -q out/tool')
      .asks('rm -rf out/tool', 'Deletes 1 git repository (out/tool), with whatever is not pushed.', {
        transcript_path: '',
      });
  });

  it('asks where it cannot tell', () => {
    withScratch()
      .asks('rm -rf missing', /does not exist/)
      .asks('rm -rf "$DIR"', /known only when/)
      .asks('rm -rf "scratch$SUFFIX"', /known only when/)
      .asks('test -n "$X" && d=scratch; rm -rf "$d"', /known only when/)
      .asks('cd "$DIR" && rm -rf scratch', /known only when/)
      .asks('cd scratch/gone; rm -rf *', /"cd" on the same line may fail/)
      .asks('ssh web1 "rm -rf scratch"', /known only when/)
      .asks('echo src | xargs rm -rf scratch', /known only when/)
      .asks('clean() { rm -rf scratch; }; clean', /function/)
      .asks('Get-Item src | Remove-Item -Recurse -Exclude scratch', /from a pipe/, { tool_name: 'PowerShell' })
      .asks('Remove-Item -Recurse -Path:src scratch', /known only when/, { tool_name: 'PowerShell' })
      .passes('Remove-Item -Recurse -Force scratch', { tool_name: 'PowerShell' })
      .asks('rm -rf scratch', /limit of 0 ms/, { lookLimitMs: 0 })
      .asks('rm -rf scratch', 'Deletes 1 file that is not in git (scratch/a.txt).', { transcript_path: '' });
  });

  it('asks if an earlier command of the line could change the answer', () => {
    const session = withScratch();
    for (const earlier of [
      'mv README.md scratch/',
      'mv "$FILE" "$TARGET"',
      'find src -name "*.ts" -exec mv {} scratch \\;',
      'git mv README.md scratch',
      './archive.sh',
      'python3 -c "import shutil; shutil.move(a, b)"',
      'archiver --into=scratch',
      'mount /dev/sdb1 scratch',
      'cp README.md scratch && rm README.md',
    ])
      session.asks(`${earlier} && rm -rf scratch`, /could change the answer|was not made|Deletes/);
    session.passes('rm -rf scratch && mv README.md scratch');
  });

  it('takes `mkdir -p` for a creation only if the folder was not there', () => {
    new Session()
      .save({ 'data/orders.csv': 'mine' })
      .run('mkdir -p data src new/deep && echo 1 > new/deep/a.txt')
      .passes('rm -rf new')
      .passes('rm -rf new/deep')
      .asks('rm -rf data', 'Deletes 1 file that is not in git (data/orders.csv).')
      .asks('rm -rf src', 'Deletes 2 files that are in git.')
      .asks('rm -rf new', NOT_MADE, PAST);
  });

  it('takes no failed or refused `mkdir` for one', () => {
    for (const command of [
      'mkdir src',
      'mkdir src; ls',
      'mkdir src 2>/dev/null; ls',
      'mkdir src || true',
      'false && mkdir src; ls',
    ])
      new Session()
        .run(command)
        .asks('rm -rf src', /Deletes 2 files/)
        .asks('rm -rf src', NOT_MADE, PAST);
    const refused = call('Bash', { command: 'mkdir src' }, "The user doesn't want to proceed", { isError: true });
    new Session().add(refused).asks('rm -rf src', NOT_MADE, PAST);
    new Session().run('mkdir new; ls').passes('rm -rf new', PAST);
  });

  it('holds the transcript against the age of the folder', () => {
    const session = new Session().save({ 'data/orders.csv': 'mine' });
    session.add(call('Bash', { command: 'mkdir data' }), Date.now() + MINUTE).asks('rm -rf data', /Deletes 1 file/);
  });

  it("asks once the user's files were moved in, by a command or unseen", () => {
    const moved = withScratch().run('mv README.md scratch/');
    moved.asks('rm -rf scratch', /Deletes 2 files/).asks('rm -rf scratch', NOT_MADE, PAST);
    const unseen = withScratch();
    renameSync(join(unseen.project, 'README.md'), join(unseen.project, 'scratch', 'README.md'));
    unseen.asks('rm -rf scratch', /Deletes 2 files/);
    const fromAnotherDisk = withScratch().save({ 'scratch/photo.jpg': 'mine' });
    utimesSync(join(fromAnotherDisk.project, 'scratch', 'photo.jpg'), 1, 1);
    fromAnotherDisk.asks('rm -rf scratch', /Deletes 2 files/);
    withScratch().write('new.txt').run('mv new.txt scratch/').passes('rm -rf scratch', PAST);
  });

  it('asks about a copy once its source has changed or is gone', () => {
    const COPIES = ['cp -rp src scratch/', 'tar czf scratch/src.tgz src', 'cat src/cart.ts | gzip > scratch/cart.gz'];
    for (const copy of COPIES) {
      const copied = () => withScratch().run(copy).passes('rm -rf scratch').passes('rm -rf scratch', PAST);
      copied()
        .removed('src')
        .asks('rm -rf scratch', /Deletes/)
        .asks('rm -rf scratch', NOT_MADE, PAST);
      copied()
        .run('echo 1 > src/cart.ts')
        .asks('rm -rf scratch', /Deletes/)
        .asks('rm -rf scratch', NOT_MADE, PAST);
    }
    const unseen = withScratch().run('cp -r src scratch/');
    rmSync(join(unseen.project, 'src', 'tax.ts'));
    unseen.asks('rm -rf scratch', /Deletes 3 files/);
    const unpacked = withScratch().run('tar cf src.tar src').run('tar xf src.tar -C scratch').passes('rm -rf scratch');
    unpacked.removed('src.tar').asks('rm -rf scratch', /Deletes 3 files/);
  });

  it('never takes a dump or a patch for its own', () => {
    for (const command of [
      'git diff > scratch/work.patch',
      'pg_dump shop | gzip > scratch/shop.gz',
      'docker exec db pg_dump shop > scratch/shop.sql',
      'pg_dump --file=scratch/shop.sql shop',
      'sqlite3 shop.db ".backup scratch/shop.db"',
      'docker cp db:/data scratch',
    ])
      withScratch()
        .ran(command)
        .asks('rm -rf scratch', /Deletes/)
        .asks('rm -rf scratch', NOT_MADE, PAST);
  });

  it('does not take a file for new that was edited by replacing it', () => {
    new Session()
      .save({ 'shop.db': 'mine' })
      .run('sed -i s/mine/ours/ shop.db')
      .asks('rm shop.db', /Deletes 1 file/);
  });

  it('is not put off by commands that concern other files', () => {
    withScratch()
      .run('git mv README.md READ.md && git stash && git stash pop')
      .run('mkdir -p trial/{a,b} && cd trial && echo 1 > one && mv one two && for f in *o; do mv $f $f.txt; done')
      .run('mkdir "$HOME/trial" t-1 t-2')
      .passes('rm -rf scratch trial')
      .passes('rm -rf "$HOME/trial" t-* t-{1,2}')
      .passes('cd src; rm -f a.log; rm -rf ../scratch')
      .asks('HOME=/srv; rm -rf "$HOME/trial"', /does not exist/)
      .asks('cd scratch || rm -rf *', /may fail/)
      .save({ 't-3/notes.md': 'mine' })
      .asks('rm -rf t-*', /t-3\/notes\.md/);
  });

  it('asks about a file that changed while the agent ran nothing', () => {
    const session = withScratch()
      .run('true &')
      .prompt(Date.now() + 2 * MINUTE)
      .passes('rm -rf scratch');
    const meanwhile = new Date(Date.now() + MINUTE);
    utimesSync(join(session.project, 'scratch', 'a.txt'), meanwhile, meanwhile);
    session.asks('rm -rf scratch', /Deletes 1 file/);
  });

  it('follows links', () => {
    withScratch()
      .run('ln -s ../src scratch/code')
      .passes('rm -rf scratch')
      .asks('rm -rf scratch/code/', 'Deletes 2 files that are in git.')
      .asks('rm -rf scratch/code/*', /Deletes 2 files/)
      .asks('rm -rf scratch/*/', /known only when/)
      .asks('rm -rf scratch/*/cart.ts', /through a link/)
      .asks('cd scratch/code && rm -rf ../src', /through a link/)
      .asks('rm -rf scratch/code/', NOT_MADE, PAST);

    const unseen = withScratch();
    symlinkSync('../src', join(unseen.project, 'scratch', 'code'));
    symlinkSync('scratch', join(unseen.project, 'shortcut'));
    unseen.asks('rm -rf scratch/code/', /Deletes 2 files/).passes('rm -rf shortcut/*');
    renameSync(join(unseen.project, 'scratch'), join(unseen.project, 'away'));
    symlinkSync('src', join(unseen.project, 'scratch'));
    unseen.asks('rm -rf scratch/', /Deletes 2 files/);
  });

  it('passes what a write, `mktemp` or a program made', () => {
    const session = new Session().save({ 'orders.db': 'mine' });
    session.write('notes/plan.md').write('src/new.ts').passes('rm -rf notes').passes('rm -r src/new.ts');
    session.asks('rm -rf src', /Deletes 3 files/);
    session
      .run('touch trial.db orders.db')
      .passes('rm trial.db')
      .asks('rm orders.db', /Deletes 1 file/);
    session.run(`mktemp -d -p ${scratchFolder()}`);
    session.passes(`rm -rf ${session.output}`).passes(`rm -rf ${session.output}`, PAST);
    session.run(`mktemp >/dev/null -p ${scratchFolder()}; ls -d $PWD/orders.db $PWD/src`).asks('rm -rf src', /Deletes/);
  });

  it('passes what has come back since the agent deleted it, until the user has had a turn', () => {
    const session = new Session()
      .save({ 'shop.db': 'mine' })
      .asks('rm -f shop.db', /Deletes 1 file/)
      .removed('shop.db');
    session.ran('npm run seed', '', 0, () => session.save({ 'shop.db': 'seeded' }));
    session.passes('rm -f shop.db').passes('rm -f shop.db', PAST);
    session
      .prompt()
      .asks('rm -f shop.db', /Deletes 1 file/)
      .asks('rm -f shop.db', NOT_MADE, PAST);

    new Session()
      .removed('src')
      .run('git checkout-index src/cart.ts src/tax.ts')
      .asks('rm -rf src', /Deletes 2/);
    const stashed = new Session()
      .save({ 'data/orders.csv': 'mine' })
      .run('git stash -u')
      .removed('data')
      .run('git stash pop');
    stashed.asks('rm -rf data', /Deletes 1 file/).asks('rm -rf data', NOT_MADE, PAST);
    withScratch()
      .removed('scratch')
      .save({ 'scratch/notes.md': 'mine' })
      .asks('rm -rf scratch', /Deletes 1 file/);
  });

  it('does not count what the user made by a command of their own', () => {
    const session = new Session();
    const [start, end] = session.during(() => session.save({ 'mine/notes.md': 'mine' }));
    const typed = [
      record('user', '<bash-input>mkdir mine</bash-input>'),
      record('user', '<bash-stdout></bash-stdout>'),
    ];
    session.add(typed, start, end).asks('rm -rf mine', /Deletes 1 file/);
  });

  it("passes the host's scratch folder of this session alone", () => {
    const [own, other] = [SESSION_ID, 'another-session'].map((id) => join(scratchFolder(), id, 'scratchpad', 'trial'));
    const session = new Session().ran('npm run trial', '', 0, () =>
      [own, other].map((path) => mkdirSync(path, { recursive: true })),
    );
    session.passes(`rm -rf ${own}`).passes(`rm -rf ${own}`, PAST).asks(`rm -rf ${other}`, NOT_MADE);
  });

  it('tells one machine from another', () => {
    new Session()
      .ran("ssh staging 'rm -rf /srv/trial && mkdir -p /srv/trial'")
      .prompt()
      .passes("ssh staging 'rm -rf /srv/trial'")
      .asks("ssh prod 'rm -rf /srv/trial'", NOT_MADE)
      .asks('rm -rf /srv/trial', /does not exist/)
      .ran('rsync -a src/ staging:/srv/trial/')
      .asks("ssh staging 'rm -rf /srv/trial'", NOT_MADE);
  });

  it('asks about a folder that is no longer there', () => {
    const session = withScratch();
    rmSync(join(session.project, 'scratch'), { recursive: true });
    session.asks('rm -rf scratch', /does not exist/);
  });

  it('asks where the host hides the folder that the command starts in', () => {
    const session = withScratch();
    const inTerminal = { tool_name: 'run_in_terminal' };
    session
      .asks('rm -rf scratch', /known only when/, inTerminal)
      .passes(`rm -rf ${session.project}/scratch`, inTerminal);
  });

  describe("in a user's pack", () => {
    const pack = (text) => ({ '.claude/truthgate/packs/destructive/house.txt': text });

    it('applies where the entry names it', () => {
      withScratch()
        .save(pack('# look: files\n^shipit purge\n'))
        .passes('shipit purge --force scratch')
        .asks('shipit purge src', /Deletes 2 files/)
        .asks('shipit purge', /names no path/)
        .asks('shipit purge scratch --also=src', /may name a path/);
    });

    it('does not answer for an entry that names none', () => {
      const { verdict, reason } = withScratch().save(pack('^rm .*scratch\n')).judge('rm -rf scratch');
      assert.equal(verdict, 'ask');
      assert.match(reason, /house\.txt:1/);
    });
  });
});
