import type { ShellResult } from '../../../hook/index.ts';
import { asArray, asObject, asString, type JsonObject, orUndefined } from '../../../system/index.ts';
import {
  type Answer,
  AWAITED,
  dialectIn,
  filesOfPatch,
  type Item,
  type Origin,
  pathIn,
  REFUSED,
  type WrittenFile,
} from '../../transcripts/items.ts';
import type { FileTexts } from './file-texts.ts';

/** An MCP tool is `server_tool`, and of the client's own tools only these have an underscore. */
const OWN_TOOL = /^(?:[^_]*|apply_patch|plan_(?:enter|exit)|task_status|lsp_\w+|(?:list|read)_mcp_\w+)$/;
const NOTES = /\n{0,2}<(shell|bash)_metadata>([^]*?)<\/\1_metadata>/;
const CUT = /^\.\.\.output truncated\.\.\.\s+Full output saved to: .*\s+/;

/** The item of a part of type `tool`. Calls are given oldest first, since `texts` follows them. */
export function itemOfCall(part: JsonObject, texts: FileTexts, { time, cwd }: Origin): Item {
  const [name, state] = [asString(part.tool) ?? '', asObject(part.state)];
  const [input, metadata, times] = [asObject(state.input), asObject(state.metadata), asObject(state.time)];
  const origin = { time: timeOf(times.start) ?? time, cwd };
  const answer = answerOf(state);
  const [command, path] = [asString(input.command), asString(input.filePath)];
  const placed = (file: string) => pathIn(cwd, file);

  if ((name === 'bash' || name === 'shell') && command !== undefined) {
    const folder = asString(input.workdir);
    const result = () => shellResultOf(answer, metadata);
    return { ...origin, cwd: folder ? placed(folder) : cwd, kind: 'shell', command, dialect: dialectIn(cwd), result };
  }
  const textBefore = metadata.exists === false ? '' : path && texts.of(placed(path));
  const files = filesOf(name, input, textBefore);
  if (files.length > 0) {
    if (answer?.failed === false) for (const file of files) texts.noteWrite(placed(file.path), file);
    return { ...origin, kind: 'write', files, failed: answer?.failed === true };
  }
  if (name === 'read' && path !== undefined && answer?.failed === false) texts.noteRead(placed(path), answer.output);

  const agentId = asString(metadata.sessionId);
  if (name === 'task' && input.subagent_type !== 'explore' && (agentId !== undefined || !answer?.failed)) {
    const isAtWork = !answer || /^<task [^>]*state="running"/.test(answer.output);
    const finishedAt = isAtWork ? undefined : (timeOf(times.end) ?? '');
    return { ...origin, kind: 'delegation', agentId, finishedAt, report: answer?.output ?? '' };
  }
  const neutralName = OWN_TOOL.test(name) ? name : `mcp__${name.replace('_', '__')}`;
  return { ...origin, kind: 'tool', name: neutralName, input, subject: path, answer: () => answer };
}

export function timeOf(milliseconds: unknown): string | undefined {
  return typeof milliseconds === 'number' ? orUndefined(() => new Date(milliseconds).toISOString()) : undefined;
}

function answerOf({ status, output, error }: JsonObject): Answer | undefined {
  if (status === 'error') return { failed: true, output: asString(error) ?? '' };
  return status === 'completed' ? { failed: false, output: asString(output) ?? '' } : undefined;
}

function shellResultOf(answer: Answer | undefined, { exit, output: soFar }: JsonObject): ShellResult {
  if (!answer) return AWAITED;
  if (answer.failed) {
    return /^Tool execution (?:was )?(?:aborted|interrupted)/.test(answer.output)
      ? { ending: 'stopped', output: asString(soFar) ?? '' }
      : REFUSED;
  }
  const output = answer.output
    .replace(NOTES, '')
    .replace(CUT, '')
    .replace(/^\(no output\)$/, '');
  if (typeof exit === 'number') return { ending: 'exited', exitCode: exit, output };
  // A command that was killed has the code `null`. One that the user typed has none.
  return { ending: exit === null ? 'stopped' : 'unclear', output };
}

function filesOf(name: string, input: JsonObject, before: string | undefined): WrittenFile[] {
  if (name === 'apply_patch' || name === 'patch') return filesOfPatch(asString(input.patchText) ?? '');
  const path = asString(input.filePath);
  if (path === undefined || !/^(?:write|edit|multiedit)$/.test(name)) return [];
  // An edit with nothing to replace writes the whole file.
  const after = asString(input.content) ?? (input.oldString === '' ? asString(input.newString) : undefined);
  if (after !== undefined) return [{ path, rewrite: () => ({ before, after }) }];
  const replacements = (name === 'multiedit' ? asArray(input.edits).map(asObject) : [input]).map(
    ({ oldString, newString }) => ({ before: asString(oldString) ?? '', after: asString(newString) ?? '' }),
  );
  return [{ path, replacements }];
}
