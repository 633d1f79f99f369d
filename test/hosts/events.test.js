// Each host's payloads, in the shapes that its client sends.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { readBlocks } from '../../server/src/hook/block-log.ts';
import { AGENT_NAMES } from '../../server/src/hosts/names.ts';
import { DESTRUCTIVE, HookBench, UNEARNED } from '../support/hook-bench.js';
import { itHolds } from '../support/properties.js';
import { writeFiles } from '../support/scratch.js';

const timestamp = '2026-01-05T10:00:00.000Z';
const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');
const adding = (path) => patch(`*** Add File: ${path}`, '+x');
const caller = (fields) => (tool, input) => ({
  hook_event_name: 'PreToolUse',
  session_id: 's',
  tool_name: tool,
  tool_input: input,
  ...fields,
});

const codex = caller({ turn_id: 't', permission_mode: 'default' });
const gemini = caller({ hook_event_name: 'BeforeTool', timestamp });
const copilot = caller({ timestamp });
const opencode = caller({});
const cursor = caller({ hook_event_name: 'preToolUse', cursor_version: '3.0.0' });

/** `verdictOf` reads a reply as that client does. */
const HOSTS = {
  codex: {
    shell: (command) => codex('Bash', { command }),
    write: (path) => codex('apply_patch', { command: adding(path) }),
    verdictOf: ({ hookSpecificOutput, ...rest }) =>
      Object.keys(rest).length > 0 ? undefined : hookSpecificOutput?.permissionDecision,
    destructive: 'deny',
    settings: ['.codex/hooks.json', '.codex/config.toml', '~/.codex/hooks.json', '~/.codex/config.toml'],
  },
  gemini: {
    shell: (command) => gemini('run_shell_command', { command }),
    write: (path) => gemini('write_file', { file_path: path, content: 'x' }),
    verdictOf: ({ decision }) => decision && { block: 'deny' }[decision],
    destructive: 'deny',
    settings: ['.gemini/settings.json', '~/.gemini/settings.json', '~/.gemini/trustedFolders.json'],
  },
  copilot: {
    shell: (command) => copilot('Bash', { command }),
    write: (path) => copilot('Edit', adding(path)),
    verdictOf: ({ permissionDecision }) => permissionDecision,
    destructive: 'ask',
    settings: [
      '.github/hooks/truthgate.json',
      '.github/copilot/settings.local.json',
      '.claude/settings.json',
      '~/.copilot/config.json',
      '~/.copilot/hooks/truthgate.json',
    ],
  },
  opencode: {
    shell: (command) => opencode('bash', { command }),
    write: (path) => opencode('apply_patch', { patchText: adding(path) }),
    verdictOf: ({ reason }) => reason && 'deny',
    destructive: 'deny',
    settings: ['.opencode/plugins/truthgate.js', '~/.config/opencode/plugins/truthgate.js'],
  },
  cursor: {
    shell: (command) => ({ hook_event_name: 'beforeShellExecution', cursor_version: '3.0.0', command }),
    write: (path) => cursor('Write', { file_path: path }),
    verdictOf: ({ permission }) => permission,
    destructive: 'ask',
    settings: ['.cursor/hooks.json', '~/.cursor/hooks.json'],
  },
};

const benchOf = (files) => new HookBench(files, { CLAUDE_PROJECT_DIR: undefined });

for (const [name, { shell, write, verdictOf, destructive, settings }] of Object.entries(HOSTS)) {
  describe(`a tool call in ${name}`, () => {
    const verdict = (payload, bench = benchOf()) => verdictOf(bench.send(payload, name).output);

    it(`gets ${destructive} when it is destructive, and is logged as that host's`, () => {
      const bench = benchOf();
      assert.equal(verdict(shell(DESTRUCTIVE), bench), destructive);
      const logged = readBlocks(bench.env).map((block) => [block.agent, block.verdict]);
      assert.deepEqual(logged, [[name, destructive === 'ask' ? 'ask' : 'block']]);
    });

    it('gets no reply when it is harmless', () => {
      for (const payload of [
        shell('npm test'),
        write('src/cart.ts'),
        write('.github/workflows/ci.yml'),
        write('.github/hooks/lint.json'),
      ]) {
        const { output, stderr, status } = benchOf().send(payload, name);
        assert.deepEqual([output, stderr, status], [{}, '', 0]);
      }
    });

    it('may not write a secret file or the hook', () => {
      for (const path of ['.env', 'secrets/key', '.claude/truthgate/config.json'])
        assert.equal(verdict(write(path)), 'deny', path);
      assert.equal(verdict(shell('rm -r .claude')), 'deny');
    });

    for (const file of settings) {
      it(`may not change ${file}`, () => {
        const bench = benchOf();
        assert.equal(verdict(write(file.replace('~', bench.env.HOME)), bench), 'deny');
        assert.equal(verdict(shell(`echo {} > ${file}`), bench), 'deny');
      });
    }

    if (name === 'opencode') return;
    it('is recognised when the entry names no host', () => {
      assert.equal(verdictOf(benchOf().send(shell(DESTRUCTIVE)).output), destructive);
    });
  });
}

describe('a patch', () => {
  const verdictOn = (...lines) => benchOf().send(codex('apply_patch', { command: patch(...lines) })).verdict;

  it('is refused for any file that it adds, changes or moves to', () => {
    assert.equal(verdictOn('*** Add File: a.js', '+x', '*** Update File: .env', '@@', '+A=1'), 'block');
    assert.equal(verdictOn('*** Update File: a.txt', '*** Move to: .env', '@@', '+A=1'), 'block');
    assert.equal(verdictOn('*** Delete File: .codex/hooks.json'), 'block');
    assert.equal(verdictOn('  *** Add File: .env \r', '+A=1'), 'block');
  });

  it('passes when only its content names such a file', () => {
    assert.equal(verdictOn('*** Add File: notes.md', '+*** Add File: .env'), 'allow');
  });
});

describe("a command's own folder", () => {
  it('places the files that it writes', () => {
    const command = 'echo {} > config.json';
    const folder = '.claude/truthgate';
    assert.equal(benchOf().send(gemini('run_shell_command', { command, dir_path: folder })).verdict, 'block');
    assert.match(benchOf().send(opencode('bash', { command, workdir: folder }), 'opencode').reason, /own files/);
    assert.equal(benchOf().send(gemini('run_shell_command', { command, dir_path: 'src' })).verdict, 'allow');
  });
});

describe("another agent's settings", () => {
  const claudeWrites = (path) => ({ ...caller({ prompt_id: 'p' })('Write', { file_path: path }) });

  it('are protected only where they run the hook', () => {
    const bench = benchOf();
    const files = ['.gemini/settings.json', '.codex/config.toml', '.cursor/hooks.json'];
    const verdicts = () => files.map((file) => bench.send(claudeWrites(file)).verdict);
    const hooks = { Stop: [{ command: 'node .claude/truthgate/hook.cjs' }] };
    writeFiles(bench.project, { '.gemini/settings.json': { theme: 'dark' }, '.claude/settings.json': { hooks } });
    assert.deepEqual(verdicts(), ['allow', 'allow', 'allow']);
    writeFiles(bench.project, { '.gemini/settings.json': { hooks }, '.codex/hooks.json': { hooks } });
    assert.deepEqual(verdicts(), ['block', 'block', 'allow']);
  });

  it("cannot be changed by that agent's own command", () => {
    const verdictOn = (command) => benchOf().send(HOSTS.codex.shell(command)).verdict;
    const commands = [
      'codex features disable hooks',
      'codex plugin remove truthgate@truthgate',
      'claude plugin disable truthgate',
    ];
    assert.deepEqual(commands.map(verdictOn), ['block', 'block', 'block']);
    assert.deepEqual(['codex features list', 'codex plugin remove other@market'].map(verdictOn), ['allow', 'allow']);
  });
});

describe('an event that a host sends to two of our entries', () => {
  const closing = (active) => ({
    hook_event_name: 'Stop',
    session_id: 's',
    turn_id: 't',
    stop_hook_active: active,
    last_assistant_message: UNEARNED,
  });

  it('is answered, counted and logged once, whichever entry is first', () => {
    const bench = benchOf();
    const rounds = [
      [false, 'codex', undefined],
      [true, undefined, 'codex'],
      [true, 'codex', undefined],
    ];
    const verdicts = rounds.map(([active, ...entries]) =>
      entries.map((entry) => bench.send(closing(active), entry).verdict).sort(),
    );
    assert.deepEqual(verdicts, [
      ['allow', 'block'],
      ['allow', 'block'],
      ['allow', 'allow'],
    ]);
    assert.deepEqual(
      readBlocks(bench.env).map(({ verdict }) => verdict),
      ['warn', 'block', 'block'],
    );
  });

  it("is still refused by the user's copy when the project's only warns", () => {
    const bench = benchOf({ 'config.json': { rules: { 'destructive-commands': 'warn' } } });
    const call = HOSTS.codex.shell(DESTRUCTIVE);
    assert.equal(bench.send(call, 'codex').verdict, 'allow');
    assert.equal(bench.asUserCopy({ 'config.json': {} }).send(call, 'codex').verdict, 'block');
  });

  it('is refused by both where nothing can be stored', () => {
    const bench = benchOf();
    writeFiles(bench.env.HOME, { '.local': 'a file' });
    const call = HOSTS.codex.shell(DESTRUCTIVE);
    assert.deepEqual([bench.send(call, 'codex').verdict, bench.send(call).verdict], ['block', 'block']);
  });
});

describe('a closing message that only the transcript holds', () => {
  const GEMINI_HEADER = { sessionId: 's', projectHash: 'h', startTime: timestamp };
  function geminiSession(bench) {
    const records = [GEMINI_HEADER];
    const path = join(bench.env.HOME, 'session.jsonl');
    return (...messages) => {
      for (const [type, content] of messages) {
        records.push({
          id: `m${records.length}`,
          timestamp: new Date(records.length * 1000).toISOString(),
          type,
          content,
        });
      }
      writeFiles(bench.env.HOME, { 'session.jsonl': records.map((record) => `${JSON.stringify(record)}\n`).join('') });
      const payload = {
        hook_event_name: 'AfterAgent',
        session_id: 's',
        transcript_path: path,
        timestamp: String(records.length),
      };
      return bench.send({ ...payload, prompt: 'Go on.', prompt_response: 'All tests pass.', stop_hook_active: false });
    };
  }
  const [PROMPT, CLAIM, FEEDBACK] = [
    ['user', 'Go on.'],
    ['gemini', 'I ran `npm test`, and all tests pass.'],
    ['user', 'BLOCKED: No run.'],
  ];

  it('is blocked twice in each turn, though the prompts are alike and the flag is never set', () => {
    const reach = geminiSession(benchOf());
    const turn = () =>
      [reach(PROMPT, CLAIM), reach(FEEDBACK, CLAIM), reach(FEEDBACK, CLAIM)].map(({ verdict }) => verdict);
    assert.deepEqual([turn(), turn()], Array(2).fill(['block', 'block', 'allow']));
  });

  it('is judged without the message that it repairs', () => {
    const reach = geminiSession(benchOf());
    assert.equal(reach(PROMPT, CLAIM).verdict, 'block');
    assert.deepEqual(reach(FEEDBACK, ['gemini', 'I have not run the tests.']).output, {});
  });

  it('is awaited while Copilot CLI is still writing it', async () => {
    const bench = benchOf();
    const sentAt = new Date();
    const line = (type, data, agoMs) => `${JSON.stringify({ type, data, timestamp: new Date(sentAt - agoMs) })}\n`;
    const path = join(bench.env.HOME, 'events.jsonl');
    const blocked = line('assistant.message', { content: CLAIM[1] }, 30);
    writeFileSync(path, line('session.start', {}, 50) + line('user.message', { content: 'Go on.' }, 40) + blocked);
    const late = line('assistant.message', { content: 'I have not run the tests.' }, 10) + line('hook.start', {}, 0);
    const writer = spawn('sh', ['-c', 'sleep 0.3; printf %s "$0" >> "$1"', late, path]);
    const closing = { hook_event_name: 'Stop', session_id: 's', transcript_path: path };
    assert.deepEqual(bench.send({ ...closing, timestamp: sentAt }).output, {});
    await once(writer, 'close');
    appendFileSync(path, line('assistant.message', { content: CLAIM[1] }, 0));
    assert.equal(bench.send({ ...closing, timestamp: sentAt }).verdict, 'block');
  });

  it('is reported as unchecked when the transcript cannot be read', () => {
    const bench = new HookBench({}, { COPILOT_PROJECT_DIR: '/app' });
    const ofGemini = bench.send({ hook_event_name: 'AfterAgent', timestamp, transcript_path: '/none/session.jsonl' });
    const ofCopilot = bench.send({ hook_event_name: 'Stop', timestamp, transcript_path: '/none/events.jsonl' });
    assert.deepEqual([ofGemini.verdict, ofCopilot.verdict], ['allow', 'allow']);
    for (const text of [ofGemini.told, ofCopilot.progress[0].message])
      assert.match(text, /went unchecked: the transcript/);
  });
});

describe('a briefing', () => {
  it('stands where each host reads it', () => {
    const bench = benchOf({ 'config.json': { rules: { 'time-anchor': 'block' } } });
    const start = (name, event = 'SessionStart') =>
      bench.send({ hook_event_name: event, session_id: name }, name).output;
    const briefings = [
      start('codex').hookSpecificOutput.additionalContext,
      start('gemini', 'BeforeAgent').hookSpecificOutput.additionalContext,
      start('copilot').additionalContext,
      start('opencode').briefing,
      start('cursor', 'sessionStart').additional_context,
    ];
    for (const text of briefings) assert.match(text, new RegExp(String(new Date().getFullYear())));
  });
});

describe("any host's payload", () => {
  const bench = benchOf();
  const field = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(DESTRUCTIVE, 'bash', 'apply_patch', 'run_shell_command', 'complete_task', 'Shell'),
  );
  const fields = (names) =>
    fc.record(Object.fromEntries(names.split(' ').map((name) => [name, field])), { requiredKeys: [] });
  itHolds(
    'is read without a fault whatever the types of its fields, and never gets permission',
    [
      fc.constantFrom(...AGENT_NAMES),
      fc.constantFrom(
        'PreToolUse',
        'BeforeTool',
        'beforeShellExecution',
        'postToolUse',
        'afterFileEdit',
        'SubagentStop',
        'SessionStart',
      ),
      fields(
        'cwd session_id conversation_id tool_name tool_output command edits messages subagents agent_id parent_agent_id',
      ),
      fc.oneof(field, fields('command file_path filePath patchText dir_path workdir result')),
    ],
    (host, name, payload, input) => {
      const { output } = bench.send({ ...payload, tool_input: input, hook_event_name: name }, host);
      assert.doesNotMatch(JSON.stringify(output), /went unchecked|could not check|"allow"/);
    },
  );
});
