import type { Span } from '../../system/text.ts';
import type { Check } from './check.ts';
import { Fields } from './fields.ts';
import { SPEC_KEYS } from './keys.ts';
import type { Mistake } from './mistake.ts';
import { entryOf, isEmpty, scalarOf, type Item, type Scalar, type SpecNode } from './nodes.ts';
import { parseSpec } from './parse.ts';
import { readCheckFields } from './read-check.ts';
import { reportUnknownKeys } from './unknown-keys.ts';

/** Everything that can be made out of a spec's text, however unfinished it is. */
export interface SpecDocument {
  readonly text: string;
  readonly tree: SpecNode;
  readonly root: Scalar | undefined;
  readonly entries: readonly CheckEntry[];
  readonly mistakes: readonly Mistake[];
}

/** One item of `checks`. */
export interface CheckEntry {
  readonly node: SpecNode;
  readonly span: Span;
  readonly name: string | undefined;
  readonly enabled: boolean;
  /** Absent if the check is disabled, or lacks what it needs to run. */
  readonly check: Check | undefined;
}

/** The one reader behind `verify`, `lint` and the editor. It never throws. */
export function readSpec(text: string): SpecDocument {
  const { tree, mistakes: syntaxMistakes } = parseSpec(text);
  const mistakes: Mistake[] = [];
  const fields = tree.kind === 'mapping' ? new Fields(tree, text, mistakes) : undefined;
  const misspelled = fields ? reportUnknownKeys(fields, SPEC_KEYS, 'a spec') : [];
  const root = fields?.text('root');

  const list = entryOf(tree, 'checks')?.value;
  const entries = list?.kind === 'sequence' ? list.items.map((item) => readEntry(item, text, mistakes)) : [];
  if (!entries.some((entry) => entry.enabled) && !misspelled.includes('checks')) mistakes.push(nothingToRun(tree));

  const all = syntaxMistakes.length > 0 ? syntaxMistakes : distinct(mistakes);
  return { text, tree, root, entries, mistakes: all.toSorted((a, b) => a.span.start - b.span.start) };
}

function readEntry({ value: node, span }: Item, text: string, mistakes: Mistake[]): CheckEntry {
  if (node.kind !== 'mapping') {
    const message = 'A check is a mapping of keys such as "name" and "type". Write it as "- name: …", or remove it.';
    mistakes.push({ code: 'invalid-value', span, message });
    return { node, span, name: undefined, enabled: true, check: undefined };
  }
  const fields = new Fields(node, text, mistakes);
  const enabled = fields.flag('enabled') ?? true;
  // A disabled check may be a draft, so nothing in it is a mistake.
  const check = enabled ? readCheckFields(fields) : undefined;
  return { node, span, name: scalarOf(node, 'name')?.text, enabled, check };
}

function nothingToRun(tree: SpecNode): Mistake {
  const checks = entryOf(tree, 'checks');
  if (checks === undefined) {
    const message = 'This spec has no "checks", so it verifies nothing. Start it with "checks:" and list them below.';
    return { code: 'no-enabled-check', span: { start: tree.span.start, end: tree.span.start }, message };
  }
  const { value, keySpan: span } = checks;
  if (value.kind !== 'sequence' && !isEmpty(value)) {
    return { code: 'invalid-value', span, message: '"checks" takes a list. Start each check with "- ".' };
  }
  const hasItems = value.kind === 'sequence' && value.items.length > 0;
  const [cause, remedy] = hasItems ? ['Every check is disabled', 'Enable one'] : ['"checks" is empty', 'Add a check'];
  return { code: 'no-enabled-check', span, message: `${cause}, so this spec verifies nothing. ${remedy}.` };
}

/** A mistake under an anchor is met once for every alias of it. */
function distinct(mistakes: readonly Mistake[]): Mistake[] {
  return [...new Map(mistakes.map((mistake) => [`${mistake.span.start} ${mistake.message}`, mistake])).values()];
}
