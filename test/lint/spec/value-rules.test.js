import assert from 'node:assert/strict';
import { assertFix, assertFlags, check, codesIn, itAccepts, itFlags, lintSpec, searching } from './support.js';

const r = String.raw;
const exists = (path) => check('type: file_exists', `path: ${path}`);
const list = (...items) => `checks:\n${items.map((item) => `  - { ${item} }\n`).join('')}`;

describe('unknown-type', () => {
  itFlags('unknown-type', (type) => check(`type: ${type}`, 'run: make'), [
    ['«comand»', 'command'],
    ['«shell»', 'command'],
  ]);
  it('does not suggest the opposite of what was meant', () => {
    const [{ fixes, message }] = assertFlags('unknown-type', check('type: «file_not_contains»', 'contains: x'));
    assert.deepEqual(fixes, []);
    assert.match(message, /not_contains/);
  });
});

describe('duplicate-name', () => {
  const command = (name, run) => `name: ${name}, type: command, run: ${run}`;
  it('renames a different check', () => {
    const fixed = list(command('a', 'x'), command('a (3)', 'y'), command('a (2)', 'z'));
    assertFix('duplicate-name', list(command('a', 'x'), command('«a»', 'y'), command('a (2)', 'z')), fixed);
  });
  it('removes a copy, and keeps the comments around it', () => {
    const first = check('type: command', 'run: make');
    const copy = first.replace('checks:\n', '').replace(': a', ': «a»');
    assertFix('duplicate-name', `${first}  # before\n${copy}# after\n`, `${first}  # before\n# after\n`);
  });
  it('ignores a disabled check', () => {
    assert.deepEqual(codesIn(list(command('a', 'x'), `${command('a', 'y')}, enabled: false`)), []);
  });
});

describe('missing-path', () => {
  itFlags('missing-path', exists, [
    ['«readme.md»', 'README.md'],
    ['«scr/main.js»', 'src/main.js'],
    [r`«src\main.js»`, 'src/main.js'],
    ['«LICENSE»'],
  ]);
  itAccepts(exists, ['README.md', 'src', './src/../docs/a.md']);

  it('says that wildcards are not expanded', () => assert.match(lintSpec(exists('src/*.js'))[0].message, /Wildcards/));
  it('flags a folder that is to be searched', () => {
    assertFlags('missing-path', check('type: file_contains', 'path: «src»', 'contains: x'));
  });
  it('goes by the root, and blames a missing root alone', () => {
    assert.deepEqual(codesIn(`root: src\n${exists('main.js')}`), []);
    assertFlags('missing-path', `root: «nowhere»\n${exists('main.js')}`);
  });
  it('is only a note after a command that may create the file', () => {
    const [{ severity }] = lintSpec(list('name: a, type: command, run: make', 'name: b, type: file_exists, path: out'));
    assert.equal(severity, 'info');
  });
});

describe('path-always-exists', () => {
  itFlags('path-always-exists', exists, [['«.»'], ['«./»'], ['«..»'], ['«src/..»'], ['«/»']]);
});

describe('empty-contains', () => {
  it('flags both kinds of literal', () => {
    const fixed = check('type: file_exists', 'path: README.md', 'non_empty: true');
    assertFix('empty-contains', searching("contains: «''»"), fixed);
    assert.match(assertFlags('empty-contains', searching('not_contains: «""»'))[0].message, /never pass/);
  });
});

describe('eaten-escape', () => {
  itFlags('eaten-escape', searching, [[r`regex: "«\b»MIT\b"`, r`regex: '\bMIT\b'`]]);
  itFlags('eaten-escape', exists, [[r`"src«\n»ew"`, r`'src\new'`]]);
  itAccepts(searching, [r`regex: "\\bMIT\\b"`, r`regex: "a\nb"`, r`contains: "a\tb"`, r`regex: \bMIT\b`]);
});

describe('unquoted-value', () => {
  itFlags('unquoted-value', searching, [
    ['regex: «[0-9]+ tests»', "regex: '[0-9]+ tests'"],
    ['contains: «Status: ok» # seen', "contains: 'Status: ok' # seen"],
    ['contains: «*args»', "contains: '*args'"],
  ]);
  itAccepts(searching, ['contains: 1.10', 'contains: null', "contains: it's", 'contains: http://a.b']);
});

describe('curly-quotes', () => {
  itFlags('curly-quotes', searching, [['not_contains: «“to do”»', "not_contains: 'to do'"]]);
  itAccepts(searching, ["contains: '“MIT”'", 'contains: it’s']);
});

describe('comment-in-value', () => {
  itFlags('comment-in-value', searching, [['contains: color «#fff»', "contains: 'color #fff'"]]);
  itAccepts(searching, ['contains: MIT # the licence', 'contains: C#', "contains: 'a' #b"]);
});

describe('trailing-newline', () => {
  itFlags('trailing-newline', searching, [['not_contains: «|»\n      TODO', 'not_contains: |-\n      TODO']]);
  itAccepts(searching, ['contains: |\n      one\n      two', 'contains: >-\n      one']);
});
