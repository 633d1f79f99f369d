import { forEachChild, parse } from 'unbash';
import type * as Syntax from 'unbash';
import { addCommand, inputFrom } from './add-command.ts';
import { assign, forget } from './builtins.ts';
import type { Command, Joint, Redirect, Word } from './command.ts';
import { type Branch, readBranches, readChain, readLoop } from './flow.ts';
import { defineFunction } from './functions.ts';
import { outputOfStage } from './output.ts';
import { deeper, inSubshell, type PlaceInLine, type LineReading, spend, variablesAt } from './reading.ts';
import { UNKNOWN } from './scope.ts';
import { FRESH_PATH, isHarmlessIfEmpty } from './temporary.ts';
import { readWord } from './words.ts';

const MOST_ROUNDS = 16;
const FILE_TEST = /^(! )?(?:test|\[\[?) (! )?-[efs] ["']?([^\s"';&|]+)["']?(?: \]\]?)?;?$/;

/** Adds the commands of a Bash or POSIX shell script. */
export function readBash(reading: LineReading, source: string, place: PlaceInLine): void {
  new BashReader(reading, source).visit(parse(source), place);
}

class BashReader {
  private unparsedUntil = 0;

  constructor(
    private readonly reading: LineReading,
    private readonly source: string,
  ) {}

  visit(node: Syntax.SyntaxNode, place: PlaceInLine): void {
    switch (node.type) {
      case 'Script':
        if (node.errors?.length) this.noteUnparsed(node);
        this.visitStatements(node.commands, place);
        break;
      case 'CompoundList':
        this.visitStatements(node.commands, place);
        break;
      case 'AndOr':
        this.visitAndOr(node, place);
        break;
      case 'Pipeline':
        this.visitPipeline(node, place);
        break;
      case 'Command':
        this.visitCommand(node, place);
        break;
      case 'Redirected':
        this.visitRedirected(node, place);
        break;
      case 'ProcessSubstitution':
        this.visitProcessSubstitution(node, place);
        break;
      case 'CommandExpansion':
      case 'ArithmeticCommandExpansion':
        this.visitSubstitution(node, place);
        break;
      case 'If':
        this.visitIf(node, place);
        break;
      case 'While':
        this.visitWhile(node, place);
        break;
      case 'For':
      case 'Select':
        this.visitFor(node, place);
        break;
      case 'ArithmeticFor':
        forget(place.shell, { value: this.source.slice(node.pos, node.body.pos) });
        readLoop(this.reading, node, place, (shell) => this.visitChildren(node, { ...deeper(place, 'loop'), shell }));
        break;
      case 'Case':
        this.visitCase(node, place);
        break;
      case 'Function':
        this.visitFunction(node, place);
        break;
      case 'Coproc':
        this.visitChildren(node, inSubshell(place));
        break;
      case 'Subshell':
        this.visit(node.body, inSubshell(deeper(place, 'subshell')));
        break;
      case 'BraceGroup':
        this.visit(node.body, deeper(place));
        break;
      case 'ArithmeticCommand':
      case 'ArithmeticExpansion':
        this.visitArithmetic(node, place);
        break;
      case 'Word':
      case 'HereDocBody':
        // Taking a word apart is the slow step, and only a substitution in it can run anything.
        if (node.text.includes('(') || node.text.includes('`')) this.visitChildren(node, place);
        break;
      default:
        this.visitChildren(node, place);
    }
  }

  /** A mistake in a substitution also breaks each script around it, and the outermost holds them all. */
  private noteUnparsed({ source, pos, end }: Syntax.ParsedScript): void {
    if (pos < this.unparsedUntil) return;
    this.unparsedUntil = end;
    this.reading.unparsed.push(source ?? this.source.slice(pos, end));
  }

  private visitChildren(node: Syntax.SyntaxNode, place: PlaceInLine): void {
    forEachChild(node, (child) => this.visit(child, place));
  }

  private visitStatements(statements: readonly Syntax.Statement[], place: PlaceInLine): void {
    let joinedBy: Joint = place.joinedBy;
    for (const { command, background } of statements) {
      this.visit(command, { ...(background ? inSubshell(deeper(place, 'background')) : place), joinedBy });
      joinedBy = background ? '&' : ';';
    }
  }

  private visitAndOr(node: Syntax.AndOr, place: PlaceInLine): void {
    const [first] = node.commands;
    readChain(node, place.shell, (command, index, shell) => {
      const joint = node.operators[index - 1];
      const absent = index === 1 && first ? this.fileAbsentWhen(first, joint === '&&') : undefined;
      this.visit(command, {
        ...place,
        shell,
        joinedBy: joint ?? place.joinedBy,
        absentFile: absent ?? place.absentFile,
      });
    });
  }

  private visitIf(node: Syntax.If, place: PlaceInLine): void {
    const branch = (body: Syntax.CompoundList | undefined, absentFile = place.absentFile): Branch => ({
      body,
      read: (shell) => body && this.visit(body, { ...deeper(place, 'branch'), shell, absentFile }),
    });
    this.visit(node.clause, deeper(place, 'condition'));
    // The conditions are read one after another, and what a later one sets holds only in its own branch.
    const later = node.elif.map(({ clause, then }): Branch => ({
      body: then,
      read: (shell) => {
        const tested = shell.branch();
        this.visit(clause, { ...deeper(place, 'condition'), shell: tested });
        place.shell.doubt(place.shell.changedIn(tested));
        shell.join([tested]);
        branch(then, this.fileAbsentWhen(clause, true)).read(shell);
      },
    }));
    const first = branch(node.then, this.fileAbsentWhen(node.clause, true));
    const last = branch(node.else, this.fileAbsentWhen(node.clause, false));
    readBranches(place.shell, [first, ...later, last]);
  }

  private visitCase({ word, items }: Syntax.Case, outer: PlaceInLine): void {
    const place = deeper(outer, 'branch');
    this.visit(word, place);
    const branches = items.map((item): Branch => ({
      body: item.body,
      read: (shell) => {
        this.visitChildren(item, { ...place, shell });
        // It goes on into the next item.
        if (item.terminator?.endsWith('&')) place.shell.doubt(place.shell.changedIn(shell));
      },
    }));
    const hasDefault = items.some(({ pattern }) => pattern.some(({ text }) => text === '*'));
    readBranches(place.shell, hasDefault ? branches : [...branches, { read: () => undefined }]);
  }

  private visitWhile(node: Syntax.While, place: PlaceInLine): void {
    readLoop(this.reading, node, place, (shell) => {
      this.visit(node.clause, { ...deeper(place, 'condition'), shell });
      // The loop ends between its condition and its body.
      place.shell.doubt(place.shell.changedIn(shell));
      this.visit(node.body, { ...deeper(place, 'loop'), shell });
    });
  }

  private visitFunction({ name, body }: Syntax.Function, place: PlaceInLine): void {
    defineFunction(this.reading, name.value, place, (caller) => {
      spend(this.reading, body.end - body.pos);
      this.visit(body, { ...caller, locate: place.locate, inexact: caller.inexact || place.inexact });
    });
  }

  private visitArithmetic(node: Syntax.ArithmeticCommand | Syntax.ArithmeticExpansionPart, place: PlaceInLine): void {
    const value = this.source.slice(node.pos, node.end);
    this.visitChildren(node, place);
    if (/[^=!<>]=(?!=)|<<=|>>=|\+\+|--/.test(value)) forget(place.shell, { value });
  }

  private fileAbsentWhen({ pos, end }: Syntax.SyntaxNode, succeeds: boolean): string | undefined {
    const [, before, inside, file] = FILE_TEST.exec(this.source.slice(pos, end)) ?? [];
    return (before !== inside) === succeeds ? file : undefined;
  }

  /** A single wildcard or search stands for whatever the variable holds in the body. */
  private visitFor(node: Syntax.For | Syntax.Select, place: PlaceInLine): void {
    const words = node.wordlist ?? [];
    for (const word of words) this.visit(word, deeper(place, 'loop'));
    if (this.reading.unrollsLoops && node.type === 'For' && this.unroll(node, place)) return;
    const source = words[0] && words.length === 1 ? readWord(words[0], place.locate, variablesAt(place)) : undefined;
    const standsIn = source && /\*|^\$\(\w+:/.test(source.resolved);
    readLoop(this.reading, node, place, (shell) => {
      shell.set(node.name.text, standsIn ? { text: source.resolved, sure: !source.guessed, exact: false } : UNKNOWN);
      this.visit(node.body, { ...deeper(place, 'loop'), shell });
    });
  }

  private unroll({ name, wordlist = [], body }: Syntax.For, place: PlaceInLine): boolean {
    const words = wordlist.map((word) => readWord(word, place.locate, variablesAt(place)));
    const isGiven =
      words.length > 0 && words.length <= MOST_ROUNDS && words.every(({ certain, glob }) => certain && !glob);
    if (!isGiven || /\b(break|continue)\b/.test(this.source.slice(body.pos, body.end))) return false;
    for (const { resolved } of words) {
      spend(this.reading, body.end - body.pos);
      place.shell.set(name.text, { text: resolved, sure: true, exact: true });
      this.visit(body, deeper(place));
    }
    return true;
  }

  private visitPipeline(node: Syntax.Pipeline, outer: PlaceInLine): void {
    const negations = node.prefixes.filter(({ type }) => type === 'Negation').length;
    const place = negations % 2 === 1 ? deeper(outer, 'negation') : outer;
    if (node.commands.length < 2) {
      node.commands.forEach((command) => this.visit(command, place));
      return;
    }

    const { commands, pipelines } = this.reading;
    const stages: Command[][] = [];
    let { input, joinedBy } = place;
    for (const stage of node.commands) {
      const listed = commands.length;
      const isLast = stage === node.commands.at(-1);
      const stagePlace = inSubshell(isLast ? place : deeper(place, 'piped'));
      this.visit(stage, { ...stagePlace, input, joinedBy });
      // Zsh runs the last stage in the shell itself.
      if (isLast) place.shell.doubt(place.shell.changedIn(stagePlace.shell));
      const added = commands.slice(listed);
      stages.push(added);
      input = outputOfStage(added, stagePlace.within.length);
      joinedBy = '|';
    }
    pipelines.push(stages);
  }

  private visitCommand(node: Syntax.Command, place: PlaceInLine): void {
    this.visitChildren(node, place);
    // Each assignment sees those before it, but the words of the command do not.
    const prefix = inSubshell(place);
    const assignments = node.prefix.flatMap((part) => {
      if (part.type !== 'Assignment') return [];
      const word = readWord(part, place.locate, variablesAt(prefix));
      spend(this.reading, word.resolved.length);
      assign(prefix.shell, word);
      return word;
    });
    const words = node.name ? [node.name, ...node.args].map((word) => this.readArgument(node, word, place)) : [];
    const redirects = this.readRedirects(node.redirects, place);
    const span = place.locate(node.pos, node.end);
    addCommand(this.reading, { ...span, words, assignments, redirects, dialect: 'posix' }, place);
  }

  /** Where an empty word does no harm, it does not matter whether the `mktemp` has run. */
  private readArgument(command: Syntax.Command, word: Syntax.CommandArgument, place: PlaceInLine): Word {
    const variables = variablesAt(place);
    return readWord(word, place.locate, (name) => {
      const value = variables(name);
      const mayBeFresh = value?.text === FRESH_PATH && !value.sure && !place.expandedOutside.has(name);
      const counts = mayBeFresh && isHarmlessIfEmpty(command, word) && this.reading.freshOrEmpty().has(name);
      return counts ? { ...value, sure: true } : value;
    });
  }

  private visitRedirected(node: Syntax.Redirected, place: PlaceInLine): void {
    for (const redirect of node.redirects) this.visit(redirect, place);
    const redirects = this.readRedirects(node.redirects, place);
    const span = place.locate(node.command.end, node.end);
    addCommand(this.reading, { ...span, words: [], assignments: [], redirects, dialect: 'posix' }, place);
    this.visit(node.command, { ...place, input: inputFrom(this.reading, redirects, place) });
  }

  private visitProcessSubstitution(node: Syntax.ProcessSubstitutionPart, place: PlaceInLine): void {
    const { commands, files } = this.reading;
    const listed = commands.length;
    this.visitSubstitution(node, place);
    const output = outputOfStage(commands.slice(listed), place.within.length + 1);
    if (output !== undefined) files.set(node.text, output);
  }

  private visitSubstitution(
    { script, pos, end }: { script?: Syntax.ParsedScript; pos: number; end: number },
    outer: PlaceInLine,
  ): void {
    if (!script) return;
    const place: PlaceInLine = { ...inSubshell(deeper(outer, 'substitution')), joinedBy: ';', input: undefined };
    // Backticks with escapes in them are parsed from a decoded copy, whose offsets are not the line's.
    if (script.source === undefined) this.visit(script, place);
    else new BashReader(this.reading, script.source).visit(script, { ...place, locate: () => outer.locate(pos, end) });
  }

  private readRedirects(nodes: readonly Syntax.Redirection[], place: PlaceInLine): Redirect[] {
    const { locate } = place;
    return nodes.flatMap((node) => {
      const word = node.type === 'HereDoc' ? node.body : node.target;
      if (!word) return [];
      const target = readWord(word, locate, variablesAt(place));
      spend(this.reading, target.resolved.length);
      return {
        ...locate(node.pos, node.end),
        operator: node.operator,
        descriptor: node.descriptor?.type === 'FileDescriptor' ? node.descriptor.value : undefined,
        target,
        access: accessOf(node.operator, target.value),
      };
    });
  }
}

function accessOf(operator: string, target: string): Redirect['access'] {
  if (operator.startsWith('<<') || (operator.endsWith('&') && /^(\d+-?|-)$/.test(target))) return undefined;
  if (operator.endsWith('>>') || operator === '<>') return 'append';
  return operator.includes('>') ? 'overwrite' : 'read';
}
