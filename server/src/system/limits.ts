export const MEGABYTE = 1024 * 1024;

/** Every stated limit on input. docs/limits.md lists them for users. */
export const LIMITS = {
  specBytes: 5 * MEGABYTE,
  packBytes: 2 * MEGABYTE,
  samplesBytes: 200 * MEGABYTE,
  samples: 1_000_000,
  settingsBytes: 5 * MEGABYTE,
  regexCharacters: 10_000,
  regexSearchedBytes: 256 * MEGABYTE,
  checkSearchMs: 2000,
  hookSearchMs: 100,
  /** Well inside the hook's timeout, at which the host would go on silently. */
  hookJudgementMs: 8000,
  /** For all the looks at one command line together. */
  lookMs: 300,
  /** How far back in a transcript they read. */
  lookSteps: 5000,
  hookEventBytes: 32 * MEGABYTE,
  shellNesting: 100,
  followedScriptBytes: MEGABYTE,
  /** Of a changed file that `prove` reads. */
  changedFileBytes: MEGABYTE,
  earlierTranscriptEntries: 300,
  /** Of a transcript that is one JSON document, and of one session from a database. */
  transcriptDocumentBytes: 100 * MEGABYTE,
  /** Of a file that holds a commit message or the body of a pull request. */
  sentTextBytes: MEGABYTE,
  /** Each one is held against all of its turn so far, so without a limit the time would grow as a square. */
  reviewedMessagesInTurn: 50,
  /** A review holds all of them in memory at once. */
  reviewedEntriesInTurn: 10_000,
} as const;
