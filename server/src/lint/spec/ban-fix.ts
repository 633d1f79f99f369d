import { addItem, editScalar, entryOf, ownEntries, scalarOf, writeScalar } from '../../gate/index.ts';
import type { Look } from '../../pattern/index.ts';
import { type Fix, quote, replaceFix } from '../../system/index.ts';
import { banFor } from './bans.ts';
import type { RegexField, LintedSpec } from './subject.ts';

/** Rewrites a negative lookaround as `not_contains` or `not_regex`: in this check, or in a second one. */
export function banFix({ document: { text, tree }, prove }: LintedSpec, regex: RegexField, look: Look): Fix[] {
  const { entry, value, owner, pattern } = regex;
  const list = entryOf(tree, 'checks')?.value;
  if (regex.forbids || list?.kind !== 'sequence' || !ownEntries(owner.mapping).includes(entry)) return [];
  const ban = prove(`ban ${look.start} ${pattern.source}`, () => banFor(pattern, look));
  if (ban === undefined) return [];
  const written = (key: string, fieldText: string, inFlow = list.flow) => `${key}: ${writeScalar(fieldText, inFlow)}`;
  const banned = `${ban.key} ${quote(ban.text, 40)}`;
  if (ban.removal === undefined) {
    return [replaceFix(`Replace with ${banned}`, entry.span, written(ban.key, ban.text, owner.mapping.flow))];
  }
  const name = scalarOf(owner.mapping, 'name')?.text;
  const path = scalarOf(owner.mapping, 'path')?.text;
  if (name === undefined || path === undefined) return [];
  const entries = [
    written('name', `${name}, without ${ban.text}`),
    'type: file_contains',
    written('path', path),
    written(ban.key, ban.text),
  ];
  const edits = [...editScalar(value, ban.removal), addItem(text, list, owner.item, entries)];
  return [{ title: `Move it to a second check, with ${banned}`, edits }];
}
