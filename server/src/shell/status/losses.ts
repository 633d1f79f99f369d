import type * as Syntax from 'unbash';
import { type Fix, quote, replaceFix, type Span } from '../../system/index.ts';
import type { Loss, ProofContext, ShellSource } from './state.ts';

type SyntaxRange = Pick<Syntax.SyntaxNode, 'pos' | 'end'>;

/** `checked || fallback` */
export function lostToFallback(context: ProofContext, checked: SyntaxRange, fallback: SyntaxRange): void {
  const { source } = context;
  const span = { start: source.text.lastIndexOf('||', fallback.pos), end: fallback.end };
  const text = excerpt(source, span);
  const fix = editIn(source, `Drop ${text}`, { start: checked.end, end: fallback.end }, '');
  record(context, { cause: 'fallback', reason: `${text} turns a failure into success`, span, fix });
}

/** `checked | last` */
export function lostInPipe(context: ProofContext, last: SyntaxRange): void {
  const { source } = context;
  const span = { start: source.text.lastIndexOf('|', last.pos), end: last.end };
  const reason = `a pipeline has the status of its last command, ${excerpt(source, spanOf(last))}`;
  record(context, { cause: 'pipe', reason, span, fix: source.pipefailFix });
}

/** `checked; later` */
export function lostToLaterCommand(context: ProofContext, checked: Syntax.Statement, later: Syntax.Statement): void {
  const { source } = context;
  const span = spanOf(later.command);
  const text = excerpt(source, span);
  const reason = `${text} replaces the status of ${excerpt(source, spanOf(checked.command))}`;
  const fix = /^(exit \d+|true|:)$/.test(source.text.slice(span.start, span.end))
    ? editIn(source, `Drop ${text}`, { start: checked.command.end, end: span.end }, '')
    : stopAtFailure(source, checked);
  record(context, { cause: 'sequence', reason, span, fix });
}

/** `checked &` */
export function lostInBackground(context: ProofContext, checked: SyntaxRange): void {
  const span = spanOf(checked);
  const reason = `${excerpt(context.source, span)} runs in the background, and nothing asks for its status`;
  record(context, { cause: 'background', reason, span });
}

/** `if checked; then …; fi` */
export function lostInCondition(context: ProofContext, clause: Syntax.CompoundList): void {
  const span = spanOf(clause.commands.at(-1)?.command ?? clause);
  const reason = `${excerpt(context.source, span)} only chooses between branches that end with the same status`;
  record(context, { cause: 'condition', reason, span });
}

/** `make -i` */
export function lostByRunner(context: ProofContext, reason: string): void {
  record(context, { cause: 'nothing-checked', reason, span: context.source.origin });
}

/** `set -e` helps only where it would stop a plain command, and where the script does not decide that itself. */
function stopAtFailure(source: ShellSource, { command }: Syntax.Statement): Fix | undefined {
  if (command.type !== 'Command' || /\bset\s+[-+]\w*e/.test(source.text)) return undefined;
  const text = source.text.trim().includes('\n') ? 'set -e\n' : 'set -e; ';
  return editIn(source, 'Stop at the first failure with "set -e"', { start: 0, end: 0 }, text);
}

function record({ proof, source }: ProofContext, loss: Loss): void {
  proof.losses.push({
    ...loss,
    reason: source.label ? `in ${source.label}, ${loss.reason}` : loss.reason,
    span: source.locate(loss.span) ?? source.origin,
  });
}

function editIn(source: ShellSource, title: string, span: Span, text: string): Fix | undefined {
  const located = source.locate(span);
  return located && replaceFix(title, located, text);
}

function excerpt({ text }: ShellSource, { start, end }: Span): string {
  return quote(text.slice(start, end), 40);
}

function spanOf({ pos, end }: SyntaxRange): Span {
  return { start: pos, end };
}
