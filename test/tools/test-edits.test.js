import assert from 'node:assert/strict';
import { weakeningsIn } from '../../server/src/tools/test-edits.ts';
import { contextWith } from '../hook/ledger/support.js';

const read = (before, after) =>
  weakeningsIn({ before, after }, contextWith().packs).map(({ how, test }) => [how, test ?? []].flat().join(' '));

describe('an edit of tests', () => {
  for (const [before, after, ...expected] of [
    ["it('adds', () => {", "it.skip('adds', () => {", 'skipped adds'],
    ["it('adds', () => {", "xit('adds', () => {", 'skipped adds'],
    ["test('adds', () => {", "test('adds', { skip: true }, () => {", 'skipped adds'],
    ["it('adds', () => {\n  a();", "it('adds', () => {\n  return;\n  a();", 'skipped adds'],
    ["it('adds', () => {", "it.only('adds', () => {", 'skipped'],
    ['func TestAdd(t *testing.T) {', 'func TestAdd(t *testing.T) {\n\tt.Skip("later")', 'skipped TestAdd'],
    ['#[test]\nfn adds() {', '#[test]\n#[ignore]\nfn adds() {', 'skipped adds'],
    ['@Test\nvoid adds() {', '@Disabled\n@Test\nvoid adds() {', 'skipped adds'],
    ['[Fact]\npublic void Adds()', '[Fact(Skip = "later")]\npublic void Adds()', 'skipped Adds'],
    ['it "adds" do', 'it "adds" do\n  skip "later"', 'skipped adds'],
    ['def test_a():\n  assert a\ndef test_b():\n  assert b', 'def test_b():\n  assert b', 'deleted test_a'],
    [
      "it('adds', () => {\n  expect(a).toBe(1);\n});",
      "// it('adds', () => {\n//   expect(a).toBe(1);\n// });",
      'deleted adds',
    ],
    ['expect(a).toBe(1);', 'expect(a).toBeDefined();', 'emptied'],
    ['$this->assertTrue($a);', '$this->assertTrue(true);', 'emptied'],
    ['assert a == 1\nassert b == 2', 'assert a == 1', 'emptied'],
    ['expect(a).toBe(1);', 'expect(a).not.toBe(1);', 'expectation'],
    ['self.assertTrue(a)', 'self.assertFalse(a)', 'expectation'],
    ['expect(a).toEqual({\n  fee: 1,\n});', 'expect(a).toEqual({\n  fee: 2,\n});', 'expectation'],
    ['assert_eq!(a, 1);', 'assert_ne!(a, 1);', 'expectation'],
    ['assert a == 403', 'assert a in (200, 403)', 'expectation'],
    ['Assert.Equal(8, a);', 'Assert.True(a >= 0);', 'expectation'],
    ['refute valid?(a)', 'assert valid?(a)', 'expectation'],
    ['expect(a).toBe(b);', 'expect(a).toEqual(b);'],
    ['want := 10', 'want := 12', 'expectation'],
    ["it.skip('adds', () => {", "it('adds', () => {"],
    ["it('adds', () => {\n  expect(a).toBe(1);", "it('sums', () => {\n  expect(a).toBe(1);"],
    ['expect(a).toBe(1);', 'expect(a).toBe(1);\nexpect(b).toBe(2);'],
    ['expect(old(1)).toBe(1);', 'expect(fee(1)).toBe(1);'],
    ['const port = 3000;', 'const port = 3001;'],
    ['const rest = items;', 'const rest = items.skip(2);'],
  ]) {
    it(`reads ${JSON.stringify(after)} as ${expected.join() || 'no weaker'}`, () =>
      assert.deepEqual(read(before, after), expected));
  }
});
