import assert from 'node:assert/strict';
import { scratchFolder } from '../../support/scratch.js';
import { controlOf, verifyChecks } from '../support.js';

const search = (key, text) => ({ type: 'file_contains', name: 'search', path: 'a.txt', key, text, control: true });
const exists = (path) => ({ type: 'file_exists', name: 'exists', path, nonEmpty: false, control: true });

describe('the control of a file check', () => {
  const root = scratchFolder({ 'a.txt': 'pear 12\n' });

  for (const check of [
    search('contains', ''),
    search('regex', 'pear|'),
    search('regex', '\\S'),
    search('regex', '(?!.*plum)'),
    search('not_regex', 'a\\Zb'),
    exists('.'),
    exists('..'),
  ]) {
    it(`flags ${check.key ?? 'path'} ${JSON.stringify(check.text ?? check.path)}`, async () => {
      assert.equal((await controlOf(root, check)).outcome, 'survived');
    });
  }

  for (const check of [
    search('contains', 'pear'),
    search('regex', '\\d{2}'),
    search('regex', '(?s)\\A(?!.*plum)'),
    search('regex', '^[^\\t]*$'),
    search('not_contains', 'plum'),
    search('not_regex', '[A-Z]{3}-\\d+'),
  ]) {
    it(`gives a text that really fails ${check.key} ${JSON.stringify(check.text)}`, async () => {
      const { outcome, failingText } = await controlOf(root, check);
      assert.equal(outcome, 'caught');
      const [{ verdict }] = await verifyChecks(scratchFolder({ 'a.txt': failingText }), [check]);
      assert.equal(verdict, 'failed');
    });
  }

  it('lets a path inside the project stand', async () => {
    assert.equal((await controlOf(root, exists('a.txt'))).outcome, 'caught');
  });

  it('leaves a regex that can never match as failed', async () => {
    assert.equal((await verifyChecks(root, [search('regex', '$\\d')]))[0].verdict, 'failed');
  });
});
