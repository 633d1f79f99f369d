import { asObject, asString, type JsonObject, parseJsonObject } from '../../../system/index.ts';
import { type Answer, filesOfPatch, type Item, type WrittenFile } from '../../transcripts/items.ts';
import { readSavedOutput } from '../../transcripts/later-outputs.ts';
import type { SessionEvent } from './events.ts';
import { readShellResult, shellSubject } from './shell-result.ts';

/** The data of a call's `tool.execution_complete`, which is read again when it is needed. */
export interface Completion {
  readonly failed: boolean;
  readonly data: () => JsonObject;
}

const SHELL_TOOL = /^(?:bash|powershell|local_shell)$/;
const POLL_TOOL = /^(?:read|write|stop)_(?:bash|powershell)$/;
const EDIT_TOOL = /^(?:create|edit|str_replace|insert|str_replace_editor)$/;
const SAVED = /^Output too large to read at once .*Saved to: (.+)/;
const LAST_TAG = /\n<[^<\n]*>\s*$/;

export function startsCall({ type }: SessionEvent): boolean {
  return type === 'tool.execution_start' || type === 'tool.user_requested';
}

export function itemOfCall({ type, data, time }: SessionEvent, completion: Completion | undefined, cwd: string): Item {
  const name = asString(data.toolName) ?? '';
  const text = asString(data.arguments);
  const input = text === undefined ? asObject(data.arguments) : (parseJsonObject(text) ?? { input: text });
  const answer = () => completion && answerOf(completion.data());
  const [command, path] = [asString(input.command), asString(input.path)];

  if (SHELL_TOOL.test(name) && command !== undefined) {
    return {
      kind: 'shell',
      command,
      dialect: name === 'powershell' ? 'powershell' : 'posix',
      result: (later) => readShellResult(answer(), later),
      ...{ isUnasked: type === 'tool.user_requested', time, cwd },
    };
  }
  const files = filesOf(name, input);
  if (files.length > 0) return { kind: 'write', files, failed: completion?.failed === true, time, cwd };

  const [server, tool] = [asString(data.mcpServerName), asString(data.mcpToolName)];
  const isPoll = POLL_TOOL.test(name);
  const subject = isPoll ? shellSubject(String(input.shellId ?? input.sessionId)) : path;
  return {
    kind: 'tool',
    name: server ? `mcp__${server}__${tool ?? name}` : name,
    input,
    subject,
    isPoll,
    answer,
    time,
    cwd,
  };
}

export function answerOf({ success, result, error }: JsonObject): Answer {
  const text = asString(asObject(result).content ?? asObject(error).message) ?? '';
  const saved = readSavedOutput(SAVED.exec(text)?.[1]);
  return { failed: success === false, output: saved === undefined ? text : saved + (LAST_TAG.exec(text)?.[0] ?? '') };
}

function filesOf(name: string, input: JsonObject): WrittenFile[] {
  if (name === 'apply_patch') return filesOfPatch(asString(input.input ?? input.patch) ?? '');
  const path = asString(input.path);
  if (!EDIT_TOOL.test(name) || path === undefined || input.command === 'view') return [];
  const content = asString(input.file_text);
  // The tool refuses to create a file that exists.
  if (content !== undefined) return [{ path, rewrite: () => ({ before: '', after: content }) }];
  return [{ path, replacements: [{ before: asString(input.old_str) ?? '', after: asString(input.new_str) ?? '' }] }];
}
