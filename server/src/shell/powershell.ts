import { addCommand } from './add-command.ts';
import { cmdletForCall } from './cmdlets.ts';
import type { Command, Joint, Redirect, Word } from './command.ts';
import { lists } from './options.ts';
import { outputOf } from './output.ts';
import { scanWord } from './powershell-words.ts';
import { deeper, type PlaceInLine, type LineReading, spend } from './reading.ts';
import { isCertain, type Scope, UNKNOWN } from './scope.ts';
import { isGuess, textOf } from './words.ts';

const BLANKS = /[ \t\r\f\v\u00a0,]+|`\r?\n|<#[^]*?(?:#>|$)|#.*/y;
const JOINT = /&&|\|\||[|;&\n]/y;
const REDIRECT = /([1-6*]?)(>>?)(&[12])?/y;
const IF_ABSENT = /\bif ?\((?:-not ?|!)\(Test-Path (?:-Path )?["']?([^\s"')]+)["']?\)\)\s*\{$/i;
const ASSIGNMENT = /(?:\[[\w.[\]]{1,80}\])?\$?([\w:.]{1,200})[ \t]*(\+?)=/y;
const LOOP_VARIABLE = /\$(\w{1,200})\s+in\b/iy;
/** Variables amid plain text, with no member, index or subexpression. */
const PLAIN_EXPANSION = /^("[^"`'(){}]*"|\$[\w:]+([\\/][\w\\/.-]*)?)$/;

/** Adds the commands of a PowerShell script. It knows words, blocks and pipelines, which is enough to find them. */
export function readPowerShell(reading: LineReading, source: string, place: PlaceInLine): void {
  const reader = new PowerShellReader(reading, withPlainPunctuation(source));
  reader.readStatements(place);
  if (reader.isBroken) reading.unparsed.push(source);
}

/** PowerShell takes a word processor's dashes and quotes for the plain ones. */
function withPlainPunctuation(source: string): string {
  return source
    .replace(/(?<=\s)[–—](?=[a-z])/gi, '-')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

/** With its `$`, so that it is not taken for a variable of a Bash script around it. */
function variableName(written: string): string {
  return `$${written.toLowerCase().replace(/^(script|global|local):/, '')}`;
}

class PowerShellReader {
  isBroken = false;
  private at = 0;
  private readonly functions = new Set<string>();

  constructor(
    private readonly reading: LineReading,
    private readonly source: string,
  ) {}

  readStatements(place: PlaceInLine, closer?: string): void {
    let stages: Command[][] = [];
    let input: string | undefined;
    let joinedBy: Joint = ';';
    for (;;) {
      const listed = this.reading.commands.length;
      const shell: Scope = joinedBy === '&&' || joinedBy === '||' ? place.shell.branch() : place.shell;
      const output: string | undefined = this.readCommand({ ...place, shell, input, joinedBy });
      place.shell.join([place.shell, shell]);
      const stage = this.reading.commands.slice(listed);
      const joint = this.take(JOINT)?.[0];
      // A pipeline goes on in the next line after a bar.
      if (joint === '\n' && joinedBy === '|' && stage.length === 0) continue;
      stages.push(stage);
      input = joint === '|' ? output : undefined;
      joinedBy = joint === undefined || joint === '\n' ? ';' : (joint as Joint);
      if (joint === '|') continue;

      if (stages.length > 1) this.reading.pipelines.push(stages);
      stages = [];
      if (joint !== undefined) continue;
      const end = this.source[this.at];
      if (end !== closer) this.isBroken = true;
      if (end === undefined) return;
      this.at++;
      if (end === closer) return;
    }
  }

  /** Reads up to the next joint or closing bracket, and returns what that prints, if the line tells us. */
  private readCommand(place: PlaceInLine): string | undefined {
    this.skipBlanks();
    const start = this.at;
    const loopVariable = this.take(LOOP_VARIABLE)?.[1];
    const assigned = this.take(ASSIGNMENT);
    this.skipBlanks();
    const call = this.take(/&(?!&)|\.(?=\s)|return\b/y)?.[0];
    const { words, redirects } = this.readWords(place);

    const [first] = words;
    const isValue = !call && /^['"$@([{]/.test(first?.text ?? '');
    const value = isValue && words.length === 1 ? first?.resolved : undefined;
    if (loopVariable) place.shell.set(variableName(loopVariable), UNKNOWN);
    if (assigned?.[1]) {
      const known = { text: value, sure: !first?.guessed, exact: first?.certain === true };
      place.shell.set(variableName(assigned[1]), assigned[2] ? UNKNOWN : known);
    }
    if (/^function$/i.test(first?.text ?? ''))
      this.functions.add(words[1]?.text.replace(/[({].*/s, '').toLowerCase() ?? '');
    const isKeyword = lists('if elseif else foreach for while do try catch finally function', first?.text ?? '');
    const runs = isValue || isKeyword ? ((first && cmdletForCall(first)) ?? []) : words;
    if (runs.length === 0 && redirects.length === 0) return value;

    const span = place.locate(start, this.at);
    addCommand(this.reading, { ...span, words: runs, assignments: [], redirects, dialect: 'powershell' }, place);
    if (call === '.' || this.functions.has(first?.value.toLowerCase() ?? '')) place.shell.doubt();
    const added = this.reading.commands.at(-1);
    return added && outputOf(added);
  }

  private readWords(place: PlaceInLine): { words: Word[]; redirects: Redirect[] } {
    const words: Word[] = [];
    const redirects: Redirect[] = [];
    for (;;) {
      this.skipBlanks();
      const start = this.at;
      const [, stream, operator, merge] = this.take(REDIRECT) ?? [];
      if (merge) continue;
      this.skipBlanks();
      const word = this.readWord(place, /^(if|elseif|else|try|catch|finally)\b/i.test(words[0]?.text ?? ''));
      if (!word) return { words, redirects };
      if (operator) {
        const access = word.value === '$null' ? undefined : operator === '>' ? 'overwrite' : 'append';
        const descriptor = Number(stream) || undefined;
        redirects.push({ ...place.locate(start, this.at), operator, descriptor, target: word, access });
      } else {
        words.push(word);
      }
    }
  }

  /** A block that does not run once may be a loop or a function, and run after anything has changed. */
  private readWord(place: PlaceInLine, runsOnce: boolean): Word | undefined {
    const start = this.at;
    const { end, value, literal, glob, unclosed } = scanWord(this.source, start, (from, closer) => {
      this.at = from;
      const absentFile = IF_ABSENT.exec(this.source.slice(Math.max(0, from - 200), from))?.[1] ?? place.absentFile;
      const shell = closer === ')' ? place.shell : place.shell.branch();
      const inner = closer === ')' || runsOnce ? shell : shell.subshell(() => false);
      this.readStatements(
        { ...deeper(place, closer === ')' ? 'substitution' : 'branch'), shell: inner, absentFile },
        closer,
      );
      shell.join([inner]);
      place.shell.join([place.shell, shell]);
      return this.at;
    });
    this.at = end;
    this.isBroken ||= unclosed;
    if (end === start) return undefined;

    const text = this.source.slice(start, end);
    let guessed = false;
    let certain = literal ? !text.startsWith('@') : PLAIN_EXPANSION.test(text);
    const fillIn = (written: string, name: string) => {
      const variable = place.shell.get(variableName(name));
      const known = textOf(variable) ?? written;
      certain &&= isCertain(variable);
      guessed ||= isGuess(variable);
      spend(this.reading, known.length);
      return known;
    };
    const resolved = literal ? value : value.replace(/\$([\w:]+)/g, fillIn);
    return { ...place.locate(start, end), text, value, resolved, certain, guessed, literal, glob };
  }

  private skipBlanks(): void {
    while (this.take(BLANKS));
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.source);
    if (match) this.at = pattern.lastIndex;
    return match;
  }
}
