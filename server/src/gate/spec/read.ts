import { lastIndexAtOrBefore, lineAt, type Span, uniqueBy } from '../../system/index.ts';
import { type Check, SPEC_KEYS } from './check.ts';
import { Fields } from './fields.ts';
import { reportUnknownKeys } from './key-mistakes.ts';
import type { Mistake } from './mistake.ts';
import { entryOf, isEmpty, type Item, type Scalar, scalarOf, type SpecNode } from './nodes.ts';
import { parseSpec } from './parse.ts';
import { readCheckFields } from './read-check.ts';
import { parsedRegexes } from './regex-field.ts';

/** Everything that can be made out of a spec's text, however unfinished it is. */
export interface SpecDocument {
  readonly text: string;
  readonly tree: SpecNode;
  readonly root: Scalar | undefined;
  readonly entries: readonly CheckEntry[];
  readonly mistakes: readonly Mistake[];
}

/** One item of `checks`. */
interface CheckEntry {
  readonly node: SpecNode;
  readonly span: Span;
  readonly name: string | undefined;
  readonly enabled: boolean;
  /** False if its YAML is broken, or it is no mapping. */
  readonly readable: boolean;
  /** Absent if the check is disabled, or lacks what it needs to run. */
  readonly check: Check | undefined;
}

/** The one reader behind `verify`, `lint` and the editor. It never throws. */
export function readSpec(text: string): SpecDocument {
  parsedRegexes.startVersion();
  const { tree, breaks, mistakes: yamlMistakes } = parseSpec(text);
  const outerMistakes: Mistake[] = [];
  const fields = tree.kind === 'mapping' ? new Fields(tree, text, outerMistakes) : undefined;
  const misspelled = fields ? reportUnknownKeys(fields, SPEC_KEYS, 'a spec') : [];
  const root = fields?.text('root');

  const list = entryOf(tree, 'checks')?.value;
  const items = list?.kind === 'sequence' ? list.items : [];
  const broken = new Set(breaks.flatMap(({ span }) => itemsBrokenAt(span.start, items, text)));
  const isWholeSpecBroken = breaks.some(({ breaksWholeSpec }) => breaksWholeSpec);
  const checkMistakes: Mistake[] = [];
  const entries = items.map((item, index) =>
    isWholeSpecBroken || broken.has(index) ? unreadEntry(item) : readEntry(item, text, checkMistakes),
  );
  const runsNothing = !entries.some((entry) => entry.enabled) && !misspelled.includes('checks');
  if (runsNothing) outerMistakes.push(nothingToRun(tree, text));

  // Where the YAML is broken, what seems to be missing or out of place follows from that.
  const mistakes = [...breaks, ...yamlMistakes, ...checkMistakes, ...(breaks.length > 0 ? [] : outerMistakes)];
  // A mistake under an anchor is met once for every alias of it.
  const distinct = uniqueBy(mistakes, ({ span, message }) => `${span.start} ${message}`);
  return { text, tree, root, entries, mistakes: distinct.sort((a, b) => a.span.start - b.span.start) };
}

/** A key that is indented too little reads as an item of its own, and is then missing from the check above it. */
function itemsBrokenAt(offset: number, items: readonly Item[], text: string): number[] {
  const index = lastIndexAtOrBefore(items, offset, (item) => item.span.start);
  const start = items[index]?.span.start ?? 0;
  return /[-,[]/.test(text.slice(lineAt(text, start).start, start)) ? [index] : [index - 1, index];
}

function unreadEntry({ value: node, span }: Item): CheckEntry {
  return { node, span, name: scalarOf(node, 'name')?.text, enabled: true, readable: false, check: undefined };
}

function readEntry(item: Item, text: string, mistakes: Mistake[]): CheckEntry {
  const { value: node, span } = item;
  if (node.kind !== 'mapping') {
    const message = 'A check is a mapping of keys such as "name" and "type". Write it as "- name: …", or remove it.';
    mistakes.push({ code: 'invalid-value', span, message });
    return unreadEntry(item);
  }
  const fields = new Fields(node, text, mistakes);
  const enabled = fields.flag('enabled') ?? true;
  // A disabled check may be a draft, so nothing in it is a mistake.
  const check = enabled ? readCheckFields(fields) : undefined;
  return { node, span, name: scalarOf(node, 'name')?.text, enabled, readable: true, check };
}

function nothingToRun(tree: SpecNode, text: string): Mistake {
  const checks = entryOf(tree, 'checks');
  if (checks === undefined) {
    const message = 'This spec has no "checks", so it verifies nothing. Start it with "checks:" and list them below.';
    return { code: 'no-enabled-check', span: lineAt(text, tree.span.start), message };
  }
  const { value, keySpan: span } = checks;
  if (value.kind !== 'sequence' && !isEmpty(value)) {
    return { code: 'invalid-value', span, message: '"checks" takes a list. Start each check with "- ".' };
  }
  const hasItems = value.kind === 'sequence' && value.items.length > 0;
  const [cause, remedy] = hasItems ? ['Every check is disabled', 'Enable one'] : ['"checks" is empty', 'Add a check'];
  return { code: 'no-enabled-check', span, message: `${cause}, so this spec verifies nothing. ${remedy}.` };
}
