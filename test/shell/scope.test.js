import assert from 'node:assert/strict';
import { readCommandLine } from '../../server/src/shell/read.ts';

const uses = (line, dialect) => {
  const found = readCommandLine(line, dialect).commands.filter(({ program }) => program === 'use');
  assert.notEqual(found.length, 0, line);
  return found;
};

/** Each line gives one word to `use`. `NEW` stands for a fresh temporary folder. */
function itHolds(title, holds, lines, dialect) {
  it(title, () => {
    const wrong = lines.filter(
      (line) =>
        !holds(
          uses(
            line.replaceAll('NEW', () => '$(mktemp -d)'),
            dialect,
          ),
        ),
    );
    assert.deepEqual(wrong, []);
  });
}

const isTemporary = (commands) => commands.every(({ words }) => words[1].resolved.startsWith('$TMPDIR/'));
const not = (holds) => (commands) => !holds(commands);

describe('a variable that is set to a temporary folder', () => {
  itHolds('holds it wherever the assignment must have run', isTemporary, [
    'd=NEW; use "$d"',
    'd=old; d=NEW; use "$d"',
    'a && d=NEW && b && use "$d"',
    'a && d=NEW || exit 1; use "$d"',
    'c=NEW && d=NEW; use "$d"',
    'd=NEW && a || b; use "$d"',
    '(d=NEW; a; use "$d")',
    'd=NEW; (d=/srv); d=/srv a; use "$d"',
    'if a; then d=NEW; use "$d"; fi',
    'if a; then d=NEW; else d=NEW; fi; use "$d"',
    'if a; then d=NEW; else echo no; exit 1; fi; use "$d"',
    'case $1 in a) d=NEW;; *) exit 2;; esac; use "$d"',
    'for n in 1 2; do d=NEW; a || continue; use "$d"; done',
    'd=NEW; while a; do use "$d"; done',
    'd=NEW; . "$d/venv/bin/activate"; use "$d"',
    'd=NEW; read -p "Keep d?" answer; use "$d"',
    'd=NEW e=$d/a; use "$e"',
    "eval 'd=NEW'; use $d",
  ]);

  itHolds('holds it in a function, a trap or a child shell that sees the assignment', isTemporary, [
    'd=NEW && trap \'use "$d"\' EXIT',
    'a && d=NEW && trap \'use "$d"\' EXIT && b',
    'd=NEW; end() { use "$d"; }; trap end EXIT; a',
    'end() { use "$d"; }; a; d=NEW; trap end EXIT; a',
    'end() { use "$d"; }; trap end EXIT; d=NEW; a',
    'end() { use "$d"; }; d=NEW; a; end',
    'start() { d=NEW || return; a; }; start; use "$d"',
    'run() { local d; d=NEW; use "$d"; }; run',
    'run() { local d=NEW; use "$d"; }',
    'run() { local d=NEW; trap \'use "$d"\' RETURN; a; }; run',
    'other() { local d=/srv; }; d=NEW; other; use "$d"',
    'export d=NEW; sh -c \'use "$d"\'',
    'd=NEW sh -c \'use "$d"\'',
    'd=NEW; sh -c "use $d"',
  ]);

  itHolds('does not hold it outside the shell or the function that set it', not(isTemporary), [
    '(HOME=NEW; a); use "$HOME"',
    'HOME=NEW | a; use "$HOME"',
    'a | { HOME=NEW; }; use "$HOME"',
    'HOME=NEW & use "$HOME"',
    'x=$(HOME=NEW; a); use "$HOME"',
    'f() { local HOME; HOME=NEW; }; f; use "$HOME"',
    'f() { declare HOME=NEW; }; f; use "$HOME"',
    'f() ( HOME=NEW ); f; use "$HOME"',
    'f() { HOME=NEW; }; use "$HOME"',
    'f() { HOME=NEW; }; f | a; use "$HOME"',
    'f() { a; }; HOME=NEW f; use "$HOME"',
    'local HOME=NEW; use "$HOME"',
    'bash -c \'export HOME=NEW\'; use "$HOME"',
    'HOME=NEW a; use "$HOME"',
    'HOME=NEW use "$HOME"',
    'env HOME=NEW a; use "$HOME"',
    'd=NEW; sh -c \'use "$d"\'',
    'export HOME=NEW; sudo sh -c \'use "$HOME"\'',
    'export d=NEW; ssh web1 \'use "$d"\'',
    'export d=NEW; env -i sh -c \'use "$d"\'',
    'HOME=NEW sh -c "use $HOME"',
    'sh -c "HOME=NEW; use $HOME"',
    'sh <<END\nHOME=NEW\nuse $HOME\nEND',
  ]);

  itHolds('may not hold it when the assignment may not have run', not(isTemporary), [
    'if a; then HOME=NEW; fi; use "$HOME"',
    'if a; then HOME=NEW; else use "$HOME"; fi',
    'if a; then b; elif HOME=NEW; then c; fi; use "$HOME"',
    'case $1 in a) HOME=NEW;; esac; use "$HOME"',
    'for n in $list; do HOME=NEW; done; use "$HOME"',
    'while a; do HOME=NEW; done; use "$HOME"',
    'a && HOME=NEW; use "$HOME"',
    'a || HOME=NEW; use "$HOME"',
    'a && HOME=NEW || use "$HOME"',
    'a || HOME=NEW && use "$HOME"',
    'f() { a || return; HOME=NEW; }; f; use "$HOME"',
    'trap \'use "$HOME"\' EXIT; a; HOME=NEW',
    'trap \'HOME=NEW\' EXIT; use "$HOME"',
    'f() { use "$HOME"; }; f; HOME=NEW; f',
  ]);

  itHolds('may not hold it after something has changed it', not(isTemporary), [
    'd=NEW; read -r d; use "$d"',
    'd=NEW; a | read d; use "$d"',
    'd=NEW; unset d; use "$d"',
    'd=NEW; printf -v d %s ~; use "$d"',
    'd=NEW; eval "$(a)"; use "$d"',
    'd=NEW; source ./settings.sh; use "$d"',
    'f() { d=$HOME; }; d=NEW; f; use "$d"',
    'd=NEW; trap \'use "$d"\' EXIT; a; d=$HOME',
    'd=NEW; while a; do use "$d"; d=$HOME; done',
    'd=NEW; while a; do d=$HOME; b && break; d=NEW; done; use "$d"',
    'old=$HOME; HOME=NEW; a; HOME=$old; use "$HOME"',
    'export d=NEW; d=/srv sh -c \'use "$d"\'',
  ]);
});

describe('a value that is only one possibility', () => {
  it('is filled in, unless it is a temporary path', () => {
    const resolved = (value) => uses(`if a; then d=${value}; fi; use $d/x`)[0].words[1].resolved;
    assert.deepEqual(['/etc', '/tmp/a'].map(resolved), ['/etc/x', '$d/x']);
  });

  itHolds(
    'is filled in for a trap, and after `local` outside a function',
    ([{ words }]) => words[1].resolved === '/etc',
    ["d=/etc; trap 'use $d' EXIT; a; d=b", 'local d=/etc; use $d'],
  );
});

describe('a word', () => {
  const isCertain = (commands) => commands.every(({ words }) => words[1].certain);

  itHolds('is certain when the line spells it out', isCertain, [
    'use "a b"',
    'use src/*.o',
    'use ~/a',
    'd=a; e=$d/b; use ${e}/c',
    'd="a b"; e=$d; use "$e"',
    'a && d=b && use $d',
    "sudo sh -c 'use a'",
  ]);

  itHolds('is not certain otherwise', not(isCertain), [
    'use $d',
    'use "$(echo a)"',
    'use {a,b}',
    'use ~app/a',
    'use "~/a"',
    'HOME=/srv; use ~/a',
    'd=NEW; use "$d"',
    'd="a b"; use $d',
    'd="a*"; use $d',
    'd=; use "${d:-a}"',
    'd=a; d[0]=b; use $d',
    'PWD=/a; cd b; use $PWD',
    'IFS=/; d=a/b; use $d',
    'n=1; ((n++)); use a$n',
    'a && d=b; use $d',
    'a && d=b; sh -c "use $d"',
    'for d in a/*; do use "$d"; done',
    'a | xargs -I% use %',
    'find . -exec use {} +',
  ]);

  const inPowerShell = ["use 'a b'", "$d = 'a'; use $d", '$d = \'a\'; if (b) { use "$d\\c" }'];
  itHolds('is certain in PowerShell', isCertain, inPowerShell, 'powershell');

  itHolds(
    'is not certain in PowerShell',
    not(isCertain),
    [
      'use $d',
      'use @options',
      "$d = 'a'; use $d.Parent",
      "if (a) { $d = 'b' }; use $d",
      "& { $d = 'b' }; use $d",
      "$d = 'a'; foreach ($d in $all) { b }; use $d",
      "$d = 'a'; while (b) { use $d; $d = 'c' }",
      "function f { $script:d = 'b' }; $d = 'a'; f; use $d",
      "$d = 'a'; . .\\settings.ps1; use $d",
    ],
    'powershell',
  );
});

describe("a command's folder", () => {
  const isCertain = (commands) => commands.every(({ folderIsCertain }) => folderIsCertain);

  itHolds('is certain after each `cd` that must have run', isCertain, [
    'use',
    'cd a; use',
    'cd a && b; use',
    'b && cd a && use',
    'd=a && cd $d; use',
    'cd a || exit; b; cd ..; use',
    'cd a && b && cd .. && use',
    '(b && cd a); use',
    'b && cd a; cd /srv; use',
    'cd a; sudo use',
  ]);

  itHolds('is not certain otherwise', not(isCertain), [
    'if b; then cd a; fi; use',
    'for n in 1 2; do use; cd a; done',
    'f() { cd a; }; f; use',
    'b || cd a; use',
    'b && cd a; use',
    'b && cd a; cd c; use',
    'cd a; cd ..; use',
    'cd a*; use',
    'CDPATH=/srv; cd a; use',
    'b && d=a; cd $d; use',
    'source settings.sh; use',
    'trap use EXIT; b; cd a',
    'sudo -i use',
    'git submodule foreach use',
    'ssh web1 use',
  ]);

  itHolds('is not certain in PowerShell', not(isCertain), ['if (b) { cd a }; use', 'b && cd a; use'], 'powershell');
});
