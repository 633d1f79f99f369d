import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse, stringify } from 'yaml';
import { scalarOf } from '../../../server/src/gate/spec/nodes.ts';
import { readSpec } from '../../../server/src/gate/spec/read.ts';
import { editScalar } from '../../../server/src/gate/spec/scalar-text.ts';
import { applyEdits } from '../../../server/src/system/edits.ts';
import { itHolds } from '../../support/properties.js';
import { damagedSpecs, specs, styles, texts } from './arbitraries.js';

const checksIn = (text) => readSpec(text).entries.map(({ check }) => check);

describe('the spec reader', () => {
  itHolds('reads valid YAML as the library does, in any style', [specs, styles], (spec, style) => {
    const text = stringify(spec, style);
    const { entries, mistakes } = readSpec(text);
    assert.deepEqual(mistakes, []);
    assert.deepEqual(
      entries.map(({ check }) => [check.name, check.text]),
      parse(text).checks.map(({ name, contains }) => [name, contains]),
    );
  });

  itHolds('places every mistake and fix inside the text, however damaged', [damagedSpecs], (text) => {
    const { mistakes } = readSpec(text);
    const edits = mistakes.flatMap(({ fixes = [] }) => fixes.flatMap((fix) => fix.edits));
    for (const { span } of [...mistakes, ...edits]) {
      assert.ok(0 <= span.start && span.start <= span.end && span.end <= text.length, JSON.stringify(span));
    }
  });

  itHolds('gives the same verdict with padding, CRLF and a BOM', [damagedSpecs], (text) => {
    const isValid = (variant) => readSpec(variant).mistakes.length === 0;
    for (const variant of [`# padding\n\n${text}`, text.replaceAll('\n', '\r\n'), `\ufeff${text}`]) {
      assert.equal(isValid(variant), isValid(text));
      if (isValid(text)) assert.deepEqual(checksIn(variant), checksIn(text));
    }
  });

  itHolds('gives the same result whatever it read before', [damagedSpecs, damagedSpecs], (text, other) => {
    readSpec('');
    const fresh = readSpec(text);
    readSpec(`${other}\n${text}`);
    assert.deepEqual(readSpec(text), fresh);
  });

  itHolds(
    'edits a value in place, in any style',
    [specs, styles, fc.nat(), fc.nat(3), texts],
    (spec, style, position, length, inserted) => {
      const text = stringify(spec, style);
      const scalar = scalarOf(readSpec(text).entries[0].node, 'contains');
      const start = position % (scalar.text.length + 1);
      const edits = [{ span: { start, end: Math.min(start + length, scalar.text.length) }, text: inserted }];
      const [first, ...others] = checksIn(text);
      const edited = checksIn(applyEdits(text, editScalar(scalar, edits)));
      assert.deepEqual(edited, [{ ...first, text: applyEdits(scalar.text, edits) }, ...others]);
    },
  );
});
