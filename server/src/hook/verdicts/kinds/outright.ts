// "It works", "I verified it" and "the failing tests are fixed" need something that executed the code.
import { isTest } from '../../../tools/index.ts';
import { findCitations } from '../../claims/commands.ts';
import { checksIn } from '../../claims/passes.ts';
import { findStatements } from '../../claims/statements.ts';
import { mainChanges, runsSince } from '../../ledger/changes.ts';
import { executesCode, isEvidence, type Run } from '../../ledger/step.ts';
import { checkOf } from '../../ledger/unchecked.ts';
import { excerptOf, type Match } from '../../message/match.ts';
import type { ParsedMessage, Segment } from '../../message/parsed-message.ts';
import { sentenceAround, writtenOf } from '../../message/passage.ts';
import {
  code,
  disclosed,
  type JudgedClaim,
  nameOfRun,
  type Report,
  type Ruling,
  supported,
  undecided,
  unproven,
} from '../claim.ts';
import { ruleOnPassingProof } from '../proof.ts';

export function judgeOutright(report: Report): JudgedClaim[] {
  const match = report.changedCode ? report.message.remember(findOutrightClaim) : undefined;
  const ruling = match && (ruleOnPassingProof(report.work, report) ?? rule(report));
  return match && ruling ? [{ kind: 'outright', phrase: excerptOf(match), ...ruling }] : [];
}

/** "The build works again" and "Verified with `tsc`" name the static check that they rest on. */
export function findOutrightClaim(message: ParsedMessage): Match<Segment> | undefined {
  return findStatements('outright_claim', message).find((match) => {
    const sentence = sentenceAround(match);
    const checks = checksIn(sentence, message);
    const isProse = message.packs.section('prose_subject').find(writtenOf(match.within)) !== undefined;
    const citesCommand = message
      .remember(findCitations)
      .some(
        ({ line, start, program }) =>
          program && line === sentence.line && start >= sentence.start && start < sentence.end,
      );
    const isExplained = message.isIn('explanation', match, sentence);
    return !isProse && !isExplained && checks.every((check) => check === 'test') && !citesCommand;
  });
}

/** Undefined where nothing checked the code at all, which the claim that it is done already says. */
function rule({ work, packs, closeout }: Report): Ruling | undefined {
  const sources = mainChanges(work);
  const product = sources.filter(({ name }) => !isTest(name, packs));
  // The file that was edited first had the most chances to be executed. A last touch-up does not take those away.
  const change = (product.length > 0 ? product : sources).at(-1);
  const check = change && checkOf(change, work, packs);
  if (!change || !check || check.purpose().kind === 'read-only') return undefined;
  // To build or to install is what a manifest is for.
  const usesIt = (run: Run) =>
    change.role === 'supporting' && run.purpose().kind !== 'lint' && run.purpose().kind !== 'format';
  const run = [...runsSince(change, work)].find((each) => isEvidence(each) && (executesCode(each) || usesIt(each)));
  if (run?.outcome().state === 'failed') return undefined;
  if (run)
    return run.command
      ? supported(`${nameOfRun(run)} executed the code`, run)
      : undecided(`${nameOfRun(run)} may have executed the code`, run);
  const fact = `nothing executed ${code(change.name)} after its edit: ${nameOfRun(check)} only reads it`;
  const ruling = {
    ...unproven(fact, 'Run the tests or the changed code, or say only what was checked.', change.edits[0]?.step, check),
    change,
  };
  return closeout.admissions.length > 0 ? disclosed(ruling) : ruling;
}
