import { asArray, asObject, asString, type JsonObject, parseJsonObject } from '../../../system/index.ts';

/** A line of the transcript that belongs to the conversation. */
export interface ConversationRecord {
  readonly speaker: 'agent' | 'person' | 'client' | 'compaction';
  readonly text: string;
  readonly calls: readonly ToolCall[];
  readonly results: readonly ToolResult[];
  /** Older clients write a subagent's records into the parent's file. */
  readonly inSubagent: boolean;
  readonly time: string;
  readonly cwd: string;
  readonly sessionId: string | undefined;
}

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  readonly input: JsonObject;
}

export interface ToolResult {
  readonly callId: string;
  /** What the agent was shown. */
  readonly text: string;
  readonly isError: boolean;
  readonly denied: boolean;
  /** The tool's structured result, whose fields depend on the tool. */
  readonly details: JsonObject;
  readonly time: string;
}

const HEAD_BYTES = 1024;
const BOOKKEEPING = /^\{"type":"(?!user"|assistant"|attachment"|progress")|"type":"(?:bash|hook|mcp)_progress"/;
const CALL_ID_KEY = '"tool_use_id":"';
const CLIENT_TEXT =
  /^\s*(?:<(?:task-notification|local-command-|bash-|system-reminder>[^]*<\/system-reminder>\s*$)|\[Request interrupted|Stop hook feedback:)/;

/** Whether a line holds no conversation, told without parsing it. In doubt it says no. */
export function isBookkeeping(line: Buffer): boolean {
  const head = headOf(line);
  if (BOOKKEEPING.test(head)) return true;
  return !head.includes('"content"') && !line.includes('"content"') && !line.includes('<task-notification>');
}

export function isMessage(line: Buffer): boolean {
  const type = BOOKKEEPING.test(headOf(line)) ? undefined : parseJsonObject(line.toString().trim())?.type;
  return type === 'user' || type === 'assistant';
}

/** The calls that a line answers, found without parsing it. Empty for a line that must be parsed to tell. */
export function peekAnsweredCalls(line: Buffer): string[] {
  const head = headOf(line);
  if (!head.includes('"type":"tool_result"') || head.includes('"type":"progress"')) return [];
  const ids: string[] = [];
  for (let key = line.indexOf(CALL_ID_KEY); key >= 0; key = line.indexOf(CALL_ID_KEY, key + 1)) {
    const start = key + CALL_ID_KEY.length;
    ids.push(line.toString('utf8', start, line.indexOf('"', start)));
  }
  return ids;
}

/** Undefined for anything else than conversation, such as a record of a new type or a half-written line. */
export function parseRecord(line: Buffer): ConversationRecord | undefined {
  const outer = parseJsonObject(line.toString().trim());
  if (!outer) return undefined;
  const isNested = outer.type === 'progress';
  const record = isNested ? asObject(asObject(outer.data).message) : outer;
  const content = contentOf(record);
  if (content === undefined) return undefined;

  const blocks = asArray(content).map(asObject);
  const text = textOf(content);
  const time = asString(outer.timestamp) ?? '';
  const results = blocks.filter(({ type }) => type === 'tool_result').map((block) => readResult(block, record, time));
  return {
    speaker: results.length > 0 ? 'client' : speakerOf(record, text),
    text,
    calls: blocks.filter(({ type }) => type === 'tool_use').map(readCall),
    results,
    inSubagent: isNested || outer.isSidechain === true,
    time,
    cwd: asString(outer.cwd) ?? '',
    sessionId: asString(outer.sessionId),
  };
}

/** The text between `<name>` and `</name>`, which is how the client structures its own messages. */
export function taggedText(text: string, name: string): string | undefined {
  const opening = text.indexOf(`<${name}>`);
  if (opening < 0) return undefined;
  const start = opening + name.length + 2;
  const end = text.indexOf(`</${name}>`, start);
  return text.slice(start, end < 0 ? undefined : end);
}

function headOf(line: Buffer): string {
  return line.toString('latin1', 0, HEAD_BYTES);
}

function contentOf(record: JsonObject): unknown {
  if (record.type === 'user' || record.type === 'assistant') return asObject(record.message).content;
  const attachment = asObject(record.attachment);
  return attachment.type === 'queued_command' ? attachment.prompt : undefined;
}

function speakerOf(record: JsonObject, text: string): ConversationRecord['speaker'] {
  if (record.type === 'assistant') return asObject(record.message).model === '<synthetic>' ? 'client' : 'agent';
  if (record.isCompactSummary === true) return 'compaction';
  return record.type !== 'user' || record.isMeta === true || CLIENT_TEXT.test(text) ? 'client' : 'person';
}

function textOf(content: unknown): string {
  const texts = asArray(content).flatMap((block) => asString(asObject(block).text) ?? []);
  return asString(content) ?? texts.join('\n');
}

function readCall(block: JsonObject): ToolCall {
  return { id: asString(block.id) ?? '', name: asString(block.name) ?? '', input: asObject(block.input) };
}

function readResult(block: JsonObject, record: JsonObject, time: string): ToolResult {
  return {
    callId: asString(block.tool_use_id) ?? '',
    text: textOf(block.content),
    isError: block.is_error === true,
    denied: record.toolDenialKind !== undefined,
    details: asObject(record.toolUseResult),
    time,
  };
}
