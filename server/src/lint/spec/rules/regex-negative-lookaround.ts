import { addItem, ownEntries } from '../../../gate/spec/entry-edits.ts';
import { entryOf, scalarOf } from '../../../gate/spec/nodes.ts';
import type { SpecDocument } from '../../../gate/spec/read.ts';
import { editScalar, locate, writeScalar } from '../../../gate/spec/scalar-text.ts';
import type { Answer } from '../../../pattern/prover.ts';
import type { Look } from '../../../pattern/tree.ts';
import { replaceFix, type Fix } from '../../../system/edits.ts';
import { quote } from '../../../system/text.ts';
import type { Report } from '../../finding.ts';
import { banFor, type Ban } from '../bans.ts';
import { coreOf, findLeak, isBoundary, looksFarAhead, negativeLooks } from '../lookarounds.ts';
import type { RegexField, SpecRule } from '../subject.ts';

const MOST_LOOKS_ANALYSED = 20;

export const regexNegativeLookaround: SpecRule = {
  code: 'regex-negative-lookaround',
  severity: 'warning',
  *check({ regexes, document, prove }) {
    for (const regex of regexes.filter(({ pattern }) => pattern.source.includes('!'))) {
      const { pattern, value, forbids } = regex;
      for (const [index, look] of negativeLooks(pattern.tree).entries()) {
        const span = locate(value, look);
        if (forbids || index >= MOST_LOOKS_ANALYSED) {
          yield { span, severity: 'info', message: describePlainly(regex, look) };
          continue;
        }
        const analyse = () => ({ leak: findLeak(pattern, look), ban: banFor(pattern, look) });
        const { leak, ban } = prove(`lookaround ${index} ${pattern.source}`, analyse) ?? {};
        if (leak) yield { span, ...describe(regex, look, leak), fixes: ban ? banFix(document, regex, ban) : [] };
      }
    }
  },
};

function describe(regex: RegexField, look: Look, leak: Answer): Pick<Report, 'message' | 'severity'> {
  const forbidden = forbiddenText(regex, look);
  if (leak === 'unknown' || regex.kind === 'never') return { severity: 'info', message: describePlainly(regex, look) };
  if (leak === 'none') {
    const message = `This does keep ${forbidden} out of the whole file. "not_contains" or "not_regex" says so more plainly.`;
    return { severity: 'info', message };
  }
  const message =
    `${scopeOf(regex, look, leak.text)}, so a file that holds it still passes: ${quote(leak.text)}. ` +
    'To forbid it everywhere, use "not_contains" or "not_regex".';
  return { severity: isBoundary(look) ? 'info' : 'warning', message };
}

function scopeOf(regex: RegexField, look: Look, leak: string): string {
  const forbidden = forbiddenText(regex, look);
  const before = regex.pattern.source.slice(0, look.start);
  const isAtFileStart = /^(?:\(\?[aisux]+\))*(?:\^|\\A)(?:\(\?[!=].*\))?$/.test(before);
  if (isAtFileStart && looksFarAhead(look) && leak.includes('\n'))
    return `This keeps ${forbidden} off the first line only`;
  if (isAtFileStart && !looksFarAhead(look)) return `This keeps ${forbidden} only from the very start of the file`;
  return `The search needs just one place that is not ${look.behind ? 'preceded' : 'followed'} by ${forbidden}`;
}

function describePlainly(regex: RegexField, look: Look): string {
  const test = `${look.behind ? 'preceded' : 'followed'} by ${forbiddenText(regex, look)}`;
  return regex.forbids
    ? `This exempts each place that is ${test}: the check fails only on a match elsewhere.`
    : `This skips each place that is ${test}, and the search goes on. To forbid a text, use "not_contains" or "not_regex".`;
}

function forbiddenText({ pattern }: RegexField, look: Look): string {
  const core = coreOf(look);
  const { start, end } = core.end > core.start ? core : look.body;
  return quote(pattern.source.slice(start, end), 40);
}

function banFix({ text, tree }: SpecDocument, { entry, value, owner }: RegexField, ban: Ban): Fix[] {
  const list = entryOf(tree, 'checks')?.value;
  if (list?.kind !== 'sequence' || !ownEntries(owner.mapping).includes(entry)) return [];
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
