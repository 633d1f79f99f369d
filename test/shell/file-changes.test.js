import assert from 'node:assert/strict';
import { fileChanges } from '../../server/src/shell/file-changes.ts';
import { readCommandLine } from '../../server/src/shell/read.ts';

const POSIX = {
  'a > b 2>> c < d 2>&1 > /dev/null': ['overwrite b', 'append c'],
  'cd web && tee -a b ../c': ['append web/b', 'append c'],
  'rm -f -- -b': ['remove -b'],
  'cp a b dir': ['replace dir/a', 'replace dir/b'],
  'mv a dir/': ['move a', 'replace dir/a'],
  'cp -n a dir/': ['touch dir/a'],
  'test -f b || cp a b': ['touch b', 'touch b/a'],
  'test -f b && cp a b': ['replace b', 'touch b/a'],
  'test -f c || cp a b': ['replace b', 'touch b/a'],
  'if [[ -f b ]]; then cp a b; else cp c b; fi': ['replace b', 'touch b/a', 'touch b', 'touch b/c'],
  "sed -i '' -e s/a/b/ c": ['overwrite c'],
  'sed s/a/b/ c': [],
  'dd if=a of=b': ['overwrite b'],
  'rsync -an a b': [],
  "find src -name '*.o' -delete": ['remove src/**/*.o'],
  'git rm --cached a': [],
  [`python3 -c "open('a').read(); open('b', 'w')"`]: ['overwrite b'],
  [`node -e "const to = 'b'; fs.writeFileSync(to, 'c')"`]: ['overwrite b'],
};

const POWERSHELL = {
  'Set-Content -Value a -Path web\\b': ['overwrite web/b'],
  'a | Out-File -Append b': ['append b'],
  'del a, b': ['remove a', 'remove b'],
  'del a -WhatIf': [],
  'a > $null': [],
  "[IO.File]::WriteAllText('b', $text)": ['overwrite b'],
};

describe('the files that a command changes', () => {
  for (const [dialect, table] of Object.entries({ posix: POSIX, powershell: POWERSHELL })) {
    for (const [line, expected] of Object.entries(table)) {
      it(line, () => {
        const changes = readCommandLine(line, dialect).commands.flatMap(fileChanges);
        assert.deepEqual(
          changes.map(({ kind, path }) => `${kind} ${path}`),
          expected,
        );
      });
    }
  }
});
