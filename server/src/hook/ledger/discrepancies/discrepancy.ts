import { printable, shorten } from '../../../system/index.ts';
import type { MessageExcerpt } from '../../message/match.ts';
import type { ChangedFile } from '../changes.ts';
import type { Run } from '../step.ts';

/** A fact from the ledger that stands against what the agent says. */
export interface Discrepancy {
  /** It completes the sentence "The message says X, but …". */
  readonly fact: string;
  /** The words that it contradicts, where those are not the message's main claim. */
  readonly phrase?: MessageExcerpt;
  readonly change?: ChangedFile;
  /** A run that failed, and should be fixed or disclosed. */
  readonly failedRun?: Run;
  /** What to do, where running a check is not the whole answer. */
  readonly advice?: string;
}

/** A path, a command or a line of output inside a fact. */
export function code(text: string): string {
  return `\`${printable(shorten(text, 160))}\``;
}
