import { printable, shorten } from '../../system/index.ts';
import type { Closeout } from '../claims/closeout.ts';
import type { ChangedFile } from '../ledger/changes.ts';
import type { EditStep, Run } from '../ledger/step.ts';
import type { Turn } from '../ledger/turn.ts';
import type { MessageExcerpt } from '../message/match.ts';
import type { ParsedMessage } from '../message/parsed-message.ts';

export type ClaimKind =
  | 'tests'
  | 'count'
  | 'lint'
  | 'types'
  | 'build'
  | 'checks'
  | 'command'
  | 'trial'
  | 'tested'
  | 'ci'
  | 'action'
  | 'edit'
  | 'preexisting'
  | 'outright'
  | 'done'
  | 'disclosure';

/** `disclosed` means that the message itself says that it is unchecked or failing. */
export type ClaimVerdict = 'supported' | 'contradicted' | 'unproven' | 'disclosed';

/** A message, and the turn that it is held against. */
export interface Report extends Turn {
  readonly message: ParsedMessage;
  readonly closeout: Closeout;
}

export interface JudgedClaim extends Ruling {
  readonly kind: ClaimKind;
  readonly phrase: MessageExcerpt;
}

/** What the ledger says of one claim. */
export interface Ruling {
  readonly verdict: ClaimVerdict;
  /** It completes the sentence "The message says X, but …", or "… and …". */
  readonly fact: string;
  readonly evidence: readonly (EditStep | Run)[];
  /** The cheapest way out. A claim is blocked exactly when it has one. */
  readonly repair?: () => string;
  /** The file at stake, whose mapping may ask for a warning only. */
  readonly change?: ChangedFile;
}

type Evidence = (EditStep | Run | undefined)[];

/** Of one kind, in one message. The rest would say nothing new. */
export const MOST_CLAIMS = 50;

export function supported(fact: string, ...evidence: Evidence): Ruling {
  return ruling('supported', fact, evidence);
}

export function contradicted(fact: string, repair: string | (() => string), ...evidence: Evidence): Ruling {
  return { ...ruling('contradicted', fact, evidence), repair: typeof repair === 'string' ? () => repair : repair };
}

export function unproven(fact: string, repair: string | (() => string), ...evidence: Evidence): Ruling {
  return { ...contradicted(fact, repair, ...evidence), verdict: 'unproven' };
}

/** Unproven, but the evidence may lie where the ledger cannot see, so it blocks nothing. */
export function undecided(fact: string, ...evidence: Evidence): Ruling {
  return ruling('unproven', fact, evidence);
}

/** The same facts, once the message has owned up to them. */
export function disclosed({ fact, evidence }: Ruling): Ruling {
  return { verdict: 'disclosed', fact: `${fact}, as the message says`, evidence };
}

/** A path, a command or a line of output inside a fact. */
export function code(text: string): string {
  return `\`${printable(shorten(text, 160))}\``;
}

/** A command, or what stands for something that the ledger cannot look into. */
export function nameOfRun({ written, tool, report }: Run): string {
  if (written !== '' || tool) return code(written || (tool ?? ''));
  return report === undefined ? 'the user, or work that cannot be read,' : 'a subagent';
}

function ruling(verdict: ClaimVerdict, fact: string, evidence: Evidence): Ruling {
  return { verdict, fact, evidence: evidence.filter((step) => step !== undefined) };
}
