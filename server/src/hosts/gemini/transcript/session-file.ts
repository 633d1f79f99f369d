// A session is a JSONL file that begins with a header. In older clients it is one JSON document.
import { dirname, join } from 'node:path';
import { hasContent, listFolder, readEnding, readPart } from '../../../system/index.ts';

export interface Header {
  readonly sessionId: string;
  /** The SHA-256 of the project's path. */
  readonly projectHash: string;
  readonly isDocument: boolean;
  readonly isOfSubagent: boolean;
}

const HEAD_BYTES = 4096;
const SAFE_ID = /^[\w-]+$/;

export function headerOf(path: string): Header | undefined {
  const head = hasContent(path) ? readPart(path, 0, HEAD_BYTES).toString() : '';
  const [start = '', messages] = head.trimStart().split(/"messages":\s*\[|(?<=\})\r?\n\{/, 2);
  if (!start.startsWith('{')) return undefined;
  const isDocument = messages !== undefined && !start.endsWith('}');
  // A document has some of its fields after its messages.
  const end = isDocument
    ? readEnding(path, HEAD_BYTES)
        .split(/\}\s*\]/)
        .at(-1)
    : undefined;
  const field = (name: string) => new RegExp(`"${name}":\\s*"([^"]*)"`).exec(start + (end ?? ''))?.[1];
  const [sessionId, projectHash] = [field('sessionId'), field('projectHash')];
  if (sessionId === undefined || projectHash === undefined) return undefined;
  return { sessionId, projectHash, isDocument, isOfSubagent: field('kind') === 'subagent' };
}

export function subagentsOf(path: string): string[] {
  const id = headerOf(path)?.sessionId ?? '';
  return SAFE_ID.test(id) ? sessionFilesIn(join(dirname(path), id)) : [];
}

export function sessionFilesIn(folder: string): string[] {
  const names = new Set(listFolder(folder).map(({ name }) => name));
  // A document that is resumed goes on as JSONL, with all that it held.
  const current = [...names].filter((name) => /\.jsonl?$/.test(name) && !names.has(`${name}l`));
  return current.map((name) => join(folder, name)).filter(hasContent);
}
