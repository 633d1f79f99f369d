import assert from 'node:assert/strict';
import { followLines } from '../../client/src/prove/follow-lines.ts';

/** Where each line of `before` is in `after`. One that was deleted is negative. */
function places(before, after) {
  const follow = followLines(before, after);
  return before.split('\n').map((_, index) => {
    const { line, deleted } = follow(index + 1);
    return deleted ? -line : line;
  });
}

describe('following lines through an edit', () => {
  for (const [title, before, after, expected] of [
    ['moves them below an insertion', 'a\nb\nc', 'a\nnew\nb\nc', [1, 3, 4]],
    ['says where a deleted line stood', 'a\nb\nc', 'a\nc', [1, -2, 2]],
    ['keeps a line that was retyped', 'a\nb\nc', 'a\nB\nc', [1, 2, 3]],
    ['puts lines that were joined on the same line', 'a\nb\nc\nd', 'a\nbc\nd', [1, 2, 2, 3]],
    ['keeps lines that were indented into a block', 'a\nb', '{\n  a\n  b\n}', [2, 3]],
    ['sees no change in line endings or a byte order mark', 'a\nb\n', '\ufeffa\r\nb\r\n', [1, 2, 3]],
  ]) {
    it(title, () => assert.deepEqual(places(before, after), expected));
  }

  it('puts a line past the end on the last line', () => {
    assert.deepEqual(followLines('a\nb', 'new\na\nb')(9), { line: 3, deleted: false });
  });

  it('leaves the lines of a file that was rewritten where they were', () => {
    const text = (word) => Array.from({ length: 5000 }, (_, index) => `${word} ${index}`).join('\n');
    assert.deepEqual(followLines(text('old'), text('new'))(4000), { line: 4000, deleted: false });
  });
});
