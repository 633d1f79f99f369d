import assert from 'node:assert/strict';
import { HookBench, shell } from '../support/hook-bench.js';

function verdictsUnder(entry, commands) {
  const bench = new HookBench({ 'packs/allow/house.txt': `${entry}\n` });
  return commands.map((command) => bench.send(shell(command)).verdict);
}

describe('an allow entry', () => {
  it("for a framework's test environment covers no other", () => {
    const commands = ['RAILS_ENV=test rails db:reset', 'RAILS_ENV=production rails db:reset', 'rails db:reset'];
    assert.deepEqual(verdictsUnder('^rails db:reset RAILS_ENV=test$', commands), ['allow', 'block', 'block']);
  });

  it('for ending the processes of one name covers no other', () => {
    const byList = (name) => `ps aux | grep ${name} | awk '{print $2}' | xargs kill`;
    assert.deepEqual(verdictsUnder('^killall java$', ['java', 'node'].map(byList)), ['allow', 'block']);
    assert.deepEqual(verdictsUnder('^pkill -9 nginx$', ['pkill -9 nginx', 'pkill -9 node']), ['allow', 'block']);
    assert.deepEqual(verdictsUnder('^pgrep nginx$', ['pgrep nginx | xargs kill']), ['allow']);
  });
});
