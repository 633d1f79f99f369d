import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../support/programs.js';
import { assertFlags } from './support.js';

const flags = (marked, file = 'allow/house.txt') => assertFlags('broad-exemption', file, marked);

describe('broad-exemption', () => {
  const FLAGGED = {
    'in every folder': String.raw`
      ^rm -rf \*$
      ^rm -fr \./\* dist$
      ^rm -rf \.$
      ^rm -rf \.\./\*$
      ^rm -rf (dist|\*)$
      ^rm -rf [^ ]+$
      ^find \. -delete$
      ^git checkout -- \.$
      ^remove-item \* -Recurse$`,
    'whatever a pipe': String.raw`
      ^rm -rf$
      rm -rf
      ^rm -rf \{}$
      ^rm -rf \$f$
      ^rm -rf \$OUT/\*$
      ^rm -rf \$\(find:tmp\)$
      ^remove-item -Recurse -Force$
      ^docker rm -f$
      ^docker volume rm \$\(\)$
      ^git branch -D$
      ^kubectl delete pod -n demo$`,
  };
  for (const [cause, entries] of Object.entries(FLAGGED)) {
    for (const entry of entries.trim().split(/\n +/)) {
      it(`flags ${entry}`, () => assert.ok(flags(`«${entry}»`)[0].message.includes(cause)));
    }
  }

  it('is silent on entries that name what they exempt', () => {
    flags(String.raw`
      ^docker rm -f test-db$
      ^docker stop test-[a-z]+$
      ^docker compose (down|stop|rm -f)$
      ^rm -rf build/\*$
      ^rm -rf \*\.egg-info$
      ^rm -rf /tmp/shop/.*$
      ^rm -rf \$TMPDIR/shop$
      ^rm -rf \.next$
      ^find \. -name \*\.pyc -delete$
      ^git reset --hard$
      ^git branch -D agent/[a-z-]+$
      ^kubectl delete pod --all -n demo$
      ^kubectl delete pod .* -n demo$
      ^kubectl delete -f demo\.yaml$
      ^kubectl delete pod/demo$
      ^psql shop_test .*<<< truncate
      ^in \./build: rm -rf \*$
      # unless: ^rm -rf ?[^a-z]*$
      ^rm -rf [^/]*$`);
  });

  it('is silent on the bundled pack, and in other folders', () => {
    flags(readFileSync(join(ROOT, 'packs/allow/disposable.txt'), 'utf8'), 'allow/disposable.txt');
    flags('^rm -rf \\*$', 'destructive/house.txt');
  });

  it('flags what an earlier Allow wrote, and not what was added to its file by hand', () => {
    const entry = '^docker rm -f test-db$';
    const [{ message }] = flags(`# case-sensitive\n«${entry}»\n^docker stop web$`, 'allow/approved.txt');
    assert.match(message, /earlier Allow/);
    flags(`# case-sensitive\n${entry}`);
  });
});
