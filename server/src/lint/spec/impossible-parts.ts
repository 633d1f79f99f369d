import { type Anchor, type Pattern, type PatternNode, walk } from '../../pattern/index.ts';
import { insertion } from '../../system/index.ts';
import { addFlag, deletion, type Repair } from './repairs.ts';

/** Guesses at the anchor in `part` that no text can satisfy, each with the edit that would fix it. */
export function impossibleAnchors(pattern: Pattern, part: PatternNode): Repair[] {
  const { source } = pattern;
  const spelling = ({ start, end }: Anchor) => source.slice(start, end);
  const anchors = walk(part).filter((node) => node.kind === 'anchor');
  const signs = anchors.filter((anchor) => spelling(anchor).length === 1);
  const inner = signs.filter(({ start }) => (source[start] === '^' ? start > part.start : start < part.end - 1));
  const besideNewline = signs.find(({ start }) => /\$\\n|\\n\^/.test(source.slice(Math.max(0, start - 2), start + 3)));
  const groups = inner.length > 1 ? [...inner.map((anchor) => [anchor]), inner] : [inner];
  return [
    ...(besideNewline ? [multiline(pattern, besideNewline)] : []),
    ...groups.flatMap((group) => escaping(source, group)),
    ...anchors.filter((anchor) => spelling(anchor) === '\\b').map(boundaryRemoval),
    ...anchors.filter((anchor) => /[AZ]/.test(spelling(anchor))).map((anchor) => edgeRemoval(anchor, spelling(anchor))),
  ];
}

function multiline(pattern: Pattern, { start, end }: Anchor): Repair {
  const cause = 'without (?m), ^ and $ mean the start and the end of the whole file';
  return { faultSpan: { start, end }, cause, title: 'Add (?m)', edits: [addFlag(pattern, 'm')] };
}

function escaping(source: string, anchors: readonly Anchor[]): Repair[] {
  const [first] = anchors;
  if (first === undefined) return [];
  const sign = source.charAt(first.start);
  const meaning = sign === '$' ? 'the end of the text, not a dollar sign' : 'the start of the text, not a caret';
  const title = anchors.length > 1 ? 'Escape each $ and ^' : `Escape the ${sign}`;
  const edits = anchors.map(({ start }) => insertion(start, '\\'));
  return [{ faultSpan: { start: first.start, end: first.end }, cause: `this ${sign} means ${meaning}`, title, edits }];
}

function boundaryRemoval({ start, end }: Anchor): Repair {
  const cause = 'this \\b needs a letter or digit on just one side, which cannot happen here';
  return { faultSpan: { start, end }, cause, title: 'Remove this \\b', edits: [deletion(start, end)] };
}

function edgeRemoval({ name, start, end }: Anchor, spelling: string): Repair {
  const cause = `nothing can come ${name === 'text-start' ? 'before' : 'after'} ${spelling}`;
  return { faultSpan: { start, end }, cause, title: `Remove this ${spelling}`, edits: [deletion(start, end)] };
}

/** Unwraps a regex that is written as in JavaScript. `/usr/bin/` is no such regex, so it takes a flag or an anchor. */
export function slashRemoval({ source }: Pattern): Repair[] {
  const [, body = '', flags = ''] = /^\/((?:[^/\\]|\\.)+)\/([gimsu]{0,3})$/.exec(source) ?? [];
  if (!/^(?:g?i|g|gm|gim|im)$/.test(flags) && !/^\^|(?<!\\)\$$/.test(body)) return [];
  const kept = flags.replace(/[gu]/g, '');
  const edits = [
    { span: { start: 0, end: 1 }, text: kept && `(?${kept})` },
    { span: { start: 1 + body.length, end: source.length }, text: '' },
  ];
  const cause = 'a Python regex has no slashes around it, so these are searched for too';
  return [{ faultSpan: { start: 0, end: 1 }, cause, title: 'Remove the slashes', edits }];
}
