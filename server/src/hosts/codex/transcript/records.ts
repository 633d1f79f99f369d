// Reads a line of a rollout. Current versions write `item_completed` events where older ones have a type for each.
import { asArray, asObject, asString, type JsonObject, parseJsonObject } from '../../../system/index.ts';
import { type CommandEnd, type McpEnd, type PatchEnd, readCommandEnd, readMcpEnd, readPatchEnd } from './ends.ts';

export type RolloutRecord = (Words | Signal | Folder | Call | Output | End | AgentNews) & { readonly time: string };

interface Words {
  readonly kind: 'prompt' | 'remark' | 'summary';
  readonly text: string;
  /** The agent marked it as a note on the way, and not as its answer. */
  readonly isCommentary?: boolean;
}

interface Signal {
  readonly kind: 'feedback' | 'interruption';
}

interface Folder {
  readonly kind: 'folder';
  readonly cwd: string;
}

export interface ToolCall {
  /** With its server's prefix, for a tool of an MCP server. */
  readonly name: string;
  readonly input: JsonObject;
  /** The input of a tool that takes free text: a patch or a script. */
  readonly text?: string | undefined;
  /** A script may work out a command's folder, which `input` then lacks. */
  readonly mayLackInput?: boolean;
}

interface Call extends ToolCall {
  readonly kind: 'call';
  readonly id: string;
}

/** What the agent was shown of a call. A script's has one part for each thing that it printed. */
interface Output {
  readonly kind: 'output';
  readonly id: string;
  readonly parts: readonly string[];
}

export type End = CommandEnd | PatchEnd | McpEnd;

export interface AgentNews {
  readonly kind: 'agent';
  readonly agentId: string;
  readonly hasFinished: boolean;
  readonly report: string;
}

const HEAD_BYTES = 200;
const BOOKKEEPING = /^[^{]*\{[^{]*(?:"type":"(?:session_meta|world_state)"|\{"type":"(?:token_count|reasoning)")/;

/** Undefined for what tells nothing of the work, for a record of a new type, and for a half-written line. */
export function parseRecord(line: Buffer): RolloutRecord | undefined {
  if (BOOKKEEPING.test(line.toString('latin1', 0, HEAD_BYTES))) return undefined;
  const outer = parseJsonObject(line.toString().trim()) ?? {};
  const time = asString(outer.timestamp) ?? '';
  const record = readPayload(outer.type, asObject(outer.payload), time);
  return record && { ...record, time };
}

function readPayload(type: unknown, payload: JsonObject, time: string) {
  if (type === 'event_msg') return readEvent(payload, time);
  if (type === 'response_item') return readModelItem(payload);
  if (type === 'compacted') return { kind: 'summary', text: asString(payload.message) ?? '' } as const;
  return type === 'turn_context' ? ({ kind: 'folder', cwd: asString(payload.cwd) ?? '' } as const) : undefined;
}

/** Prompts are taken from events, because the client also speaks to the model as the user. */
function readEvent(payload: JsonObject, time: string): Words | Signal | End | AgentNews | undefined {
  const event = payload.type === 'item_completed' ? asObject(payload.item) : payload;
  const startedMs = typeof payload.started_at_ms === 'number' ? payload.started_at_ms : Date.parse(time);
  const text = () => asString(event.message) ?? partsOf(event.content).join('\n');
  switch (event.type) {
    case 'UserMessage':
    case 'user_message':
      return { kind: 'prompt', text: asTyped(text()) };
    case 'AgentMessage':
    case 'agent_message':
      return { kind: 'remark', text: text(), isCommentary: event.phase === 'commentary' };
    case 'CommandExecution':
      return readCommandEnd(event, startedMs);
    case 'exec_command_end':
      return readCommandEnd(event, undefined);
    case 'FileChange':
    case 'patch_apply_end':
      return readPatchEnd(event, startedMs);
    case 'McpToolCall':
    case 'mcp_tool_call_end':
      return readMcpEnd(event, startedMs);
    case 'SubAgentActivity':
    case 'sub_agent_activity': {
      const hasFinished = event.kind === 'completed' || event.kind === 'interrupted';
      return { kind: 'agent', agentId: asString(event.agent_thread_id) ?? '', hasFinished, report: '' };
    }
    default:
      return event.type === 'turn_aborted' ? { kind: 'interruption' } : undefined;
  }
}

function readModelItem(item: JsonObject): Call | Output | Signal | AgentNews | undefined {
  const id = asString(item.call_id) ?? '';
  switch (item.type) {
    case 'function_call':
      return callOf(id, nameOf(item), parseJsonObject(asString(item.arguments) ?? '') ?? {});
    case 'custom_tool_call':
      return { kind: 'call', id, name: nameOf(item), input: {}, text: asString(item.input) };
    case 'local_shell_call':
      return callOf(id, 'shell', asObject(item.action));
    case 'function_call_output':
    case 'custom_tool_call_output':
      return { kind: 'output', id, parts: partsOf(item.output) };
    default:
      return item.role === 'user' ? readClientMessage(partsOf(item.content).join('\n')) : undefined;
  }
}

/** Older models send a patch through the shell tool, and the client applies it itself. */
function callOf(id: string, name: string, input: JsonObject): Call {
  const [program, patch] = asArray(input.command);
  const isPatch = program === 'apply_patch' || name === 'apply_patch';
  return isPatch
    ? { kind: 'call', id, name: 'apply_patch', input: {}, text: asString(patch ?? input.input) }
    : { kind: 'call', id, name, input };
}

function readClientMessage(text: string): Signal | AgentNews | undefined {
  if (text.startsWith('<hook_prompt')) return { kind: 'feedback' };
  if (!text.startsWith('<subagent_notification>')) return undefined;
  const notice = parseJsonObject(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)) ?? {};
  return finishedAgent(asString(notice.agent_id ?? notice.agent_path) ?? '', notice.status);
}

export function finishedAgent(agentId: string, status: unknown): AgentNews {
  return { kind: 'agent', agentId, hasFinished: true, report: asString(asObject(status).completed) ?? '' };
}

function nameOf(item: JsonObject): string {
  const [namespace, name] = [asString(item.namespace) ?? '', asString(item.name) ?? ''];
  return namespace.startsWith('mcp__') ? `${namespace.replace(/_+$/, '')}__${name.replace(/^_+/, '')}` : name;
}

function partsOf(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return asArray(content).flatMap((part) => asString(asObject(part).text) ?? []);
}

/** The app and the editor extension put open files and attachments in front of a prompt. */
function asTyped(text: string): string {
  return (text.split(/^## My request for Codex:$/m).at(-1) ?? text).trim();
}
