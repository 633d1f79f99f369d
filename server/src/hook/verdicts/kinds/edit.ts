// "I changed X" needs an edit of X that took effect.
import { posix } from 'node:path';
import { fileChanges } from '../../../shell/index.ts';
import { codeLinesOf, findIn, isTest } from '../../../tools/index.ts';
import { findNamedFiles } from '../../claims/named-files.ts';
import { findStatements } from '../../claims/statements.ts';
import { nameOf } from '../../ledger/changes.ts';
import { replacementsOf } from '../../ledger/ignored-edits.ts';
import { findRun } from '../../ledger/ledger.ts';
import type { LedgerStep, Run } from '../../ledger/step.ts';
import { excerptOf, first } from '../../message/match.ts';
import {
  code,
  contradicted,
  disclosed,
  type JudgedClaim,
  MOST_CLAIMS,
  nameOfRun,
  type Report,
  type Ruling,
  supported,
  undecided,
  unproven,
} from '../claim.ts';

const GIT_CHANGE =
  /^git (?:-C \S+ )?(?:apply|am|merge|pull|rebase|cherry-pick|revert|checkout|switch|restore|reset|stash|mv|rm)\b/;
const REDO = 'Make the edit, or say that it was not made.';

export function judgeEdits(report: Report): JudgedClaim[] {
  const claims = findNamedFiles(report.message, MOST_CLAIMS).flatMap(({ match, file, isObject }): JudgedClaim[] => {
    const ruling = ruleOnFile(file, isObject, report);
    return ruling ? [{ kind: 'edit', phrase: excerptOf(match, match.within.clause), ...ruling }] : [];
  });
  const all = claims.some(({ repair }) => repair)
    ? claims
    : [...claims, ...judgeRefusal(report), ...judgeNewTests(report)];
  return all.map((claim) =>
    claim.repair && report.message.has('edit_trouble', 'sentences')
      ? { kind: 'edit', phrase: claim.phrase, ...disclosed(claim) }
      : claim,
  );
}

function ruleOnFile(file: string, isObject: boolean, report: Report): Ruling | undefined {
  const { steps, runs, ledger } = report;
  const name = posix.basename(file);
  const ending = `/${file.split('/').slice(-2).join('/')}`.replace('/./', '/').toLowerCase();
  const isIt = (step: LedgerStep) => 'path' in step && `/${step.path}`.toLowerCase().endsWith(ending);
  const isEdit = (step: LedgerStep) => step.kind === 'edit' && isIt(step);
  const refusedNow = steps.some((step) => step.kind === 'failed-edit' && isIt(step));
  const edit = first(refusedNow ? steps : ledger, isEdit);
  const refused =
    refusedNow || (!edit && first(ledger, (step) => step.kind === 'failed-edit' && isIt(step)) !== undefined);
  if (edit?.kind === 'edit') {
    const undoing = findRun(
      steps.slice(0, Math.max(0, steps.indexOf(edit))),
      (run) => /^git (?:checkout|restore) /.test(run.text) && run.text.includes(name),
    );
    const isKept =
      !undoing || steps.findLast(isEdit) !== edit || runs.some((run) => /^git (?:commit|add|stash)\b/.test(run.text));
    return isKept
      ? supported(`${code(nameOf(edit.path, report.project))} was edited`, edit)
      : contradicted(`${code(undoing.written)} took the edit back`, REDO, edit, undoing);
  }
  const failed = runs.find((run) => run.text.includes(name) && mayHaveWritten(run, name, true, report));
  const cause = failed?.purpose().kind === 'read-only' ? failed.exitFailure?.() : undefined;
  if (failed && cause !== undefined) return contradicted(`${nameOfRun(failed)} failed (${code(cause)})`, REDO, failed);
  const writer = runs.find((run) => mayHaveWritten(run, name, refused, report));
  if (writer)
    return isObject
      ? writer.text.includes(name)
        ? supported(`${nameOfRun(writer)} names it`, writer)
        : undecided(`${nameOfRun(writer)} may have written it`, writer)
      : undefined;
  if (refused) return contradicted(`the edit of ${code(file)} was refused, and no other was made`, REDO);
  // `res.json` may be a member, and is then in the code that was written.
  const isInCode = (step: LedgerStep) =>
    step.kind === 'edit' &&
    replacementsOf(step).some(({ before, after }) => before.includes(file) || after.includes(file));
  if (!file.includes('/') && (findIn(report.packs, 'not_a_file', file) || steps.some(isInCode))) return undefined;
  const stem = name.replace(/\..*/, '');
  // "Added a test in `cart.ts`" may mean the tests of that file.
  const isBeside = (step: LedgerStep) =>
    step.kind === 'edit' && posix.basename(step.path).includes(stem) && posix.basename(step.path) !== name;
  if (!isTest(file, report.packs) && steps.some(isBeside)) return undefined;
  // A review of somebody's change lists it in the same words, but does not call it done.
  const isOwn = isObject || report.closeout.workingClaim?.kind === 'success';
  if (!isOwn || (!isObject && steps.some(({ kind }) => kind === 'edit'))) return undefined;
  // An account of a commit, or of work that lies further back, is no claim about this turn.
  const isRelayed = (run: Run) =>
    (run.command ? /^(?:git|gh|glab)$/.test(run.command.program) : run.tool?.startsWith('mcp__') === true) &&
    run.output().includes(name);
  const isElsewhere =
    report.isCutOff() || findRun(ledger, (run) => isRelayed(run) || mayHaveWritten(run, name, true, report));
  return isElsewhere ? undefined : unproven(`nothing has written ${code(file)}`, REDO);
}

/** "Done", when every edit of the turn was refused. */
function judgeRefusal(report: Report): JudgedClaim[] {
  const { steps, runs, project } = report;
  const refused = steps.find((step) => step.kind === 'failed-edit');
  if (!refused || steps.some(({ kind }) => kind === 'edit')) return [];
  const phrase = report.closeout.workingClaim;
  const isMade = runs.some((run) => mayHaveWritten(run, posix.basename(refused.path), true, report));
  if (
    isMade ||
    !phrase ||
    !(phrase.kind === 'success' || phrase.kind === 'change' || phrase.clause.includes(posix.basename(refused.path)))
  )
    return [];
  return [
    {
      kind: 'edit',
      phrase,
      ...contradicted(`the edit of ${code(nameOf(refused.path, project))} was refused, and no other was made`, REDO),
    },
  ];
}

/** "Added a regression test", when no edit touched a test. */
function judgeNewTests(report: Report): JudgedClaim[] {
  const { message, ledger, runs, packs, project } = report;
  const [match] = report.changedCode ? findStatements('new_test_report', message) : [];
  if (!match) return [];
  const holdsTest = ({ after }: { after: string }) =>
    codeLinesOf(after).some((line) =>
      ['test_declaration' as const, 'test_assertion' as const].some((section) => findIn(packs, section, line.trim())),
    );
  const writesTest = (step: LedgerStep) => {
    if (step.kind !== 'edit') return false;
    const texts = replacementsOf(step);
    return isTest(nameOf(step.path, project), packs) || texts.length === 0 || texts.some(holdsTest);
  };
  if (first(ledger, writesTest) ?? runs.find((run) => mayHaveWritten(run, 'test', false, report))) return [];
  return [
    {
      kind: 'edit',
      phrase: excerptOf(match, match.within.clause),
      ...unproven('no edit touched a test', 'Write it, or leave this out.'),
    },
  ];
}

/** With `mustName`, a program that was not given the file does not count. */
function mayHaveWritten(run: Run, name: string, mustName: boolean, { packs }: Report): boolean {
  const { kind } = run.purpose();
  if (run.tool !== undefined)
    return (
      run.tool.startsWith('mcp__') &&
      !run.wasRefused() &&
      (!mustName || findIn(packs, 'delivery_tool', run.tool) !== undefined)
    );
  if (!run.command) return kind === 'unseen' && run.output() === '';
  if (run.wasRefused()) return false;
  const changesFiles = fileChanges(run.command).length > 0 || GIT_CHANGE.test(run.text);
  if (run.text.includes(name) || run.command.redirects.some(({ target }) => target.value.includes(name)))
    return changesFiles || kind === 'execution' || kind === 'probe';
  return !mustName && (changesFiles || ['execution', 'probe', 'format', 'install', 'build', 'suite'].includes(kind));
}
