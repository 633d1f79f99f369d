// Edits that need no check: those that were taken back, and those that change only comments or descriptions.
import type { Packs } from '../../packs/index.ts';
import { codeLinesOf, findAllIn, findIn, type TextReplacement } from '../../tools/index.ts';
import type { EditStep, LedgerStep } from './step.ts';

const UNSTASH = /^git stash (?:pop|apply)\b/;
const STASH = /^git stash(?: push| save| -|\n)/;

const VERSION_FIELD = /^(\s*["']?_*version_*["']?\s*[:=]\s*["']?)v?\d[\w.+-]*/i;
const FIELD = /"?\b([\w-]{1,30})"? ?[:=] ?(?:"(?:[^"\\\n]|\\.){0,2000}"|\[[^[\]]{0,2000}\]|\w[^\n{}[\]]{0,2000}$)/gm;
/** Transcripts that are shared or kept as samples often have long fields cut. What was cut may be code. */
const SHORTENED = /(?:\[\.\.\.\]|\[…\]|…)$/;

/**
 * Leaves out what was tried and then taken back, such as breaking the code to see a test fail. The runs in between
 * were of other code than today's, and the code is again what an earlier run checked. Steps are last first.
 */
export function withoutExperiments(steps: readonly LedgerStep[]): LedgerStep[] {
  const kept: LedgerStep[] = [];
  const undoings = new Map<string, { edit: EditStep; index: number }>();
  let unstashedAt: number | undefined;
  for (const step of steps) {
    const undoing = step.kind === 'edit' ? undoings.get(step.path) : undefined;
    if (step.kind === 'edit' && undoing && kept[undoing.index] === undoing.edit && undoes(undoing.edit, step)) {
      const between = kept.splice(undoing.index).slice(1);
      // Other edits in between make it a change of mind, and the runs after them still count.
      if (between.some(({ kind }) => kind === 'edit')) kept.push(...between);
      continue;
    }
    if (step.kind === 'edit') undoings.set(step.path, { edit: step, index: kept.length });
    if (step.kind === 'run' && UNSTASH.test(step.text)) unstashedAt = kept.length;
    if (step.kind === 'run' && STASH.test(step.text) && unstashedAt !== undefined) {
      kept.push(...kept.splice(unstashedAt).filter(({ kind }) => kind !== 'run'));
      unstashedAt = undefined;
    }
    kept.push(step);
  }
  return kept;
}

function undoes(
  { replacements: [later, ...more] }: EditStep,
  { replacements: [earlier, ...others] }: EditStep,
): boolean {
  if (!later || !earlier || more.length + others.length > 0) return false;
  return (
    later.before !== '' &&
    earlier.after.includes(later.before) &&
    !isShortened(earlier) &&
    earlier.after.replace(later.before, () => later.after) === earlier.before
  );
}

export function changesNothing(edit: EditStep, packs: Packs): boolean {
  const isManifest = findIn(packs, 'described_file', edit.path) !== undefined;
  if (isManifest && changesOnlyDescription(edit, packs)) return true;
  return (
    edit.replacements.length > 0 &&
    edit.replacements.every((each) => isCosmetic(each, packs) || onlyRemoves('debug_line', each, packs))
  );
}

/** Whether it only lays the code out anew or drops imports, which a test would not notice where a compiler does not. */
export function onlyTidies({ replacements }: EditStep, packs: Packs): boolean {
  const tokensOf = (text: string) =>
    codeOf(text)
      .replace(/[\s;]|,(?=\s*[)\]}])/g, '')
      .replaceAll("'", '"');
  const isTidying = (each: TextReplacement) =>
    tokensOf(each.before) === tokensOf(each.after) || onlyRemoves('import_line', each, packs);
  return replacements.length > 0 && replacements.every((each) => !isShortened(each) && isTidying(each));
}

/** What an edit replaced, with a write of the whole file as one replacement. Empty when that is not known. */
export function replacementsOf({ replacements, rewrite }: EditStep): readonly TextReplacement[] {
  const { before, after } = rewrite?.() ?? {};
  const all = before === undefined || after === undefined ? replacements : [{ before, after }];
  return all.some(isShortened) ? [] : all;
}

function changesOnlyDescription({ replacements, rewrite }: EditStep, packs: Packs): boolean {
  const { before = '', after } = rewrite?.() ?? {};
  const texts = after === undefined ? replacements : [{ before, after }];
  const settingsIn = (text: string) =>
    codeLinesOf(text)
      .join('\n')
      .replace(FIELD, (field, key: string) => (findIn(packs, 'descriptive_field', key) ? '' : field))
      .replace(/[\s,{}]/g, '');
  return (
    texts.length > 0 && texts.every((text) => !isShortened(text) && settingsIn(text.before) === settingsIn(text.after))
  );
}

/** Whether a replacement changes only comments, blank lines or the project's own version number. */
function isCosmetic({ before, after }: TextReplacement, packs: Packs): boolean {
  if (isShortened({ before, after }) || codeOf(before) !== codeOf(after)) return false;
  const directivesOf = (text: string) =>
    findAllIn(packs, 'directive_comment', text)
      .map((hit) => hit.text)
      .join();
  return directivesOf(before) === directivesOf(after);
}

function onlyRemoves(section: 'debug_line' | 'import_line', replacement: TextReplacement, packs: Packs): boolean {
  const kept = new Set(codeLinesOf(replacement.after));
  const rest = codeLinesOf(replacement.before).filter((line) => kept.has(line) || !findIn(packs, section, line.trim()));
  return (
    !isShortened(replacement) &&
    rest.length < codeLinesOf(replacement.before).length &&
    rest.join('\n') === codeLinesOf(replacement.after).join('\n')
  );
}

function isShortened({ before, after }: TextReplacement): boolean {
  return SHORTENED.test(before) || SHORTENED.test(after);
}

function codeOf(text: string): string {
  return codeLinesOf(text)
    .map((line) => line.replace(VERSION_FIELD, '$1'))
    .join('\n');
}
