// Short forms of what a reader gives, for the tests of each agent's transcripts.
import { entriesOf } from '../../server/src/hook/transcript/transcript.ts';
import { replay } from '../../server/src/hosts/transcripts/replay.ts';
import { judge } from '../hook/ledger/support.js';

/** Oldest first, with the work of subagents in its place. */
export const entriesIn = (transcript) => [...entriesOf(transcript)].reverse();

export const outlineOf = (transcript) =>
  entriesIn(transcript).map(({ kind, text, command, path, name }) =>
    `${kind} ${text ?? command ?? path ?? name ?? ''}`.trim(),
  );

/** How the first command ended: `[ending, exitCode, output]`. */
export function endingIn(transcript) {
  const { ending, exitCode, output } = entriesIn(transcript)
    .find(({ kind }) => kind === 'shell')
    .result();
  return [ending, exitCode, output];
}

export const reasonAgainst = (transcript, message = 'All tests pass.') =>
  judge(transcript, message, { projectFolder: '/work/shop' })?.reason ?? 'allowed';

export const eventsIn = (path) =>
  Array.from(replay(path), ({ event: { name, shell, writtenPaths, pullRequestBody, message } }) =>
    [name, shell?.command ?? writtenPaths ?? pullRequestBody ?? message].join(' '),
  );
