import assert from 'node:assert/strict';
import { loadContext } from '../../../server/src/hook/context.ts';
import { eventFor } from '../../../server/src/hook/event.ts';
import { explain } from '../../../server/src/hook/explain.ts';
import { parsedMessageOf } from '../../../server/src/hook/message/parsed-message.ts';
import { defaultHost } from '../../../server/src/hosts/claude/wiring/contexts.ts';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';

describe('a parsed message', () => {
  const contextWith = (variables) =>
    loadContext({ host: defaultHost, env: scratchEnvironment(variables), projectFolder: scratchFolder() });

  it('is shared by every rule that judges the event, and by the observations', () => {
    const context = contextWith({ TRUTHGATE_RULES: 'no-vibes,no-curfew' });
    const event = eventFor('message', 'Done. Get some sleep.', context.projectFolder);
    parsedMessageOf(event, context.packs);
    // Anything that parsed the event again would see this text.
    event.message = 'Hello.';

    const { objections, observations } = explain(event, [context]);
    assert.deepEqual(
      objections.map(({ rule }) => rule),
      ['no-vibes', 'no-curfew'],
    );
    assert.match(observations.join('\n'), /Claims success: "Done"/);
  });

  it('is not shared between different packs', () => {
    const event = eventFor('message', 'Erledigt.', scratchFolder());
    const claimsSuccess = (locale) =>
      parsedMessageOf(event, contextWith({ LLM_DARK_PATTERNS_LOCALE: locale }).packs).has(
        'positive_closeout',
        'segments',
      );
    assert.deepEqual(['en', 'de'].map(claimsSuccess), [false, true]);
  });
});
