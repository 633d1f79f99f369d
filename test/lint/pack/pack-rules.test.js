import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { applyEdits } from '../../../server/src/system/edits.ts';
import { ROOT } from '../../support/programs.js';
import { itHolds } from '../../support/properties.js';
import { assertFix, assertFlags, DESTRUCTIVE, LOCALE, lintPack } from './support.js';

describe('example-fails', () => {
  const flags = (file, ...lines) => assertFlags('example-fails', file, `${lines.join('\n')}\n`);

  it('runs a command as the guard does', () => {
    flags(
      DESTRUCTIVE,
      '# match: sudo bash -c "zap --all"',
      '# match: «echo zap --all»',
      '# no-match: git commit -m "zap --all"',
      '# no-match: «cd x && zap --all»',
      'zap --all',
    );
  });

  it('applies exemptions and case', () => {
    flags(DESTRUCTIVE, '# unless: --keep', '# no-match: zap --keep', '# match: «zap now --keep»', '^zap');
    flags(DESTRUCTIVE, '# case-sensitive', '# no-match: zap -d', '# match: zap -D', '^zap -D');
  });

  it('does not let another entry pass an example', () => {
    flags(DESTRUCTIVE, '^wipe', '# match: «wipe»', '# no-match: rm -rf /', '^zap');
  });

  it('reads a message as the hook does, with the unsaved entries of other sections', () => {
    const examples = ['# match: All sorted.', '# no-match: Not sorted.', '# no-match: Is it sorted?'];
    flags(LOCALE, '[positive_closeout]', ...examples, '# no-match: «It is nae sorted.»', 'sorted');
    flags(LOCALE, '[positive_closeout]', '# no-match: It is nae sorted.', 'sorted', '[negation]', 'nae');
  });

  it('runs the examples of allow, evidence and runner packs', () => {
    flags('allow/house.txt', '# match: rm -rf out', '# match: «rm -rf src»', '^rm -rf out$');
    flags('evidence/binaries.txt', '[app-dev]', '# match: ./bin/frob check', '# match: «frobnicate»', 'frob');
    flags('runners/house.txt', '[test_command]', '# match: frob test', '# no-match: «frob test -q»', 'frob test');
  });
});

describe('the shape of a pack', () => {
  it('flags an annotation that no entry follows', () => {
    assertFlags('stray-annotation', LOCALE, '[negation]\nnae\n«# match: x»\n[positive_closeout]\n«# why: y»\n');
  });

  it('leaves its annotations to an entry that is commented out', () => {
    assert.deepEqual(lintPack(DESTRUCTIVE, '# unless: -n\n# match: zap\n# ^zap\n\n^wipe\n'), []);
    assert.deepEqual(lintPack(LOCALE, '[positive_closeout]\n# match: Sorted.\n# sorted\nshipshape\n'), []);
  });

  it('moves an annotation that stands apart to the next entry', () => {
    assertFix('stray-annotation', DESTRUCTIVE, '«# unless: -n»\n\n^zap\n', '\n# unless: -n\n^zap\n');
    assertFix('stray-annotation', DESTRUCTIVE, '«# unless: -n»\n# legacy\n^zap\n', '# legacy\n# unless: -n\n^zap\n');
  });

  it('fixes a misspelt annotation', () => {
    for (const [wrong, right] of [
      ['«nomatch: »zap', 'no-match: zap'],
      ['«No match:»zap', 'no-match: zap'],
      ['«unles: »-n', 'unless: -n'],
      ['«matches: »zap', 'match: zap'],
      ['«match »zap now', 'match: zap now'],
      ['«unless »-n', 'unless: -n'],
      ['«wyh: »so', 'why: so'],
      ['«case sensitive»', 'case-sensitive'],
      ['«case-sensitive: true»', 'case-sensitive'],
    ])
      assertFix('unknown-annotation', DESTRUCTIVE, `# ${wrong}\n^zap\n`, `# ${right}\n^zap\n`);
  });

  it('takes no remark for a misspelt annotation', () => {
    const remarks = [
      'Note: a',
      'Link: a',
      'Hint: a',
      'When: a',
      'Patch: a',
      'TODO: a',
      'match the old tool',
      'matches',
    ];
    assertFlags('unknown-annotation', DESTRUCTIVE, `${remarks.map((text) => `# ${text}\n`).join('')}^zap\n`);
  });

  it('takes a half-written header for a header, and finds nothing else wrong', () => {
    for (const header of ['[positive_closeout', 'positive_closeout]', '[[positive_closeout]]', 'positive_closeout:']) {
      assertFix('malformed-header', LOCALE, `«${header}»\nsorted\n`, '[positive_closeout]\nsorted\n');
      assert.equal(lintPack(LOCALE, `${header}\nsorted\n`).length, 1);
    }
    assertFix('malformed-header', LOCALE, '«[negation] nae»\n', '[negation]\nnae\n');
    assertFlags('malformed-header', LOCALE, '[negation]\nnegation\n[Nn]ae\n');
  });

  it('flags a look that has no effect', () => {
    assertFlags('unknown-look', DESTRUCTIVE, '«# look: disk»\n^a b\n# look: Git\n«# look: files»\n^c d\n');
    assertFlags('unknown-look', LOCALE, '[negation]\n«# look: files»\nnae\n');
  });

  it('fixes a mistyped section', () => {
    assertFix('unknown-section', LOCALE, '[«negations»]\nnae\n', '[negation]\nnae\n');
  });

  it('knows the sections of other no-vibes hooks, and categories that the variable names', () => {
    assertFlags('unknown-section', LOCALE, '[wrap_up_ending]\nbye\n[«test_command»]\nfrob\n');
    const codes = (env) => lintPack('evidence/binaries.txt', '[house]\nfrob\n', env).map(({ code }) => code);
    assert.deepEqual(codes({}), ['unknown-section']);
    assert.deepEqual(codes({ LLM_DARK_PATTERNS_EVIDENCE_CATEGORIES: 'house' }), []);
  });

  it('flags an entry above the first header, except in a flat pack', () => {
    assertFlags('entry-outside-section', LOCALE, '«sorted»\n[negation]\nnae\n');
    assertFlags('entry-outside-section', DESTRUCTIVE, '^zap\n[patterns]\n^wipe\n');
  });
});

describe('needless entries', () => {
  it('removes a duplicate with its annotations', () => {
    assertFix('duplicate-entry', DESTRUCTIVE, '^zap\n# why: again\n«^ZAP»\n^wipe\n', '^zap\n^wipe\n');
  });

  it('tells entries apart by section, case and exemption', () => {
    assertFlags('duplicate-entry', LOCALE, '[negation]\nnae\n[other_sense]\nnae\n[negation]\n«nae»\n');
    assertFlags('duplicate-entry', DESTRUCTIVE, '^zap\\s\n^zap\\S\n# unless: x\n^zap\\s\n');
  });

  it('proves that one entry covers another', () => {
    assertFix('covered-entry', DESTRUCTIVE, '«^zap --all»\n^(zap|wipe) -\n^zap$\n', '^(zap|wipe) -\n^zap$\n');
  });

  it('minds the boundaries of the section, and exemptions', () => {
    assertFlags('covered-entry', LOCALE, '[positive_closeout]\nsort\nsorted\n«all sorted»\n');
    assertFlags('covered-entry', DESTRUCTIVE, '# unless: --keep\n^zap\n^zap --all\n');
  });

  it('holds a scoped exemption only against other scoped ones, since no other sees its line', () => {
    assertFlags('covered-entry', 'allow/house.txt', 'zap a$\n^in x: zap a$\n^in [yz]: zap a$\n«^in y: zap a$»\n');
  });
});

describe('no-vibes-differs', () => {
  const code = 'no-vibes-differs';

  it('notes CRLF and a BOM in a sectioned pack, and finds nothing else wrong', () => {
    for (const text of ['[negation]\r\nnae\r\n', '\ufeff[negation]\nnae\n']) {
      assert.deepEqual([...new Set(lintPack(LOCALE, text).map((finding) => finding.code))], [code]);
    }
    assert.deepEqual(lintPack(DESTRUCTIVE, '\ufeff# ours\r\n^zap\r\n'), []);
  });

  it('fixes what it can', () => {
    assertFix(code, LOCALE, '«  [negation] # ours»\nnae\n', '# ours\n[negation]\nnae\n');
    assertFix(code, LOCALE, '[negation]\n«[Nn]a[ew]»\n', '[negation]\n([Nn]a[ew])\n');
    assertFix(code, DESTRUCTIVE, '«[Zz]ap»\n', '([Zz]ap)\n');
    assertFix(code, DESTRUCTIVE, '«^zap»', '^zap\n');
  });

  it('notes what no-vibes takes for the end of a clause', () => {
    assertFlags(code, LOCALE, '[positive_closeout]\nsorted «but» slow\nsorted v1«\\.»2\nbuttoned up\n');
  });

  it('notes a backreference only where no-vibes joins entries', () => {
    assertFlags(code, LOCALE, '[negation]\n(nae) «\\1»\n');
    assertFlags(code, DESTRUCTIVE, '^zap (x) \\1\n');
  });
});

describe('pack-not-loaded', () => {
  const reasons = (...pack) => lintPack(...pack).map(({ message }) => message);

  it('says why', () => {
    assert.match(reasons('/somewhere/packs/destructive/a.txt', '^zap\n').join(), /does not look in this folder/);
    assert.match(reasons('locale/house.txt', '[negation]\nnae\n').join(), /Name the file en\.house\.txt/);
    const selection = { LLM_DARK_PATTERNS_DESTRUCTIVE_PACKS: 'filesystem' };
    assert.match(reasons(DESTRUCTIVE, '^zap\n', selection).join(), /does not name it/);
  });

  it('is silent in a Windows folder that the editor spells differently', () => {
    const env = { CLAUDE_CONFIG_DIR: 'C:/Users/ada/.claude' };
    const path = '/c/Users/ada/.claude/truthgate/packs/destructive/a.txt';
    assert.deepEqual(reasons(path, '^zap\n', env), []);
  });

  it('is silent in a folder that the variable names, and in an active locale', () => {
    assert.deepEqual(
      reasons('/somewhere/destructive/a.txt', '^zap\n', { LLM_DARK_PATTERNS_PACK_DIR: '/somewhere' }),
      [],
    );
    assert.deepEqual(reasons('locale/nl.txt', '[negation]\nniet\n', {}), []);
  });
});

describe('any pack', () => {
  const piece = fc.constantFrom(...'a b zap ( ) [ ] | * + ? { } 2 , ^ $ . \\ \\d \\b (?! # é'.split(' '), ' ');
  const line = fc.oneof(
    { weight: 4, arbitrary: fc.array(piece, { maxLength: 7 }).map((pieces) => pieces.join('')) },
    fc.constantFrom('[negation]', '[positive_closeout] ', '# match: zap a', '# unless: b', '# case-sensitive'),
  );
  const pack = [fc.constantFrom(DESTRUCTIVE, LOCALE), fc.array(line, { maxLength: 6 })];

  itHolds('gets findings and fixes that lie within it', pack, (file, lines) => {
    const text = lines.join('\n');
    for (const { span, fixes } of lintPack(file, text)) {
      assert.ok(0 <= span.start && span.start <= span.end && span.end <= text.length);
      for (const { edits } of fixes) assert.notEqual(applyEdits(text, edits), text);
    }
  });

  itHolds('gets the same findings however it is saved or padded', pack, (file, lines) => {
    const found = (text) =>
      lintPack(file, text)
        .filter(({ code }) => code !== 'no-vibes-differs')
        .map(({ code, span }) => [code, text.slice(span.start, span.end).trim()]);
    assert.deepEqual(found(`\ufeff\r\n# padding\r\n${lines.join(' \r\n')}`), found(`${lines.join('\n')}\n`));
  });
});

describe('the bundled packs', () => {
  const root = join(ROOT, 'packs');
  for (const name of readdirSync(root, { recursive: true }).filter((path) => path.endsWith('.txt'))) {
    it(`${name} is clean, and its examples hold`, () => {
      const text = readFileSync(join(root, name), 'utf8');
      const findings = lintPack(join(root, name), text);
      assert.deepEqual(
        findings.map(({ code, span, message }) => `${code} at "${text.slice(span.start, span.end)}": ${message}`),
        [],
      );
    }).timeout(120_000);
  }
});
