// A small project with an uncommitted change, in which each outcome and each kind of finding occurs.
import { commitAll, git } from '../../support/repositories.js';
import { writeFiles } from '../../support/scratch.js';

const SHIPPING = `export function subtotalOf(items) {
  let sum = 0;
  for (const item of items) sum += item.cents;
  return sum;
}

export function shippingCost(order) {
  if (order.subtotal > 5000) {
    return 0;
  }
  return 499;
}
`;

const CHANGED_SHIPPING = `export function subtotalOf(items) {
  return items.reduce((sum, item) => sum + item.cents, 0);
}

export function shippingCost(order) {
  if (order.subtotal >= 5000) {
    return 0;
  }
  if (order.express) {
    return 1299;
  }
  return 499;
}
`;

const TESTS = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shippingCost, subtotalOf } from '../src/shipping.js';
import '../scripts/setup.js';

test('charges for a small order', () => {
  assert.equal(shippingCost({ subtotal: 1200 }), 499);
});

test('ships a large order free', () => {
  assert.equal(shippingCost({ subtotal: 9000 }), 0);
});

test('adds up the items', () => {
  assert.equal(subtotalOf([{ cents: 250 }, { cents: 100 }]), 350);
});

test('counts an empty cart as zero', () => {
  assert.equal(subtotalOf([]), 0);
});
`;

const CHANGED_TESTS = `${TESTS.replace("test('counts", "test.skip('counts")}
test('ships free from exactly 50.00', () => {
  assert.equal(shippingCost({ subtotal: 5000 }), 0);
});
`;

const LABEL_TESTS = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { labelOf } from '../src/label.js';

test('prints the name in capitals', () => {
  assert.equal(labelOf({ name: 'ab' }), 'AB');
});
`;

// It writes ignored files, as real suites do. While build/hold exists, it gives its process id and waits.
const SETUP = `import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

mkdirSync('build', { recursive: true });
writeFileSync('build/pid', String(process.pid));
while (existsSync('build/hold')) await sleep(50);
`;

export const PROJECT = {
  '.gitignore': 'build/\n',
  '.vscode/settings.json': {
    'git.enabled': true,
    'editor.hover.above': false,
    'typescript.disableAutomaticTypeAcquisition': true,
    'typescript.tsserver.useSyntaxServer': 'always',
    'workbench.view.alwaysShowHeaderActions': true,
  },
  'package.json': { name: 'checkout', type: 'module', scripts: { test: 'node --test' } },
  'truthgate.yaml': 'checks:\n  - name: tests\n    type: command\n    run: node --test\n',
  'src/shipping.js': SHIPPING,
  'src/label.js': 'export const labelOf = (order) => order.name.toUpperCase();\n',
  'scripts/setup.js': SETUP,
  'test/label.test.js': LABEL_TESTS,
  'test/shipping.test.js': TESTS,
};

export const CHANGE = { 'src/shipping.js': CHANGED_SHIPPING, 'test/shipping.test.js': CHANGED_TESTS };

/** Makes the folder a repository whose one commit holds all its files, and then writes `change` over them. */
export function commitAndChange(folder, change) {
  git(folder, 'init');
  commitAll(folder);
  writeFiles(folder, change);
}
