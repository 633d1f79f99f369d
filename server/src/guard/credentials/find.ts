import { type Command, type CommandLine, type Dialect, fileChanges, readCommandLine } from '../../shell/index.ts';
import { isSetting, MASK, secretSpans } from '../../system/index.ts';
import { assignedSecrets, type Assignment, assignmentsOf, powerShellAssignmentsIn } from './assignments.ts';
import { textGivenBy } from './given-text.ts';
import { passwordsIn } from './password-options.ts';
import { secretInputOf } from './secret-input.ts';
import { type Secret, secretIn } from './secret.ts';

/** How often a quotation inside a quotation is read again. The scripts that a line runs have no such limit. */
const DEEPEST_QUOTATION = 3;
const EXPANSION = /(\$\{[^{}]*\}+|[$<]\((?:[^]*\)|[^]*)|`[^`]*`?|\$(?:env:)?\w+|\$[@*#?$!])/i;
/** Few lines of a text have one, and the others need not be parsed. */
const SIGN_OF_COMMAND = /[\s"',]--?[a-zA-Z]|[A-Z\d]=|echo|printf|<<|AUTH|sqlplus|\b(?:set|login) /;
const KEYWORD = /(?<![^\s;])(?:if|then|elif|else|fi|for|while|until|do|done|case|esac|in|function|select|!)(?![^\s;])/g;

/** The secrets of a command line, by its structure. */
export function secretsInCommand(line: string, dialect: Dialect = 'posix'): Secret[] {
  const finder = new SecretFinder();
  finder.readScript(line, dialect, 0);
  return finder.secrets();
}

/** The secrets of a message, a report or output, which may quote commands. */
export function secretsInText(text: string): Secret[] {
  const finder = new SecretFinder();
  for (const [, fenced, inline] of text.matchAll(/```(?:(?:ba|z)?sh|shell|console)\n([^`]*)|`([^`\n]+)`/g)) {
    const quoted = withLineBreaks(fenced ?? inline ?? '');
    if (/\s/.test(quoted)) finder.readScript(quoted, 'posix', 1);
  }
  finder.readText(text, 0);
  return finder.secrets();
}

class SecretFinder {
  private readonly found: Secret[] = [];
  private readonly assignments: Assignment[] = [];
  /** The variables that are used where a secret belongs, in lower case. */
  private readonly secretVariables = new Set<string>();
  /** The names in the paths that the line changes. A variable that holds one is not masked: it shows what was at risk. */
  private readonly fileNames = new Set<string>();
  private readonly seen = new Set<string>();

  secrets(): Secret[] {
    const isFileName = ({ secrets }: Assignment) => this.fileNames.has(secrets[0]?.value ?? '');
    for (const assignment of this.assignments) this.add(isFileName(assignment) ? [] : assignedSecrets(assignment));
    const used = this.assignments.filter(({ name }) => this.secretVariables.has(name.toLowerCase()));
    this.add(used.flatMap(({ secrets }) => secrets).filter(({ value }) => !isSetting(value)));
    return this.found;
  }

  readScript(script: string, dialect: Dialect, depth: number): void {
    const line = readCommandLine(script.replaceAll('\r\n', '\n'), dialect);
    this.readCommands(line, true, depth);
    this.readShapes(script, dialect === 'powershell');
    for (const [comment] of script.matchAll(/(?<=(?<!\S)#).*/g)) this.readText(comment, depth + 1);
    for (const broken of line.limit === undefined ? line.unparsed : [script]) this.readLines(broken, true, depth);
  }

  readText(text: string, depth: number): void {
    if (this.seen.has(text)) return;
    this.seen.add(text);
    this.readShapes(text, false);
    if (depth <= DEEPEST_QUOTATION && /[\s,]/.test(text)) this.readLines(withLineBreaks(text), false, depth);
  }

  /** Each line on its own, so that a stray quote or bracket hides nothing beyond it. */
  private readLines(text: string, isCommand: boolean, depth: number): void {
    const heredoc = text.search(/<<-? ?["']?\w/);
    const lines = text.split(/(?<!\\|\\\r)\n/).filter((line) => isCommand || SIGN_OF_COMMAND.test(line));
    if (heredoc >= 0) lines.push(text.slice(text.lastIndexOf('\n', heredoc) + 1));
    for (const written of new Set(lines)) {
      // npm prints a script after `> `, which is not a redirect.
      const line = readCommandLine(written.replace(/^> /, '').replaceAll('\r\n', '\n'));
      this.readCommands(line, isCommand, depth);
      if (line.unparsed.length === 0 && line.limit === undefined && !/["'],/.test(written)) continue;
      const words = written
        .replaceAll(MASK, '$_')
        .replace(/["'`(){}[\],#]|<<|;;/g, ' ')
        .replace(KEYWORD, ' ');
      this.readCommands(readCommandLine(words.replace(/^[\s|&;]+/, '')), isCommand, DEEPEST_QUOTATION);
    }
  }

  private readCommands(line: CommandLine, isCommand: boolean, depth: number): void {
    const revealing = new Set<Command>();
    for (const command of [...line.commands, ...line.wrappers]) {
      const { words, assignments, redirects, wrappers } = command;
      const listed = this.found.length + this.assignments.length;
      this.add(passwordsIn(words, isCommand));
      for (const assignment of assignmentsOf(command, isCommand)) this.assignments.push(assignment);
      for (const { value, literal } of [...assignments, ...words, ...redirects.map(({ target }) => target)]) {
        // The commands of a substitution are listed on their own.
        this.readText(literal ? value : value.replace(/\$\((?:[^]*\)|[^]*)/, '$_'), depth + 1);
      }
      if (this.found.length + this.assignments.length > listed) for (const one of wrappers) revealing.add(one);
    }
    this.add(secretInputOf(line));
    for (const wrapper of revealing) this.add(encodedScriptOf(wrapper));
    if (isCommand) for (const command of line.commands) this.noteFileNames(command);
  }

  private readShapes(text: string, isPowerShell: boolean): void {
    for (const { start, end } of secretSpans(text)) {
      this.add([{ before: text.slice(Math.max(0, start - 20), start), value: text.slice(start, end) }]);
    }
    for (const assignment of powerShellAssignmentsIn(text, isPowerShell)) this.assignments.push(assignment);
  }

  private noteFileNames(command: Command): void {
    const removed = fileChanges(command).filter(({ kind }) => kind === 'remove');
    for (const { path } of removed) for (const name of path.split('/')) this.fileNames.add(name);
  }

  /** A reference to a variable is not a secret, but the value of that variable is. */
  private add(secrets: readonly Secret[]): void {
    for (const secret of secrets) {
      const expands = secret.expands === true || /^\$\{?[A-Z_]+\}?$/.test(secret.value);
      const parts = expands ? secret.value.split(EXPANSION) : [secret.value];
      parts.forEach((value, index) => {
        const isSecret = parts.length === 1 ? value.trim() !== '' : /[\p{L}\d]/u.test(value) && !value.startsWith('/');
        if (index % 2 === 1) this.follow(value, secret);
        else if (isSecret && value.trim() !== MASK) {
          this.found.push({ value, before: parts[index - 1] ?? secret.before, doubtful: secret.doubtful });
        }
      });
    }
  }

  private follow(expansion: string, { doubtful }: Secret): void {
    const [, name, before = '', fallback = ''] = /^\$\{?(?:env:)?(\w+)(?:(:?[-=])([^$}]+))?/i.exec(expansion) ?? [];
    if (name) this.secretVariables.add(name.toLowerCase());
    if (fallback !== '') this.add([{ before, value: fallback, doubtful }]);
    const script = /^(?:[$<]\(|`)\s*((?:echo|printf|cat <<).*)[)`]$/s.exec(expansion)?.[1];
    const [command] = script ? readCommandLine(script).commands : [];
    if (!script || !command) return;
    const given = [...textGivenBy(command, script), { before: '', value: command.input ?? '' }];
    this.add(given.filter(({ value }) => !/[$<]\(|`/.test(value)));
  }
}

function encodedScriptOf({ program, words }: Command): Secret[] {
  if (program !== 'pwsh' && program !== 'powershell') return [];
  const at = words.findIndex(({ value }) => /^-e(?:c|nc\w*)?$/i.test(value));
  return at < 0 ? [] : secretIn(words, at + 1);
}

/** A quotation on one line spells out its line breaks. */
function withLineBreaks(text: string): string {
  return text.replace(/(?:\\r)?\\n/g, '\n').replaceAll('\\t', ' ');
}
