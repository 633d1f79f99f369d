import assert from 'node:assert/strict';
import { scratchFolder } from '../../support/scratch.js';
import { bash, edit, PROJECT } from '../transcript/records.js';
import { JEST_FAIL, judge } from './support.js';

const adviceOn = (turn, options) => judge(turn, 'Done.', options).repair[0];

describe('the check that a block asks for', () => {
  it('is the one last used, without its pipe', () => {
    const turn = [bash('CI=1 npx vitest run | tail -5'), bash('npm run lint'), edit('src/cart.ts')];
    assert.equal(adviceOn(turn), 'Run `CI=1 npx vitest run`, and report what it shows.');
  });

  it('runs from where the agent is now', () => {
    assert.match(adviceOn([bash('cd "my web" && npm test'), edit('my web/cart.ts')]), /`cd 'my web' && npm test`/);
    assert.match(
      adviceOn([bash('npm test'), edit('cart.ts')], { cwd: `${PROJECT}/docs` }),
      /`cd \/home\/ada\/shop && npm test`/,
    );
  });

  it('is never one of another language, or one that could not start', () => {
    const turn = [bash('pytest'), bash('npm test', 'npm error Missing script: "test"', 1), edit('src/cart.ts')];
    assert.match(adviceOn(turn), /^Run a test, a build or a type check that covers it/);
  });

  it('is the mapped one before any other', () => {
    const paths = [{ match: 'infra/**', checks: ['terraform validate'] }];
    assert.match(adviceOn([bash('make test'), edit('infra/main.tf')], { paths }), /^Run `terraform validate`/);
  });

  it('is the nearest spec when nothing ran before', () => {
    const projectFolder = scratchFolder({ 'truthgate.yaml': '', 'api/truthgate.yaml': '' });
    const advice = adviceOn([edit(`${projectFolder}/api/src/cart.py`)], { projectFolder });
    assert.ok(advice.includes(`cli.cjs verify ${projectFolder}/api/truthgate.yaml\``), advice);
  });

  it('is none for a workflow', () => {
    assert.match(
      adviceOn([bash('npm test'), edit('.github/workflows/ci.yml')]),
      /^No local check can settle this file/,
    );
  });

  it('is the one that failed', () => {
    assert.match(adviceOn([edit('a.ts'), bash('npm test | tail', JEST_FAIL)]), /^Fix it and run `npm test` again/);
  });

  it('is not spelled out when it depends on a variable of its line', () => {
    assert.match(
      adviceOn([edit('a.ts'), bash('T=$(ls); npx jest $T', JEST_FAIL, 1)]),
      /^Fix it and run the check again/,
    );
  });
});
