import assert from 'node:assert/strict';
import { join } from 'node:path';
import { splitAtFiles } from '../../client/src/hook/file-mentions.ts';
import { scratchFolder } from '../support/scratch.js';

describe('the files that a message names', () => {
  const folder = scratchFolder({ 'my next.js app/config.json': '', 'packs/a.txt': '' });
  const [config, pack] = ['my next.js app/config.json', 'packs/a.txt'].map((name) => join(folder, name));

  it('are found with their lines, also where a path holds spaces and dots', () => {
    assert.deepEqual(splitAtFiles(`Codex: ${config}:3:9: see ${folder} and ${pack}.`), [
      'Codex: ',
      { text: `${config}:3:9`, path: config, line: 3 },
      `: see ${folder} and `,
      { text: pack, path: pack, line: undefined },
      '.',
    ]);
  });

  it('are not those in a command, nor those that are gone', () => {
    const message = `${folder}/gone.json:1: run \`cat ${pack}\` or use /permissions.`;
    assert.deepEqual(splitAtFiles(message), [message]);
  });
});
