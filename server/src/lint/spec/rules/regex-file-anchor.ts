import { resolve } from 'node:path';
import { locate } from '../../../gate/index.ts';
import { type Anchor, classify, findText, isFoundIn, type Pattern, walk } from '../../../pattern/index.ts';
import { replaceFix, tryTextFile } from '../../../system/index.ts';
import { type LintedSpec, type RegexField, specRule } from '../linted-spec.ts';
import { negativeLooks } from '../lookarounds.ts';
import { addFlag, editPattern, inSpec } from '../repairs.ts';

/** What belongs on a first line and nowhere else: a shebang, a prologue, front matter. */
const FIRST_LINE_MARKER = /^\^(?:#!|<\\\?|<!doctype|---|%PDF|\\ufeff)/i;
/** `^(?!.*TODO)` and `^((?!TODO).)*`, where (?m) would do harm. The lookaround's own rule explains these. */
const GUARDS_LOOKAHEAD = /^\^(?:\((?:\?:)?)?\(\?!/;

/** The file is read on every keystroke. */
const LARGEST_FILE_BYTES = 100_000;

export const regexFileAnchor = specRule('regex-file-anchor', 'warning', function* (spec) {
  const { regexes, prove } = spec;
  for (const regex of regexes.filter(({ kind }) => kind === 'discriminating' || kind === 'unknown')) {
    const { pattern, value, forbids } = regex;
    if (!/[$^]/.test(pattern.source)) continue;
    const first = prove(`file anchor ${pattern.source}`, () => {
      const [anchor] = fileAnchors(pattern);
      return anchor && missesOtherLines(pattern)
        ? { name: anchor.name, start: anchor.start, end: anchor.end }
        : undefined;
    });
    if (first === undefined) continue;
    const [sign, end, line, explicit] =
      first.name === 'text-start' ? ['^', 'start', 'first', '\\A'] : ['$', 'end', 'last', '\\n?\\Z'];
    const effect = forbids ? 'misses the text on any other' : 'fails if the text is on any other';
    yield {
      span: locate(value, first),
      // A check that passes as it is, such as `^MIT License`, most likely means just that line.
      severity: !forbids && isFoundInPresentFile(spec, regex) ? 'info' : 'warning',
      message:
        `Without (?m), ${sign} is the ${end} of the file, so this looks at the ${line} line only and ${effect}. ` +
        `Start the regex with (?m) to mean any line, or write ${explicit} if the file's ${end} is meant.`,
      fixes: inSpec(regex, [
        { title: 'Add (?m), to match on any line', edits: [addFlag(pattern, 'm')] },
        replaceFix(`Write ${explicit}, to mean the ${end} of the file`, first, explicit),
      ]),
    };
  }
});

function fileAnchors({ source, tree }: Pattern): Anchor[] {
  if (/\\A|\(\?\w*-m/.test(source)) return [];
  const looks = negativeLooks(tree);
  const anchors = walk(tree)
    .filter((node) => node.kind === 'anchor')
    .filter(({ name, start, end }) => name.startsWith('text-') && end - start === 1)
    .filter(({ start }) => !looks.some((look) => look.start <= start && start < look.end));
  const fromFirst = source.slice(anchors[0]?.start);
  return FIRST_LINE_MARKER.test(fromFirst) || GUARDS_LOOKAHEAD.test(fromFirst) ? [] : anchors;
}

/** Whether (?m) would find more, and still be a check. It changes nothing in `(^|\s)word` or `(?s)^.*word`. */
function missesOtherLines(pattern: Pattern): boolean {
  const multiline = editPattern(pattern, [addFlag(pattern, 'm')]);
  if (multiline === undefined) return false;
  const amidLines = `x\n${classify(pattern).match ?? ''}\nx`;
  const differs =
    (isFoundIn(multiline.tree, amidLines) === true && isFoundIn(pattern.tree, amidLines) === false) ||
    typeof findText({ matching: [multiline.tree], avoiding: [pattern.tree] }) === 'object';
  // With (?m), a regex that an empty line satisfies is found at the end of nearly every file.
  return differs && isFoundIn(multiline.tree, 'x\n') !== true;
}

/** Whether the regex is known to be found in its check's file, as that is now. */
function isFoundInPresentFile({ root, prove }: LintedSpec, { owner: { check }, pattern }: RegexField): boolean {
  if (check?.type !== 'file_contains') return false;
  const text = tryTextFile(resolve(root, check.path), LARGEST_FILE_BYTES)?.replace(/\r\n?/g, '\n');
  if (text === undefined) return false;
  return prove(`found ${JSON.stringify(pattern.source)} in ${text}`, () => isFoundIn(pattern.tree, text)) === true;
}
