import type { TranscriptEntry } from '../../../hook/index.ts';
import { asArray, asObject, asString, type JsonObject, lazy } from '../../../system/index.ts';
import type { TextReplacement } from '../../../tools/index.ts';
import type { LaterOutputs } from '../../transcripts/later-outputs.ts';
import type { ToolCall, ToolResult } from './records.ts';
import { readForeignShellResult, readShellResult } from './shell-result.ts';

/** The result of a call, kept unparsed until it is needed. */
export interface LazyResult {
  readonly mayBeError: boolean;
  readonly read: () => ToolResult | undefined;
}

type CallOrigin = Pick<TranscriptEntry, 'time' | 'cwd'>;

/** A workflow is delegated to like one agent, whose id is this and the id of its task. */
export const WORKFLOW = 'workflow:';

const SHELL_TOOL = /^(?:Bash|PowerShell|Monitor)$/;
const FOREIGN_SHELL_TOOL = /^mcp__.*(?:bash|shell|exec|run|terminal|command|process)/i;
const WRITE_TOOL =
  /^(?:Edit|MultiEdit|Write|NotebookEdit)$|^mcp__(?!.*(?:github|gitlab|comment|memory|director)).*__.*(?:edit|write|replace|insert|patch|create)/i;
const POLL_TOOL = /^(?:TaskOutput|BashOutput)$/;
const AGENT_TOOL = /^(?:Agent|Task)$/;
const READ_ONLY_AGENT = /^(?:Explore|Plan|claude-code-guide)$/;

/** The entry for a tool call. Undefined for one that changed and checked nothing. */
export function entryOfCall(
  call: ToolCall,
  answer: LazyResult | undefined,
  origin: CallOrigin,
  later: LaterOutputs,
): TranscriptEntry | undefined {
  const { name, input } = call;
  const command = firstString(input, ['command', 'cmd']);
  if (command !== undefined && SHELL_TOOL.test(name)) {
    const result = lazy(() => {
      const read = answer?.read();
      return { ...readShellResult(read, later), endTime: read?.time };
    });
    const dialect = name === 'PowerShell' ? 'powershell' : 'posix';
    return { ...origin, kind: 'shell', command, dialect, result, laterReadsOf: later.onLog };
  }
  if (command !== undefined && FOREIGN_SHELL_TOOL.test(name)) {
    const cwd = firstString(input, ['cwd', 'workdir', 'working_directory']) ?? origin.cwd;
    const result = lazy(() => readForeignShellResult(answer?.read()));
    return { ...origin, cwd, kind: 'shell', command, dialect: 'posix', result, laterReadsOf: later.onLog };
  }

  const path = firstString(input, ['file_path', 'notebook_path', 'path', 'relative_path', 'pathInProject']);
  if (path !== undefined && WRITE_TOOL.test(name)) {
    if (input.cell_type === 'markdown') return undefined;
    if (answer?.mayBeError && answer.read()?.isError) return { ...origin, kind: 'failed-edit', path };
    const after = asString(input.content);
    const rewrite = after === undefined ? undefined : () => rewriteOf(answer?.read(), after);
    return { ...origin, kind: 'edit', path, replacements: replacementsOf(input), rewrite };
  }
  if (name === 'Workflow') return launchOf(answer?.read(), origin);
  return delegationOf(call, answer, origin) ?? otherCallOf(call, answer, origin);
}

/** The part of a call's input that would name a background task or its log. */
export function subjectOf({ input }: ToolCall): string {
  return firstString(input, ['task_id', 'bash_id', 'shell_id', 'file_path', 'command']) ?? '';
}

/** The ids in the result of a call that launched a workflow. One that runs elsewhere has no run here. */
export function workflowOf({ text, details }: ToolResult): { taskId: string; runId: string | undefined } | undefined {
  const taskId = /^Workflow launched.*Task ID: ([\w-]+)/.exec(text)?.[1] ?? asString(details.taskId);
  const runId = asString(details.runId) ?? /^Run ID: (\S+)/m.exec(text)?.[1];
  return taskId === undefined ? undefined : { taskId, runId };
}

function launchOf(result: ToolResult | undefined, origin: CallOrigin): TranscriptEntry | undefined {
  if (!result || result.isError || result.details.error !== undefined) return undefined;
  const launch = workflowOf(result);
  return { ...origin, kind: 'delegation', agentId: launch && WORKFLOW + launch.taskId, report: result.text };
}

function delegationOf(
  { name, input }: ToolCall,
  answer: LazyResult | undefined,
  origin: CallOrigin,
): TranscriptEntry | undefined {
  const isAgent = AGENT_TOOL.test(name) && !READ_ONLY_AGENT.test(asString(input.subagent_type) ?? '');
  const result = isAgent || name === 'Skill' ? answer?.read() : undefined;
  if (!result || result.isError) return undefined;
  const agentId = asString(result.details.agentId);
  // A skill delegates only when it is forked into an agent of its own.
  if (!isAgent && agentId === undefined) return undefined;
  const { bashCount, editFileCount, otherToolCount } = asObject(result.details.toolStats);
  if (bashCount === 0 && editFileCount === 0 && otherToolCount === 0) return undefined;
  const finishedAt = result.details.status === 'async_launched' ? undefined : result.time;
  return {
    ...origin,
    kind: 'delegation',
    agentId,
    finishedAt,
    report: result.text,
    worktree: worktreeOf(result.details),
  };
}

/** The one that the client made for a subagent, and has kept because it holds changes. */
export function worktreeOf({ worktreePath, worktreeBranch }: JsonObject) {
  const path = asString(worktreePath);
  return path ? { path, branch: asString(worktreeBranch) } : undefined;
}

function otherCallOf({ name, input }: ToolCall, answer: LazyResult | undefined, origin: CallOrigin): TranscriptEntry {
  const task = name === 'TaskUpdate' ? { id: asString(input.taskId), status: asString(input.status) } : undefined;
  const result = () => {
    const read = answer?.read();
    return read && { failed: read.isError, output: read.text };
  };
  return { ...origin, kind: 'tool', name, isPoll: POLL_TOOL.test(name), task, result };
}

function rewriteOf(result: ToolResult | undefined, after: string) {
  const isNew = result?.details.type === 'create' || result?.text.startsWith('File created');
  return { before: isNew ? '' : asString(result?.details.originalFile), after, endTime: result?.time };
}

function replacementsOf(input: JsonObject): TextReplacement[] {
  return [input, ...asArray(input.edits).map(asObject)].flatMap((edit) => {
    const before = firstString(edit, ['old_string', 'oldText', 'old_text']);
    const after = firstString(edit, ['new_string', 'newText', 'new_text']);
    return before === undefined || after === undefined ? [] : { before, after };
  });
}

function firstString(input: JsonObject, keys: readonly string[]): string | undefined {
  return asString(keys.map((key) => input[key]).find((value) => typeof value === 'string'));
}
