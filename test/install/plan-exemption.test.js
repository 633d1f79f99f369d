import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readBlocks } from '../../server/src/hook/block-log.ts';
import { planExemption } from '../../server/src/install/plan-exemption.ts';
import { replaceFiles } from '../../server/src/system/replace-files.ts';
import { lintPack } from '../lint/pack/support.js';
import { HookBench, shell } from '../support/hook-bench.js';
import { scratchFolder } from '../support/scratch.js';
import { TestSite } from './support.js';

const APPROVED = 'packs/allow/approved.txt';
const POWERSHELL = { tool_name: 'PowerShell' };

const passes = (bench, command, more) => bench.send(shell(command, more)).verdict === 'allow';

function blockOf(bench, command, more) {
  assert.ok(!passes(bench, command, more), `${command} is not stopped`);
  return readBlocks(bench.env)[0];
}

function allow(bench, command, more) {
  const plan = planExemption(blockOf(bench, command, more), bench.env);
  replaceFiles([{ path: plan.path, text: plan.after }]);
  assert.ok(passes(bench, command, more), `${command} is still stopped by\n${plan.added}`);
  return plan;
}

/** The engine as one of the copies that a site has installed. */
function benchOf(site, scope) {
  const bench = new HookBench({}, { ...site.env, CLAUDE_PROJECT_DIR: site.projectFolder });
  bench.project = site.projectFolder;
  bench.hookFolder = join(scope === 'user' ? site.env.HOME : site.projectFolder, '.claude', 'truthgate');
  return bench;
}

describe('an exemption made from a block', () => {
  // The command that is allowed, and then those that must still be stopped.
  const TWINS = {
    folder: [
      [
        'cd build && rm -rf *',
        'cd ~ && rm -rf *',
        'rm -rf *',
        'cd build && cd .. && rm -rf *',
        'cd build && rm -rf * ..',
      ],
      [
        'cd out && rm -rf *',
        'cd out; rm -rf *',
        'cd out || rm -rf *',
        'cd out && ls; rm -rf *',
        'false && cd out\nrm -rf *',
      ],
      ['cd /srv/cache && rm -rf *', 'cd /srv && rm -rf *'],
      ['(cd build && rm -rf *)', '(cd build) && rm -rf *'],
      ['git -C api reset --hard', 'git -C web reset --hard', 'git reset --hard'],
      ['git reset --hard', 'GIT_DIR=../x/.git git reset --hard', 'env -C .. git reset --hard'],
      ['cd a && rm -rf * && cd ../b && rm -rf *', 'cd a && rm -rf * && cd .. && rm -rf *', 'cd b && rm -rf *'],
      ['for i in 1 2; do rm -rf *; done', 'for i in 1 2; do rm -rf *; cd ..; done'],
      ['wipe() { rm -rf *; }; cd build && wipe', 'wipe() { rm -rf *; }; cd ~ && wipe'],
      ["trap 'rm -rf *' EXIT; cd build", "trap 'rm -rf *' EXIT; cd ~"],
    ],
    host: [
      ['ssh staging "rm -rf /srv/app"', 'ssh prod "rm -rf /srv/app"', 'rm -rf /srv/app'],
      [
        'ssh staging <<EOF\nrm -rf /srv/app\nEOF',
        'ssh prod <<EOF\nrm -rf /srv/app\nEOF',
        'ssh staging <<EOF\ncd /\nrm -rf /srv/app\nEOF',
      ],
      ['docker exec test-db psql -c "DROP TABLE t"', 'docker exec shop-db psql -c "DROP TABLE t"'],
      ['kubectl --context dev exec web -- rm -rf /data', 'kubectl --context prod exec web -- rm -rf /data'],
      [
        'kubectl delete ns demo',
        'kubectl config use-context prod && kubectl delete ns demo',
        'kubectx prod; kubectl delete ns demo',
      ],
      ['DOCKER_HOST=ssh://ci docker rm -f db', 'DOCKER_HOST=ssh://prod docker rm -f db', 'docker rm -f db'],
      [
        'docker rm -f db',
        'export DOCKER_HOST=ssh://prod; docker rm -f db',
        '. prod.sh && docker rm -f db',
        'sudo docker rm -f db',
      ],
      ['aws-vault exec dev -- terraform destroy', 'aws-vault exec prod -- terraform destroy'],
    ],
    input: [
      ["find tmp -name '*.log' | xargs rm -rf", 'find / | xargs rm -rf', 'find tmp | xargs rm -rf'],
      ['find tmp | while read f; do rm -rf "$f"; done', 'find ~ | while read f; do rm -rf "$f"; done'],
      ['while read f; do rm -rf "$f"; done < old.txt', 'while read f; do rm -rf "$f"; done < all.txt'],
      ['{ xargs rm -rf; } < old.txt', '{ xargs rm -rf; } < all.txt'],
      ['for d in a b; do rm -rf "$d"; done', 'for d in a ~; do rm -rf "$d"; done'],
      ['xargs -a old.txt rm -rf', 'xargs -a all.txt rm -rf'],
      ['docker rm -f $(docker ps -qf name=test)', 'docker rm -f $(docker ps -q)'],
      ['D=$(cat old.txt); rm -rf "$D"', 'D=$(cat all.txt); rm -rf "$D"'],
      ['cd web && D=out && rm -rf "$D"', 'cd web && D=src && rm -rf "$D"'],
      [`sh -c 'rm -rf "$1"' _ out`, `sh -c 'rm -rf "$1"' _ src`],
      [`ls | awk '{print $NF}' | xargs rm -rf`, `ls / | awk '{print $NF}' | xargs rm -rf`],
      [
        "psql t <<'EOF'\nDELETE FROM a WHERE 'x' = 'x';\nDROP TABLE b; -- $old\nEOF",
        "psql t <<'EOF'\n\\c shop\nDROP TABLE b;\nEOF",
      ],
      ['rm -rf "$HOME/.cache/shop # old"', 'rm -rf "$HOME/.cache/shop" # old'],
    ],
    'place in the line': [['rm -rf out', 'rm -rf out && rm -rf src', 'rm -rf out $(git clean -fdx)', 'rm -rf OUT']],
  };
  for (const [kept, rows] of Object.entries(TWINS)) {
    for (const [command, ...twins] of rows) {
      it(`keeps the ${kept} of ${JSON.stringify(command)}`, () => {
        const bench = new HookBench();
        const { after } = allow(bench, command);
        assert.deepEqual(
          twins.filter((twin) => passes(bench, twin)),
          [],
        );
        assert.deepEqual(lintPack('allow/approved.txt', after), []);
      });
    }
  }

  it('keeps the input in PowerShell', () => {
    const bench = new HookBench();
    allow(bench, '$Old = "logs"; Get-ChildItem $old | ForEach-Object { Remove-Item $_ -Recurse }', POWERSHELL);
    assert.ok(
      !passes(bench, '$Old = "src"; Get-ChildItem $old | ForEach-Object { Remove-Item $_ -Recurse }', POWERSHELL),
    );
  });

  it('keeps the rest of a pipeline that is stopped as a whole', () => {
    const bench = new HookBench({ 'packs/destructive/house.txt': '^shipit list \\| shipit purge\n' });
    allow(bench, 'shipit list | shipit purge --stage dev');
    assert.ok(!passes(bench, 'shipit list | shipit purge --stage prod'));
  });

  it("keeps the agent's own folder, however it got there", () => {
    const bench = new HookBench();
    const build = join(bench.project, 'build');
    assert.equal(allow(bench, 'rm -rf *', { cwd: build }).added, '# case-sensitive\n^in \\./build: rm -rf \\*$\n');
    assert.deepEqual(
      [
        passes(bench, `cd ${build} && rm -rf *`, { cwd: bench.env.HOME }),
        passes(bench, '# Start afresh.\ngit status; cd build && ls -l && rm -rf * && npm run build'),
        passes(bench, 'rm -rf *'),
        passes(bench, 'cd build && rm -rf *', { cwd: bench.env.HOME }),
      ],
      [true, true, false, false],
    );
  });

  it('works in a project that is reached through a link', () => {
    const bench = new HookBench();
    const link = join(scratchFolder(), 'shop');
    symlinkSync(bench.project, link);
    bench.env.CLAUDE_PROJECT_DIR = link;
    assert.match(allow(bench, 'rm -rf out').added, /^\^in \\\.: /m);
  });

  it("works in a teammate's clone, and not on the first clone from there", () => {
    const [mine, theirs] = [new HookBench(), new HookBench()];
    const linesIn = ({ project }) => [
      `cd ${project}/web && rm -rf *`,
      `rm -rf "${project}/out"`,
      `git -C ${project} clean -fdx`,
    ];
    const { after } = linesIn(mine)
      .map((line) => allow(mine, line))
      .at(-1);
    assert.ok(!after.includes(mine.project));
    replaceFiles([{ path: join(theirs.hookFolder, APPROVED), text: after }]);
    assert.deepEqual(
      linesIn(theirs).filter((line) => !passes(theirs, line)),
      [],
    );
    assert.deepEqual(
      linesIn(mine).filter((line) => passes(theirs, line)),
      [],
    );
  });

  it("does not take a path on another machine for the project's", () => {
    const bench = new HookBench();
    assert.doesNotMatch(allow(bench, `ssh ci "rm -rf ${bench.project}/out"`).added, /<project>/);
  });

  it("keeps the project under the user's hook, and passes in the project's copy too", () => {
    const site = new TestSite();
    site.install({ scope: 'user' });
    site.install();
    const bench = benchOf(site, 'user');
    const elsewhere = { cwd: scratchFolder() };
    assert.equal(allow(bench, 'docker rm -f db').path, join(bench.hookFolder, APPROVED));
    allow(bench, 'docker rm -f db', elsewhere);
    assert.ok(passes(benchOf(site, 'project'), 'docker rm -f db'));

    bench.project = bench.env.CLAUDE_PROJECT_DIR = scratchFolder();
    assert.deepEqual([passes(bench, 'docker rm -f db'), passes(bench, 'docker rm -f db', elsewhere)], [false, false]);
  });

  describe('is refused', () => {
    for (const [command, cause] of [
      ['redis-cli -a swordfish FLUSHALL', /masked as a secret/],
      ['DB_PASS=swordfish docker rm -f test-db', /masked as a secret/],
      [`rm -rf out ${'logs/old.log '.repeat(700)}`, /log holds only its start/],
      ['rm -rf "$OUT"', /takes \$OUT from outside/],
      ['ssh "$HOST" rm -rf /srv/app', /takes \$HOST from outside/],
      [`ssh ci 'rm -rf $OUT'`, /takes \$OUT from outside/],
      [`find . -name x -exec sh -c 'rm -rf $OUT' \\;`, /takes \$OUT from outside/],
      ['for d in $DIRS; do rm -rf "$d"; done', /takes \$DIRS from outside/],
      ['OUT=$OUT/old; rm -rf "$OUT"', /takes \$OUT from outside/],
      ['OUT=old rm -rf "$OUT"', /takes \$OUT from outside/],
      ['(OUT=old); rm -rf "$OUT"', /takes \$OUT from outside/],
      ['test -d old && OUT=old; rm -rf "$OUT"', /takes \$OUT from outside/],
      ['cd - && rm -rf *', /folder that it runs in cannot be told/],
      ['cd "$(cat place)" && rm -rf *', /folder that it runs in cannot be told/],
      ['rm -rf out; if', /syntax error/],
      ['rm -rf .claude/truthgate', /the rule tamper also stops it/],
      ['rm -rf out && echo A=1 > .env', /the rule secret-writes also stops it/],
      [Array.from({ length: 51 }, (_, at) => `rm -rf d${at}`).join('\n'), /more than 50 entries/],
    ]) {
      it(`for ${JSON.stringify(command.slice(0, 60))}`, () => {
        const bench = new HookBench();
        assert.throws(() => planExemption(blockOf(bench, command), bench.env), cause);
      });
    }

    it('for a variable of the environment in PowerShell', () => {
      const bench = new HookBench();
      assert.throws(() => allow(bench, 'Remove-Item $env:OUT -Recurse', POWERSHELL), /takes \$env:OUT from outside/);
    });

    it('for a block that was logged without its folder', () => {
      const bench = new HookBench();
      assert.throws(
        () => planExemption({ ...blockOf(bench, 'rm -rf out'), cwd: undefined }, bench.env),
        /does not have the folder/,
      );
    });

    it('while an installed hook is outdated', () => {
      const site = new TestSite();
      site.install();
      const bench = benchOf(site, 'project');
      appendFileSync(join(bench.hookFolder, 'hook-tools.bundled'), '\n// An older build.\n');
      assert.throws(() => allow(bench, 'rm -rf out'), /outdated.*hooks install --scope project/);
    });

    it('but not for a secret or a variable after the command', () => {
      const { path } = allow(new HookBench(), 'docker rm -f db && docker run -e DB_PASS=swordfish "$IMAGE"');
      assert.match(readFileSync(path, 'utf8'), /\n\^in \\\.: docker rm -f db\$\n$/);
    });
  });
});

describe('an allow entry that is written by hand', () => {
  it('does not see the commands that a scoped line quotes', () => {
    const bench = new HookBench({ 'packs/allow/house.txt': 'docker rm -f test-db\n^in \\.: rm -rf out.*$\n' });
    assert.deepEqual(
      ['ssh ci docker rm -f test-db', 'rm -rf out/a', 'docker rm -f test-db; rm -rf src', 'rm -rf out; rm -rf src'].map(
        (line) => passes(bench, line),
      ),
      [true, true, false, false],
    );
  });
});
