import assert from 'node:assert/strict';
import { DEFAULT_CONFIG } from '../../../server/src/hook/config.ts';
import { eventFor } from '../../../server/src/hook/event.ts';
import { withLedger } from '../../../server/src/hook/ledger/ledger.ts';
import { noVibes } from '../../../server/src/hook/rules/no-vibes.ts';
import { transcriptOf } from '../../../server/src/hosts/claude/transcript/open.ts';
import { loadPacks } from '../../../server/src/packs/packs.ts';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';
import { PROJECT, prompt } from '../transcript/records.js';

export const JEST_PASS = 'Test Suites: 3 passed, 3 total\nTests:       42 passed, 42 total';
export const JEST_FAIL = 'Test Suites: 1 failed, 2 passed, 3 total\nTests:       2 failed, 40 passed, 42 total';
export const PYTEST_PASS = '====== 9 passed in 0.31s ======';
export const PYTEST_FAIL = '====== 1 failed, 8 passed in 0.31s ======';

const PACKS = loadPacks({ env: scratchEnvironment(), projectFolder: scratchFolder() });

export function contextWith({ paths = [], projectFolder = PROJECT, packs = PACKS } = {}) {
  const mappings = paths.map((mapping) => ({ checks: [], level: 'block', ...mapping }));
  const hookFolder = `${projectFolder}/.claude/truthgate`;
  return { packs, projectFolder, hookFolder, config: { ...DEFAULT_CONFIG, paths: mappings } };
}

/** `turn` is a transcript, or the records that follow a prompt. */
export function judge(turn, message = 'Done.', options = {}) {
  const transcript = Array.isArray(turn) ? transcriptOf([prompt(), turn].flat(Infinity)) : turn;
  const context = contextWith(options);
  const event = eventFor('message', message, options.cwd ?? context.projectFolder);
  return noVibes.check(event, { ...context, openTranscript: () => transcript });
}

export function allows(title, turn, message, options) {
  it(`allows ${title}`, () => assert.equal(judge(turn, message, options)?.reason, undefined));
}

/** `fact` is a part of the reason. */
export function blocks(title, turn, fact, message, options) {
  it(`blocks ${title}`, () => {
    const { reason = 'It was allowed.', warnOnly } = judge(turn, message, options) ?? {};
    assert.ok(reason.includes(fact), reason);
    assert.equal(warnOnly, false);
  });
}

/** The ledger of some records, oldest first. */
export function stepsOf(records, options) {
  const { packs, projectFolder } = contextWith(options);
  const setting = { packs, projectFolder, cwd: projectFolder, mappings: [], scripts: new Map() };
  return withLedger(transcriptOf(records.flat(Infinity)), setting, (ledger) => [...ledger].reverse());
}
