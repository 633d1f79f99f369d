import { noVibesTraps, type Trap } from '../../../packs/index.ts';
import { walk } from '../../../pattern/index.ts';
import { type Fix, insertion, lineBreakOf, plural, replaceFix, type Span } from '../../../system/index.ts';
import { clauseBreakIn, opensLookaround } from '../clause-breaks.ts';
import { packRule } from '../linted-pack.ts';
import { regexRule, type ValidRegex } from '../regex-rule.ts';

export const noVibesDiffers = packRule('no-vibes-differs', 'info', ({ source, syntax, folder }) =>
  noVibesTraps(source.text, syntax, folder).map((trap) => {
    const { advice, fix } = remedyFor(trap, source.text);
    const loss = plural(trap.lost.length, 'entry', 'entries');
    return {
      span: trap.span,
      message: `Truthgate reads this as meant, but ${trap.cause}, and would lose ${loss}. To share the pack with it, ${advice}.`,
      fixes: fix ? [fix] : [],
    };
  }),
);

export const noVibesDiffersInRegex = regexRule(noVibesDiffers.code, 'info', function* (regex) {
  const { pattern, section } = regex;
  const isJoined = section?.folder === 'locale' || section?.folder === 'evidence';
  for (const { start, end } of isJoined ? walk(pattern.tree).filter(({ kind }) => kind === 'backreference') : []) {
    yield {
      span: { start, end },
      message:
        'Truthgate reads this as meant, but no-vibes joins a section into one regex, where this number is that of ' +
        'another group. To share the pack with it, spell the text out.',
    };
  }
  const isSplit = ['positive_closeout', 'negation'].includes(section?.name ?? '') && !clauseBreakIn(regex);
  for (const span of isSplit ? clauseEndsOfNoVibes(regex) : []) {
    yield {
      span,
      message:
        'no-vibes ends a clause here, so it never matches this. To share the pack with it, keep the words on one side.',
    };
  }
});

function clauseEndsOfNoVibes({ pattern, text }: ValidRegex): Span[] {
  const marks = walk(pattern.tree).filter(
    (node) => node.kind === 'character' && /^[.!?]$/.test(node.literal ?? '') && !opensLookaround(text, node.start),
  );
  const conjunctions = text.matchAll(/(?<=\w )(?:but|however|although)(?= \w)/gi);
  return [
    ...marks.map(({ start, end }) => ({ start, end })),
    ...Array.from(conjunctions, ({ 0: word, index }) => ({ start: index, end: index + word.length })),
  ];
}

function remedyFor({ kind, span }: Trap, text: string): { advice: string; fix?: Fix } {
  const written = text.slice(span.start, span.end);
  switch (kind) {
    case 'crlf':
      return { advice: 'save it with LF line ends' };
    case 'bom':
      return { advice: 'save it as UTF-8 without a byte order mark' };
    case 'padded-header': {
      const [, name = '', comment] = /\[(.*?)\]\s*(#.*)?/s.exec(written) ?? [];
      const above = comment === undefined ? '' : comment + lineBreakOf(text);
      return {
        advice: 'keep the header alone on its line',
        fix: replaceFix('Tidy the header', span, `${above}[${name.trim()}]`),
      };
    }
    case 'bracketed-entry':
    case 'leading-bracket':
      return {
        advice: 'put the entry in parentheses',
        // Another group would shift the numbers that backreferences use.
        fix: /\\[1-9]/.test(written) ? undefined : replaceFix('Put the entry in parentheses', span, `(${written})`),
      };
    case 'no-final-newline':
      return {
        advice: 'end the file with a line break',
        fix: { title: 'Add a line break', edits: [insertion(text.length, lineBreakOf(text))] },
      };
  }
}
