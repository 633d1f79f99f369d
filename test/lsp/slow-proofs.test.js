import assert from 'node:assert/strict';
import { startPass, withinPass } from '../../server/src/lint/proofs.ts';
import { startServer } from '../support/language-server.js';
import { CLI, SERVER } from '../support/programs.js';

describe('a pass of proofs', () => {
  const budget = { budgetMs: 20, limitMs: 200 };
  const unexpected = () => assert.fail('This was run.');

  it('cuts short a search that would never end, and all that follows it', () => {
    const { value, postponed } = withinPass(new Map([['known', 1]]), budget, (prove) => [
      prove('endless', () => /^(a+)+$/.test(`${'a'.repeat(80)}!`)),
      prove('known', unexpected),
      prove('later', unexpected),
    ]);
    assert.deepEqual(value, [undefined, 1, undefined]);
    assert.deepEqual([...postponed], ['endless', 'later']);
  });

  it('does not try again what was slow', () => {
    const { prove, postponed } = startPass(new Map(), { ...budget, isSlow: (key) => key === 'slow' });
    assert.equal(prove('slow', unexpected), undefined);
    assert.ok(postponed.has('slow'));
  });

  it('keeps only what this version of the document needed, so that edits do not pile up', () => {
    let results = new Map();
    for (let edit = 0; edit < 5000; edit++) {
      const pass = startPass(results);
      for (const key of ['unchanged', `typed ${edit}`]) pass.prove(key, () => edit);
      ({ results } = pass);
    }
    assert.deepEqual(Object.fromEntries(results), { unchanged: 0, 'typed 4999': 4999 });
  });
});

describe('a spec whose proofs take longer than a keystroke may', () => {
  const COUNT = 12;
  // In the server's main thread the clock gains 100 ms at each reading, so one proof uses up the budget of an edit.
  const SLOW_CLOCK = `import { isMainThread } from 'node:worker_threads';
    let now = 0;
    if (isMainThread) performance.now = () => (now += 100);`;
  const checks = Array.from(
    { length: COUNT },
    (_, index) => `  - { name: c${index}, type: file_contains, path: a, regex: '(a|aa)+${index}' }\n`,
  );
  const count = (diagnostics, code) => diagnostics.filter((diagnostic) => diagnostic.code === code).length;

  for (const [name, args] of Object.entries({ 'server.cjs': [SERVER, '--stdio'], 'truthgate lsp': [CLI, 'lsp'] })) {
    it(`leaves ${name} answering, and is judged in full in the end`, async () => {
      const server = await startServer({
        args: [`--import=data:text/javascript,${encodeURIComponent(SLOW_CLOCK)}`, ...args],
      });
      try {
        const spec = server.open('truthgate.yaml', 'checks:\n');
        await spec.diagnostics();
        spec.edit(`checks:\n${checks.join('')}  - typo\n`);
        const early = await spec.diagnostics();
        assert.equal(count(early, 'invalid-value'), 1);
        assert.equal(count(early, 'regex-backtracking'), 0);
        assert.equal((await spec.ask('documentSymbol')).length, COUNT + 1);
        await spec.diagnostics((all) => count(all, 'regex-backtracking') === COUNT);
      } finally {
        await server.stop();
      }
    });
  }
});

describe('a large pack', () => {
  it('has its entries compared with each other on the other thread', async () => {
    const entries = Array.from({ length: 1000 }, (_, index) => `^housectl purge-tenant-${index}$\n`);
    const server = await startServer();
    try {
      const pack = server.open('packs/destructive/house.txt', `${entries.join('')}^shipit\n^shipit purge\n`);
      const isCovered = ({ code }) => code === 'covered-entry';
      const [covered] = (await pack.diagnostics((all) => all.some(isCovered))).filter(isCovered);
      assert.equal(pack.textIn(covered.range), '^shipit purge');
    } finally {
      await server.stop();
    }
  });
});
