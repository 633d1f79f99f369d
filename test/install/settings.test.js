import assert from 'node:assert/strict';
import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { entriesFor } from '../../server/src/hosts/claude/wiring/entries.ts';
import { unwire, wire } from '../../server/src/hosts/wiring/rewire.ts';
import { planInstall } from '../../server/src/install/plan-install.ts';
import { applyPlan } from '../../server/src/install/plan.ts';
import { itHolds } from '../support/properties.js';
import { scratchFolder } from '../support/scratch.js';
import { group, SETTINGS, TestSite } from './support.js';

const THEIRS = {
  permissions: { allow: ['Bash(npm test)'] },
  hooks: { PreToolUse: [group('./audit.sh', 'Bash')], Notification: [group('say "prêt"')] },
  model: 'opus',
};
const pretty = (value, indent = 2) => `${JSON.stringify(value, null, indent)}\n`;

describe('merging into settings', () => {
  for (const [style, text] of Object.entries({
    'two spaces': pretty(THEIRS),
    'four spaces': pretty(THEIRS, 4),
    tabs: pretty(THEIRS, '\t'),
    'CRLF and a BOM': `\ufeff${pretty(THEIRS).replaceAll('\n', '\r\n')}`,
    'one line with no line break': JSON.stringify(THEIRS),
    'numbers and escapes that a rewrite would change':
      '{\n  "n": 1.0,\n  "big": 12345678901234567890,\n  "s": "\\u00e9\\/"\n}\n',
    'hooks on one line': '{\n  "hooks": { "Stop": [{ "hooks": [] }, { "hooks": [] }] }\n}\n',
    'an empty object': '{ }',
    'no content': '',
    'empty hooks': '{\n  "hooks": {}\n}\n',
    'an empty list': '{\n  "hooks": {\n    "Stop": [\n    ]\n  }\n}\n',
    'a repeated key': '{"hooks": {}, "hooks": {"Stop": []}}',
  })) {
    it(`adds to a file with ${style}, changes nothing a second time, and restores it byte for byte`, () => {
      const site = new TestSite({ [SETTINGS]: text });
      const before = site.snapshot();
      site.install();
      assert.match(site.json(SETTINGS).hooks.Stop.at(-1).hooks[0].command, /truthgate\/hook\.cjs/);
      assert.deepEqual(site.install().changes, []);
      site.uninstall();
      assert.deepEqual(site.snapshot(), before);
    });
  }

  it("writes in the file's own style, after the user's hooks", () => {
    const site = new TestSite({ [SETTINGS]: pretty(THEIRS, '\t').replaceAll('\n', '\r\n') });
    site.install();
    const settings = site.json(SETTINGS);
    assert.equal(site.read(SETTINGS), pretty(settings, '\t').replaceAll('\n', '\r\n'));
    assert.deepEqual(Object.keys(settings), Object.keys(THEIRS));
    assert.deepEqual(settings.hooks.PreToolUse[0], THEIRS.hooks.PreToolUse[0]);
  });

  const groups = fc.array(
    fc.string().map((command) => group(command)),
    { maxLength: 2 },
  );
  const hooks = fc.record({ Stop: groups, PreToolUse: groups, SessionEnd: groups }, { requiredKeys: [] });
  const events = fc.subarray(['SessionStart', 'PreToolUse', 'Stop'], { minLength: 1 });
  itHolds(
    'restores any settings after an install and a change of rules',
    [
      fc.record({ env: fc.jsonValue({ maxDepth: 2 }), hooks }, { requiredKeys: [] }),
      fc.constantFrom(0, 2, '\t'),
      events,
      events,
    ],
    (settings, indent, firstEvents, laterEvents) => {
      const original = pretty(settings, indent);
      const command = 'node truthgate/hook.cjs';
      const first = wire(original, entriesFor(firstEvents, command), {});
      const later = wire(first.text, entriesFor(laterEvents, command), first.empties);
      const wired = Object.entries(JSON.parse(later.text).hooks).filter(([, list]) =>
        JSON.stringify(list).includes('hook.cjs'),
      );
      assert.deepEqual(wired.map(([event]) => event).sort(), laterEvents.toSorted());
      assert.equal(unwire(later.text, later.empties), original);
    },
  );

  it('keeps what the user changed after the install', () => {
    const site = new TestSite();
    site.install();
    const settings = site.json(SETTINGS);
    settings.hooks.Stop[0].hooks.push({ type: 'command', command: 'notify' });
    settings.hooks.PreToolUse[0].hooks[0].timeout = 60;
    site.write({ [SETTINGS]: { ...settings, model: 'opus' } });
    assert.deepEqual(site.install().changes, []);
    site.uninstall();
    assert.deepEqual(site.json(SETTINGS), {
      hooks: { Stop: [{ hooks: [{ type: 'command', command: 'notify' }] }] },
      model: 'opus',
    });
  });

  it('brings back nothing that the user has taken out of a file that was on one line', () => {
    const site = new TestSite({ [SETTINGS]: JSON.stringify({ hooks: { Stop: [group('notify')] } }) });
    site.install();
    const settings = site.json(SETTINGS);
    settings.hooks.Stop.shift();
    site.write({ [SETTINGS]: settings });
    site.uninstall();
    assert.deepEqual(site.json(SETTINGS), {});
  });

  it('writes through a link, and keeps the mode', () => {
    const site = new TestSite();
    const real = join(scratchFolder({ 'settings.json': '{"model": "opus"}' }), 'settings.json');
    chmodSync(real, 0o600);
    mkdirSync(site.path('.claude'));
    symlinkSync(real, site.path(SETTINGS));
    site.install();
    assert.ok(lstatSync(site.path(SETTINGS)).isSymbolicLink());
    assert.match(readFileSync(real, 'utf8'), /hook\.cjs/);
    assert.equal(statSync(real).mode & 0o777, 0o600);
  });

  for (const [content, cause] of [
    ['{\n  // ours\n  "model": "opus"\n}', /settings\.json:2:3: JSON allows no comments/],
    ['{\n  "model": "opus",\n}', /settings\.json:2:18: JSON allows no trailing comma/],
    ['{\n  “model”: "opus"\n}', /settings\.json:2:3: not valid JSON/],
    ['{\n  "hooks": {', /ends too early/],
    ['[]', /one JSON object/],
    [Buffer.from('\ufeff{}', 'utf16le'), /save it as UTF-8/],
    ['{\n  "hooks": []\n}', /settings\.json:2: "hooks" must be an object/],
    [{ hooks: { Stop: group('x') } }, /settings\.json:3: "Stop" must be a list/],
    [{ hooks: { PreToolUse: [{ command: 'x' }] } }, /settings\.json:4: this PreToolUse entry is malformed/],
  ]) {
    it(`writes nothing at all, and says: ${cause.source}`, () => {
      const site = new TestSite({ [SETTINGS]: content });
      const before = site.snapshot();
      assert.throws(() => site.install(), cause);
      assert.deepEqual(site.snapshot(), before);
    });
  }

  it('does not overwrite an edit made since the plan', () => {
    const site = new TestSite({ [SETTINGS]: {} });
    const plan = planInstall(site, { scope: 'project' });
    site.write({ [SETTINGS]: THEIRS });
    assert.throws(() => applyPlan(plan), /has changed since/);
    assert.deepEqual(site.json(SETTINGS), THEIRS);
  });
});

describe('replacing no-vibes', () => {
  const original = (name) => `bash "$CLAUDE_PROJECT_DIR/.claude/hooks/${name}.sh"`;
  const shared = {
    hooks: [...group(original('no-vibes')).hooks, ...group('notify').hooks, ...group(original('no-curfew')).hooks],
  };
  const settings = pretty({
    hooks: {
      PreToolUse: [group(original('no-vibes'), 'Bash')],
      Stop: [shared],
      PostToolUseFailure: [group(original('no-vibes'))],
    },
  });

  it('is only offered, unless it is asked for', () => {
    const site = new TestSite({ [SETTINGS]: settings });
    const { replaceable, notes } = site.install();
    assert.deepEqual(replaceable, ['no-vibes', 'no-curfew']);
    assert.match(notes.join(), /still runs no-vibes and no-curfew/);
    assert.match(site.read(SETTINGS), /no-vibes\.sh/);
  });

  it('takes over its rules and its siblings, and gives them back on uninstall', () => {
    const site = new TestSite({ [SETTINGS]: settings });
    assert.equal(site.install({ replaceNoVibes: true }).config.rules['no-curfew'], 'block');
    assert.doesNotMatch(site.read(SETTINGS), /\.sh/);
    assert.match(site.read(SETTINGS), /notify/);
    assert.deepEqual(site.install().changes, []);
    site.uninstall();
    assert.equal(site.read(SETTINGS), settings);
  });

  it('leaves a command that does more, and a sibling that has no rule here', () => {
    const Stop = [group(`${original('no-vibes')} && notify`), group(original('no-emoji-spam'))];
    assert.deepEqual(new TestSite({ [SETTINGS]: { hooks: { Stop } } }).install().replaceable, []);
  });

  it("lists the user's entries that no-vibes ignored", () => {
    const LLM_DARK_PATTERNS_PACK_DIR = scratchFolder({
      'destructive/extras.txt': '^shipit\n',
      'destructive/service.txt': '^halt-all\n',
    });
    const { notes } = new TestSite({ [SETTINGS]: { env: { LLM_DARK_PATTERNS_PACK_DIR } } }).install();
    assert.equal(notes.length, 1);
    assert.match(notes[0], /extras\.txt:1: "\^shipit" will now apply/);
  });
});
