import { forEachChild, parse } from 'unbash';
import type * as Syntax from 'unbash';
import { addCommand, inputFrom } from './add-command.ts';
import type { Command, Joint, Redirect } from './command.ts';
import { outputOfStage } from './output.ts';
import { deeper, inSubshell, type PlaceInLine, type LineReading, spend } from './reading.ts';
import { readWord } from './words.ts';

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
      case 'Elif':
      case 'While':
        this.visitConditional(node, place);
        break;
      case 'For':
      case 'Select':
        this.visitFor(node, place);
        break;
      case 'ArithmeticFor':
        this.visitChildren(node, deeper(place, 'loop'));
        break;
      case 'Case':
        this.visitChildren(node, deeper(place, 'branch'));
        break;
      case 'Function':
        this.visit(node.body, inSubshell(deeper(place, 'function')));
        break;
      case 'Subshell':
        this.visit(node.body, inSubshell(deeper(place, 'subshell')));
        break;
      case 'BraceGroup':
        this.visit(node.body, deeper(place));
        break;
      case 'Word':
      case 'HereDocBody':
      case 'ArithmeticExpansion':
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

  private visitAndOr({ commands, operators }: Syntax.AndOr, place: PlaceInLine): void {
    const [first] = commands;
    commands.forEach((command, index) => {
      const joint = operators[index - 1];
      const absentFile = index === 1 && first ? this.fileAbsentWhen(first, joint === '&&') : undefined;
      this.visit(command, { ...place, joinedBy: joint ?? place.joinedBy, absentFile: absentFile ?? place.absentFile });
    });
  }

  private visitConditional(node: Syntax.If | Syntax.Elif | Syntax.While, place: PlaceInLine): void {
    forEachChild(node, (child) => {
      if (child.type === 'Elif') this.visit(child, place);
      else if (child === node.clause) this.visit(child, deeper(place, 'condition'));
      else if (node.type === 'While') this.visit(child, deeper(place, 'loop'));
      else {
        const absentFile = this.fileAbsentWhen(node.clause, child === node.then) ?? place.absentFile;
        this.visit(child, { ...deeper(place, 'branch'), absentFile });
      }
    });
  }

  private fileAbsentWhen({ pos, end }: Syntax.SyntaxNode, succeeds: boolean): string | undefined {
    const [, before, inside, file] = FILE_TEST.exec(this.source.slice(pos, end)) ?? [];
    return (before !== inside) === succeeds ? file : undefined;
  }

  /** A single wildcard or search stands for whatever the variable holds in the body. */
  private visitFor(node: Syntax.For | Syntax.Select, place: PlaceInLine): void {
    const { variables } = place.shell;
    const [only, ...others] = node.wordlist ?? [];
    const source = only && others.length === 0 ? readWord(only, place.locate, variables) : undefined;
    variables.set(node.name.text, source && /\*|^\$\(\w+:/.test(source.resolved) ? source.resolved : undefined);
    this.visitChildren(node, deeper(place, 'loop'));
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
      const stagePlace = stage === node.commands.at(-1) ? place : deeper(place, 'piped');
      this.visit(stage, { ...inSubshell(stagePlace), input, joinedBy });
      const added = commands.slice(listed);
      stages.push(added);
      input = outputOfStage(added, stagePlace.within.length);
      joinedBy = '|';
    }
    pipelines.push(stages);
  }

  private visitCommand(node: Syntax.Command, place: PlaceInLine): void {
    this.visitChildren(node, place);
    const read = (word: Syntax.CommandArgument) => readWord(word, place.locate, place.shell.variables);
    const assignments = node.prefix.filter((part) => part.type === 'Assignment').map(read);
    for (const { resolved } of assignments) spend(this.reading, resolved.length);
    const words = node.name ? [node.name, ...node.args].map(read) : [];
    const redirects = this.readRedirects(node.redirects, place);
    const span = place.locate(node.pos, node.end);
    addCommand(this.reading, { ...span, words, assignments, redirects, dialect: 'posix' }, place);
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

  private readRedirects(nodes: readonly Syntax.Redirection[], { locate, shell }: PlaceInLine): Redirect[] {
    return nodes.flatMap((node) => {
      const word = node.type === 'HereDoc' ? node.body : node.target;
      if (!word) return [];
      const target = readWord(word, locate, shell.variables);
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
