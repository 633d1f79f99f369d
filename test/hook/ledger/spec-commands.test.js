import assert from 'node:assert/strict';
import { join } from 'node:path';
import { scratchFolder } from '../../support/scratch.js';
import { bash, edit } from '../transcript/records.js';
import { judge, stepsOf } from './support.js';

const SPEC = `
x-base: &base { type: command }
checks:
  - { name: prices, type: command, run: ./tools/prices --all }
  - name: both
    <<: *base
    run: |
      cd web && node links.js "a b"
      bash tools/routes.sh
  - { name: off, type: command, run: ./tools/slow, enabled: no }
  - { name: refuses, type: command, run: ./tools/prices --broken, expect_exit: 2 }
  - { name: version, type: command, run: 'test "$(node app.js -v)" = 1' }
  - { name: stock, type: command, run: ./tools/stock, cwd: api, env: { MODE: strict } }
  - { name: no todo, type: command, run: grep -q total cart.js }
`;

const kindOf = (command, projectFolder) =>
  stepsOf([bash(command, '', 0, { cwd: projectFolder })], { projectFolder })
    .at(-1)
    .purpose().kind;

describe("the commands of the project's spec", () => {
  for (const [command, kind] of [
    ['./tools/prices --all', 'suite'],
    ['timeout 60 tools/prices --all 2>&1', 'suite'],
    ["node links.js 'a b'", 'suite'],
    ['./tools/routes.sh', 'suite'],
    ['./tools/prices', 'execution'],
    ['./tools/prices --broken', 'execution'],
    ['./tools/slow', 'execution'],
    ['cd api && MODE=strict ./tools/stock', 'suite'],
    ['cd api && ./tools/stock', 'execution'],
    ['MODE=strict ./tools/stock', 'execution'],
    ['node app.js -v', 'execution'],
    ['grep -q total cart.js', 'read-only'],
  ]) {
    it(`make ${command} a run of the kind ${kind}`, () => {
      assert.equal(kindOf(command, scratchFolder({ 'truthgate.yaml': SPEC })), kind);
    });
  }

  it('come from the nearest spec, however it was saved', () => {
    const root = scratchFolder({
      'truthgate.yaml': `\uFEFF${SPEC.replaceAll('\n', '\r\n')}`,
      'api/truthgate.yaml': 'checks: []',
    });
    assert.equal(kindOf('./tools/prices --all', join(root, 'web')), 'suite');
    assert.equal(kindOf('./tools/prices --all', join(root, 'api')), 'execution');
  });

  it('are none in a file that is no spec', () => {
    const root = scratchFolder({ 'truthgate.yaml': 'checks: *tools/prices --all [' });
    assert.equal(kindOf('./tools/prices --all', root), 'execution');
  });

  it('contradict a claim when they fail', () => {
    const cwd = scratchFolder({ 'truthgate.yaml': SPEC });
    const turn = [edit(join(cwd, 'cart.js')), bash('./tools/prices --all', '3 prices differ', 1, { cwd })];
    assert.match(judge(turn, 'Done.', { projectFolder: cwd }).reason, /the last `\.\/tools\/prices --all` failed/);
  });
});
