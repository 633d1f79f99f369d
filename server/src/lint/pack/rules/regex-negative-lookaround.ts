import { type PatternNode, walk } from '../../../pattern/index.ts';
import { applyEdits, type Edit, type Fix, insertion, quote, type Span } from '../../../system/index.ts';
import { regexRule, type ValidRegex } from '../regex-rule.ts';

interface Lookaround extends Span {
  readonly isBehind: boolean;
  readonly body: string;
}

export const regexNegativeLookaround = regexRule('regex-negative-lookaround', 'error', function* (regex) {
  const { pattern, text } = regex;
  const lookarounds = walk(pattern.tree).flatMap((node) => lookaroundOf(node, text) ?? []);
  for (const lookaround of lookarounds) {
    const { start, end } = lookaround;
    const exemptions = isRewritable(lookaround, regex) ? exemptionsFor(lookaround, lookarounds, text) : [];
    const advice = exemptions[0]
      ? `Remove the group, and put the line "# unless: ${exemptions[0]}" above the entry.`
      : 'Give this case an entry of its own, with its exception in an "# unless:" line above it.';
    yield {
      span: { start, end },
      message:
        `POSIX regexes have no lookaround. This group requires the text ${quote(text.slice(start + 2, end - 1))}, ` +
        `so the entry misses what it was written for. ${advice}`,
      fixes: exemptions.map((exemption): Fix => ({
        title: `Replace it with "# unless: ${exemption}"`,
        edits: [insertion(0, `# unless: ${exemption}\n`), removalOf(lookaround, text)],
      })),
    };
  }
});

function lookaroundOf({ kind, start, end }: PatternNode, text: string): Lookaround | undefined {
  const [opener] = kind === 'group' ? (/^\(\?<?!/.exec(text.slice(start, end)) ?? []) : [];
  if (opener === undefined) return undefined;
  return { start, end, isBehind: opener.includes('<'), body: text.slice(start + opener.length, end - 1) };
}

/** An `unless` exempts from the whole entry, so it cannot stand for a group in one alternative, or in an `unless`. */
function isRewritable({ start, end, body }: Lookaround, { pattern: { tree }, section }: ValidRegex): boolean {
  const isItem = tree.kind === 'sequence' && tree.items.some((item) => item.start === start && item.end === end);
  return section !== undefined && isItem && body.trim() !== '';
}

/** First the one that means what the group did. The other exempts its text anywhere in the line. */
function exemptionsFor(lookaround: Lookaround, all: readonly Lookaround[], text: string): string[] {
  const { start, end, isBehind, body } = lookaround;
  const hasOptions = body.includes('|');
  if (body.startsWith('.*') && body.length > 2 && !hasOptions) return [keepingBlanks(body.slice(2))];
  const beside = isBehind ? { start: end, end: text.length } : { start: 0, end: start };
  const others = all.filter((other) => other.start >= beside.start && other.end <= beside.end);
  const context = cutOut(text, beside, others);
  const forbidden = hasOptions ? `(${body})` : body;
  return [...new Set([isBehind ? forbidden + context : context + forbidden, body].map(keepingBlanks))];
}

/** A part of the text without some spans of it, which may be nested. */
function cutOut(text: string, { start, end }: Span, spans: readonly Span[]): string {
  const outermost = spans.filter((span) => !spans.some((other) => other.start < span.start && other.end >= span.end));
  const edits = outermost.map((span) => ({ span, text: '' }));
  return applyEdits(text.slice(0, end), edits).slice(start);
}

/** A line is trimmed, so a blank that the group leaves at its edge is written another way. */
function removalOf({ start, end }: Span, text: string): Edit {
  if (end === text.length && text[start - 1] === ' ') return { span: { start: start - 1, end }, text: '( |$)' };
  if (start === 0 && text[end] === ' ') return { span: { start, end: end + 1 }, text: '[ ]' };
  return { span: { start, end }, text: '' };
}

function keepingBlanks(regex: string): string {
  return regex.replace(/^ | $/g, '[ ]');
}
