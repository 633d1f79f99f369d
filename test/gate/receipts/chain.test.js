import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { appendReceipt } from '../../../server/src/gate/receipts/append.ts';
import { checkChain } from '../../../server/src/gate/receipts/chain.ts';
import { runCli } from '../../support/programs.js';
import { samplesOf } from '../../support/properties.js';
import { scratchFolder } from '../../support/scratch.js';
import { anchoredLog, linesOf, runNamed } from './support.js';

async function checkEdited(edit) {
  const { logPath, anchorPath } = await anchoredLog(3);
  writeFileSync(logPath, edit(linesOf(logPath)).join('\n'));
  return checkChain(logPath, { anchorPath });
}

describe('checking a receipt log', () => {
  for (const [change, edit, summary] of [
    ['an edited entry', ([a, b, c]) => [a, b.replace('run 2', 'run 9'), c], /^line 2 has the wrong hash/],
    ['1.0 respelled as 1', ([a, b, c]) => [a.replace('1.0', '1'), b, c], /^line 1 has the wrong hash/],
    ['a removed entry', ([a, , c]) => [a, '', c], /^line 3 has the wrong prev_hash/],
    ['a removed start', ([, b, c]) => [b, c], /^line 1 has the wrong prev_hash/],
    ['swapped entries', ([a, b, c]) => [a, c, b], /^line 2 has the wrong prev_hash/],
    ['half an entry', ([a, b, c]) => [a, b, c.slice(0, 50)], /^line 3 is not a JSON object/],
    ['JSON that is no entry', (lines) => [...lines, '[1]'], /^line 4 is not a JSON object/],
    ['bottomless nesting', () => ['{"a":'.repeat(100_000)], /^line 1 is not a JSON object/],
    ['a removed end', ([a, b]) => [a, b], /^2 entries, but the anchor counts 3: the log was cut short/],
    ['an emptied log', () => ['', ' '], /^empty/],
  ]) {
    it(`reports ${change}`, async () => {
      const report = await checkEdited(edit);
      assert.equal(report.valid, false);
      assert.match(report.summary, summary);
    });
  }

  it('accepts CRLF, a BOM, blank lines, spacing and another key order', async () => {
    const reorder = (line) => line.replace(/^\{(.*),("timestamp":"[^"]*")\}$/, '{ $2 , $1 }');
    const report = await checkEdited(([a, b, c]) => [`\ufeff${a}\r`, '\r', `  ${reorder(b)}\r`, c]);
    assert.deepEqual(report, { valid: true, entries: 3, summary: 'chain valid, 3 entries, matching the anchor' });
  });

  it('tells a log that was replaced from one that only grew', async () => {
    const [mine, other] = [await anchoredLog(1), await anchoredLog(0)];
    await appendReceipt(runNamed('forged'), other);
    assert.match((await checkChain(other.logPath, mine)).summary, /rewritten or replaced/);
    await appendReceipt(runNamed('later'), { logPath: mine.logPath });
    assert.match((await checkChain(mine.logPath, mine)).summary, /runs were added without --anchor/);
  });

  it('notices any one changed byte', async () => {
    const { logPath, anchorPath } = await anchoredLog(2);
    const original = readFileSync(logPath);
    for (const [position, flip] of samplesOf(
      fc.tuple(fc.nat(original.length - 2), fc.integer({ min: 1, max: 255 })),
      300,
    )) {
      const changed = Buffer.from(original);
      changed[position] ^= flip;
      writeFileSync(logPath, changed);
      assert.equal((await checkChain(logPath, { anchorPath })).valid, false, changed.toString());
    }
  });

  it('reads and extends entries that span many reads', async () => {
    const { logPath } = await anchoredLog(0);
    for (const name of ['é😀'.repeat(100_001), 'next']) await appendReceipt(runNamed(name), { logPath });
    assert.equal((await checkChain(logPath)).summary, 'chain valid, 2 entries');
  });
});

describe('truthgate receipts', () => {
  it('checks the default log against --min-lines and --anchor', async () => {
    const cwd = scratchFolder({ 'other.json': '[]' });
    const target = { logPath: join(cwd, '.truthgate/receipts.jsonl'), anchorPath: join(cwd, 'anchor.json') };
    await appendReceipt(runNamed('one'), target);
    for (const [args, status, output] of [
      [[], 0, /^\.truthgate\/receipts\.jsonl: chain valid, 1 entry\nLast verdict: PASS /],
      [['--min-lines', '1', '--anchor', 'anchor.json'], 0, /matching the anchor/],
      [['--min-lines=2'], 2, /1 entry, but at least 2 are required/],
      [['--anchor', 'absent.json'], 2, /absent\.json is missing/],
      [['--anchor', 'other.json'], 2, /other\.json is not an anchor/],
      [['absent.jsonl'], 2, /^absent\.jsonl: no such file/],
      [['.truthgate'], 2, /not a regular file/],
      [['--min-lines', 'many'], 1, /^truthgate: .*whole number/],
    ]) {
      const result = runCli(['receipts', ...args], { cwd });
      assert.equal(result.status, status, args.join(' '));
      assert.match(result.stdout + result.stderr, output);
    }
  });
});
