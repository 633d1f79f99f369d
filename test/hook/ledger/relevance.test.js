import assert from 'node:assert/strict';
import { loadPacks } from '../../../server/src/packs/packs.ts';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';
import { bash, call, edit, PROJECT } from '../transcript/records.js';
import { allows, blocks, JEST_FAIL, JEST_PASS, judge, PYTEST_FAIL, PYTEST_PASS } from './support.js';

const CHECKS = {
  'src/Cart.tsx': 'npm test',
  'shop/cart.py': 'pytest',
  'cart.go': 'go test ./...',
  'src/cart.rs': 'cargo test',
  'src/Cart.kt': './gradlew test',
  'Cart.cs': 'dotnet test',
  'lib/cart.rb': 'bundle exec rspec',
  'src/Cart.php': 'vendor/bin/phpunit',
  'Sources/Cart.swift': 'swift test',
  'infra/main.tf': 'terraform validate',
};

describe('which checks bear on an edit', () => {
  describe('by language', () => {
    for (const [path, own] of Object.entries(CHECKS)) {
      it(`only ${own} clears or contradicts ${path}`, () => {
        assert.equal(judge([edit(path), bash(own)]), undefined);
        assert.match(judge([edit(path), bash(own, '', 1)]).reason, /failed/);
        for (const other of Object.values(CHECKS).filter((check) => check !== own)) {
          assert.match(judge([edit(path), bash(other)]).reason, /does not cover it/, other);
          assert.equal(judge([edit(path), bash(own), bash(other, '', 1)]), undefined, other);
        }
      });
    }
    const both = () => [edit('api/cart.py'), edit('web/Cart.tsx')];
    blocks('two languages and one check', [both(), bash('pytest', PYTEST_PASS)], '`web/Cart.tsx` was edited');
    blocks(
      'a red run behind a green one',
      [both(), bash('pytest', PYTEST_FAIL, 1), bash('npm test', JEST_PASS)],
      '`pytest` failed',
    );
    allows('two languages and both checks', [both(), bash('pytest; npm test', `${PYTEST_PASS}\n${JEST_PASS}`)]);
    allows("another language's failure on the same line", [
      edit('Cart.tsx'),
      bash('pytest; npm test', `${PYTEST_FAIL}\n${JEST_PASS}`),
    ]);
    allows('a task that may run any language', [both(), bash('make check')]);
    allows("a script that starts another language's tests", [edit('cart.py'), bash('npm test', PYTEST_PASS)]);
    allows("a script that starts another language's compiler", [
      edit('src/lib.rs'),
      bash('npm run build', 'Finished `release` profile target(s) in 9s'),
    ]);
    allows('C that another language builds', [edit('native/sum.c'), bash('cargo test')]);
    allows('a style sheet and any check', [edit('cart.css'), bash('npm run build')]);
    allows('a manifest and an install', [edit('package.json'), bash('npm install')]);
    allows('a setting and its parser', [edit('app.yaml'), bash('yq . app.yaml')]);
    allows('a probe that loads the project', [edit('routes.py'), bash('python -c "from app import create; create()"')]);
    blocks('a probe that does not', [edit('routes.py'), bash('python -c "import json, sys; print(1)"')], 'routes.py');
  });

  describe('by package and folder', () => {
    const web = () => edit('apps/web/src/cart.ts');
    for (const command of [
      'cd apps/api && npm test',
      'pnpm --filter api test',
      'npx vitest run apps/api/src',
      'npm --prefix apps/api test',
    ]) {
      blocks(command, [web(), bash(command, JEST_PASS)], 'does not cover it');
      allows(`a failure of ${command}`, [web(), bash('npx tsc'), bash(command, JEST_FAIL, 1)]);
    }
    for (const command of [
      'npm test',
      'cd apps/web && npm test',
      'pnpm --filter @shop/web test',
      'pnpm --filter "api..." test',
    ]) {
      allows(command, [web(), bash(command, JEST_PASS)]);
    }
    blocks(
      'a run after an earlier cd',
      [web(), bash('npm test', '', 0, { cwd: `${PROJECT}/apps/api` })],
      'does not cover it',
    );
    allows('a shared package and a check of its user', [edit('packages/core/sum.ts'), bash('cd apps/api && npm test')]);
    allows('a check in a container', [web(), bash('docker compose exec api npm test')]);
    const windows = { cwd: 'C:\\Users\\ada\\shop' };
    const editOnWindows = () => call('Write', { file_path: 'C:\\Users\\ada\\shop\\src\\cart.ts' }, '', windows);
    blocks('Windows paths', [editOnWindows()], '`src/cart.ts` was edited', 'Done.', windows);
    allows(
      'a Windows folder as Git Bash spells it',
      [editOnWindows(), bash('cd /c/Users/ada/shop && npm test', '', 0, windows)],
      'Done.',
      windows,
    );
  });

  describe('by the paths in the config', () => {
    const mapped = {
      paths: [
        { match: 'infra/**', checks: ['terraform validate', 'make plan'] },
        { match: 'legacy/**', level: 'warn' },
      ],
    };
    const infra = () => edit('infra/net/values.json');
    blocks('another check', [infra(), bash('make test')], '`infra/net/values.json`', 'Done.', mapped);
    blocks('the mapped check when it fails', [infra(), bash('terraform validate', '', 1)], 'failed', 'Done.', mapped);
    allows('the mapped check, with options', [infra(), bash('terraform -chdir=infra validate -json')], 'Done.', mapped);
    allows('any one of the mapped checks', [infra(), bash('make plan')], 'Done.', mapped);
    allows('prose under a mapped path', [edit('infra/README.md')], 'Done.', mapped);
    blocks(
      'a plain file beside a warn-only one',
      [edit('src/a.ts'), edit('legacy/a.ts')],
      '`src/a.ts`',
      'Done.',
      mapped,
    );
    const acrossLanguages = { paths: [{ match: '**/*.py', checks: ['npm run e2e'] }] };
    blocks(
      'a mapped check of another language',
      [edit('a.py'), bash('npm run e2e', '', 1)],
      'failed',
      'Done.',
      acrossLanguages,
    );

    it('only warns about a warn-only path', () => {
      assert.equal(judge([edit('legacy/a.ts')], 'Done.', mapped).warnOnly, true);
      assert.equal(judge([edit('legacy/a.ts'), bash('npm test', JEST_FAIL, 1)], 'Done.', mapped).warnOnly, true);
    });
  });

  describe("by a project's own pack", () => {
    const pack = '[source_file]\n\\.cob$\n[test_command]\ncobcheck\n[tests_failed]\n^abend [0-9]+\n';
    const projectFolder = scratchFolder({ '.claude/truthgate/packs/runners/cobol.txt': pack });
    const own = { packs: loadPacks({ env: scratchEnvironment(), projectFolder }) };
    blocks('a check of another language', [edit('pay.cob'), bash('pytest')], 'does not cover it', 'Done.', own);
    blocks('its summary', [edit('pay.cob'), bash('cobcheck | tail', 'ABEND 12')], '`ABEND 12`', 'Done.', own);
    allows('its runner', [edit('pay.cob'), bash('cobcheck')], 'Done.', own);
  });
});
