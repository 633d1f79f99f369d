import assert from 'node:assert/strict';
import fc from 'fast-check';
import { callsInScript } from '../../../server/src/hosts/codex/transcript/script.ts';
import { itHolds } from '../../support/properties.js';

const commandsIn = (script) => callsInScript(script).map(({ input }) => input.cmd);

describe('the calls in a Codex script', () => {
  const cases = [
    ['tools.exec_command({cmd:"a \\"b\\"\\n\\u00e9","workdir":"/x"})', ['a "b"\né']],
    ["Promise.all([tools.exec_command({ env: f(1, {}), 'cmd': 'a' }), tools.exec_command({ cmd: `b` })])", ['a', 'b']],
    ['const cmd = "npm " + "test"; tools.exec_command({ cmd })', ['npm test']],
    ['const file = "a.js"; tools.exec_command({ cmd: `node ${file} ${f(x)}` })', ['node a.js ${VALUE}']],
    ['tools.exec_command({ cmd: String.raw`dir a\\n` })', ['dir a\\n']],
    ['tools.exec_command({ cmd: `${runner} test` }); tools.exec_command(options)', [undefined, undefined]],
    ['tools.exec_command({ cmd: "a".repeat(2) }); tools.exec_command({ cmd: "a" ? b : c })', [undefined, undefined]],
    ['// tools.exec_command({ cmd: "a" })\ntext("tools.exec_command({ cmd: 1 })")', []],
    ['text(s.replace(/"/g, "")); tools.exec_command({ cmd: "a" })', ['a']],
  ];
  for (const [script, commands] of cases) {
    it(`are read from ${JSON.stringify(script)}`, () => assert.deepEqual(commandsIn(script), commands));
  }

  itHolds('give back any command that is written as JSON', [fc.string({ unit: 'binary' })], (text) => {
    const cmd = `echo ${text}`;
    assert.deepEqual(commandsIn(`await tools.exec_command(${JSON.stringify({ cmd })})`), [cmd]);
  });
});
