import assert from 'node:assert/strict';
import { commentAbove } from '../../client/src/prove/waiver-edit.ts';

describe('where a waiver is written', () => {
  for (const [title, before, line, comment, after] of [
    ['at the indentation of its line', 'a {\n\tb\n}\n', 1, '// w', 'a {\n\t// w\n\tb\n}\n'],
    ['at that of the next code, for a blank line', 'a:\n\n  b\n', 1, '# w', 'a:\n  # w\n\n  b\n'],
    ['above a directive', 'a\n// @ts-expect-error\nb\n', 2, '// w', 'a\n// w\n// @ts-expect-error\nb\n'],
    ['above a continued line', 'a\r\nb = 1 + \\\r\n  2\r\n', 2, '# w', 'a\r\n# w\nb = 1 + \\\r\n  2\r\n'],
    ['above JSX', '(\n <a>\n  <b\n   c\n  >\n   {d}\n', 5, '// w', '(\n // w\n <a>\n  <b\n   c\n  >\n   {d}\n'],
    ['in a function inside JSX', '<a>\n {b(() =>\n  c\n', 2, '// w', '<a>\n {b(() =>\n  // w\n  c\n'],
    ['below #!', '#!/bin/sh\na\n', 0, '# w', '#!/bin/sh\n# w\na\n'],
    ['between #! and the next line', '#!/bin/sh\na\n', 1, '# w', '#!/bin/sh\n# w\na\n'],
    ['at the end', 'a\n', 5, '# w', 'a\n# w\n'],
    ['after a last line that has no line break', 'a', 1, '# w', 'a\n# w\n'],
    ['in an empty file', '', 0, '# w', '# w\n'],
  ]) {
    it(title, () => {
      const { offset, text } = commentAbove(before, line, comment);
      assert.equal(before.slice(0, offset) + text + before.slice(offset), after);
    });
  }
});
