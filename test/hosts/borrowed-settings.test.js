// Payloads in the shapes that the vendors document. None of these hosts is run.
import assert from 'node:assert/strict';
import { DESTRUCTIVE, HookBench } from '../support/hook-bench.js';

const timestamp = '2026-01-05T10:00:00.000Z';
const vsCode = (tool, input) => ({
  timestamp,
  sessionId: 's',
  hookEventName: 'PreToolUse',
  tool_name: tool,
  tool_input: input,
});
const copilotCli = (tool, input) => ({
  timestamp,
  session_id: 's',
  hook_event_name: 'PreToolUse',
  tool_name: tool,
  tool_input: input,
});
const copilotCamelCase = (tool, input) => ({
  timestamp: 1767607200000,
  toolName: tool,
  toolArgs: JSON.stringify(input),
});
const cursor = (tool, input) => ({
  conversation_id: 'c',
  cursor_version: '2.4.0',
  hook_event_name: 'preToolUse',
  transcript_path: null,
  tool_name: tool,
  tool_input: input,
});

describe('other hosts that read the same settings', () => {
  const bench = new HookBench();

  for (const payload of [
    vsCode('run_in_terminal', { command: DESTRUCTIVE }),
    vsCode('runTerminalCommand', { command: DESTRUCTIVE }),
    vsCode('create_file', { filePath: '/app/.env', content: '' }),
    vsCode('editFiles', { files: ['/app/a.ts', 'C:\\app\\.env.local'] }),
    vsCode('multi_replace_string_in_file', { replacements: [{ filePath: '/app/.env' }] }),
    vsCode('apply_patch', { input: '*** Begin Patch\n*** Update File: /app/.env\n+A=1\n*** End Patch' }),
    copilotCli('Bash', { command: DESTRUCTIVE }),
    copilotCli('Write', { path: '.env' }),
    copilotCamelCase('bash', { command: DESTRUCTIVE }),
    copilotCamelCase('powershell', { command: 'Remove-Item -Recurse -Force src' }),
    copilotCamelCase('edit', { path: '.env' }),
  ]) {
    const expected = JSON.stringify(payload).includes('.env') ? 'deny' : 'ask';
    it(`answers Copilot's ${payload.tool_name ?? payload.toolName} with ${expected}, by JSON and exit 0`, () => {
      const { output, status } = bench.send(payload);
      assert.deepEqual(
        [output.permissionDecision, output.hookSpecificOutput.permissionDecision, status],
        [expected, expected, 0],
      );
    });
  }

  for (const payload of [cursor('Shell', { command: DESTRUCTIVE }), cursor('Write', { file_path: '/app/.env' })]) {
    it(`denies Cursor's ${payload.tool_name}`, () => {
      const { output, status } = bench.send(payload);
      assert.deepEqual([output.permission, status], ['deny', 2]);
      assert.match(output.agent_message, /^BLOCKED: /);
    });
  }

  for (const [name, payload] of Object.entries({
    'a read of a secret, as VS Code ignores matchers': vsCode('read_file', { filePath: '/app/.env' }),
    'a search for a destructive command': vsCode('grep_search', { query: DESTRUCTIVE, command: DESTRUCTIVE }),
    "Copilot's editing tool when it only views": copilotCamelCase('str_replace_editor', {
      command: 'view',
      path: '.env',
    }),
    'arguments that are not JSON': { timestamp: 1, toolName: 'bash', toolArgs: '{' },
    'an ordinary command': cursor('Shell', { command: 'npm test' }),
    "VS Code's Stop, which has no message": {
      timestamp,
      hookEventName: 'Stop',
      stop_hook_active: false,
      transcript_path: '/none',
    },
    "Copilot CLI's Stop": { timestamp, hook_event_name: 'Stop', stop_reason: 'end_turn', transcript_path: '/none' },
    "Cursor's stop": {
      cursor_version: '2.4.0',
      hook_event_name: 'stop',
      status: 'completed',
      loop_count: 0,
      transcript_path: null,
    },
    "an event of Cursor's own": { cursor_version: '2.4.0', hook_event_name: 'afterAgentThought', text: 'Done.' },
  })) {
    it(`says nothing to ${name}`, () => {
      const { output, stderr, status } = bench.send(payload);
      assert.deepEqual([output, stderr, status], [{}, '', 0]);
    });
  }

  it("finds the project's config though the host sets no CLAUDE_PROJECT_DIR", () => {
    const warning = new HookBench(
      { 'config.json': { rules: { 'destructive-commands': 'warn' } } },
      { CLAUDE_PROJECT_DIR: undefined },
    );
    const { verdict, told } = warning.send({
      ...copilotCli('Bash', { command: DESTRUCTIVE }),
      cwd: `${warning.project}/src`,
    });
    assert.equal(verdict, 'allow');
    assert.match(told, /warning/);
  });
});
