import assert from 'node:assert/strict';
import { eventFor } from '../../../server/src/hook/event.ts';
import { decide } from '../../../server/src/hook/decide.ts';
import { defaultHost } from '../../../server/src/hosts/claude/wiring/contexts.ts';
import { loadContext } from '../../../server/src/hook/context.ts';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';
import { transcriptFile } from '../transcript/records.js';

/** Gives the reason for which the hook objects to a closing message, with the transcript of `records` if any. */
export function closingJudge(variables = {}) {
  const projectFolder = scratchFolder();
  const context = loadContext({ host: defaultHost, env: scratchEnvironment(variables), projectFolder });
  return (message, records) => {
    const event = {
      ...eventFor('message', message, projectFolder),
      transcriptPath: records && transcriptFile(records),
    };
    const { objections, notices } = decide(event, context);
    assert.deepEqual(notices, []);
    return objections[0]?.reason;
  };
}

/** A case is a message, or a message and the records before it. */
export function objectsTo(judge, expected, cases) {
  for (const [message, records] of cases.map(asPair)) {
    it(`objects to ${JSON.stringify(message)}`, () => assert.match(judge(message, records) ?? 'Allowed.', expected));
  }
}

export function passes(judge, cases) {
  for (const [message, records] of cases.map(asPair)) {
    it(`passes ${JSON.stringify(message)}`, () => assert.equal(judge(message, records), undefined));
  }
}

function asPair(each) {
  return Array.isArray(each) ? each : [each];
}
