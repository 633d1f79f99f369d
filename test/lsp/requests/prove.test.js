import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commentAbove } from '../../../client/src/prove/waiver-edit.ts';
import { repositoryWith } from '../../support/repositories.js';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { useServer } from './client.js';

const SIGN = `exports.sign = (number) => {
  if (number < 0) {
    return 'minus';
  }
  return 'plus';
};
`;
const VIEW = `export function View({ count }) {
  return (
    <p>
      {count > 9 ? 'lots' : count}
    </p>
  );
}
`;
const testOf = (name, ...numbers) =>
  `test('${name}', () => {\n${numbers.map((number) => `  assert.equal(sign(${number}), '${name}');\n`).join('')}});\n`;
const HEAD =
  "const assert = require('node:assert');\nconst test = require('node:test');\nconst { sign } = require('./sign.js');\n";
const [MINUS, PLUS] = [testOf('minus', -1), testOf('plus', 0, 1)];
const TESTS = '  - name: tests\n    type: command\n    run: node sign.test.js\n';
const README = '  - name: readme\n    type: file_contains\n    path: README.md\n    contains: Sign\n';

const BASE = {
  'truthgate.yaml': `checks:\n${README}${TESTS}`,
  'README.md': '# Sign\n',
  'sign.js': SIGN,
  'sign.test.js': HEAD + MINUS + PLUS,
};
const NEW_BRANCH = { 'sign.js': SIGN.replace('  }\n', "  } else if (number > 99) {\n    return 'many';\n  }\n") };

describe('truthgate/prove', function () {
  this.timeout(120_000);
  const server = useServer();
  const prove = (folder, options) => server.request('prove', { path: join(folder, 'truthgate.yaml'), folder }, options);
  const waivable = ({ findings }) => findings.filter(({ waiver }) => waiver);

  function changed(change, base = BASE) {
    const folder = repositoryWith(base);
    writeFiles(folder, change);
    return folder;
  }

  for (const [title, change, base] of [
    ['a new branch', NEW_BRANCH],
    [
      'an arm of a conditional expression',
      { 'sign.js': SIGN.replace("'plus'", "number > 99\n    ? 'many'\n    : 'plus'") },
    ],
    ['an expression between JSX tags', { 'view.jsx': VIEW.replace('lots', 'many') }, { ...BASE, 'view.jsx': VIEW }],
    ['a test removed before another', { 'sign.test.js': HEAD + PLUS }],
    ['the last test removed', { 'sign.test.js': HEAD + MINUS }],
    ['a dropped assertion', { 'sign.test.js': HEAD + MINUS + testOf('plus', 1) }],
    ['a disabled check', { 'truthgate.yaml': `checks:\n${README}    enabled: false\n${TESTS}` }],
    ['a removed check', { 'truthgate.yaml': `checks:\n${TESTS}` }],
    [
      'a script in a file that has no comments',
      { 'package.json': { scripts: { test: 'node sign.test.js || true' } } },
      {
        ...BASE,
        'package.json': { scripts: { test: 'node sign.test.js' } },
        'truthgate.yaml': BASE['truthgate.yaml'].replace('node sign.test.js', 'npm test'),
      },
    ],
  ]) {
    it(`offers a waiver that the next run honours, for ${title}`, async () => {
      const folder = changed(change, base);
      const found = waivable(await prove(folder));
      assert.equal(found.length, 1);
      const [{ path, line, waiver }] = found;
      const file = waiver.inSpec ? join(folder, 'truthgate.yaml') : path;
      const before = readFileSync(file, 'utf8');
      const { offset, text } = commentAbove(before, waiver.inSpec ? Infinity : line - 1, `${waiver.start}agreed`);
      writeFileSync(file, before.slice(0, offset) + text + before.slice(offset));

      const report = await prove(folder);
      assert.deepEqual(waivable(report), []);
      assert.equal(report.exitCode, 0);
      assert.match(report.findings.find(({ kind }) => kind === 'waiver').message, /for [1-9] findings?: agreed$/);
    });
  }

  it('names files by the path that the folder was opened with, and sends the text of each once', async () => {
    const link = join(scratchFolder(), 'link');
    symlinkSync(changed(NEW_BRANCH), link);
    const steps = [];
    const report = await prove(link, { onProgress: (step) => steps.push(step) });
    assert.equal(waivable(report)[0].path, join(link, 'sign.js'));
    assert.equal(steps[0].kind, 'began');
    assert.deepEqual(
      [...steps, report].flatMap(({ texts = {} }) => Object.entries(texts)),
      [[join(link, 'sign.js'), NEW_BRANCH['sign.js']]],
    );
  });
});
