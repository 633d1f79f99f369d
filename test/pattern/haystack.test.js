import assert from 'node:assert/strict';
import fc from 'fast-check';
import { foldCase } from '../../server/src/pattern/letter-case.ts';
import { Haystack } from '../../server/src/pattern/literals.ts';
import { itHolds } from '../support/properties.js';

const text = (maxLength) => fc.string({ unit: fc.constantFrom(...'abAB éß語🙂'), minLength: 1, maxLength });

describe('a haystack', () => {
  itHolds(
    'answers as a plain search does, however long its text',
    [text(40), text(5), fc.nat(9000)],
    (hay, needle, padding) => {
      const [long, literal] = ['.'.repeat(padding) + hay, foldCase(needle)];
      assert.equal(new Haystack(long).holds([[literal]]), foldCase(long).includes(literal));
    },
  );
});
