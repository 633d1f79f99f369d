// The commands in commands/*.txt are only ever text. A line that starts with a bar carries on the command above it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HookBench, shell } from '../support/hook-bench.js';

const FOLDER = join(import.meta.dirname, 'commands');

describe('the bundled destructive packs', () => {
  const bench = new HookBench({}, { TRUTHGATE_RULES: 'destructive-commands' });

  for (const file of readdirSync(FOLDER)) {
    const sections = readFileSync(join(FOLDER, file), 'utf8').split(/^(?=\[(?:stop|pass)\b)/m);
    for (const section of sections) {
      const [heading, ...commands] = section.trimEnd().split(/\n(?!\| )/);
      const tool = heading.includes('PowerShell') ? 'PowerShell' : 'Bash';
      const expected = heading.startsWith('[stop') ? 'block' : 'allow';
      it(`${file} ${heading}: ${commands.length} commands`, () => {
        const misjudged = commands
          .map((command) => command.replaceAll('\n| ', '\n'))
          .filter((command) => bench.send(shell(command, { tool_name: tool })).verdict !== expected);
        assert.deepEqual(misjudged, []);
      });
    }
  }
});
