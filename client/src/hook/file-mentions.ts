import { statSync } from 'node:fs';

/** A file that a message names, and the line if it gives one. */
export interface FileMention {
  /** As it stands in the message, such as `/shop/config.json:3:9`. */
  readonly text: string;
  readonly path: string;
  readonly line?: number;
}

/** A command in backticks is matched only to be passed over. */
const PATH_START = /`[^`\n]*`|(?<=^|\s)(?:\/|[a-z]:[\\/]|\\\\)/gi;
const PATH_END = /(\.(?:jsonl?|txt|toml|js))\b(?::(\d+)(?::\d+)?)?/g;

/** A message in pieces: the settings, packs and transcripts that it names by their whole paths, and the text between. */
export function splitAtFiles(message: string): (string | FileMention)[] {
  for (const { 0: start, index } of message.matchAll(PATH_START)) {
    const mention = start.startsWith('`') ? undefined : fileAtStartOf(message.slice(index));
    if (mention) return [message.slice(0, index), mention, ...splitAtFiles(message.slice(index + mention.text.length))];
  }
  return [message];
}

/** A path may hold spaces, so only the disk can tell where it ends. */
function fileAtStartOf(text: string): FileMention | undefined {
  for (const { 0: ending, 1: extension = '', 2: line, index } of text.matchAll(PATH_END)) {
    const path = text.slice(0, index) + extension;
    if (isFile(path)) return { text: text.slice(0, index) + ending, path, line: line ? Number(line) : undefined };
  }
  return undefined;
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
