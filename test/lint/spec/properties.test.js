import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readSpec } from '../../../server/src/gate/spec/read.ts';
import { silencingFixes } from '../../../server/src/lint/silencing.ts';
import { specLinter } from '../../../server/src/lint/spec/linter.ts';
import { completeInSpec } from '../../../server/src/lsp/spec/completion.ts';
import { hoverInSpec } from '../../../server/src/lsp/spec/hover.ts';
import { linksInSpec, outlineOfSpec } from '../../../server/src/lsp/spec/navigation.ts';
import { tokensOfSpec } from '../../../server/src/lsp/spec/tokens.ts';
import { applyEdits } from '../../../server/src/system/edits.ts';
import { damagedSpecs } from '../../gate/spec/arbitraries.js';
import { itHolds } from '../../support/properties.js';
import { faultySpecs } from './faulty-specs.js';
import { lintSpec, sourceOf } from './support.js';

const commentsIn = (text) => text.match(/# note \d+\./g).sort();
const mistakesIn = (text) => readSpec(text).mistakes.map(({ message }) => message);

describe('the spec linter', () => {
  itHolds(
    'offers only fixes that leave a valid spec and keep every comment',
    [faultySpecs],
    (text) => {
      const before = mistakesIn(text);
      for (const finding of lintSpec(text)) {
        const { fatal, message } = finding;
        const fixes = [...finding.fixes, ...silencingFixes(specLinter, sourceOf(text), finding)];
        // A layout can repeat the fault, and a fix is for one place.
        const others = fatal ? before.toSpliced(before.indexOf(message), 1) : before;
        for (const { title, edits } of fixes) {
          const fixed = applyEdits(text, edits);
          const left = mistakesIn(fixed).filter((mistake) => !others.includes(mistake));
          assert.deepEqual(left, [], `${title}\n${fixed}`);
          assert.deepEqual(commentsIn(fixed), commentsIn(text), `${title}\n${fixed}`);
        }
      }
    },
    2000,
  );

  itHolds('offers no fix that breaks the YAML or loses a check', [damagedSpecs], (text) => {
    const before = readSpec(text);
    const findings = lintSpec(text);
    fc.pre(!findings.some(({ code }) => code === 'yaml-syntax'));
    for (const { code, fixes } of findings) {
      for (const { title, edits } of fixes) {
        const after = readSpec(applyEdits(text, edits));
        assert.ok(!after.mistakes.some((mistake) => mistake.code === 'yaml-syntax'), title);
        if (code !== 'duplicate-name') assert.ok(after.entries.length >= before.entries.length, title);
      }
    }
  });

  itHolds(
    'points only inside a half-typed text, wherever the cursor is',
    [damagedSpecs, fc.nat()],
    (text, position) => {
      const rangeOf = ({ start, end }) =>
        assert.ok(0 <= start && start <= end && end <= text.length, `${start}-${end}`);
      const document = { ...sourceOf(text), rangeOf };
      const offset = position % (text.length + 1);
      completeInSpec(document, offset);
      hoverInSpec(document, offset, 60_000);
      linksInSpec(document);
      outlineOfSpec(document);
      for (const { span } of [...tokensOfSpec(document), ...lintSpec(text)]) rangeOf(span);
    },
  );
});
