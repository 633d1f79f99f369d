// The closeout is the summary of what a closing message claims, which the ledger compares with what really ran.
import type { Packs } from '../../packs/index.ts';
import { ParsedMessage } from '../message/parsed-message.ts';
import { findCitedCommands } from './commands.ts';
import { findAdmissions, findDisclosures } from './failures.ts';
import { findPartialStatus } from './partial-status.ts';
import { findPasses, findTestCounts } from './passes.ts';
import { type Claim, findClaim } from './success.ts';

/** What a closing message says, from its words alone: nothing here knows what really ran. */
export type Closeout = ReturnType<typeof closeoutOf>;

export function readCloseout(text: string, packs: Packs): Closeout {
  return closeoutOf(new ParsedMessage(text, packs));
}

/** Each field is computed when it is first read, as most verdicts need only one or two. */
export function closeoutOf(message: ParsedMessage) {
  return {
    /** A `Status: partial` line, or one like it. */
    get partialStatus() {
      return message.remember(findPartialStatus);
    },
    /** The strongest claim that says or implies that changed code works. A hand-off withdraws an implied one. */
    get workingClaim() {
      return message.remember(findWorkingClaim);
    },
    /** Statements that a check passed: "all tests pass", "lint is clean". */
    get passes() {
      return message.remember(findPasses);
    },
    /** Any mention of a failing check. "0 failed" and "fixed the failing test" do not count. */
    get failures() {
      return message.remember(findDisclosures);
    },
    /** Statements that verification was skipped, or was not possible. */
    get admissions() {
      return message.remember(findAdmissions);
    },
    /** Commands that the message says were run, as opposed to those that it suggests. */
    get citedCommands() {
      return message.remember(findCitedCommands);
    },
    /** Totals of passing tests that the message gives as the result of a run. */
    get testCounts() {
      return message.remember(findTestCounts);
    },
  };
}

function findWorkingClaim(message: ParsedMessage): Claim | undefined {
  const aboutCode = (claim: Claim | undefined) => (claim?.subject === 'code' ? claim : undefined);
  const explicit =
    aboutCode(findClaim('success', message)) ?? checkClaim(message) ?? aboutCode(findClaim('prediction', message));
  if (explicit) return explicit;

  const implied = aboutCode(findClaim('behaviour', message)) ?? aboutCode(findClaim('change', message));
  if (!implied || message.has('hand_off', 'sentences')) return undefined;
  // "I changed it, but have not run it" says nothing about whether it works.
  return implied.kind === 'change' && message.remember(findAdmissions).length > 0 ? undefined : implied;
}

function checkClaim(message: ParsedMessage): Claim | undefined {
  const [pass] = message.remember(findPasses);
  return pass && { ...pass, kind: 'check', subject: 'code' };
}
