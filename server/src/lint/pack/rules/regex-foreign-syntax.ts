import { type PatternNode, walk } from '../../../pattern/index.ts';
import { replaceFix, type Span } from '../../../system/index.ts';
import type { RuleReport } from '../../finding.ts';
import { regexRule } from '../regex-rule.ts';

// What an escape of other dialects is in POSIX: on its own, and inside brackets.
const ESCAPES: Partial<Record<string, readonly [alone: string, inBrackets?: string]>> = {
  d: ['[0-9]', '0-9'],
  D: ['[^0-9]'],
  h: ['[[:blank:]]', '[:blank:]'],
  t: ['[[:blank:]]', '[:blank:]'],
  s: ['\\s', '[:space:]'],
  w: ['\\w', '[:alnum:]_'],
  A: ['^'],
  z: ['$'],
  Z: ['$'],
};

export const regexForeignSyntax = regexRule('regex-foreign-syntax', 'warning', function* ({ pattern, text }) {
  for (const node of walk(pattern.tree)) {
    const source = text.slice(node.start, node.end);
    if (node.kind === 'character' && /^\\[a-z0]$/i.test(source) && node.literal !== undefined)
      yield unknownEscape(node, node.literal);
    if (node.kind === 'character' && source.startsWith('[')) yield* escapesInBrackets(source, node.start);
    if (node.kind === 'group' && source.startsWith('(?')) yield* perlGroup(source, node);
    if (node.kind === 'repeat' && node.body.kind === 'repeat') yield* lazyRepeat(node, text);
    if (node.kind === 'sequence' && /^[*+?]/.test(source) && !text.startsWith('(?', node.start - 1)) {
      yield leadingQuantifier(source.charAt(0), { start: node.start, end: node.start + 1 });
    }
  }
});

function unknownEscape({ start, end }: Span, letter: string): RuleReport {
  const span = { start, end };
  const [posix] = ESCAPES[letter] ?? [];
  const advice = posix
    ? `Write ${posix}.`
    : letter === 'n'
      ? 'An entry sees one line at a time.'
      : 'Write the character itself, or \\\\ for a backslash.';
  return {
    span,
    message: `POSIX regexes have no \\${letter}: it matches a plain "${letter}". ${advice}`,
    fixes: posix ? [replaceFix(`Change to ${posix}`, span, posix)] : [],
  };
}

function* escapesInBrackets(source: string, offset: number): Iterable<RuleReport> {
  // A doubled backslash is taken as meant, and so is one before punctuation that brackets give no meaning to.
  for (const { 0: escape, 1: escaped, index } of source.matchAll(/\\\\|\\([a-z0-9]|-(?!\]))/gi)) {
    if (escaped === undefined) continue;
    const span = { start: offset + index, end: offset + index + escape.length };
    const posix = ESCAPES[escaped]?.[1];
    const meaning = escaped === '-' ? 'starts a range; put a literal - last' : `is a backslash or "${escaped}"`;
    yield {
      span,
      message: `In POSIX brackets a backslash is an ordinary character, so ${escape} ${meaning}.${posix ? ` Write ${posix}.` : ''}`,
      fixes: posix ? [replaceFix(`Change to ${posix}`, span, posix)] : [],
    };
  }
}

function* perlGroup(source: string, { start, end }: Span): Iterable<RuleReport> {
  const [opener = '(?'] = /^\(\?(?:<?[=!]|[:>]|P?<\w+>|[a-z-]+[:)])/.exec(source) ?? [];
  if (opener.endsWith('!')) return;
  const span = { start, end: start + opener.length };
  const literal = opener.slice(2).replace(')', '');
  const lacks = `POSIX regexes have no ${opener}${opener.endsWith(')') ? '' : '…)'}: the ? is dropped${literal && `, and the text "${literal}" is required`}.`;
  if (opener === '(?i)') {
    yield {
      span,
      message: `${lacks} Entries ignore case anyway.`,
      fixes: [replaceFix('Remove (?i)', { start, end }, '')],
    };
  } else if (/[:>]$/.test(opener)) {
    yield { span, message: `${lacks} Use a plain group.`, fixes: [replaceFix('Use a plain group', span, '(')] };
  } else {
    yield { span, message: `${lacks} Match the text itself instead.` };
  }
}

function* lazyRepeat({ end }: PatternNode, text: string): Iterable<RuleReport> {
  const span = { start: end - 1, end };
  if (text[span.start] !== '?' || text[span.start - 1] === '?') return;
  yield {
    span,
    message: 'POSIX regexes have no lazy repeats: this ? makes the repeat before it optional. Remove it.',
    fixes: [replaceFix('Remove the ?', span, '')],
  };
}

function leadingQuantifier(symbol: string, span: Span): RuleReport {
  return {
    span,
    message: `This ${symbol} has nothing to repeat and is ignored. An entry is a regex, not a glob: write .* for any text, or \\${symbol} for the character.`,
    fixes: [replaceFix(`Remove the ${symbol}`, span, '')],
  };
}
