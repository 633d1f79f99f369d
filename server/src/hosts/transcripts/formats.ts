import { hasContent, listOf, readPart } from '../../system/index.ts';
import { claudeFormat } from '../claude/transcript/format.ts';
import { codexFormat } from '../codex/transcript/format.ts';
import { copilotFormat } from '../copilot/transcript/format.ts';
import { geminiFormat } from '../gemini/transcript/format.ts';
import { AGENT_LABELS } from '../names.ts';
import { opencodeFormat } from '../opencode/transcript/format.ts';
import type { TranscriptFormat } from './format.ts';

const HEAD_BYTES = 4096;

export const FORMATS: readonly TranscriptFormat[] = [
  claudeFormat,
  codexFormat,
  geminiFormat,
  copilotFormat,
  opencodeFormat,
];

/** To follow "holds no conversation in". */
export const KNOWN_FORMATS = `the transcript format of ${listOf(
  FORMATS.map(({ agent }) => AGENT_LABELS[agent]),
  'or',
)}`;

/** Claude Code's transcripts have no header, so its format takes what no other does. */
export function formatOf(path: string): TranscriptFormat {
  const head = hasContent(path) ? readPart(path, 0, HEAD_BYTES).toString() : '';
  return FORMATS.find((format) => format.recognises(head, path)) ?? claudeFormat;
}

/** Whether there is something to read. A session in a database has a path that names no file. */
export function hasTranscript(path: string | undefined): path is string {
  return path !== undefined && (hasContent(path) || formatOf(path) !== claudeFormat);
}
