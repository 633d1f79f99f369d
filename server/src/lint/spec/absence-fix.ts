import {
  addItem,
  editScalar,
  entryOf,
  fixOf,
  ownEntries,
  renameKey,
  replaceValue,
  scalarOf,
  writeScalar,
} from '../../gate/index.ts';
import {
  classify,
  type Look,
  parsePattern,
  type Pattern,
  type PatternNode,
  walk,
  widthOf,
} from '../../pattern/index.ts';
import { applyEdits, type Edit, type Fix, quote } from '../../system/index.ts';
import type { LintedSpec, RegexField } from './linted-spec.ts';
import { coreOf, isBoundary, isWildcard, looksFarAhead, negativeLooks } from './lookarounds.ts';
import { deletion, editPattern, leadingFlags } from './repairs.ts';

/** A search that says directly what a negative lookaround was meant to say. */
interface Ban {
  readonly key: 'not_contains' | 'not_regex';
  readonly text: string;
  /** The edits that take the lookaround out of the regex. Absent if the regex demands nothing else. */
  readonly removal?: readonly Edit[];
}

/** Rewrites a negative lookaround as `not_contains` or `not_regex`: in this check, or in a second one. */
export function banFix({ document: { text, tree }, prove }: LintedSpec, regex: RegexField, look: Look): Fix[] {
  const { entry, value, owner, pattern } = regex;
  const list = entryOf(tree, 'checks')?.value;
  if (regex.forbids || list?.kind !== 'sequence' || !ownEntries(owner.mapping).includes(entry)) return [];
  const ban = prove(`ban ${look.start} ${pattern.source}`, () => banFor(pattern, look));
  if (ban === undefined) return [];
  const written = (key: string, fieldText: string) => `${key}: ${writeScalar(fieldText, list.flow)}`;
  const banned = `${ban.key} ${quote(ban.text, 40)}`;
  if (ban.removal === undefined) {
    const yaml = writeScalar(ban.text, owner.mapping.flow);
    return fixOf(`Replace with ${banned}`, renameKey(owner.mapping, entry, ban.key), replaceValue(text, entry, yaml));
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
  const edits = [...editScalar(value, ban.removal), addItem(text, list, owner.span, entries)];
  return [{ title: `Move it to a second check, with ${banned}`, edits }];
}

function banFor(pattern: Pattern, look: Look): Ban | undefined {
  const { source, tree } = pattern;
  const looks = negativeLooks(tree);
  const plain = looks.filter((one) => isPlainDemand(tree, one) && widthOf(coreOf(one)).min > 0);
  if (!plain.includes(look) || (look.behind && isBoundary(look))) return undefined;

  const removeAll = plain.map(({ start, end }) => deletion(start, end));
  const rest = plain.length === looks.length ? editPattern(pattern, removeAll) : undefined;
  if (rest && demandsNothing(rest)) return banOf(pattern, plain.map((one) => coreSource(pattern, one)).join('|'));
  if (isBoundary(look)) return undefined;

  const isInline = tree.kind === 'sequence' && tree.items.includes(look) && !looksFarAhead(look);
  const flags = leadingFlags(source);
  const ban = banOf(pattern, isInline ? flipped(source, look).slice(flags.length) : coreSource(pattern, look));
  return ban && { ...ban, removal: [deletion(look.start, look.end)] };
}

/** Whether the lookaround applies to every match: it is in no alternative and in no other lookaround. */
function isPlainDemand(tree: PatternNode, look: Look): boolean {
  const around = walk(tree).filter((node) => node !== look && node.start <= look.start && look.end <= node.end);
  return around.every(({ kind }) => kind === 'sequence' || kind === 'group' || kind === 'repeat');
}

/** True of `^`, `.*` and `^(?:.)*$`, which is what surrounds the lookahead in the usual idioms. */
function demandsNothing(rest: Pattern): boolean {
  const isFiller = (node: PatternNode) => node.kind !== 'character' || isWildcard(node);
  return walk(rest.tree).every(isFiller) || /always|any-content/.test(classify(rest).kind);
}

function coreSource({ source }: Pattern, look: Look): string {
  const core = coreOf(look);
  const text = source.slice(core.start, core.end);
  const followsAnchor = /(?:\^|\\A)$/.exec(source.slice(0, look.start))?.[0];
  if (followsAnchor === undefined || looksFarAhead(look)) return text.replace(/^\((?:\?:)?([^()?]*)\)$/, '$1');
  return followsAnchor + (look.body.kind === 'alternation' ? `(?:${text})` : text);
}

/** The regex that finds the places which the lookaround rejects. */
function flipped(source: string, look: Look): string {
  const isOutermost = look.behind ? look.start === leadingFlags(source).length : look.end === source.length;
  const body = source.slice(look.body.start, look.body.end);
  const text = isOutermost && look.body.kind === 'sequence' ? body : `(?${look.behind ? '<' : ''}=${body})`;
  return applyEdits(source, [{ span: look, text }]);
}

function banOf({ source }: Pattern, body: string): Ban | undefined {
  const isNeeded = (flag: string) => (flag === 's' ? /(?<!\\)\./.test(body) : flag !== 'm' || /[$^]/.test(body));
  const flags = Array.from(leadingFlags(source).replace(/\W/g, '')).filter(isNeeded).join('');
  const ban = parsePattern(flags === '' ? body : `(?${flags})${body}`, 'python');
  if ('problem' in ban || /always|any-content|never/.test(classify(ban).kind)) return undefined;
  const items = ban.tree.kind === 'sequence' && flags === '' ? ban.tree.items : [ban.tree];
  const literals = items.map((item) => (item.kind === 'character' ? item.literal : undefined));
  return literals.includes(undefined) || flags !== ''
    ? { key: 'not_regex', text: ban.source }
    : { key: 'not_contains', text: literals.join('') };
}
