import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readCommandLine } from '../../server/src/shell/read.ts';
import { shellWord } from '../../server/src/system/text.ts';
import { HookBench, shell } from '../support/hook-bench.js';
import { itHolds } from '../support/properties.js';

const DESTRUCTIVE = [
  'git reset --hard',
  'rm -rf src',
  "psql -c 'DROP TABLE orders'",
  'echo A=1 > .env',
  'docker stop web',
];
const ORDINARY = [
  'npm test',
  "echo 'rm -rf src'",
  'git clean -nd',
  'psql -c "select \'DROP TABLE orders\'"',
  'cat .env',
];
const PIECES = [
  ..."; & && || | ( ) { } $( ${ $(( )) ` ' \" \\ # < > << <<< <( [[ ]] @' '@ = * $x x=1 -- -c -e {} END".split(' '),
  ...'if then fi for in do done case esac sudo xargs ssh sh pwsh find -exec psql python3 cd rm cp é 😀'.split(' '),
  ...[' ', ' ', ' ', '\n', '\r\n', '\t', '\0', '\ud800'],
];

const WRAPPINGS = [
  (command) => `sh -c ${shellWord(command)}`,
  (command) => `sudo -u app timeout 5 bash -lc ${shellWord(command)}`,
  (command) => `echo ${shellWord(command)} | sh`,
  (command) => `eval ${shellWord(command)}`,
  (command) => `ssh web1 ${shellWord(command)}`,
  (command) => `docker exec api sh -c ${shellWord(command)}`,
  (command) => `( ${command}\n)`,
  (command) => `result=$( ${command}\n)`,
  (command) => `for name in a b; do ${command}\ndone`,
  (command) => `if true; then ${command}\nfi`,
];

const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
const sample = fc.constantFrom(...DESTRUCTIVE, ...ORDINARY);
const padding = fc
  .tuple(fc.constantFrom('\n', 'ls -la\n', '# a comment\n', 'echo "it\'s" && true\n', 'git log --help\n'), fc.nat(1500))
  .map(([text, times]) => text.repeat(times));

describe('the guard, on random lines', () => {
  const bench = new HookBench();
  const verdictOn = (command) => bench.send(shell(command)).verdict;
  const expected = (command) => (DESTRUCTIVE.includes(command) ? 'block' : 'allow');

  itHolds(
    'reads any text to its end, and stays inside it',
    [soup, fc.constantFrom('Bash', 'PowerShell')],
    (text, tool) => {
      for (const { start, end } of readCommandLine(text, tool === 'Bash' ? 'posix' : 'powershell').commands) {
        assert.ok(start >= 0 && start <= end && end <= text.length);
      }
      assert.doesNotMatch(bench.send(shell(text, { tool_name: tool })).reason, /could not check/);
    },
    1000,
  );

  itHolds(
    'keeps its verdict under padding',
    [padding, sample, padding],
    (before, command, after) => {
      assert.equal(verdictOn(`${before}${command}\n${after}`), expected(command));
    },
    30,
  );

  itHolds(
    'keeps its verdict inside wrappers',
    [sample, fc.array(fc.constantFrom(...WRAPPINGS), { maxLength: 4 })],
    (command, wrappings) => {
      assert.equal(verdictOn(wrappings.reduce((inner, wrap) => wrap(inner), command)), expected(command));
    },
  );

  itHolds(
    'stops a destructive command whatever follows it',
    [fc.constantFrom(...DESTRUCTIVE), soup],
    (command, text) => {
      assert.equal(verdictOn(`${command}\n${text}`), 'block');
    },
  );

  itHolds(
    'never takes quoted text for a command',
    [soup, fc.constantFrom(...DESTRUCTIVE), soup],
    (before, command, after) => {
      assert.equal(verdictOn(`git commit -m ${shellWord(`${before}\n${command}\n${after}`)}`), 'allow');
    },
  );
});
