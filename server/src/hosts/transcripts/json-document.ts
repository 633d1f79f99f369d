import { type JsonObject, LIMITS, parseJsonObject, readTextFile, UserError } from '../../system/index.ts';

/** A transcript that is one JSON document cannot be read from its end, so it has a limit. */
export function readDocument(path: string): JsonObject {
  const document = parseJsonObject(readTextFile(path, LIMITS.transcriptDocumentBytes));
  if (!document) throw new UserError(`${path}: its JSON is broken or cut short`);
  return document;
}
