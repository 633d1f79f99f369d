import assert from 'node:assert/strict';
import {
  assertFix,
  assertFlags,
  check,
  codesIn,
  itAccepts,
  itFlags,
  lintSpec,
  notRegex,
  regex,
  searching,
} from './support.js';

const r = String.raw;
const NOT_EMPTY = check('type: file_exists', 'path: README.md', 'non_empty: true');

describe('regex-invalid', () => {
  itFlags('regex-invalid', regex, [
    ['total«)»', r`total\)`],
    ['«*».log', r`\*.log`],
    [r`«(?<year>»\d{4})`, r`(?P<year>\d{4})`],
    ['licence«(?i)»', '(?i)licence'],
    ['[«9-0»]'],
  ]);

  it('names the limit on length', () => {
    const [{ message }] = assertFlags('regex-invalid', regex(`«${'a'.repeat(10_001)}»`));
    assert.match(message, /limit of 10000 characters/);
  });
});

describe('regex-always-matches', () => {
  itFlags('regex-always-matches', regex, [
    ['MIT«|»', 'MIT'],
    ['(a«|»|b)', '(a|b)'],
    ['ready|«.*»', 'ready'],
    ['[0-9]«*»', '[0-9]+'],
    ['(signed)«?»', '(signed)'],
    ['(?x)«# Title»', '# Title'],
    ['make «|»| exit', r`make \|\| exit`],
  ]);

  for (const pattern of ['.*', r`\s*`, '^', '^.{0,80}']) {
    it(`offers only non_empty for ${pattern}, which no small edit makes a check`, () => {
      assertFix('regex-always-matches', searching(`regex: «'${pattern}'»`), NOT_EMPTY);
    });
  }

  it('turns a lookahead into the absence that was meant', () => {
    assertFix('regex-always-matches', searching("regex: «'(?!TODO)'»"), searching('not_contains: TODO'));
  });

  it('says that a not_regex can never pass', () => {
    assert.match(assertFlags('regex-always-matches', notRegex('TODO«|»'))[0].message, /never pass/);
  });

  it('gives an inherited check a type of its own', () => {
    const spec = (fields) => `x-file: &file { type: file_contains, path: README.md }\n${check('<<: *file', ...fields)}`;
    assertFix('regex-always-matches', spec(['regex: «.*»']), spec(['non_empty: true', 'type: file_exists']));
  });
});

describe('regex-any-content', () => {
  itFlags('regex-any-content', regex, [['ok|«.+»', 'ok']]);
  itAccepts(notRegex, [r`\S`]);

  for (const pattern of [r`\S`, '.', r`^\s*\S+`, r`.*\S.*`]) {
    it(`turns ${pattern} into non_empty`, () => {
      assertFix('regex-any-content', searching(`regex: «'${pattern}'»`), NOT_EMPTY);
    });
  }
});

describe('regex-any-word', () => {
  itFlags('regex-any-word', regex, [[r`Apache|«\w+»`, 'Apache']]);
  it('flags a regex that any letter satisfies', () => {
    assertFix('regex-any-word', searching('regex: «(?i).*[A-Z].*»'), NOT_EMPTY);
  });
  itAccepts(regex, [r`\d`, '[A-Z]', r`\w+@\w+`, '[a-f]']);
  itAccepts(notRegex, [r`\w`]);
});

describe('regex-never-matches', () => {
  itFlags('regex-never-matches', regex, [
    [r`costs «$»\d+`, r`costs \$\d+`],
    ['"vue": "«^»3', r`"vue": "\^3`],
    [r`one«$»\ntwo`, r`(?m)one$\ntwo`],
    [r` «\b»-v`, ' -v'],
    [r`end«\Z»\.`, r`end\.`],
    ['«/»^name$/m', '(?m)^name$'],
  ]);

  it('searches for a substitution as plain text', () => {
    assertFix('regex-never-matches', regex('«$»(date)'), searching("contains: '$(date)'"));
  });

  it('says that a not_regex can never fail', () => {
    assert.match(assertFlags('regex-never-matches', notRegex('«$»SECRET'))[0].message, /never fail/);
  });
});

describe('regex-carriage-return', () => {
  for (const pattern of [r`\r\n`, r`\A[^\r]*\Z`]) {
    it(`flags ${pattern}`, () => assert.deepEqual(codesIn(regex(pattern)), ['regex-carriage-return']));
  }
  itAccepts(regex, [r`one\r?\ntwo`, r`title: [^\r\n]+`]);
  itAccepts(notRegex, [r`\r\n`]);
});

describe('regex-dead-alternative', () => {
  itFlags('regex-dead-alternative', notRegex, [['password|«$TOKEN»', r`password|\$TOKEN`]]);
  itAccepts(regex, [r`(^|\s)word(\s|$)`]);
});

describe('regex-negative-lookaround', () => {
  const code = 'regex-negative-lookaround';

  for (const [marked, severity, message, field] of [
    ['^«(?!.*TODO)»', 'warning', /first line only.*"\\nTODO"/, 'not_contains: TODO'],
    ['(?m)^«(?!.*TODO)».*$', 'warning', /still passes/, 'not_contains: TODO'],
    ['^«(?!.*TODO)».*$', 'warning', /more than one line fails/, 'not_contains: TODO'],
    [r`(?s)\A«(?!.*TODO)»`, 'info', /does keep "TODO" out/, 'not_contains: TODO'],
    [r`(?s)^(«(?!a\.b)».)*$`, 'info', /does keep/, 'not_contains: a.b'],
    ['(?i)^«(?!.*(key|token))»', 'warning', /first line/, 'not_regex: (?i)key|token'],
  ]) {
    it(`explains and rewrites ${marked}`, () => {
      const [finding] = assertFlags(code, regex(marked));
      assert.equal(finding.severity, severity);
      assert.match(finding.message, message);
      assertFix(code, regex(marked), searching(field));
    });
  }

  it('shows a passing text, and splits a regex that also demands something', () => {
    const marked = regex('release«(?!-rc)»');
    assert.match(assertFlags(code, marked)[0].message, /still passes: "release\\nrelease-rc"/);
    const second = searching('not_contains: release-rc').replace('checks:\n', '');
    assertFix(code, marked, regex('release') + second.replace('name: a', 'name: a, without release-rc'));
  });

  it('only notes a boundary, and an exemption in not_regex', () => {
    for (const marked of [regex(r`«(?<!\w)»MIT«(?!\w)»`), notRegex('http://«(?!localhost)»')]) {
      for (const { severity, fixes } of assertFlags(code, marked)) assert.deepEqual([severity, fixes], ['info', []]);
    }
  });

  it('finds one inside another', () => assert.equal(codesIn(regex('a(?=b(?!c))'))[0], code));
  itAccepts(regex, [r`\(?!important`, 'x[(?!]', '(?<=v)1', 'a(?=b)']);
});

describe('regex-file-anchor', () => {
  itFlags('regex-file-anchor', regex, [
    ['«^»## Usage', '(?m)^## Usage'],
    ['(?i)«^»usage$', '(?mi)^usage$'],
    ['passed«$»', '(?m)passed$'],
  ]);
  it('is only a note where the file passes as it is', () => {
    const severities = [regex('^MIT'), regex('^BSD'), notRegex('^MIT')].map((spec) => lintSpec(spec)[0].severity);
    assert.deepEqual(severities, ['info', 'warning', 'warning']);
  });
  it('can spell out the start of the file', () =>
    assertFix('regex-file-anchor', regex('«^»// c'), regex(r`\A// c`), 1));
  itAccepts(regex, ['(?m)^## Usage', r`\A# Title`, '^#!/bin/sh', r`^<\?xml`, r`(^|\n)word`, '(?s)^.*word', r`^\s*$`]);
});

describe('regex-backtracking', () => {
  itFlags('regex-backtracking', regex, [['«(x+)+»y'], ['«(a|aa)+»b'], [r`"«(\w+\s?)*»"`]]);
  itAccepts(regex, [r`(\d+\.)+\d+`, '(ab|cd)+e', r`"([^"\\]|\\.)*"`, r`\w+(, \w+)*;`]);
});

describe('regex-foreign-syntax', () => {
  itFlags('regex-foreign-syntax', regex, [
    ['v[«[:digit:]»]+', 'v[0-9]+'],
    ['v«[:digit:]»+', 'v[0-9]+'],
  ]);
  it('unwraps a JavaScript regex', () => {
    assertFix('regex-foreign-syntax', searching("not_regex: «'/todo/gi'»"), notRegex('(?i)todo'));
  });
  itAccepts(regex, ['/usr/bin/', '/api/', '/dev/s', 'a[:;]']);
});

describe('regex-literal-brackets', () => {
  itFlags('regex-literal-brackets', regex, [
    ['## «[Unreleased]»', r`## \[Unreleased\]`],
    ['«[project]»', r`\[project\]`],
    ['Copyright «(c)» 2', r`Copyright \(c\) 2`],
    ['exit«(0)»', r`exit\(0\)`],
    ['main«()»', r`main\(\)`],
  ]);
  itAccepts(regex, [
    'b[aeiou]t',
    '[aeiouAEIOU]x',
    r`\d+[KMGTPE]B`,
    '[Ll]icen[cs]e',
    'test(s)?',
    r`\b(TODO)\b`,
    r`v(\d+)`,
    'colo(u|)r',
    r`a(b)\1`,
    'licence: (MIT)',
  ]);
});

describe('regex-misplaced-boundary', () => {
  itFlags('regex-misplaced-boundary', notRegex, [
    [r`«\b»--force\b`, r`--force\b`],
    [r`\bC\+\+«\b»`, r`\bC\+\+`],
    [r`100%«\b»`, '100%'],
  ]);
  itAccepts(notRegex, [r`\b\.only\(`, r`\bfoo\(\b`, r`(a|b)\b`, r`i\b--x`]);
});

describe('regex-in-literal', () => {
  for (const text of ['TODO|FIXME', r`console\.log`, '(?i)todo', r`\bdebugger\b`, 'api.*key']) {
    it(`flags ${text}`, () => assertFix('regex-in-literal', searching(`not_contains: «'${text}'»`), notRegex(text)));
  }
  itAccepts(
    (text) => searching(`not_contains: '${text}'`),
    ['import java.util.*', 'string|null', r`C:\dev\bin`, 'a || b', 'console.log(', r`..\..\lib`],
  );
});
