import assert from 'node:assert/strict';
import { readCommandLine } from '../../server/src/shell/read.ts';

const wordsOf = ({ words }) => words.map(({ resolved }) => resolved).join(' ');
const commandsOf = (line, dialect) => readCommandLine(line, dialect).commands.map(wordsOf).filter(Boolean);
const find = (line, program) => readCommandLine(line).commands.find((command) => command.program === program);

function itLists(table, dialect) {
  for (const [line, expected] of table)
    it(JSON.stringify(line), () => assert.deepEqual(commandsOf(line, dialect), expected));
}

describe('reading a shell line', () => {
  describe('lists what would run, in order', () => {
    itLists([
      ['a; b && c || d | e & f', ['a', 'b', 'c', 'd', 'e', 'f']],
      ['a "$(b `c`)" <(d)', ['c', 'b $()', 'd', 'a $() $()']],
      ['if a; then b; elif c; then d; else e; fi', ['a', 'b', 'c', 'd', 'e']],
      ['a # ; b', ['a']],
      ["a 'b; c' \\; d", ['a b; c ; d']],
      ["cat <<'END'\n$(a)\nEND", ['cat']],
      ['cat <<END\n$(a)\nEND', ['a', 'cat']],
      ['', []],
    ]);
  });

  describe('looks through wrappers', () => {
    itLists([
      ['sudo -u app env A=1 timeout -s KILL 9 pytest -x', ['pytest -x']],
      [`bash -ec 'a; sh -c "b c"'`, ['a', 'b c']],
      ['ssh -p 22 web1 a "b c"', ['a b c']],
      ['docker compose -f x.yml exec -T -u app api a -u', ['a -u']],
      ['docker run --entrypoint a image -b', ['a -b']],
      ['uv run --with rich a', ['a']],
      ["find src -name '*.c' -exec a {} +", ['find src -name *.c -exec a {} +', 'a src/**/*.c']],
      ["echo 'a b' | sh", ['echo a b', 'a b']],
      ["echo 'a b' > x.sh; sh x.sh", ['echo a b', 'a b']],
      ['command -v a', ['command -v a']],
      ['sh unknown.sh', ['sh unknown.sh']],
      ['constructor x', ['constructor x']],
    ]);
  });

  describe('fills in what the line says of its variables', () => {
    itLists([
      ['x=src; a "$x/${x}"', ['a src/src']],
      ['x=src; b && x=lib; a $x', ['b', 'a $x']],
      ['x=src; read x; a $x', ['read x', 'a $x']],
      ['x=src a $x', ['a $x']],
      ['for x in src/*; do a $x; done', ['a src/*']],
      ['x=old; for x in b c; do a $x; done', ['a $x']],
    ]);
  });

  describe('in PowerShell', () => {
    itLists(
      [
        ['a C:\\b\\; c | d', ['a C:\\b\\', 'c', 'd']],
        ["a 'it''s' \"b`\"c\"", ['a it\'s b"c']],
        ['if (a) { b } else { c }', ['a', 'b', 'c']],
        ["$X = 'src'; a $x", ['a src']],
        ["'a b'; & 'c' d", ['c d']],
        ['<# a #> b # c', ['b']],
        ['a `\r\n  -b', ['a -b']],
      ],
      'powershell',
    );
  });

  it('follows `cd`, but not out of a subshell or onto another machine', () => {
    const folders = {
      'cd web && cd ../api && a': 'api',
      '(cd web); a': '.',
      'if b; then cd web; fi; a': 'web',
      'cd web; cd api; cd -; a': 'web',
      'cd "$HOME/web"; a': '~/web',
      'env -C /srv a': '/srv',
      'cd "$WHERE"; a': undefined,
      'ssh web1 a': undefined,
    };
    for (const [line, folder] of Object.entries(folders)) assert.equal(find(line, 'a').folder, folder, line);
  });

  it('knows the input that the line spells out', () => {
    const inputs = {
      'a <<< text': 'text',
      "printf '%s;' text | tee log | sudo a": 'text;',
      'a < <(echo text)': 'text',
      'echo text | xargs a': undefined,
      'cat file | a': undefined,
    };
    for (const [line, input] of Object.entries(inputs)) assert.equal(find(line, 'a').input, input, line);
  });

  it('places a nested command in the whole line, with what stands around it', () => {
    const line = "true && while b; do ssh web1 'a -x' | c; done";
    const { start, end, within, wrappers, remote } = find(line, 'a');
    assert.deepEqual(
      [line.slice(start, end), within, wrappers.map(({ program }) => program), remote],
      ['a -x', ['loop', 'piped'], ['ssh'], true],
    );
  });

  it('keeps a command that is left open inside the line', () => {
    assert.equal(readCommandLine('$((`\\').commands[0].end, 5);
  });

  it('reports the script that does not parse, and still lists the rest', () => {
    const { unparsed, commands } = readCommandLine(`a; sh -c 'b "c'`);
    assert.deepEqual([unparsed, commands[0].program], [['b "c'], 'a']);
    assert.deepEqual(readCommandLine('a { b', 'powershell').unparsed, ['a { b']);
  });
});
