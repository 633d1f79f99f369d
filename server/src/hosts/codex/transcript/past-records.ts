import type { HookEvent } from '../../../hook/index.ts';
import { asString, linesFromStart } from '../../../system/index.ts';
import { PULL_REQUEST_TOOLS } from '../../claude/event.ts';
import { patchedPaths } from '../../patch.ts';
import type { PastRecord, TranscriptEnd } from '../../transcripts/format.ts';

import { commandOfCall, type ShellCommand } from './commands.ts';
import { ownStartOf, readHeader } from './header.ts';
import { type End, parseRecord, type ToolCall } from './records.ts';
import { callsInScript } from './script.ts';

type Action = Pick<HookEvent, 'shell' | 'writtenPaths' | 'pullRequestBody'>;

export function* pastRecordsIn(path: string): Generator<PastRecord | TranscriptEnd> {
  const header = readHeader(path);
  if (!header || header.owner === 'helper') {
    yield { position: 0 };
    return;
  }
  const start = ownStartOf(path, header);
  const subagentId = header.owner === 'subagent' ? header.id : undefined;
  const directCalls = new Set<string>();
  let [line, end, cwd] = [0, 0, header.cwd];
  const pastCall = (action: Action) => {
    const subagent = subagentId === undefined ? undefined : { id: subagentId };
    return { event: { name: 'PreToolUse', message: '', cwd, subagent, ...action } as const };
  };

  for (const { bytes, offset } of linesFromStart(path)) {
    [line, end] = [line + 1, offset + bytes.length];
    const record = offset < start ? undefined : parseRecord(bytes);
    if (!record) continue;
    const place = { text: '', subagentId, line, position: offset, time: record.time, cwd };
    switch (record.kind) {
      case 'folder':
        cwd = record.cwd || cwd;
        break;
      case 'prompt':
        yield { ...place, speaker: 'person', text: record.text };
        break;
      case 'remark':
        yield { ...place, speaker: 'agent', text: record.text, goesOn: record.isCommentary };
        break;
      case 'feedback':
      case 'interruption':
        yield { ...place, speaker: 'client', signal: record.kind };
        break;
      case 'call': {
        directCalls.add(record.id);
        const inScript = header.recordsCommands ? [] : callsInScript(record.name === 'exec' ? (record.text ?? '') : '');
        // The hook sees the call on disk, and with it the calls that a script makes first.
        const lineEnd = end;
        const calls = [record, ...inScript].map((call) => ({
          ...pastCall(actionOf(call, cwd)),
          position: () => lineEnd,
        }));
        yield { ...place, speaker: 'agent', goesOn: true, calls };
        break;
      }
      case 'command':
      case 'patch':
      case 'mcp':
        // The end of a script's call shows it as it was made, which the script's text may not.
        if (!directCalls.delete(record.id) && header.recordsCommands) {
          yield { ...place, speaker: 'client', calls: [pastCall(actionOfEnd(record, cwd))] };
        }
    }
  }
  yield { position: end };
}

function actionOf(call: ToolCall, cwd: string): Action {
  const { name, input } = call;
  if (name === 'apply_patch') return { writtenPaths: patchedPaths(call.text ?? '') };
  if (PULL_REQUEST_TOOLS.test(name)) return { pullRequestBody: asString(input.body ?? input.description) };
  const shell = commandOfCall(call, cwd);
  return shell ? actionOfShell(shell) : {};
}

function actionOfEnd(end: End, cwd: string): Action {
  if (end.kind === 'patch') return { writtenPaths: Object.keys(end.changes) };
  if (end.kind === 'mcp') return actionOf(end, cwd);
  return end.isUsers ? {} : actionOfShell(end);
}

/** The hook is not told a command's own folder. */
function actionOfShell({ command, dialect }: ShellCommand): Action {
  return { shell: { command, dialect } };
}
