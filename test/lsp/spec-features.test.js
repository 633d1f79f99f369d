import assert from 'node:assert/strict';
import { join } from 'node:path';
import { CURSOR, startServer, uriOf } from '../support/language-server.js';
import { scratchFolder } from '../support/scratch.js';

const r = String.raw;
const check = (...fields) => `checks:\n  - ${['name: a', ...fields].join('\n    ')}\n`;
const searching = (field) => check('type: file_contains', 'path: README.md', field);

describe('in a spec', () => {
  let server;
  let spec;
  before(async () => {
    const folder = scratchFolder({ 'README.md': '', 'src/main.js': '', 'src/a #1.js': '', 'src/lib/b.js': '' });
    server = await startServer({ folder });
    spec = server.open('truthgate.yaml', '');
  });
  after(() => server.stop());

  function ask(feature, marked) {
    spec.edit(marked);
    return spec.ask(feature);
  }

  describe('completion', () => {
    const labelsAt = async (marked) => (await ask('completion', marked)).map(({ label }) => label);
    const keysAt = async (marked) => (await labelsAt(marked)).filter((label) => !label.endsWith(' check'));
    const accept = async (label, marked) =>
      spec.apply((await ask('completion', marked)).find((item) => item.label === label));

    it('offers the keys that the type has and the check lacks', async () => {
      assert.deepEqual(await keysAt(check('type: command', 'run: make', CURSOR)), [
        'enabled',
        'control',
        'cwd',
        'env',
        'expect_exit',
        'timeout',
      ]);
      assert.deepEqual(await keysAt(searching(`regex: a\n    ${CURSOR}`)), ['enabled', 'control']);
      assert.deepEqual(await keysAt(`ro${CURSOR}\n${searching('regex: a')}`), ['root']);
    });

    it('offers the keys of a check under its dash, where Enter leaves the cursor', async () => {
      const firstAt = async (marked) =>
        (await ask('completion', marked)).sort((a, b) => a.sortText.localeCompare(b.sortText))[0].label;
      for (const [dash, keys] of [
        ['  - ', '    '],
        ['- ', '  '],
        ['    -   ', '        '],
      ]) {
        for (const ending of ['\n', '\r\n']) {
          const start = `checks:${ending}${dash}name: x${ending}`;
          const lead = dash.slice(0, dash.indexOf('-'));
          for (const rest of ['', `${ending}${keys}run: make${ending}`, `${ending}${dash}name: y${ending}`]) {
            assert.equal(await firstAt(start + lead + CURSOR + rest), 'type');
            assert.equal(await accept('type', `${start}${lead}ty${CURSOR}${rest}`), `${start}${keys}type: ${rest}`);
          }
          assert.equal((await labelsAt(start + lead + CURSOR)).includes('root'), lead === '');
        }
      }
      assert.deepEqual(await keysAt(`checks:\n  - name: x\n${CURSOR}`), ['root']);
      assert.deepEqual(await keysAt(`checks:\n  - name: x\nx-own:\n  - a: b\n  ${CURSOR}`), []);
    });

    it('offers folders for cwd, and no key among the variables of env', async () => {
      assert.deepEqual(await labelsAt(check('type: command', `cwd: src/${CURSOR}`)), ['lib']);
      assert.equal(await accept('env', check('type: command', `en${CURSOR}`)), check('type: command', 'env:'));
      assert.deepEqual(await keysAt(check('type: command', 'env:', '  A: b', `  ${CURSOR}`)), []);
    });

    it('completes a half-typed key, in block and flow style', async () => {
      assert.equal(await accept('run', check(`ru${CURSOR}`, 'type: command')), check('run: ', 'type: command'));
      assert.equal(await accept('run', check(`r${CURSOR}n: make`)), check('run: make'));
      assert.equal(await accept('run', `checks: [{ type: command, ${CURSOR} }]`), 'checks: [{ type: command, run:  }]');
    });

    it('offers types and flags', async () => {
      assert.deepEqual(await labelsAt(check(`type: ${CURSOR}`)), ['command', 'file_exists', 'file_contains']);
      assert.equal(await accept('file_exists', check(`type: file_${CURSOR}ex`)), check('type: file_exists'));
      assert.deepEqual(await labelsAt(`checks:\n  - { name: 'a', enabled: ${CURSOR} }`), ['true', 'false']);
    });

    it('offers paths from the root, quoted where they need it', async () => {
      assert.deepEqual(await labelsAt(`root: src\n${check(`path: ${CURSOR}`)}`), ['a #1.js', 'lib', 'main.js']);
      assert.equal(await accept('main.js', check(`path: src/m${CURSOR}`)), check('path: src/main.js'));
      assert.equal(await accept('main.js', check(`path: "src/${CURSOR}"`)), check('path: "src/main.js"'));
      assert.equal(await accept('a #1.js', check(`path: src/${CURSOR}`)), check("path: 'src/a #1.js'"));
      assert.deepEqual(await labelsAt(`root: src/${CURSOR}`), ['lib']);
    });

    it('offers whole checks, indented like the others', async () => {
      const first = 'checks:\n- name: a\n  type: command\n  run: make\n';
      const snippet = '- name: ${1:tests pass}\n  type: command\n  run: ${2:npm test}';
      for (const typed of ['', '  ', '- ', '  com']) {
        assert.equal(await accept('command check', first + typed + CURSOR), first + snippet);
      }
      assert.equal(await accept('command check', CURSOR), `checks:\n${snippet.replace(/^/gm, '  ')}`);
    });

    it('offers no check inside another, and nothing inside text or comments', async () => {
      assert.ok(!(await labelsAt(check(CURSOR, 'type: command'))).includes('command check'));
      for (const field of [`run: |\n      ty${CURSOR}`, `run: echo a, ty${CURSOR}`, `# type: ${CURSOR}`]) {
        assert.deepEqual(await labelsAt(check(field)), []);
      }
    });
  });

  describe('hover', () => {
    const hoverAt = async (marked) => (await ask('hover', marked))?.contents.value;

    it('explains keys and types', async () => {
      assert.match(await hoverAt(check(`time${CURSOR}out: 5`)), /^\*\*timeout\*\*.*By default, 120/s);
      assert.match(await hoverAt(check(`type: file_${CURSOR}exists`)), /Passes if `path`/);
      assert.match(await hoverAt(check(`e${CURSOR}nv: { A: b }`)), /Receipts record only the names/);
      assert.equal(await hoverAt(check(`env: { time${CURSOR}out: 5 }`)), undefined);
      assert.equal(await hoverAt(check(`x-o${CURSOR}wn: 5`)), undefined);
    });

    it('gives a regex a passing text and a near miss', async () => {
      const [passes, fails] = ['**Passes** on a file that is', '**Fails** on a file that is'];
      assert.equal(await hoverAt(searching(`regex: M${CURSOR}IT`)), `${passes} \`MIT\`\n\n${fails} \`MI\``);
      assert.equal(await hoverAt(searching(`not_regex: M${CURSOR}IT`)), `${passes} \`MI\`\n\n${fails} \`MIT\``);
      assert.match(await hoverAt(searching(`regex: ^M${CURSOR}IT`)), /Fails.*`x\\nMIT`/);
      assert.equal(await hoverAt(searching(`regex: M${CURSOR}IT|`)), '**Passes** on every file');
      assert.equal(await hoverAt(searching(`not_regex: M${CURSOR}IT|`)), '**Fails** on every file');
    });

    it('shows how a command is run', async () => {
      assert.match(await hoverAt(check(`run: gr${CURSOR}ep "a b" *.md`)), /without a shell.*`grep` `a b` `\*\.md`/s);
      assert.match(await hoverAt(check(`run: a${CURSOR} && b`)), /Runs in `sh`/);
    });

    it("keeps a user's text inside code, where no link or HTML is live", async () => {
      const hostile = '`<img src=x>``[a](command:b)';
      const hover = await hoverAt(check(`run: echo${CURSOR} '${hostile}'`));
      assert.ok(hover.endsWith(`\`\`\` ${hostile} \`\`\``), hover);
    });
  });

  it('links the paths that exist', async () => {
    const links = await ask('documentLink', `root: src\nchecks:\n- path: 'a #1.js'\n- path: gone\n- path: command:b\n`);
    assert.deepEqual(
      links.map(({ range, target }) => [spec.textIn(range), target]),
      [
        ['src', uriOf(join(server.folder, 'src'))],
        ['a #1.js', uriOf(join(server.folder, 'src', 'a #1.js'))],
      ],
    );
  });

  it('outlines the checks, unfinished ones too', async () => {
    const symbols = await ask('documentSymbol', `${check('run: make')}  - path: a.txt\n  - { name: c, enabled: no }\n`);
    assert.deepEqual(
      symbols.map(({ name, detail, range }) => [name, detail, range.start.line, range.end.line]),
      [
        ['a', 'make', 1, 2],
        ['unnamed check', 'a.txt', 3, 3],
        ['c', 'disabled', 4, 4],
      ],
    );
  });

  describe('colouring', () => {
    async function tokensIn(field) {
      const { data } = await ask('semanticTokens/full', searching(field));
      const { tokenTypes } = server.capabilities.semanticTokensProvider.legend;
      const tokens = [];
      for (let index = 0, line = 0, character = 0; index < data.length; index += 5) {
        const [lineStep, step, length, type] = data.slice(index);
        [line, character] = [line + lineStep, (lineStep > 0 ? 0 : character) + step];
        tokens.push(`${tokenTypes[type]} ${spec.text.split('\n')[line].slice(character, character + length)}`);
      }
      return tokens.join(', ');
    }

    it('follows the syntax of a regex, through YAML escapes', async () => {
      assert.equal(
        await tokensIn(r`regex: "(?m)^\\$(\\d+|x)$"`),
        r`macro (?m), keyword ^, regexp \\$, operator (, type \\d, number +, operator |, regexp x, operator ), keyword $`,
      );
    });

    it('gives each line of a block its own tokens', async () => {
      assert.equal(await tokensIn('not_regex: |-\n      a\n      b'), 'regexp a, regexp       b');
    });

    it('leaves other values alone', async () => assert.equal(await tokensIn('contains: a+'), ''));
  });

  describe('quick fixes', () => {
    const titlesAt = async (marked) => {
      spec.edit(marked);
      return (await spec.codeActions()).map(({ title }) => title);
    };

    it('fix the finding, the likeliest first, and then offer to silence it', async () => {
      assert.deepEqual(await titlesAt(searching(`regex: MIT${CURSOR}| # kept`)), [
        'Drop the empty alternative',
        'Check that the file is not empty instead',
        'Silence regex-always-matches here',
        'Silence regex-always-matches in this file',
      ]);
      const [first] = await spec.codeActions();
      assert.deepEqual([first.kind, first.isPreferred], ['quickfix', true]);
      assert.equal(spec.apply(first), searching('regex: MIT # kept'));
      assert.deepEqual(await spec.diagnostics(), []);
    });

    it('are offered anywhere on the line, and on no other', async () => {
      assert.equal((await titlesAt(searching(`${CURSOR}regex: MIT|`)))[0], 'Drop the empty alternative');
      assert.deepEqual(await titlesAt(CURSOR + searching('regex: MIT|')), []);
    });

    it('silence a finding, but not a mistake', async () => {
      await titlesAt(searching(`regex: .${CURSOR}*`));
      spec.apply((await spec.codeActions()).at(-2));
      assert.deepEqual(await spec.diagnostics(), []);
      assert.ok(!(await titlesAt(searching(`regex: ${CURSOR}(`))).some((title) => title.startsWith('Silence')));
    });
  });
});
