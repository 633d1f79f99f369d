import { interpreterSyntaxOf } from './interpreters.ts';
import { parse } from 'unbash';
import { shellWord, type Span } from '../system/index.ts';
import type { Word } from './command.ts';
import { type QuotedCharacter, unquote } from './quoting.ts';
import { plainWord, programName } from './words.ts';

/** How a check's `run` is started. Spans are offsets into that text. */
type RunLine =
  | {
      readonly kind: 'direct';
      readonly words: readonly Word[];
      /** Words with a wildcard, `$NAME` or `~` that a shell would expand, and that the program gets as written. */
      readonly unexpanded: readonly Word[];
    }
  | { readonly kind: 'shell' }
  | { readonly kind: 'invalid'; readonly problem: string; readonly span: Span };

/** A line is split into words and executed directly, unless it holds syntax that only a shell can honour. */
export function readRunLine(run: string): RunLine {
  const { characters, unclosedAt } = unquote(run.trimEnd(), '"\\');
  const pieces = splitAtBlanks(characters);
  const words = pieces.map((piece) => wordOf(piece, run));
  const needsShell =
    /^\s*(\w+=|\(|!\s)/.test(run) ||
    hasCommentLine(run, words) ||
    characters.some((character) => isOperator(character, words[0])) ||
    pieces.some((piece, index) => substitutes(piece, isInlineProgram(words, index)));
  if (needsShell) return readAsScript(run);
  if (unclosedAt !== undefined) {
    const problem = run[unclosedAt] === '\\' ? 'this backslash escapes nothing' : 'this quote is never closed';
    return { kind: 'invalid', problem, span: { start: unclosedAt, end: unclosedAt + 1 } };
  }
  const unexpanded = words.filter((_, index) => wouldExpand(pieces[index] ?? [], isInlineProgram(words, index)));
  return { kind: 'direct', words, unexpanded };
}

/** The line as a script with the same meaning, for whatever reads shell syntax. */
export function scriptOf(run: string): string {
  const line = readRunLine(run);
  return line.kind === 'direct' ? line.words.map(({ value }) => shellWord(value)).join(' ') : run;
}

function readAsScript(run: string): RunLine {
  const [error] = parse(run).errors ?? [];
  if (!error) return { kind: 'shell' };
  const start = Math.min(error.pos, run.trimEnd().length - 1);
  return { kind: 'invalid', problem: `sh cannot read it: ${error.message}`, span: { start, end: start + 1 } };
}

function splitAtBlanks(characters: readonly QuotedCharacter[]): QuotedCharacter[][] {
  const pieces: QuotedCharacter[][] = [[]];
  for (const character of characters) {
    if (character.quoting === 'none' && /[ \t\r\n]/.test(character.value)) pieces.push([]);
    else pieces.at(-1)?.push(character);
  }
  return pieces.filter((piece) => piece.length > 0);
}

function wordOf(piece: readonly QuotedCharacter[], run: string): Word {
  const span = { start: piece[0]?.start ?? 0, end: piece.at(-1)?.end ?? 0 };
  return { ...plainWord(piece.map(({ value }) => value).join(''), span), text: run.slice(span.start, span.end) };
}

function isOperator({ value, quoting, start, end }: QuotedCharacter, firstWord: Word | undefined): boolean {
  const continuesLine = value === '\n' && end - start === 2;
  if (quoting !== 'none') return continuesLine;
  return /[&|;<>`]/.test(value) || (value === '\n' && start > (firstWord?.start ?? start));
}

/** An apostrophe in a comment would otherwise seem to quote the line break after it. */
function hasCommentLine(run: string, words: readonly Word[]): boolean {
  return run.trim().includes('\n') && words.some(({ text }) => text.startsWith('#'));
}

/** In `sh -c "…"` or `node -e "…"`, a dollar sign between the quotes is meant for that program. */
function isInlineProgram(words: readonly Word[], index: number): boolean {
  return interpreterSyntaxOf(programName(words[0])) !== undefined && words[index - 1]?.value.startsWith('-') === true;
}

function substitutes(piece: readonly QuotedCharacter[], inlineProgram: boolean): boolean {
  return activeText(piece, inlineProgram ? ['none'] : ['none', 'double']).includes('$(');
}

function wouldExpand(piece: readonly QuotedCharacter[], inlineProgram: boolean): boolean {
  const variables = activeText(piece, inlineProgram ? ['none'] : ['none', 'double']);
  return /\$[\w{]/.test(variables) || /[*?]|\[[^[\]]+\]|^~(\/|$)/.test(activeText(piece, ['none']));
}

/** The piece, with a stand-in for each character that is quoted in another way. */
function activeText(piece: readonly QuotedCharacter[], active: readonly QuotedCharacter['quoting'][]): string {
  return piece.map(({ value, quoting }) => (active.includes(quoting) ? value : ' ')).join('');
}
