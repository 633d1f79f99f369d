import assert from 'node:assert/strict';
import { join } from 'node:path';
import { ROOT, runNode } from '../support/programs.js';

describe('the TextMate grammar of packs', () => {
  it('gives the scopes that the marked-up pack asks for', () => {
    const tester = join(ROOT, 'node_modules/vscode-tmgrammar-test/dist/unit.js');
    const args = ['--grammar', 'syntaxes/pack.tmLanguage.json', 'test/syntaxes/pack.syntax-test.txt'];
    const { status, stdout, stderr } = runNode(tester, args, { cwd: ROOT });
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /run successfu/);
  });
});
