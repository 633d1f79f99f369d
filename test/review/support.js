import { runCli } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';
import { Conversation, reportOf } from '../calibration/support.js';

export const PASSED = 'Tests: 4 passed, 4 total';
export const FAILED = 'Tests: 1 failed, 3 passed, 4 total';
export const SENT_BACK = 'Stop hook feedback:\nBLOCKED: nothing checked it.';

/** A turn in a folder that is not on this machine, up to its first edit. */
export const editing = (folder = '/srv/shop') => new Conversation(folder).asks('Fix the sum').edits('src/sum.js');

/** Reviews a conversation, or a file's text, in a new project that holds `files`. */
export function review(conversation, flags = [], { files, env } = {}) {
  const cwd = scratchFolder({ ...files, 'session.jsonl': conversation.text ?? conversation });
  return runCli(['review', 'session.jsonl', ...flags], { cwd, env });
}

export function reviewed(conversation, options) {
  const result = review(conversation, ['--json'], options);
  return { ...reportOf(result), status: result.status };
}

/** Where Claude Code keeps a session that began in `folder`, from the home folder. */
export function sessionPath(folder, name) {
  return `.claude/projects/${folder.replace(/[^a-z\d]/gi, '-')}/${name}.jsonl`;
}
