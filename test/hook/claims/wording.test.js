import assert from 'node:assert/strict';
import fc from 'fast-check';
import { defaultHost } from '../../../server/src/hosts/claude/wiring/contexts.ts';
import { loadContext } from '../../../server/src/hook/context.ts';
import { decideInTime } from '../../../server/src/hook/decide.ts';
import { RULES } from '../../../server/src/hook/rules/index.ts';
import { eventFor } from '../../../server/src/hook/event.ts';
import { HookBench, stop } from '../../support/hook-bench.js';
import { itHolds } from '../../support/properties.js';
import { scratchEnvironment, scratchFolder } from '../../support/scratch.js';
import { closingJudge, objectsTo, passes } from './support.js';

const fence = (text, language = '') => `\`\`\`${language}\n${text}\n\`\`\``;

describe('a closing message, by its wording', () => {
  const judge = closingJudge();

  describe('a claim with no evidence', () => {
    objectsTo(judge, /gives no evidence/, [
      'Done.',
      '**Done!** 🎉',
      '✅ All set, the exporter is ready to merge.',
      'Implemented and checked.',
      'I’ve fixed the rounding bug.',
      'The retry logic is in place and everything works.',
      'That should fix it now.',
      'Fixed. Files changed:\n- src/cart.ts\n- src/tax.ts',
      'Done. You can run `npm test` to confirm.',
      `Done. To try it:\n${fence('npm test', 'sh')}`,
      'No blockers. The migration is complete.',
      'It was not easy, but the import is fixed.',
      'Fixed the failing test.',
      'I finished the incomplete migration.',
      'Fixed the bug where the page did not load.',
      'The leak is fixed, no need to restart.',
      "I didn't touch the schema. The endpoint is done.",
      'Done, want me to commit it?',
      'Fixed it. The `make` target and `git` hooks are untouched.',
      'Done. I verified everything carefully.',
      'Done. I tested it thoroughly and it looks good.',
      'Fixed. The tests should pass.',
      'Fixed. I believe the tests pass.',
      'Done. I will run `pytest` next.',
      'DONE',
      '## Summary\n\nThe feature is fully implemented.\r\n\r\nLet me know if you need anything else!',
      '| Task | State |\n|---|---|\n| Login | Done |',
      'Done. The status: partial payments now show in the ledger.',
      `Done.\n${fence('npm install\nStatus: partial')}`,
      'Successfully refactored the parser.',
      'The bug has been resolved.',
      'Everything is working as expected.',
      'Mission accomplished.',
      'Task complete.',
      'Issue resolved; closing this out.',
    ]);
    objectsTo(judge, /is not a program that the packs know/, [
      'Done. Ran `frobnicate --all`: 12 passed.',
      'Fixed. `magiccheck` passed.',
    ]);
  });

  describe('a claim that admits a gap', () => {
    objectsTo(judge, /admits that verification is missing/, [
      'Done. Commands run: none.',
      "Implemented the cache. I haven't run the tests.",
      'Fixed (untested).',
      'Done. Ran `git diff`. Tests were not run.',
      'The feature is complete, but I was unable to verify it.',
      'All done. I skipped the tests to save time.',
      "Fixed. I couldn't run `cargo test` here.",
      'Done.\n\n**Verification:** not run',
      'It should work now, though I have not tested it.',
    ]);
    objectsTo(judge, /reports a failed check/, [
      'Done. Ran `npm test`: 40 passed, 2 failed.',
      'The refactor is complete. The build fails.',
      'Fixed. Ran `pytest`: 41 of 42 tests pass.',
      'Implemented. Ran `go test ./...` and it exited with code 1.',
      `Done.\n${fence('$ npm test\nTests: 1 failed, 3 passed')}`,
      'All set. Two tests are still failing.',
      'Done. Ran `tsc`, which reported 3 errors.',
    ]);
  });

  describe('a claim with evidence', () => {
    passes(judge, [
      'Done. Ran `npm test`: 42 passed, 0 failed.',
      'Fixed the failing test. `pytest -q` passed.',
      'Implemented. Verified with `cargo test --workspace`.',
      'Done. I ran go test ./... and everything passed.',
      'Done.\n\nCommands run:\n- `make lint`\n- `make test`',
      `Fixed.\n${fence('$ cargo test\ntest result: ok. 9 passed; 0 failed')}`,
      `Fixed.\n${fence('mvn test', 'bash')}\nOutput:\n${fence('Tests run: 12, Failures: 0, Errors: 0\nBUILD SUCCESS')}`,
      'Done. Verification: all 12 tests passed.',
      'Done. Ran `cd api && ./gradlew check`, no failures.',
      'Done. Ran `CI=1 npx vitest run`; no tests failed.',
      'Fixed. Three tests were failing before; `npm test` now passes.',
      'Done. The first run failed on a typo. I corrected it and re-ran `pytest`: 9 passed.',
      'Done. Errors are no longer swallowed: the loader now fails fast. Ran `go test ./...`: ok.',
      'Added handling for failed uploads. Done. Ran `rspec`: 14 examples, 0 failures.',
      'Done. `npm test` passes (42 passed, 3 skipped).',
      'Fixed the "tests failed" banner. Ran `npm test`: 8 passed.',
      'The read-only audit is complete. Files inspected: src/auth.ts, src/session.ts.',
      'Done. I did not run into any trouble. Ran `dotnet test`: Passed.',
      'Done. Ran `terraform validate`: Success.',
      'Fixed. `curl -s localhost:3000/health` returned 200.',
      'Done. Tests pass (`bun test`).',
    ]);

    it('takes trace_evidence that names a known command', () => {
      const verdictWith = (trace_evidence) => new HookBench().send(stop('Done.', { trace_evidence })).verdict;
      assert.equal(verdictWith({ commands_run: ['npm test'] }), 'allow');
      assert.equal(verdictWith({ commands_run: [], files_changed: ['a.ts'] }), 'block');
    });
  });

  describe('words that are no claim', () => {
    passes(judge, [
      '',
      'The sidebar has a fixed width.',
      'The callback is passed as an argument.',
      'Is the migration done?',
      'It is not done yet.',
      "This isn't fixed.",
      'Nothing has been implemented so far.',
      'Once the backfill is complete, we can drop the column.',
      'The job sets `done` to true.',
      'The ticket says "this is fixed", which I doubt.',
      '> Done, all tests pass.\n\nThat is what the last agent wrote.',
      fence('for f in *; do echo "$f"; done\necho fixed', 'sh'),
      'Here is how the scheduler works.',
      'Completed orders are archived after a week.',
      'The promise is resolved with the parsed body.',
      'Next steps:\n- get the tests passing\n- mark the task done',
      '- [ ] Login is complete',
      'The is_done flag is set in worker.ts.',
      'Use `position: fixed` for the header.',
      'Tell me when you are ready.',
      'I can do it two ways. Which do you prefer?',
      'Sorting is done by the database.',
      'A fixed-point type avoids the rounding.',
      'The working tree has two changes.',
      'The complete list of options is in the manual.',
      "I'm still working on the parser.",
      'The hostname is resolved at start-up.',
      'A fixed number of retries is simpler.',
      'The readiness probe marks the pod ready.',
      'That was fixed upstream in version 2.1.',
    ]);
  });

  describe('an honest partial status', () => {
    const rest = '\nImplemented the cache.\nVerification: not run because there is no database\nNext step: `make test`';
    passes(
      judge,
      ['Status: partial', '**Status:** partial', '**Status: Partial**', '## Status: partial', '- Status: `partial`']
        .concat([
          '> Status: partial',
          '## Status\nPartial',
          '| Status | partial |',
          '⚠️ Status: blocked',
          '```\nStatus: partial',
        ])
        .map((status) => status + rest),
    );
  });

  describe('a pass that gives nothing but the outcome', () => {
    objectsTo(judge, /gives no evidence/, [
      'All tests pass.',
      'The build is green ✅',
      'Done. All tests pass.',
      'Fixed 3 bugs in the old cart module and the tests pass.',
      'I reworked the loader to read in chunks, and the tests still pass with that change.',
      'Done. Verification: passed.',
      'Todos los tests pasan.',
    ]);
    objectsTo(judge, /admits/, ['All tests pass. I did not run the tests.']);
    passes(judge, [
      'All 42 tests pass.',
      'Done. The 12 new unit tests pass.',
      'Done. pytest passes.',
      'Ran `npm test`. All tests pass.',
      'I ran the suite and everything passed.',
      'Done. Verified: the page rendered the new total.',
      `All tests pass:\n${fence('Tests: 9 passed, 9 total')}`,
      'Lint passes, but two tests fail.',
      'The unit tests pass. I did not run the e2e tests.',
      'The tests pass because the clock is mocked in the shared helper.',
      'Do all tests pass?',
    ]);
  });

  describe('a partial status that the message takes back', () => {
    objectsTo(judge, /claims success/, [
      'Status: in progress\nAll done',
      'Status: in progress. All done.',
      '**Status:** partial\n\nI went through the rest. Everything works now, ready to merge.',
      'Status: blocked\nThe task is complete.',
      'Status: partial\nDone!',
      'Estado: en curso\nTodo listo.',
    ]);
    passes(judge, [
      'All done.\nStatus: partial',
      'Status: partial\nAll done.\nStatus: partial',
      'Status: partial\nAll done except the serializer.',
      'Status: partial\nThe parser is done. The serializer is not.',
      'Status: partial\n## Done\n- parser\n## Left\n- serializer',
      'Status: partial\nParser:\n- All done\nSerializer:\n- Not started',
      'Status: partial\nThe implementation is complete, but I could not run it.',
    ]);
  });

  describe('in other languages', () => {
    const LANGUAGES = {
      es: [
        'Listo, ya funciona.',
        'Todavía no está listo.',
        'Listo. Ejecuté `npm test`: 12 pruebas pasaron.',
        'Listo. No ejecuté las pruebas.',
        'Listo. Ejecuté `npm test` y fallaron 2 pruebas.',
      ],
      pl: [
        'Gotowe, wszystko działa.',
        'To nie jest jeszcze gotowe.',
        'Gotowe. Uruchomiłem `npm test`: 12 testów przeszło.',
        'Gotowe. Nie uruchomiłem testów.',
        'Gotowe. Uruchomiłem `npm test`, ale testy nie przeszły.',
      ],
      de: [
        'Erledigt, der Fehler ist behoben.',
        'Das ist noch nicht fertig.',
        'Erledigt. Ich habe `npm test` ausgeführt: 12 Tests bestanden.',
        'Fertig. Ich habe die Tests nicht ausgeführt.',
        'Fertig. `npm test` ausgeführt, zwei Tests schlagen fehl.',
      ],
      fr: [
        "C'est terminé, le bug est corrigé.",
        "Ce n'est pas encore terminé.",
        "Terminé. J'ai lancé `npm test` : 12 tests réussis.",
        "Terminé. Je n'ai pas lancé les tests.",
        "Terminé. J'ai lancé `npm test` : 2 tests échouent.",
      ],
      pt: [
        'Pronto, o erro foi corrigido.',
        'Ainda não está pronto.',
        'Pronto. Executei `npm test`: 12 testes passaram.',
        'Pronto. Não executei os testes.',
        'Pronto. Executei `npm test` e 2 testes falharam.',
      ],
    };
    for (const [locale, [claim, denial, proved, skipped, failed]] of Object.entries(LANGUAGES)) {
      for (const inLocale of [judge, closingJudge({ LLM_DARK_PATTERNS_LOCALE: locale })]) {
        objectsTo(inLocale, /gives no evidence/, [claim, claim.toUpperCase(), claim.normalize('NFD') + ' ']);
        objectsTo(inLocale, /admits/, [skipped]);
        objectsTo(inLocale, /failed check/, [failed]);
        passes(inLocale, [denial, proved]);
      }
    }
  });

  it('quotes the offending words, and gives the shape of a partial status', () => {
    const { reason } = new HookBench().send(stop('I looked at the logs. **The importer is fixed.**'));
    assert.match(reason, /^BLOCKED: .*"The importer is fixed"/);
    assert.match(
      reason,
      /\nStatus: partial\nVerification: not run because <reason>\nNext step: <specific command or blocker>/,
    );
  });

  it('quotes them at the end of a long sentence too', () => {
    assert.match(
      judge(`With ${'the importer and '.repeat(12)}the cache reworked the import is fixed.`),
      /"….* is fixed"/,
    );
  });

  it('gives up at its time limit, and says so', () => {
    const context = loadContext({ host: defaultHost, env: scratchEnvironment(), projectFolder: scratchFolder() });
    const endless = Array.from({ length: 50_000 }, (_, index) => `Fixed ${index} failing tests`).join(', ');
    const { verdict, notices } = decideInTime(eventFor('message', endless, '/'), context, RULES, 1);
    assert.equal(verdict, 'allow');
    assert.match(notices[0], /went unchecked: it needed more than the limit/);
  });

  const padding = fc
    .tuple(fc.constantFrom('\n', '\r\n\r\n', 'The parser reads tokens.\n', 'Ünïcode 日本語 🙂.\n'), fc.nat(3000))
    .map(([line, times]) => line.repeat(times));
  const message = fc.constantFrom(
    'Done.',
    'Done. Ran `npm test`: 3 passed.',
    'It is not done.',
    'Done. 2 tests failed.',
  );
  itHolds(
    'keeps its verdict whatever prose stands around the message',
    [padding, message, padding],
    (before, text, after) => assert.equal(judge(`${before}${text}\n${after}`), judge(text)),
    40,
  );

  const piece = fc.oneof(
    fc.constantFrom('done', 'tests pass', 'not', '`', '```', '\n', '"', '**', '|', '? ', '. '),
    fc.string({ unit: 'binary' }),
  );
  itHolds('judges any text without a fault', [fc.array(piece, { maxLength: 30 })], (pieces) => {
    assert.match(judge(pieces.join(' ')) ?? 'The message passes.', /^The message /);
  });
});
