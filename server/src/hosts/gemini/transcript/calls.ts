import { asArray, asObject, asString, type JsonObject } from '../../../system/index.ts';
import { type Answer, dialectIn, type Item, type Origin, pathIn, type WrittenFile } from '../../transcripts/items.ts';
import { PROCESS_LIST, processSubject, readShellResult } from './shell-result.ts';

/** Older clients have one tool for each subagent. */
const AGENT_TOOL = /^(?:invoke_agent|delegate_to_agent|generalist|browser_agent)$/;
const READ_ONLY_AGENT = /^(?:codebase_investigator|cli_help)$/;
const ENDED = /^(?:success|error|cancelled)$/;

/** `again` gives the call when its result is needed. */
export function itemOfCall(call: JsonObject, again: () => JsonObject, { time, cwd }: Origin): Item {
  const name = asString(call.name) ?? '';
  const input = asObject(call.args);
  const origin = { time: asString(call.timestamp) ?? time, cwd };
  const answer = () => answerOf(again());
  const [command, path] = [asString(input.command), asString(input.file_path ?? input.absolute_path)];

  if (name === 'run_shell_command' && command !== undefined) {
    const folder = asString(input.dir_path ?? input.directory);
    return {
      ...origin,
      cwd: folder ? pathIn(cwd, folder) : cwd,
      kind: 'shell',
      command,
      dialect: dialectIn(cwd),
      result: (later) => readShellResult(answer(), later),
    };
  }
  if ((name === 'write_file' || name === 'replace') && path !== undefined) {
    return { ...origin, kind: 'write', files: [fileOf(path, input, again)], failed: answerOf(call)?.failed === true };
  }
  const agentId = asString(call.agentId);
  if (agentId !== undefined || (AGENT_TOOL.test(name) && !READ_ONLY_AGENT.test(asString(input.agent_name) ?? ''))) {
    const given = answerOf(call);
    if (agentId !== undefined || !given?.failed) {
      return { ...origin, kind: 'delegation', agentId, finishedAt: given && origin.time, report: given?.output ?? '' };
    }
  }
  const isPoll = name === 'read_background_output';
  const subject = isPoll ? processSubject(String(input.pid)) : name === PROCESS_LIST ? name : path;
  return {
    ...origin,
    kind: 'tool',
    name: neutralName(name, asString(call.displayName)),
    input,
    subject,
    isPoll,
    answer,
  };
}

/** Undefined while the call is scheduled or running. */
function answerOf({ id, status, result }: JsonObject): Answer | undefined {
  if (!ENDED.test(asString(status) ?? '')) return undefined;
  const parts = asArray(result).map(asObject);
  // Some clients give each call the responses to all the calls of its reply.
  const responses = parts.flatMap(({ functionResponse }) => (functionResponse ? [asObject(functionResponse)] : []));
  const { output, error } = asObject((responses.find((each) => each.id === id) ?? responses[0])?.response);
  const texts = [output, error, ...parts.map(({ text }) => text)].flatMap((text) => asString(text) ?? []);
  return { failed: status !== 'success' || error !== undefined, output: texts.join('\n') };
}

function fileOf(path: string, input: JsonObject, call: () => JsonObject): WrittenFile {
  const [before, after = ''] = [asString(input.old_string), asString(input.new_string ?? input.content)];
  if (before) return { path, replacements: [{ before, after }] };
  const rewrite = () => {
    const { originalContent, newContent } = asObject(call().resultDisplay);
    // `replace` with nothing to replace makes a new file, and the user may change a write before it goes through.
    return {
      before: before ?? (originalContent === null ? '' : asString(originalContent)),
      after: asString(newContent) ?? after,
    };
  };
  return { path, rewrite };
}

/** Only the display name of an MCP tool has been the same in every version. */
function neutralName(name: string, displayName = ''): string {
  const [, tool, server] =
    /^(\S+) \((.+) MCP Server\)$/.exec(displayName) ?? /^mcp_(?=[^_]+_(.+))([^_]+)/.exec(name) ?? [];
  return tool && server ? `mcp__${server}__${tool}` : name;
}
