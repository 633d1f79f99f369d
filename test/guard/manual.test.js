import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scopedLine, scopeFinder } from '../../server/src/guard/scoped-line.ts';
import { viewsOfLine } from '../../server/src/guard/views.ts';
import { DEFAULT_CONFIG } from '../../server/src/hook/config.ts';
import { RULES } from '../../server/src/hook/rules/index.ts';
import { readCommandLine } from '../../server/src/shell/read.ts';
import { HookBench, shell } from '../support/hook-bench.js';
import { ROOT } from '../support/programs.js';

const page = (name) => readFileSync(join(ROOT, 'docs', name), 'utf8');

describe('the manual of the hook and the guard', () => {
  it('lists every rule with its default level and its events', () => {
    const rows = page('hook.md').matchAll(/^\| \[?`([\w-]+)`\S* +\| `(block|off)` +\| ([\w, ]+?) +\|/gm);
    assert.deepEqual(
      Array.from(rows, ([, ...cells]) => cells).sort(),
      RULES.map(({ name, events }) => [name, DEFAULT_CONFIG.rules[name], events.join(', ')]).sort(),
    );
  });

  it('gives a config and an allow pack that work', () => {
    const bench = new HookBench({
      'config.json': /```json\n([^`]*)/.exec(page('hook.md'))[1],
      'packs/allow/house.txt': /```text allow\S+\n([^`]*)/.exec(page('guard.md'))[1],
    });
    const { verdict, told } = bench.send(shell('rm -rf node_modules && docker rm -f test-db'));
    assert.deepEqual([verdict, told], ['allow', '']);
  });

  it('shows what a scoped entry sees', () => {
    const rows = Array.from(page('guard.md').matchAll(/^\| `([^`]+)` +\| `(in [^`]+)`/gm));
    assert.equal(rows.length, 4);
    for (const [text, seen] of rows.map((row) => row.slice(1).map((cell) => cell.replaceAll('\\|', '|')))) {
      const line = readCommandLine(text);
      const scopeOf = scopeFinder(line, {
        cwd: '/home/dev/shop',
        projectFolder: '/home/dev/shop',
        env: { HOME: '/home/dev' },
      });
      assert.ok(
        viewsOfLine(line).some((view) => scopedLine(scopeOf(view)) === seen),
        `${text} is not seen as ${seen}`,
      );
    }
  });

  it('shows what an entry sees', () => {
    const table = /### What an entry sees([^]*?)###/.exec(page('guard.md'))[1].replaceAll('\\|', '|');
    const rows = Array.from(table.matchAll(/^\| `([^`]+)`( in PowerShell)? +\| (?:also )?`([^`|]+)`/gm));
    assert.equal(rows.length, 8);
    for (const [, line, isPowerShell, seen] of rows) {
      const views = viewsOfLine(readCommandLine(line, isPowerShell ? 'powershell' : 'posix'));
      assert.ok(
        views.some(({ text }) => text === seen),
        `${line} is not seen as ${seen}`,
      );
    }
  });
});
