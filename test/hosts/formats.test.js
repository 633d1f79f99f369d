import assert from 'node:assert/strict';
import { join } from 'node:path';
import { formatOf } from '../../server/src/hosts/transcripts/formats.ts';
import { scratchFolder } from '../support/scratch.js';

const LONG = 'x'.repeat(10_000);
const asLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const asDocument = (document) => JSON.stringify(document, null, 2);

const STARTS = [
  ['codex', asLines, [{ type: 'session_meta', payload: { id: 'a', base_instructions: LONG } }]],
  ['copilot', asLines, [{ type: 'session.start', data: { sessionId: 'a', context: LONG } }]],
  [
    'gemini',
    asLines,
    [
      { sessionId: 'a', projectHash: 'b' },
      { id: 'm', type: 'user', content: LONG },
    ],
  ],
  ['gemini', asDocument, { sessionId: 'a', projectHash: 'b', messages: [{ type: 'user', content: LONG }] }],
  [
    'opencode',
    asDocument,
    {
      info: { id: 'ses_a' },
      messages: [{ info: { sessionID: 'ses_a' }, parts: [{ text: LONG, sessionID: 'ses_a' }] }],
    },
  ],
  ['claude', asLines, [{ type: 'user', sessionId: 'a', data: {}, message: { content: '{"payload":"session_meta"}' } }]],
];

/** As a tool that redacts a transcript may write it back. */
function withSortedKeys(value) {
  if (typeof value !== 'object' || Array.isArray(value)) return value.map?.(withSortedKeys) ?? value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, withSortedKeys(value[key])]),
  );
}

describe("a transcript's format", () => {
  for (const [agent, write, content] of STARTS) {
    it(`is known to be ${agent}'s, written ${write.name}, whatever the order of its keys`, () => {
      const folder = scratchFolder({ plain: write(content), sorted: write(withSortedKeys(content)) });
      assert.deepEqual(
        ['plain', 'sorted'].map((name) => formatOf(join(folder, name)).agent),
        [agent, agent],
      );
    });
  }
});
