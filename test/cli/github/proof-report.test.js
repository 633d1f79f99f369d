import assert from 'node:assert/strict';
import MarkdownIt from 'markdown-it';
import { proofAnnotations } from '../../../server/src/cli/github/proof-annotations.ts';
import { proofSummary } from '../../../server/src/cli/github/proof-summary.ts';
import { workflowCommands } from '../../../server/src/cli/github/runner.ts';

const NOTHING = { checks: [], changes: [], weakened: [], changedExpectations: [], waivers: [], notes: [] };
const proofOf = (parts) => ({ ...NOTHING, base: '1a2b3c4d5e', baseName: 'as given', exitCode: 0, ...parts });
const range = (outcome, more) => ({ file: 'src/a.js', line: 3, endLine: 5, outcome, detail: 'why', ...more });
const commandsOf = (proof) => workflowCommands(proofAnnotations(proof));
const htmlOf = (proof) => new MarkdownIt({ html: true, linkify: true }).render(proofSummary(proof));

/** One finding of each kind, with `text` wherever a user's text can be. */
function everything(text) {
  const mutant = { description: text, line: 4, removed: [text, 'kept'], added: [text] };
  const place = { file: `src/${text}.js`, line: 3 };
  return proofOf({
    exitCode: 4,
    baseName: text,
    checks: [{ name: text, verdict: 'failed', detail: text, onBase: 'passes' }],
    changes: ['pinned', 'covered', 'inconclusive', 'unnoticed'].map((outcome) =>
      range(outcome, { ...place, function: text, detail: text, mutant }),
    ),
    weakened: [{ ...place, kind: 'test_emptied', name: text, detail: text }],
    changedExpectations: [{ ...place, kind: 'rewritten', name: text, old: [text, '', 'was'], new: ['is', text] }],
    waivers: [{ ...place, reason: text, covers: 1 }],
    notes: [text],
  });
}

describe('a proof on GitHub', () => {
  it('has an annotation for each finding, the worst first', () => {
    assert.deepEqual(
      commandsOf(everything('x')).map((command) => command.split('::')[1]),
      [
        'error file=src/x.js,line=3,title=x (weakened)',
        'error file=src/x.js,line=3,endLine=5,title=x (unnoticed)',
        'warning file=src/x.js,line=3,endLine=5,title=x (inconclusive)',
        'notice file=src/x.js,line=3,title=x (changed expectation)',
        'notice file=src/x.js,line=3,title=Waiver of 1 finding',
      ],
    );
    assert.deepEqual(commandsOf(proofOf({ changes: [range('pinned'), range('covered')] })), []);
  });

  it('says why it fails where no line is at fault', () => {
    const [refused] = commandsOf(proofOf({ exitCode: 4, strict: true, changes: [range('covered')] }));
    assert.match(refused, /^::error title=Truthgate::NOT PROVED: .*nothing pinned/);
    const unrun = range('inconclusive', { reason: 'checks', detail: 'there is no sandbox' });
    assert.deepEqual(commandsOf(proofOf({ exitCode: 3, changes: [unrun, unrun] })), [
      '::error title=Truthgate::UNVERIFIED: 2 inconclusive%0Athere is no sandbox',
    ]);
  });

  it('shows a mutant as a diff, and an old expectation beside the new', () => {
    const html = htmlOf(everything('x'));
    assert.match(html, /Unnoticed<\/h3>\s*<ul>\s*<li>[^]*?<code class="language-diff">- x\n- kept\n\+ x\n<\/code>/);
    assert.ok(html.includes('<tr><td><pre>x&#10;&#10;was</pre></td><td><pre>is&#10;x</pre></td></tr>'));
    assert.match(html, /It passes on the base[^]*Waivers<\/h3>[^]*?for 1 finding: <code>x</);
  });

  it('keeps users’ text as text', () => {
    const tagsOf = (text) => htmlOf(everything(text)).match(/<[^>]*>/g);
    for (const text of [
      '```',
      'a\n```\n\n# b\r\n::error::forged',
      '</pre></table><img src=x>',
      '` [a](b) *c* | https://example.com `` ',
      '\x1b[2J%0A\u2028',
    ]) {
      assert.deepEqual(tagsOf(text), tagsOf('x'), text);
      const commands = commandsOf(everything(text)).join('\n');
      assert.equal(commands.match(/^::\w+ file=[^,:]*,line=3,(endLine=5,)?title=[^,:]*::\P{Cc}*$/gmu).length, 5);
      assert.equal(commands.split('\n').length, 5);
    }
  });

  it('masks a secret in the code that it quotes', () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const proof = JSON.parse(JSON.stringify(everything(token)).replaceAll(`src/${token}`, 'src/a'));
    assert.doesNotMatch([proofSummary(proof), ...commandsOf(proof)].join(), new RegExp(token));
  });

  it('stays well below the size at which GitHub drops a summary', () => {
    const proof = everything('界'.repeat(600));
    for (const key of Object.keys(NOTHING)) proof[key] = Array(200).fill(proof[key]).flat();
    const summary = proofSummary(proof);
    assert.ok(Buffer.byteLength(summary) < 600_000);
    assert.match(summary, /### Unnoticed\n\n- [^#]*And \d+ more, in `verdict\.json`\.\n\n### Inconclusive/);
  });
});
