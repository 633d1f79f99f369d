import assert from 'node:assert/strict';
import { withLastingIds } from '../../client/src/gate/check-ids.ts';

const listed = (names) => [...names].map((name) => ({ id: name, name }));

describe("a check's id, as its spec is edited", () => {
  for (const [title, lists, ids] of [
    ['follows it when it moves', ['ab', 'ba'], ['b', 'a']],
    ['follows it when it is renamed, however often', ['ab', 'ac', 'ad'], ['a', 'b']],
    ['is new for one that is put in front', ['ab', 'cab'], ['c', 'a', 'b']],
    ['does not pass to the next one on a deletion', ['ab', 'b'], ['b']],
    ['comes back with a check that was unreadable for a while', ['ab', '', 'ab'], ['a', 'b']],
    ['is never shared', ['a', 'b', 'baa'], ['a', "a'", "a''"]],
  ]) {
    it(title, () => {
      const last = lists.map(listed).reduce(withLastingIds);
      assert.deepEqual(
        last.map(({ id }) => id),
        ids,
      );
    });
  }
});
