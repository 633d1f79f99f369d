// A client has:
// - `id`, as `hooks install --agent` takes it, and `hookFile`, which that command writes at project scope;
// - `package`, `version` and `program`, the file under node_modules that is run;
// - `api`, one of `../apis/`, and `tools`, its own replies for each neutral one (`report` for a subagent's `say`);
// - `homeFiles`, a user's settings before the hook is installed, and `needsRepository`;
// - `env`, which every run of it gets, and `wrapper`, a command to run it under;
// - `pluginVerb`, its command that installs a Claude Code plugin;
// - `trust(project)`, which stores what a user's consent would;
// - `session(project, { url, prompt })`, which gives the `args` and `env` of one turn without a terminal.
import { claude } from './claude.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { gemini } from './gemini.js';
import { opencode } from './opencode.js';

export { claude, codex, copilot, gemini, opencode };
export const CLIENTS = [claude, codex, copilot, gemini, opencode];
