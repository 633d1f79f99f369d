import { locate } from '../../../gate/index.ts';
import { type Look, type ProverAnswer, widthOf } from '../../../pattern/index.ts';
import { quote } from '../../../system/index.ts';
import type { RuleReport } from '../../finding.ts';
import { banFix } from '../absence-fix.ts';
import { type RegexField, specRule } from '../linted-spec.ts';
import { coreOf, findLeak, isBoundary, looksFarAhead, needsOneLine, negativeLooks } from '../lookarounds.ts';

const MOST_LOOKS_ANALYSED = 20;

export const regexNegativeLookaround = specRule('regex-negative-lookaround', 'warning', function* (spec) {
  const { regexes, prove } = spec;
  for (const regex of regexes.filter(({ pattern }) => pattern.source.includes('!'))) {
    const { pattern, value, forbids } = regex;
    for (const [index, look] of negativeLooks(pattern.tree).entries()) {
      const span = locate(value, look);
      if (forbids || index >= MOST_LOOKS_ANALYSED) {
        yield { span, severity: 'info', message: describePlainly(regex, look) };
        continue;
      }
      const analysis = prove(`lookaround ${index} ${pattern.source}`, () => {
        const leak = findLeak(pattern, look);
        return leak === 'none' && needsOneLine(pattern) ? 'one-line' : leak;
      });
      if (analysis) yield { span, ...describe(regex, look, analysis), fixes: banFix(spec, regex, look) };
    }
  }
});

function describe(regex: RegexField, look: Look, leak: ProverAnswer | 'one-line'): Omit<RuleReport, 'span'> {
  const forbidden = forbiddenText(regex, look);
  if (leak === 'unknown' || regex.kind === 'never') return { severity: 'info', message: describePlainly(regex, look) };
  if (leak === 'one-line') {
    const message = `This keeps ${forbidden} out, but every file of more than one line fails too. Use "not_contains" or "not_regex".`;
    return { severity: 'warning', message };
  }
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
  const test =
    widthOf(look.body).max === 0
      ? `matched by ${forbiddenText(regex, look)}`
      : `${look.behind ? 'preceded' : 'followed'} by ${forbiddenText(regex, look)}`;
  return regex.forbids
    ? `This exempts each place that is ${test}: the check fails only on a match elsewhere.`
    : `This skips each place that is ${test}, and the search goes on. To forbid a text, use "not_contains" or "not_regex".`;
}

function forbiddenText({ pattern }: RegexField, look: Look): string {
  const core = coreOf(look);
  const { start, end } = core.end > core.start ? core : look.body;
  return quote(pattern.source.slice(start, end), 40);
}
