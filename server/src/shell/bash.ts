import { forEachChild, parse } from 'unbash';
import type * as Syntax from 'unbash';
import { addCommand, inputFrom } from './add-command.ts';
import type { Command, Joint, Redirect } from './command.ts';
import { outputOfStage } from './output.ts';
import { deeper, inSubshell, type Place, type Reading, spend } from './reading.ts';
import { readWord } from './words.ts';

/** Adds the commands of a Bash or POSIX shell script. */
export function readBash(reading: Reading, source: string, place: Place): void {
  new BashReader(reading, source).visit(parse(source), place);
}

class BashReader {
  constructor(
    private readonly reading: Reading,
    private readonly source: string,
  ) {}

  visit(node: Syntax.SyntaxNode, place: Place): void {
    switch (node.type) {
      case 'Script':
        if (node.errors?.length) this.reading.unparsed.push(node.source ?? this.source.slice(node.pos, node.end));
        return this.visitStatements(node.commands, place);
      case 'CompoundList':
        return this.visitStatements(node.commands, place);
      case 'AndOr':
        return node.commands.forEach((command, index) => {
          this.visit(command, { ...place, joinedBy: node.operators[index - 1] ?? place.joinedBy });
        });
      case 'Pipeline':
        return this.visitPipeline(node, place);
      case 'Command':
        return this.visitCommand(node, place);
      case 'Redirected':
        return this.visitRedirected(node, place);
      case 'ProcessSubstitution':
        return this.visitProcessSubstitution(node, place);
      case 'CommandExpansion':
      case 'ArithmeticCommandExpansion':
        return this.visitSubstitution(node, place);
      case 'If':
      case 'Elif':
      case 'While':
        return forEachChild(node, (child) => {
          const body = node.type === 'While' ? 'loop' : 'branch';
          this.visit(child, child.type === 'Elif' ? place : deeper(place, child === node.clause ? 'condition' : body));
        });
      case 'For':
      case 'Select':
        place.shell.variables.set(node.name.text, undefined);
        return this.visitChildren(node, deeper(place, 'loop'));
      case 'ArithmeticFor':
        return this.visitChildren(node, deeper(place, 'loop'));
      case 'Case':
        return this.visitChildren(node, deeper(place, 'branch'));
      case 'Function':
        return this.visit(node.body, inSubshell(deeper(place, 'function')));
      case 'Subshell':
        return this.visit(node.body, inSubshell(deeper(place, 'subshell')));
      case 'BraceGroup':
        return this.visit(node.body, deeper(place));
      case 'Word':
      case 'HereDocBody':
      case 'ArithmeticExpansion':
        // Taking a word apart is the slow step, and only a substitution in it can run anything.
        if (node.text.includes('(') || node.text.includes('`')) this.visitChildren(node, place);
        return;
      default:
        return this.visitChildren(node, place);
    }
  }

  private visitChildren(node: Syntax.SyntaxNode, place: Place): void {
    forEachChild(node, (child) => this.visit(child, place));
  }

  private visitStatements(statements: readonly Syntax.Statement[], place: Place): void {
    let joinedBy: Joint = place.joinedBy;
    for (const { command, background } of statements) {
      this.visit(command, { ...(background ? inSubshell(deeper(place, 'background')) : place), joinedBy });
      joinedBy = background ? '&' : ';';
    }
  }

  private visitPipeline(node: Syntax.Pipeline, outer: Place): void {
    const negations = node.prefixes.filter(({ type }) => type === 'Negation').length;
    const place = negations % 2 === 1 ? deeper(outer, 'negation') : outer;
    if (node.commands.length < 2) return node.commands.forEach((command) => this.visit(command, place));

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

  private visitCommand(node: Syntax.Command, place: Place): void {
    this.visitChildren(node, place);
    const read = (word: Syntax.CommandArgument) => readWord(word, place.locate, place.shell.variables);
    const assignments = node.prefix.filter((part) => part.type === 'Assignment').map(read);
    for (const { resolved } of assignments) spend(this.reading, resolved.length);
    const words = node.name ? [node.name, ...node.args].map(read) : [];
    const redirects = this.readRedirects(node.redirects, place);
    const span = place.locate(node.pos, node.end);
    addCommand(this.reading, { ...span, words, assignments, redirects, dialect: 'posix' }, place);
  }

  private visitRedirected(node: Syntax.Redirected, place: Place): void {
    for (const redirect of node.redirects) this.visit(redirect, place);
    const redirects = this.readRedirects(node.redirects, place);
    const span = place.locate(node.command.end, node.end);
    addCommand(this.reading, { ...span, words: [], assignments: [], redirects, dialect: 'posix' }, place);
    this.visit(node.command, { ...place, input: inputFrom(this.reading, redirects, place) });
  }

  private visitProcessSubstitution(node: Syntax.ProcessSubstitutionPart, place: Place): void {
    const { commands, files } = this.reading;
    const listed = commands.length;
    this.visitSubstitution(node, place);
    const output = outputOfStage(commands.slice(listed), place.within.length + 1);
    if (output !== undefined) files.set(node.text, output);
  }

  private visitSubstitution(
    { script, pos, end }: { script?: Syntax.ParsedScript; pos: number; end: number },
    outer: Place,
  ): void {
    if (!script) return;
    const place: Place = { ...inSubshell(deeper(outer, 'substitution')), joinedBy: ';', input: undefined };
    // Backticks with escapes in them are parsed from a decoded copy, whose offsets are not the line's.
    if (script.source === undefined) this.visit(script, place);
    else new BashReader(this.reading, script.source).visit(script, { ...place, locate: () => outer.locate(pos, end) });
  }

  private readRedirects(nodes: readonly Syntax.Redirection[], { locate, shell }: Place): Redirect[] {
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
