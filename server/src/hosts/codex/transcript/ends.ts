// The client's own records of how a command, a patch or a call of an MCP tool ended.
import { asArray, asObject, asString, type JsonObject, orUndefined } from '../../../system/index.ts';
import { commandOfWords, type ShellCommand } from './commands.ts';

interface EndBase {
  /** That of its call, unless a script made the call. */
  readonly id: string;
  /** Undefined when the record does not say. */
  readonly startedMs: number | undefined;
}

export interface CommandEnd extends EndBase, ShellCommand {
  readonly kind: 'command';
  /** What polls name it by. */
  readonly processId: string | undefined;
  /** The user ran it, with `!`. */
  readonly isUsers: boolean;
  /** Undefined for a command that was declined or could not start. */
  readonly exitCode: number | undefined;
  readonly output: string;
}

export interface PatchEnd extends EndBase {
  readonly kind: 'patch';
  readonly failed: boolean;
  /** By absolute path. */
  readonly changes: JsonObject;
}

export interface McpEnd extends EndBase {
  readonly kind: 'mcp';
  readonly name: string;
  readonly input: JsonObject;
  readonly failed: boolean;
  readonly output: string;
}

/** Undefined for the record of a poll, which repeats the command that it looks at. */
export function readCommandEnd(event: JsonObject, startedMs: number | undefined): CommandEnd | undefined {
  if (event.source === 'unified_exec_interaction') return undefined;
  const { exit_code: code, status } = event;
  return {
    kind: 'command',
    id: idOf(event),
    startedMs,
    ...commandOfWords(asArray(event.command), pathOf(asString(event.cwd) ?? '')),
    processId: asString(event.process_id),
    isUsers: event.source === 'user_shell',
    exitCode: typeof code === 'number' && status !== 'declined' ? code : undefined,
    output: asString(event.aggregated_output) ?? '',
  };
}

export function readPatchEnd(event: JsonObject, startedMs: number): PatchEnd {
  const failed = event.success === false || event.status === 'failed' || event.status === 'declined';
  return { kind: 'patch', id: idOf(event), startedMs, failed, changes: asObject(event.changes) };
}

export function readMcpEnd(event: JsonObject, startedMs: number): McpEnd {
  const call = asObject(event.invocation ?? event);
  const { Ok, Err } = asObject(event.result);
  const result = asObject(Ok ?? event.result);
  const error = asString(Err ?? asObject(event.error).message);
  return {
    kind: 'mcp',
    id: idOf(event),
    startedMs,
    name: `mcp__${asString(call.server) ?? ''}__${asString(call.tool) ?? ''}`,
    input: asObject(call.arguments),
    failed: error !== undefined || result.isError === true || event.status === 'failed',
    output:
      error ??
      asArray(result.content)
        .flatMap((part) => asString(asObject(part).text) ?? [])
        .join('\n'),
  };
}

function idOf(event: JsonObject): string {
  return asString(event.call_id ?? event.id) ?? '';
}

/** A rollout may come from another system than this one, so the URL itself says whether it is a Windows path. */
function pathOf(folder: string): string {
  if (!folder.startsWith('file:')) return folder;
  const windows = /^file:\/\/(?:\/[a-z]:|[^/])/i.test(folder);
  return orUndefined(() => process.getBuiltinModule('node:url').fileURLToPath(folder, { windows })) ?? '';
}
