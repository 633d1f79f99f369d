// Each session is one window on a new copy of its files. Its tests are in the folder of the same name.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runCli } from '../support/programs.js';
import { pathWith } from '../support/sandboxes.js';
import { scratchEnvironment, scratchFolder } from '../support/scratch.js';
import { CHANGE, commitAndChange, PROJECT } from './support/changed-project.js';

const MIXED_SPEC = `checks:
  - name: readme explains usage
    type: file_contains
    path: README.md
    contains: '## Usage'
  - name: changelog has the release
    type: file_contains
    path: CHANGELOG.md
    contains: 2.0.0
  - name: schema is valid
    type: command
    run: schema-checker-that-is-absent
  - name: smoke test
    type: command
    run: echo ok
  - name: load test
    type: command
    run: node wait.js
    enabled: false
`;

const GOOD_SPEC = `root: ..
checks:
  - name: readme has a title
    type: file_contains
    path: README.md
    regex: '\\A# \\w'
  - name: changelog exists
    type: file_exists
    path: CHANGELOG.md
`;

const commandSpec = (name, run) => `checks:\n  - name: ${name}\n    type: command\n    run: ${run}\n`;

const sample = (name, contains, knownPass) => ({
  check: { name, type: 'file_contains', path: 'README.md', contains },
  known_pass: knownPass,
});

const SHOP = {
  '.vscode/settings.json': { 'truthgate.specFiles': ['**/truthgate.yaml', 'specs/*.yaml'] },
  'truthgate.yaml': MIXED_SPEC,
  'specs/good.yaml': GOOD_SPEC,
  'specs/slow.yaml': commandSpec('endless', 'node wait.js'),
  'specs/wait.js': `require('fs').writeFileSync('pid', String(process.pid)); console.log('still ' + 'waiting'); setInterval(() => {}, 1000);`,
  'node_modules/library/truthgate.yaml': MIXED_SPEC,
  'README.md': '# Shop\n\n## Usage\n\nRun it.\n',
  'CHANGELOG.md': '# 1.0.0\n',
  'deploy.yaml': 'checks: [.*]\n',
  'notes.txt': '(unclosed\n',
  'packs/destructive/draft.txt': '^tenantctl purge\n',
  'packs/locale/en.house.txt': '[positive_closeout]\nshipshape\n',
  'checks.truthgate.samples.json': [
    sample('usage is documented', '## Usage', true),
    sample('has a title', '# Shop', true),
    sample('says how to run it', 'Run it', true),
    sample('licence is named', 'MIT', false),
    sample('install is documented', '## Install', false),
    sample('<b>examples</b> are given', 'Run', false),
  ],
};

const shippingTest = (cents) => `const { isFree } = require('../src/shipping.js');
require('node:test')('ships ${cents} free', () => require('node:assert').ok(isFree(${cents})));
`;

function within(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
}

function examples() {
  const paths = readdirSync(join(ROOT, 'examples'), { recursive: true }).map((name) => join('examples', name));
  const files = paths.filter((path) => statSync(join(ROOT, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(ROOT, path))]));
}

const CHANGED_PROJECT = {
  trusted: true,
  open: 'checkout',
  files: () => within('checkout', PROJECT),
  prepare: (folder) => commitAndChange(folder, CHANGE),
};

const NO_SPEC = { trusted: true, open: 'blog', files: () => ({ 'blog/README.md': '# Blog\n' }) };

function userInstall() {
  const variables = { CLAUDE_CONFIG_DIR: scratchFolder() };
  runCli(['hooks', 'install', '--scope', 'user'], { env: scratchEnvironment(variables) });
  return variables;
}

export const SESSIONS = {
  project: { trusted: true, open: 'my shop', files: () => within('my shop', SHOP) },
  results: { trusted: true, open: 'shop', files: () => ({ 'shop/README.md': '' }) },
  'multi-root': {
    trusted: true,
    open: 'both.code-workspace',
    files: () => ({
      'both.code-workspace': { folders: [{ path: 'api' }, { path: 'web' }] },
      'api/deploy.yaml': 'services: {}\n',
      'api/notes.txt': 'Not a pack.\n',
      'web/package.json': { scripts: { test: 'node --test' } },
    }),
  },
  'no-spec': NO_SPEC,
  'user-hook': { ...NO_SPEC, variables: userInstall },
  restricted: {
    trusted: false,
    open: 'stranger',
    files: () => within('stranger', { ...SHOP, 'truthgate.yaml': commandSpec('leaves a mark', 'touch ran || true') }),
  },
  'no-sandbox': {
    trusted: true,
    open: 'app',
    variables: () => ({ PATH: pathWith('none') }),
    files: () =>
      within('app', {
        // A project's own files cannot consent.
        '.vscode/settings.json': { 'truthgate.unconfinedControls': true, unconfinedControls: true },
        'truthgate.yaml': commandSpec('starts', 'node src/app.js'),
        'src/app.js': 'exports.name = "app";\n',
      }),
  },
  prove: CHANGED_PROJECT,
  // A window asks for consent only once, so Verify's session cannot serve.
  'prove-no-sandbox': { ...CHANGED_PROJECT, variables: () => ({ PATH: pathWith('none') }) },
  newcomer: {
    trusted: true,
    open: 'shop',
    files: () =>
      within('shop', {
        'package.json': { scripts: { test: 'node --test' } },
        'src/shipping.js': 'exports.isFree = (cents) => cents > 5000;\n',
        'test/shipping.test.js': shippingTest(9000),
      }),
    prepare: (folder) =>
      commitAndChange(folder, {
        'src/shipping.js': 'exports.isFree = (cents) => cents >= 5000;\n',
        'test/limit.test.js': shippingTest(5000),
      }),
  },
  tour: { trusted: true, open: 'examples', files: examples },
};
