import { basename } from 'node:path';
import { asSecrets, maskText } from '../guard/index.ts';
import type { Closing } from '../hook/index.ts';
import type { WrittenSample } from './hook-sample.ts';

/** A past turn as a sample without a label. It points into its transcript, and copies only the message, less `secrets`. */
export function sampleOfTurn(transcript: string, turn: Closing, secrets: readonly string[]): WrittenSample {
  return {
    expect: null,
    name: `${basename(transcript)}:${turn.line}`,
    message: maskText(turn.message, asSecrets(secrets)),
    ...(turn.inSubagent && { subagent: true }),
    transcript,
    transcript_line: turn.line,
    cwd: turn.cwd,
    project: turn.projectFolder,
  };
}
