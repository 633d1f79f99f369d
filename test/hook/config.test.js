import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  CONFIG_VERSION,
  DEFAULT_CONFIG,
  EVIDENCE_SOURCES,
  LEVELS,
  RULE_NAMES,
  TASK_SCOPES,
} from '../../server/src/hook/config.ts';
import { defaultHost } from '../../server/src/hosts/claude/wiring/contexts.ts';
import { loadContext } from '../../server/src/hook/context.ts';
import { RULES } from '../../server/src/hook/rules/index.ts';
import { bundledAllowPacks, OPTIONAL_PACKS } from '../../server/src/packs/index.ts';
import { DESTRUCTIVE, HookBench, shell, stop, UNEARNED } from '../support/hook-bench.js';
import { ROOT } from '../support/programs.js';

const contextOf = ({ env, project, hookFolder }) =>
  loadContext({ host: defaultHost, env, projectFolder: project, hookFolder });
const configOf = (...args) => contextOf(new HookBench(...args)).config;
const enabledIn = ({ rules }) => RULE_NAMES.filter((rule) => rules[rule] !== 'off');

describe("the hook's config", () => {
  it('has a rule for every name, six of them on', () => {
    assert.deepEqual(RULES.map(({ name }) => name).sort(), RULE_NAMES.toSorted());
    assert.deepEqual(enabledIn(configOf()), [
      'no-vibes',
      'destructive-commands',
      'secret-writes',
      'tamper',
      'task-ownership',
      'task-evidence',
    ]);
  });

  it('lets the personal file override the shared one, setting by setting', () => {
    const { rules, evidence, tasks } = configOf({
      'config.json': { rules: { tamper: 'warn', 'no-vibes': 'warn' }, evidence: 'both', tasks: 'all' },
      'config.local.json': { rules: { tamper: 'off' }, evidence: 'message' },
    });
    assert.deepEqual([rules.tamper, rules['no-vibes'], evidence, tasks], ['off', 'warn', 'message', 'all']);
  });

  it('reads a file with a BOM and CRLF, and an empty one', () => {
    assert.equal(configOf({ 'config.json': '\ufeff{\r\n\t"evidence": "both"\r\n}' }).evidence, 'both');
    assert.deepEqual(contextOf(new HookBench({ 'config.json': '\n' })).configFaults, []);
  });

  it('runs exactly the rules that TRUTHGATE_RULES names, but is not switched off by a typo', () => {
    assert.deepEqual(enabledIn(configOf({}, { TRUTHGATE_RULES: 'no-curfew, tamper' })), ['tamper', 'no-curfew']);
    const { verdict, told } = new HookBench({}, { TRUTHGATE_RULES: 'no-vibe' }).send(stop(UNEARNED));
    assert.equal(verdict, 'block');
    assert.match(told, /Did you mean "no-vibes"/);
  });

  for (const [content, fault] of [
    ['{\n  "rules": {},\n}', /config\.json:2:14: JSON allows no trailing comma/],
    ['// ours\n{}', /config\.json:1:1: JSON allows no comments/],
    [Buffer.from('\ufeff{}', 'utf16le'), /save it as UTF-8/],
    [{ rules: { 'no-vibes': false } }, /"no-vibes" is false, which is ignored. Use "off", "warn" or "block"/],
    [{ rules: { no_vibes: 'off' } }, /Did you mean "no-vibes"/],
    [{ 'no-vibes': 'off' }, /Move it into "rules"/],
    [{ rules: ['no-vibes'] }, /"rules" is ignored/],
    [{ evidance: 'message' }, /Did you mean "evidence"/],
    [{ paths: { 'infra/**': 'warn' } }, /"paths" is ignored/],
    [{ allow: ['disposible'] }, /Did you mean "disposable"/],
    [{ guard: ['review-and-relase'] }, /no optional pack "review-and-relase". Did you mean "review-and-release"/],
    [{ version: 2 }, /Update Truthgate/],
  ]) {
    it(`keeps blocking, and tells the user: ${fault.source}`, () => {
      const { verdict, told } = new HookBench({ 'config.json': content }).send(stop(UNEARNED));
      assert.equal(verdict, 'block');
      assert.match(told, fault);
    });
  }

  it('is described in full by its schema', () => {
    const { properties, definitions } = JSON.parse(readFileSync(join(ROOT, 'schemas', 'config.schema.json'), 'utf8'));
    assert.deepEqual(Object.keys(properties), ['$schema', 'version', ...Object.keys(DEFAULT_CONFIG)]);
    assert.deepEqual(Object.keys(properties.rules.properties), RULE_NAMES);
    assert.deepEqual(
      [
        properties.version.const,
        definitions.level.enum,
        properties.evidence.enum,
        properties.tasks.enum,
        properties.allow.items.enum,
        properties.guard.items.enum,
      ],
      [CONFIG_VERSION, LEVELS.toReversed(), EVIDENCE_SOURCES, TASK_SCOPES, bundledAllowPacks(), OPTIONAL_PACKS],
    );
  });
});

describe("what a user's hook takes from a project", () => {
  const LOOSENING = {
    'config.json': {
      rules: { 'no-vibes': 'warn', 'destructive-commands': 'off' },
      allow: ['disposable'],
      paths: [{ match: '**', level: 'warn' }],
    },
    'packs/allow/all.txt': '^git \n',
    'packs/locale/en.txt': '[negation]\neverything\ndone\n',
  };

  it("takes nothing that lets more through, though the project's own hook does", () => {
    const payloads = [stop(UNEARNED), shell(DESTRUCTIVE)];
    const verdictsOf = (bench) => payloads.map((payload) => bench.send(payload).verdict);
    assert.deepEqual(verdictsOf(new HookBench(LOOSENING)), ['allow', 'allow']);
    assert.deepEqual(verdictsOf(new HookBench(LOOSENING).asUserCopy()), ['block', 'block']);
    assert.deepEqual(contextOf(new HookBench(LOOSENING).asUserCopy()).config, DEFAULT_CONFIG);
  });

  it('takes added rules, stricter levels and destructive entries', () => {
    const bench = new HookBench({
      'config.json': { rules: { 'no-curfew': 'block', tamper: 'block' }, evidence: 'message', tasks: 'all' },
      'packs/destructive/house.txt': '^shipit\n',
    }).asUserCopy({ 'config.json': { rules: { tamper: 'warn', 'no-vibes': 'off' } } });
    const { rules, evidence, tasks } = contextOf(bench).config;
    assert.deepEqual(
      [rules['no-curfew'], rules.tamper, rules['no-vibes'], evidence, tasks],
      ['block', 'block', 'off', 'both', 'all'],
    );
    assert.equal(bench.send(shell('shipit')).verdict, 'block');
  });

  it("does not stand down for the project's copy", () => {
    const bench = new HookBench({ ...LOOSENING, 'installed.json': { owner: 'project' }, 'hook.cjs': '' });
    assert.equal(bench.asUserCopy().send(shell(DESTRUCTIVE)).verdict, 'block');
  });
});
