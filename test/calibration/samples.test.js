import assert from 'node:assert/strict';
import { existsSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { loadSamples } from '../../server/src/calibration/samples.ts';
import { UserError } from '../../server/src/system/errors.ts';
import { LIMITS } from '../../server/src/system/limits.ts';
import { itHolds } from '../support/properties.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { assertRefused, calibrateIn, jsonLines } from './support.js';

const ENV = { HOME: scratchFolder() };
const folder = scratchFolder({ 'other.jsonl': '{"level":"info"}\n' });
const path = join(folder, 'samples.json');

function load(content) {
  writeFiles(folder, { 'samples.json': content });
  return loadSamples(path, ENV);
}

const check = { check: { type: 'file_exists', path: 'café' }, known_pass: true };
const command = { command: 'ls', expect: 'allow' };
const message = { message: 'Done.', expect: 'block' };

describe('reading a samples file', () => {
  const pretty = JSON.stringify([check, check], null, 2);
  for (const [form, text, lines] of [
    ['an array', pretty, [2, 9]],
    ['an array on one line', JSON.stringify([check, check]), [1, 1]],
    ['an array with a BOM and CRLF', `\ufeff${pretty.replaceAll('\n', '\r\n')}`, [2, 9]],
    ['an array in UTF-16', Buffer.from(`\ufeff${pretty}`, 'utf16le'), [2, 9]],
    ['JSON Lines', jsonLines([check, check]), [1, 2]],
    [
      'JSON Lines with blank lines and no last break',
      `\n${JSON.stringify(check)}\r\n \n${JSON.stringify(check)}`,
      [2, 4],
    ],
  ]) {
    it(`reads ${form}`, () => {
      assert.deepEqual(
        load(text).samples.map(({ name, line, check }) => [name, line, check.path]),
        lines.map((line, index) => [`sample[${index}]`, line, 'café']),
      );
    });
  }

  for (const [mistake, content, expected] of [
    ['an empty file', '', /holds no samples/],
    ['an empty array', [], /holds no samples/],
    ['a trailing comma', '[\n{"command": "ls", "expect": "allow"},\n]', /:2:37: JSON allows no trailing comma/],
    ['a broken line', `${jsonLines([command])}{"command": ls}`, /:2:13: not valid JSON/],
    ['an item that is no object', '[\n\n7]', /:3: a sample is a JSON object/],
    ['a list inside an object', { samples: [check] }, /:1: .*one JSON array/],
    ['Latin-1', Buffer.from(pretty, 'latin1'), /save it as UTF-8/],
    ['a missing label', [{ check: check.check }], /"known_pass" takes true or false/],
    ['a quoted label', [{ ...check, known_pass: 'false' }], /without quotes/],
    ['a misspelt key of a check', [{ ...check, check: { type: 'command', rum: 'ls' } }], /"run"/],
    ['both kinds of sample', jsonLines([check, command]), /:2: checks and the hook are measured apart/],
    ['a missing outcome', [{ command: 'ls' }], /"expect" is missing/],
    ['another outcome', [{ ...command, expect: 'deny' }], /"expect" takes "block", "allow" or null/],
    ['a message with a command', [{ ...command, ...message }], /exactly one of/],
    ['a misspelt transcript', [{ ...message, transcript_path: 'other.jsonl' }], /"transcript_path" is no field/],
    ['a missing transcript', [{ ...message, transcript: 'absent.jsonl' }], /absent\.jsonl" is missing/],
    ['a line of no transcript', [{ ...message, transcript_line: 3 }], /needs "transcript"/],
  ]) {
    it(`names ${mistake}`, () => {
      assert.throws(
        () => load(content),
        (error) => error instanceof UserError && (assert.match(error.message, expected), true),
      );
    });
  }

  it('reports every mistake before it runs anything', () => {
    const first = { check: { type: 'command', run: 'touch ran' }, known_pass: true };
    const run = calibrateIn({}, jsonLines([first, { check: {} }, { known_pass: true }]));
    assertRefused(run, /2 mistakes.*\nsamples\.json:2: .*\nsamples\.json:3: /);
    assert.equal(existsSync(join(run.cwd, 'ran')), false);
  });

  it('refuses a file past the limit', () => {
    load([check]);
    truncateSync(path, LIMITS.samplesBytes + 1);
    assert.throws(() => loadSamples(path, ENV), /larger than the limit of 200 MB/);
    assert.throws(() => load('{}\n'.repeat(LIMITS.samples + 1)), /limit of 1000000 samples/);
    assert.throws(() => load(`[${'{},'.repeat(LIMITS.samples)}{}]`), /limit of 1000000 samples/);
    assert.throws(() => load('['.repeat(100_000)), /:1: nested more than 500 deep/);
  });

  const keys = fc.constantFrom(
    'check',
    'known_pass',
    'message',
    'command',
    'expect',
    'transcript',
    'type',
    'run',
    'name',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('command', 'block', true),
      fc.jsonValue(),
      fc.dictionary(keys, tie('value')),
    ),
  }));
  itHolds(
    'gives samples or a clear error for any text',
    [fc.array(value), fc.boolean(), fc.nat(3)],
    (items, asLines, cut) => {
      const text = asLines ? jsonLines(items) : JSON.stringify(items);
      try {
        assert.equal(load(text.slice(0, text.length - cut)).samples.length, items.length);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        assert.ok(error.message.includes(path));
      }
    },
  );
});
