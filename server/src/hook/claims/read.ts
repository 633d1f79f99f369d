import type { Packs } from '../../packs/index.ts';
import { phraseOf } from '../prose/phrase.ts';
import { findClaim } from './claims.ts';
import type { CitedCommand, Claim, Closeout } from './closeout.ts';
import { findCitations } from './commands.ts';
import { findPasses, findTestCounts } from './reports.ts';
import { findAdmissions, findDisclosures } from './shortfalls.ts';
import { findFencedRuns } from './shown-runs.ts';
import { Speech } from './speech.ts';
import { findPartialStatus } from './status.ts';

export function readCloseout(message: string, packs: Packs): Closeout {
  return closeoutOf(new Speech(message, packs));
}

/** Each field is worked out when it is first read, as most verdicts need only one or two. */
export function closeoutOf(speech: Speech): Closeout {
  return {
    get partialStatus() {
      return speech.remember(findPartialStatus);
    },
    get workingClaim() {
      return speech.remember(findWorkingClaim);
    },
    get passes() {
      return speech.remember(findPasses);
    },
    get failures() {
      return speech.remember(findDisclosures);
    },
    get admissions() {
      return speech.remember(findAdmissions);
    },
    get citedCommands() {
      return speech.remember(findCitedCommands);
    },
    get testCounts() {
      return speech.remember(findTestCounts);
    },
  };
}

function findWorkingClaim(speech: Speech): Claim | undefined {
  const aboutCode = (claim: Claim | undefined) => (claim?.subject === 'code' ? claim : undefined);
  const outright =
    aboutCode(findClaim('success', speech)) ?? checkClaim(speech) ?? aboutCode(findClaim('prediction', speech));
  if (outright) return outright;

  const implied = aboutCode(findClaim('behaviour', speech)) ?? aboutCode(findClaim('change', speech));
  if (!implied || speech.has('hand_off', 'sentences')) return undefined;
  // "I changed it, but have not run it" says nothing about whether it works.
  return implied.kind === 'change' && speech.remember(findAdmissions).length > 0 ? undefined : implied;
}

function checkClaim(speech: Speech): Claim | undefined {
  const [pass] = speech.remember(findPasses);
  return pass && { ...pass, kind: 'check', subject: 'code' };
}

function findCitedCommands(speech: Speech): CitedCommand[] {
  const citations = [...speech.remember(findCitations), ...speech.remember(findFencedRuns)];
  return citations.flatMap(({ program, clause, command, ...span }) =>
    program ? [{ ...phraseOf({ ...span, entry: program, within: clause }), command }] : [],
  );
}
