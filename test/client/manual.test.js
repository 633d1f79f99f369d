import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_BUDGET } from '../../server/src/prove/index.ts';
import { ROOT } from '../support/programs.js';

const manual = readFileSync(join(ROOT, 'docs', 'editor.md'), 'utf8');
const { commands, menus, configuration } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).contributes;

/** The first cell of each row of the table under a heading. */
function rowsUnder(heading) {
  const section = manual.split('\n## ').find((text) => text.startsWith(`${heading}\n`));
  return Array.from(section.matchAll(/^\| `?(.*?)`? +\|/gm), ([, cell]) => cell).slice(2);
}

describe('the manual of the editor', () => {
  it('lists the commands of the palette, and no other', () => {
    const hidden = menus.commandPalette.map(({ command }) => command);
    const titles = commands.filter(({ command }) => !hidden.includes(command)).map(({ title }) => title);
    assert.deepEqual(rowsUnder('Commands'), titles);
  });

  it('lists the settings, and no other', () => {
    assert.deepEqual(rowsUnder('Settings'), Object.keys(configuration.properties));
  });

  it("gives Prove Change the command's default budget", () => {
    assert.equal(configuration.properties['truthgate.proveBudget'].default, DEFAULT_BUDGET);
  });
});
