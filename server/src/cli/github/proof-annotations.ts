import { maskText } from '../../guard/index.ts';
import {
  type ChangedExpectation,
  type Proof,
  type RangeResult,
  summarizeProof,
  type Waiver,
  type Weakening,
} from '../../prove/index.ts';
import { plural, printable, shorten } from '../../system/index.ts';
import { expectationLines, mutantLines } from './diffs.ts';
import type { GithubAnnotation } from './runner.ts';

const EXPECTATION_CHANGES = {
  rewritten: 'The old test fails on the new source, and was rewritten',
  removed: 'The old test fails on the new source, and was removed',
  snapshot: 'The stored output has changed',
};

/** An annotation for each finding, on its line, the worst first. Paths start at the top of the repository, as GitHub's do. */
export function proofAnnotations(proof: Proof): GithubAnnotation[] {
  const { changes, weakened, changedExpectations, waivers, exitCode, strict } = proof;
  const findings = [...weakened.map(ofWeakening), ...changes.filter(isUnnoticed).map(ofUnnoticed)];
  // Checks that do not run leave every range inconclusive, which is one fact and about none of its lines.
  const doubts = changes.filter(({ outcome, reason }) => outcome === 'inconclusive' && reason !== 'checks');
  const needsCause = (exitCode !== 0 && findings.length === 0) || changes.some(({ reason }) => reason === 'checks');
  return [
    ...(needsCause ? [ofWholeProof(proof)] : []),
    ...findings,
    ...doubts.map((range) => ofRange(range, strict ? 'error' : 'warning', [sentence(range.detail)])),
    ...changedExpectations.map(ofExpectation),
    ...waivers.map(ofWaiver),
  ];
}

function isUnnoticed({ outcome }: RangeResult): boolean {
  return outcome === 'unnoticed';
}

function ofWholeProof(proof: Proof): GithubAnnotation {
  const cause = proof.changes.find(({ reason }) => reason === 'checks')?.detail;
  const message = [summarizeProof(proof), ...(cause === undefined ? [] : [sentence(cause)])].join('\n');
  return { level: proof.exitCode === 0 ? 'warning' : 'error', title: 'Truthgate', message };
}

function ofUnnoticed(range: RangeResult): GithubAnnotation {
  const { detail, mutant } = range;
  const survivor = mutant ? ['This mutant survives:', ...mutantLines(mutant)] : [];
  return ofRange(range, 'error', [sentence(detail), ...survivor]);
}

function ofRange(range: RangeResult, level: GithubAnnotation['level'], lines: readonly string[]): GithubAnnotation {
  const { file, line, endLine, outcome } = range;
  return { level, title: titleOf(range.function, outcome), message: lines.join('\n'), place: { file, line, endLine } };
}

function ofWeakening({ file, line, name, detail }: Weakening): GithubAnnotation {
  return { level: 'error', title: titleOf(name, 'weakened'), message: sentence(detail), place: { file, line } };
}

function ofExpectation(expectation: ChangedExpectation): GithubAnnotation {
  const { file, line, name, kind } = expectation;
  const message = [`${EXPECTATION_CHANGES[kind]}. Check that this is intended.`, ...expectationLines(expectation)];
  return {
    level: 'notice',
    title: titleOf(name, 'changed expectation'),
    message: message.join('\n'),
    place: { file, line },
  };
}

function ofWaiver({ file, line, reason, covers }: Waiver): GithubAnnotation {
  const title = `Waiver of ${plural(covers, 'finding')}`;
  return { level: 'notice', title, message: sentence(reason), place: { file, line } };
}

function titleOf(name: string | undefined, finding: string): string {
  return name === undefined ? `Truthgate (${finding})` : `${shorten(maskText(name), 150)} (${finding})`;
}

function sentence(text: string): string {
  return printable(shorten(maskText(text), 1000));
}
