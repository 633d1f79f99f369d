// The hook's entry. Node parses this file on every tool call, so the work is left to the cached engine.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OLDEST_NODE } from '../hook/index.ts';
import { LIMITS, loadCached, messageOf, readStandardInput } from '../system/index.ts';
import type { Reply } from './adapter.ts';
import type * as Engine from './respond-to-tool.ts';

// A turn is judged with hundreds of regexes, each of which V8 would compile twice. A tool call would win less than
// `node:v8` takes to load. This flag affects only new regexes: with `--no-regexp-tier-up`, V8 crashes on one that has run.
const COMPILE_REGEXES_ONCE = '--regexp-tier-up-ticks=0';

const lastWord = process.argv.slice(1).findLast((word) => /^[a-z]+$/.test(word));

let input = '';
try {
  const { text, overLimit } = readStandardInput(LIMITS.hookEventBytes);
  input = text;
  if (!('getBuiltinModule' in (process as object))) {
    send(noticeReply(`Truthgate is off: it needs Node.js ${OLDEST_NODE} or later, and "node" is ${process.version}.`));
  } else {
    const answers = (bundle: string) => {
      const { exports, saveCache } = loadCached(join(__dirname, bundle), process.env);
      const reply = (exports as typeof Engine).respond({ text, overLimit, lastWord }, process.env, __dirname);
      if (reply) send(reply);
      saveCache();
      return reply !== undefined;
    };
    if (!/"tool_?name"/i.test(text) || !answers('hook-tools.bundled')) {
      process.getBuiltinModule('node:v8').setFlagsFromString(COMPILE_REGEXES_ONCE);
      answers('hook-engine.bundled');
    }
  }
} catch (error) {
  send(engineFailureReply(error));
}
// All output is written, and an orderly end would first collect garbage.
process.exit();

/** With no engine there is no guard, so a person decides on each tool call until the install is fixed. */
function engineFailureReply(error: unknown): Reply {
  const [cause] = messageOf(error).split('\n');
  const notice = `Truthgate's hook in ${__dirname} is damaged and checks nothing. Install it again. (${cause ?? ''})`;
  if (!/"hook_event_name"\s*:\s*"(?:[Pp]reToolUse|BeforeTool|beforeShellExecution)"/.test(input))
    return noticeReply(notice);
  // The other hosts share no way to ask, and all deny on this.
  if (lastWord !== undefined || /"(?:turn_id|timestamp|cursor_version)"\s*:/.test(input)) {
    return { stdout: '', stderr: `${notice}\n`, exitCode: 2 };
  }
  const question = { hookEventName: 'PreToolUse', permissionDecision: 'ask', permissionDecisionReason: notice };
  return noticeReply(notice, { hookSpecificOutput: question });
}

function noticeReply(systemMessage: string, output: object = {}): Reply {
  return { stdout: `${JSON.stringify({ ...output, systemMessage })}\n`, stderr: '', exitCode: 0 };
}

function send({ stdout, stderr, exitCode }: Reply): void {
  process.exitCode = exitCode;
  try {
    if (stdout !== '') writeFileSync(1, stdout);
    if (stderr !== '') writeFileSync(2, stderr);
  } catch {
    // The host has stopped listening. The exit code still stands.
  }
}
