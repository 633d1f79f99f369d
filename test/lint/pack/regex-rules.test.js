import assert from 'node:assert/strict';
import { assertFix, assertFlags, DESTRUCTIVE, LOCALE, lintPack } from './support.js';

// Each case is a destructive pack of one line. A pair is a faulty entry and what its first fix leaves.
const CASES = {
  'regex-invalid': ['purge «(»all', '^zap [«z-a»]', '^zap«\\»', '^zap «[:space:]»', '^zap \\(', '^zap []x]'],
  'regex-always-matches': [
    ['^zap«|»', '^zap'],
    ['(«|»zap)', '(zap)'],
    '«.*»',
    '«(zap)?»',
    '«x{0,3}»',
    '^zap( |$)',
    '^zap (|-f )now',
  ],
  'regex-any-content': ['«.»', '«.+»', '«\\S»', '«[^[:space:]]|zap»', '\\.', '^zap .'],
  'regex-never-matches': [
    ['^echo «$»HOME', '^echo \\$HOME'],
    ['^zap «^»now', '^zap \\^now'],
    '«za\\bp»',
    '(^|;)zap( |$)',
  ],
  'entry-matches-empty': ['«^$»', '«^zap|^ *$»', '^zap$'],
  'regex-negative-lookaround': ['^zap «(?!--dry)»', '«(?<!un)»zap', '^zap \\(?!', '^zap [(?!]'],
  'regex-foreign-syntax': [
    ['^zap «\\d»+', '^zap [0-9]+'],
    ['^zap [«\\d».]+', '^zap [0-9.]+'],
    ['^zap[«\\s»]+all', '^zap[[:space:]]+all'],
    ['^«(?:»zap|wipe)', '^(zap|wipe)'],
    ['«(?i)»zap', 'zap'],
    ['^zap .*«?» now', '^zap .* now'],
    ['«*».bak', '.bak'],
    '^zap«(?=» now)',
    '^zap\\s+\\w+\\b',
    '^zap [\\\\/]x',
  ],
  'regex-backtracking': ['^zap «(a+)+»$', '^zap( +[^ ]+)* --all'],
  'stray-parenthesis': [['^zap«)»', '^zap'], '^zap\\)', '^zap[)]'],
  'inline-comment': [['^zap «# wipes it»', '# wipes it\n^zap'], '^zap #[0-9]+', '^zap [ #] x'],
  'quoted-entry': [['«"zap all"»', 'zap all'], '^zap "all"'],
  'everyday-match': ['«git push»', '«rm»', '^git push .*--force', '# unless: origin\ngit push'],
};

for (const [code, cases] of Object.entries(CASES)) {
  describe(`${code} in a pack`, () => {
    for (const [marked, fixed] of cases.map((one) => [one].flat())) {
      it(`${marked.includes('«') ? 'flags' : 'leaves'} ${JSON.stringify(marked)}`, () => {
        if (fixed === undefined) assertFlags(code, DESTRUCTIVE, `${marked}\n`);
        else assertFix(code, DESTRUCTIVE, `${marked}\n`, `${fixed}\n`);
      });
    }
  });
}

describe('a regex in its section', () => {
  it('never matches across the end of a clause', () => {
    assertFlags(
      'regex-never-matches',
      LOCALE,
      '[positive_closeout]\nsorted«!»\nsorted v1\\.2\n[negation]\nhardly «but» never\n',
    );
  });

  it('never matches if it contradicts the boundaries of the section', () => {
    assertFlags('regex-never-matches', LOCALE, '[positive_closeout]\n«[a-z]\\B[a-z]x\\<»\n');
  });

  it('is a false alarm on ordinary prose only where it makes the hook stricter', () => {
    assertFlags('everyday-match', LOCALE, '[positive_closeout]\n«the»\nsorted\n[other_sense]\nthe\n');
  });

  it('is judged in an exemption too', () => {
    assertFlags('regex-always-matches', DESTRUCTIVE, '# unless: --dry«|»\n^zap\n');
    assertFlags('regex-invalid', DESTRUCTIVE, '# unless: «(»dry\n^zap\n');
  });

  it('gets one finding for one fault', () => {
    const codesOf = (entry) => lintPack(DESTRUCTIVE, `${entry}\n`).map(({ code }) => code);
    assert.deepEqual(codesOf('^zap|'), ['regex-always-matches']);
    assert.deepEqual(codesOf('.'), ['regex-any-content']);
    assert.deepEqual(codesOf('^zap (?!--dry)'), ['regex-negative-lookaround']);
  });
});

describe('the rewrite of a negative lookaround', () => {
  const code = 'regex-negative-lookaround';

  for (const [marked, fixed] of [
    ['^zap«(?!.*--plan)»', '# unless: --plan\n^zap'],
    ['^zap «(?!--plan)»', '# unless: ^zap --plan\n^zap( |$)'],
    ['^zap «(?!-i|-n)»[a-z-]+', '# unless: ^zap (-i|-n)\n^zap [a-z-]+'],
    ['«(?<!no-)»force$', '# unless: no-force$\nforce$'],
    ['«(?<!dry)» zap', '# unless: dry zap\n[ ]zap'],
  ]) {
    it(`turns ${marked} into an exemption`, () => assertFix(code, DESTRUCTIVE, `${marked}\n`, `${fixed}\n`));
  }

  it('leaves another lookaround out of the exemption, and also offers the text alone', () => {
    const [, { fixes }] = assertFlags(code, DESTRUCTIVE, '^zap «(?!-i)»«(?!-n)»x\n');
    assert.deepEqual(
      fixes.map(({ title }) => title),
      ['Replace it with "# unless: ^zap -n"', 'Replace it with "# unless: -n"'],
    );
  });

  it('is the only finding in a section that sees one clause at a time', () => {
    assert.deepEqual(
      lintPack(LOCALE, '[positive_closeout]\nsorted(?! by)\n').map((finding) => finding.code),
      [code],
    );
  });

  it('is not offered where it would exempt other alternatives too, or inside an exemption', () => {
    for (const marked of ['^zap «(?!-n)»|^wipe\n', '# unless: -n«(?!o)»\n^zap\n']) {
      assert.deepEqual(assertFlags(code, DESTRUCTIVE, marked)[0].fixes, []);
    }
  });
});
