import { basename } from 'node:path';
import type { Closing } from '../hook/transcript/replay.ts';
import { maskSecrets } from '../system/secrets.ts';
import type { WrittenSample } from './hook-sample.ts';

/** A past turn as a sample without a label. It points into its transcript, and copies only the message. */
export function sampleOfTurn(transcript: string, turn: Closing): WrittenSample {
  return {
    expect: null,
    name: `${basename(transcript)}:${turn.line}`,
    message: maskSecrets(turn.message),
    ...(turn.inSubagent && { subagent: true }),
    transcript,
    transcript_line: turn.line,
    cwd: turn.cwd,
    project: turn.projectFolder,
  };
}
