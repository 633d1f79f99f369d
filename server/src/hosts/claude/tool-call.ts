import type { HookEvent } from '../../hook/index.ts';
import { asArray, asObject, asString, type JsonObject, parseJsonObject } from '../../system/index.ts';

/** Claude Code's names, which the installer's matchers use. Copilot CLI and Cursor map theirs to them. */
export const SHELL_TOOLS = ['Bash', 'PowerShell', 'Monitor'];
export const WRITE_TOOLS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'];

// VS Code ignores matchers and sends every tool, so a tool that is not listed here must pass untouched.
const OTHER_SHELL_TOOLS = ['Shell', 'run_in_terminal', 'runTerminalCommand'];
const OTHER_WRITE_TOOLS = [
  'create',
  'create_file',
  'edit_files',
  'edit_notebook_file',
  'insert_edit_into_file',
  'replace_string_in_file',
  'multi_replace_string_in_file',
  'str_replace',
  'str_replace_editor',
  'apply_patch',
  'delete',
  'delete_file',
];

const PATH_FIELDS = ['file_path', 'filePath', 'notebook_path', 'path', 'filename', 'file', 'files', 'paths'];
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

/** The command that a tool call runs, or the files that it writes. */
export function readToolCall(payload: JsonObject): Pick<HookEvent, 'shell' | 'writtenPaths'> {
  const tool = asString(payload.tool_name);
  if (tool === undefined) return {};
  const sent = payload.tool_input;
  const input = typeof sent === 'string' ? (parseJsonObject(sent) ?? { input: sent }) : asObject(sent);

  if (isAmong(tool, SHELL_TOOLS) || isAmong(tool, OTHER_SHELL_TOOLS)) {
    const command = asString(input.command);
    const isPowerShell = isAmong(tool, ['PowerShell']);
    return command === undefined ? {} : { shell: { command, dialect: isPowerShell ? 'powershell' : 'posix' } };
  }
  // One of Copilot's editing tools also views files.
  if ((isAmong(tool, WRITE_TOOLS) || isAmong(tool, OTHER_WRITE_TOOLS)) && input.command !== 'view') {
    const parts = [
      input,
      ...asArray(input.edits),
      ...asArray(input.replacements),
      payload.tool_response,
      payload.result,
    ];
    const paths = [...parts.flatMap((part) => pathsIn(asObject(part))), ...patchedFiles(input)];
    return { writtenPaths: [...new Set(paths)] };
  }
  return {};
}

/** Hosts spell one tool as `create_file` and as `createFile`. */
function isAmong(tool: string, names: readonly string[]): boolean {
  const plain = (name: string) => name.replaceAll('_', '').toLowerCase();
  const wanted = plain(tool);
  return names.some((name) => plain(name) === wanted);
}

function pathsIn(part: JsonObject): string[] {
  return PATH_FIELDS.flatMap((field) => part[field]).filter(
    (path): path is string => typeof path === 'string' && path !== '',
  );
}

function patchedFiles(input: JsonObject): string[] {
  const patch = asString(input.input ?? input.patch);
  return patch === undefined ? [] : Array.from(patch.matchAll(PATCHED_FILE), ([, path = '']) => path.trim());
}
