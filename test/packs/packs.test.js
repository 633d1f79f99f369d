import assert from 'node:assert/strict';
import { join } from 'node:path';
import fc from 'fast-check';
import { parsePack } from '../../server/src/packs/grammar.ts';
import { entriesIgnoredByNoVibes } from '../../server/src/packs/no-vibes.ts';
import { loadPacks } from '../../server/src/packs/packs.ts';
import { itHolds } from '../support/properties.js';
import { scratchEnvironment, scratchFolder, writeFiles } from '../support/scratch.js';

const PROJECT = '.claude/truthgate/packs';
const NO_VIBES = '.config/llm-dark-patterns/packs';

function packsWith(files, { home = {}, env: variables, ...options } = {}) {
  const env = scratchEnvironment(variables);
  writeFiles(env.HOME, home);
  const projectFolder = scratchFolder(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${PROJECT}/${name}`, text])),
  );
  return loadPacks({ env, projectFolder, ...options });
}

const own = (set) => set.entries.filter(({ bundled }) => !bundled).map(({ pattern }) => pattern);
const claims = (packs) => packs.section('positive_closeout');

describe('pack grammar', () => {
  const clean = '[negation]\n# why: so\nnope\n\n[positive_closeout]\n[Ss]pliced[!x]\nwired # up\n';
  const meaning = (text) =>
    parsePack(text).entries.map((entry) => [
      entry.header.text,
      entry.text,
      entry.line,
      entry.annotations.map((note) => note.text),
    ]);

  it('reads headers, entries and annotations', () => {
    assert.deepEqual(meaning(clean), [
      ['negation', 'nope', 3, ['so']],
      ['positive_closeout', '[Ss]pliced[!x]', 6, []],
      ['positive_closeout', 'wired # up', 7, []],
    ]);
  });

  for (const [name, text] of Object.entries({
    CRLF: clean.replaceAll('\n', '\r\n'),
    'a BOM': `\ufeff${clean}`,
    'no final newline': clean.trimEnd(),
    'padded lines': clean.replace(/^.+$/gm, '\t$& '),
    'a comment after a header': clean.replace('[negation]', '[ negation ] # no'),
  })) {
    it(`reads the same with ${name}`, () => assert.deepEqual(meaning(text), meaning(clean)));
  }

  const line = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('[negation]', '# unless: (', '# match:', 'a|', '\r'),
  );
  itHolds(
    'loads any text, and gives each piece its own span',
    [fc.array(line)],
    (lines) => {
      const text = lines.join('\n');
      const { headers, entries } = parsePack(text);
      for (const piece of [...headers, ...entries, ...entries.flatMap((entry) => entry.annotations)]) {
        assert.equal(text.slice(piece.start, piece.end), piece.text);
      }
      const unsaved = new Map([[join('/project', PROJECT, 'destructive/x.txt'), text]]);
      const packs = loadPacks({ env: { HOME: '/nowhere' }, projectFolder: '/project', unsaved });
      const loaded = own(packs.destructive());
      assert.equal(loaded.length + packs.faults.filter((fault) => fault.includes('left out')).length, entries.length);
    },
    100,
  );
});

describe('the reach of an annotation', () => {
  const read = (between) => parsePack(`# unless: --preview\n${between}\n^shipit destroy\n`);
  const outcome = (between) => {
    const { entries, strayAnnotations } = read(between);
    return entries[0].annotations.length > 0 ? 'passed on' : strayAnnotations.length > 0 ? 'stray' : 'kept';
  };

  for (const [expected, cases] of Object.entries({
    kept: [
      '# ^shipit purge',
      '#^shipit purge\n',
      '# shipit purge --all',
      '# shipit purge\n',
      '# wipe it all\n',
      '# a|b',
    ],
    stray: ['', '# A remark.\n', '# legacy', '# shipit purge', '# see ticket 123', '# Also for --all'],
    'passed on': [
      '#',
      '# The old tool has it too',
      '# and so does the new one.',
      '# It has no --force flag.',
      '# TODO: cover [all]',
      '# unles: --plan',
      '# # unless: --plan',
      '# truthgate-ignore everyday-match',
    ],
  })) {
    for (const between of cases) {
      it(`is ${expected} by ${JSON.stringify(between)}`, () => assert.equal(outcome(between), expected));
    }
  }

  it('says when an entry applies without an exemption that stands apart from it', () => {
    const packs = packsWith({ 'destructive/a.txt': '# unless: --preview\n\n^shipit destroy\n' });
    assert.ok(packs.destructive().find('shipit destroy --preview'));
    assert.match(
      packs.faults.join(),
      /a\.txt:1: this "# unless" is not directly above an entry.* line 3 applies without/,
    );
  });

  it('never widens an allow entry', () => {
    const packs = packsWith({ 'allow/a.txt': '# unless: src\n\n^rm -rf \n^zap$\n' });
    assert.deepEqual(own(packs.allow()), ['^zap$']);
    assert.match(packs.faults.join(), /line 3 is left out/);
  });
});

describe('pack lookup', () => {
  it('merges every root with the bundled packs', () => {
    const named = scratchFolder({ 'destructive/a.txt': 'named\n' });
    const home = { [`${NO_VIBES}/destructive/extras.txt`]: 'shared\n', [`${PROJECT}/destructive/b.txt`]: 'personal\n' };
    const set = packsWith(
      { 'destructive/c.txt': 'project' },
      { home, env: { LLM_DARK_PATTERNS_PACK_DIR: named } },
    ).destructive();
    assert.deepEqual(own(set), ['named', 'shared', 'personal', 'project']);
    assert.ok(set.entries.some(({ bundled }) => bundled));
  });

  it('chooses the default locales by the variable, or else by LANG', () => {
    const files = {
      'locale/en.house.txt': '[positive_closeout]\nspliced',
      'locale/it.txt': '[positive_closeout]\nfatto',
    };
    assert.deepEqual(own(claims(packsWith(files))), ['spliced']);
    assert.deepEqual(own(claims(packsWith(files, { env: { LANG: 'it_IT.UTF-8' } }))), ['spliced', 'fatto']);
    const italian = packsWith(files, { env: { LLM_DARK_PATTERNS_LOCALE: 'xx, it' } });
    assert.deepEqual(
      claims(italian).entries.map(({ pattern }) => pattern),
      ['fatto'],
    );
    assert.ok(italian.section('negation').find('not'));
  });

  it('loads the destructive packs that the variable names, and all of them if it names none', () => {
    const files = { 'destructive/a.txt': 'one', 'destructive/b.txt': 'two' };
    const named = packsWith(files, { env: { LLM_DARK_PATTERNS_DESTRUCTIVE_PACKS: 'b' } });
    assert.deepEqual(
      named.destructive().entries.map(({ pattern }) => pattern),
      ['two'],
    );
    const mistyped = packsWith(files, { env: { LLM_DARK_PATTERNS_DESTRUCTIVE_PACKS: 'c' } });
    assert.deepEqual(own(mistyped.destructive()), ['one', 'two']);
    assert.match(mistyped.faults.join(), /names no pack/);
  });

  it('loads an evidence category of its own only when the variable names it', () => {
    const files = { 'evidence/binaries.txt': '[devops]\nhoist\n[house]\nwinch' };
    assert.deepEqual(own(packsWith(files).binaries()), ['hoist']);
    assert.deepEqual(own(packsWith(files, { env: { LLM_DARK_PATTERNS_EVIDENCE_CATEGORIES: 'house' } }).binaries()), [
      'winch',
    ]);
  });

  it('takes only restrictions from a project when told to', () => {
    const files = {
      'destructive/a.txt': 'wipe',
      'allow/a.txt': 'rm',
      'locale/en.txt': '[positive_closeout]\nspliced\n[negation]\ndone',
    };
    const packs = packsWith(files, { restrictOnly: true });
    assert.deepEqual([packs.destructive(), claims(packs), packs.allow(), packs.section('negation')].map(own), [
      ['wipe'],
      ['spliced'],
      [],
      [],
    ]);
  });

  it('has a hash that changes with the entries, not with their place or comments', () => {
    const hash = (text) => packsWith({ 'destructive/a.txt': text }).hash();
    assert.equal(hash('wipe'), hash('# why: gone\n\nwipe\n'));
    assert.notEqual(hash('wipe'), hash('wipe all'));
  });

  it('lists the entries that no-vibes ignored', () => {
    const env = scratchEnvironment();
    writeFiles(join(env.HOME, NO_VIBES), {
      'destructive/service.txt': 'kept\n[Zz]ap\nlast',
      'destructive/extras.txt': 'extra\n',
      'locale/en.txt': '[negation]\nkept\n[positive_closeout] \npadded\n',
    });
    const ignored = entriesIgnoredByNoVibes(env, scratchFolder()).map(({ pattern }) => pattern);
    assert.deepEqual(ignored.sort(), ['[Zz]ap', 'extra', 'last', 'padded']);
  });
});

describe('pack entries', () => {
  const house = (text) =>
    packsWith({ 'destructive/house.txt': text }, { env: { LLM_DARK_PATTERNS_DESTRUCTIVE_PACKS: 'house' } });

  it('match between letters of any script, in either case', () => {
    const set = claims(packsWith({ 'locale/en.txt': '[positive_closeout]\nbouclé' })).where(({ bundled }) => !bundled);
    assert.deepEqual(
      ['BOUCLÉ', 'x_bouclé-1', 'rebouclé', 'ébouclé'].map((text) => set.find(text)?.text),
      ['BOUCLÉ', 'bouclé', undefined, undefined],
    );
  });

  it('match a program only at the start of a command, as a whole word', () => {
    const set = packsWith({ 'evidence/binaries.txt': '[devops]\nhoist' }).binaries();
    assert.deepEqual(
      ['hoist up', 'hoisted', 'un hoist'].map((text) => set.find(text)?.text),
      ['hoist', undefined, undefined],
    );
  });

  it('honour unless and case-sensitive, a line at a time', () => {
    const set = house('# case-sensitive\n# unless: --dry\n^prune -D').destructive();
    const starts = ['prune -D', 'prune -d', 'prune -D --dry', 'prune -D --dry\nprune -D'].map(
      (text) => set.find(text)?.start,
    );
    assert.deepEqual(starts, [0, undefined, undefined, 15]);
  });

  it('lose only themselves when they are broken, and say so', () => {
    const packs = house('open (\nanything|\n# unless: [\nguarded\nwipe');
    assert.deepEqual(own(packs.destructive()), ['wipe']);
    assert.deepEqual(
      packs.faults.map((fault) => /house\.txt:(\d)/.exec(fault)[1]),
      ['1', '2', '4'],
    );
  });

  it('do not stop the others when they run out of time', () => {
    const packs = house('^(a+)+$\nwipe');
    const undecided = [];
    assert.equal(
      packs.destructive().find(`${'a'.repeat(60)} wipe`, (entry) => undecided.push(entry.line)).text,
      'wipe',
    );
    assert.deepEqual(undecided, [1]);
    assert.match(packs.faults.join(), /house\.txt:1: .*limit of 100 ms/);
  });

  it('are left out with their cause when the file is too large or not UTF-8', () => {
    const packs = packsWith({
      'destructive/a.txt': 'x\n'.repeat(1_100_000),
      'destructive/b.txt': Buffer.from('wipé', 'latin1'),
    });
    assert.deepEqual(own(packs.destructive()), []);
    assert.match(packs.faults.join('\n'), /a\.txt: larger than the limit of 2 MB.*\n.*b\.txt: not UTF-8/);
  });
});
