import type { Pattern } from '../../pattern/index.ts';
import type { Repair } from './repairs.ts';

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
