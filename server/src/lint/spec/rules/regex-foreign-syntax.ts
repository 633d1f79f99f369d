import { locate } from '../../../gate/index.ts';
import { walk } from '../../../pattern/index.ts';
import { replaceFix } from '../../../system/index.ts';
import type { RuleReport } from '../../finding.ts';
import { slashRemoval } from '../impossible-parts.ts';
import { type RegexField, specRule } from '../linted-spec.ts';
import { inSpec } from '../repairs.ts';

const PYTHON_SPELLINGS: Partial<Record<string, string>> = {
  alnum: 'A-Za-z0-9',
  alpha: 'A-Za-z',
  blank: ' \\t',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-/:-@\\[-`{-~',
  space: '\\s',
  upper: 'A-Z',
  xdigit: '0-9A-Fa-f',
};

export const regexForeignSyntax = specRule('regex-foreign-syntax', 'warning', function* ({ regexes }) {
  for (const regex of regexes) {
    if (regex.pattern.source.includes('[:')) yield* posixClasses(regex);
    // Where the slashes make the regex impossible, that rule names them.
    for (const repair of regex.kind === 'never' ? [] : slashRemoval(regex.pattern)) {
      const message = `This is written as in JavaScript, but ${repair.cause}. Remove them, and write flags first, as (?i).`;
      yield { span: regex.value.span, message, fixes: inSpec(regex, [repair]) };
    }
  }
});

function* posixClasses(regex: RegexField): Iterable<RuleReport> {
  const { source, tree } = regex.pattern;
  for (const { start, end } of walk(tree).filter((node) => node.kind === 'character')) {
    // Python ends the set at the class's own bracket, so the class is the last thing in it.
    const [, lead, posix, name = ''] = /^(\[.*)?(\[:([a-z]+):\])$/.exec(source.slice(start, end)) ?? [];
    const spelling = Object.hasOwn(PYTHON_SPELLINGS, name) ? PYTHON_SPELLINGS[name] : undefined;
    if (posix === undefined || spelling === undefined) continue;
    const span = { start: end - posix.length, end };
    const replacement = lead === undefined ? `[${spelling}]` : spelling;
    yield {
      span: locate(regex.value, span),
      message: `Python regexes have no ${posix}: it stands for one of its own characters. Write ${replacement} in its place.`,
      fixes: inSpec(regex, [replaceFix(`Write ${replacement}`, span, replacement)]),
    };
  }
}
