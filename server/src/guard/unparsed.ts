import { type Command, type CommandLine, type Dialect, readCommandLine } from '../shell/index.ts';
import { withoutQuotes } from './as-written.ts';
import { type View, viewsOf } from './views.ts';

const KEYWORDS =
  /^[ \t]*(?:(?:if|then|elif|else|fi|for|while|until|do|done|case|esac|function|select|!|\[\[)(?:[ \t]+|$))+/gm;

/** What entries see of text with a syntax error: every command that it may hold, and then its lines as they are. */
export function viewsOfBrokenText({ source, unparsed, commands }: CommandLine): View[] {
  const whole = { start: 0, end: source.length };
  return unparsed.flatMap((text) => {
    const guessed = commandsIn(text, commands[0]?.dialect ?? 'posix').map((one) => ({ ...one, ...whole }));
    const [command] = guessed;
    const raw = command ? text.split('\n').map((piece) => ({ text: piece, command, subject: piece.trim() })) : [];
    return [...guessed.flatMap(viewsOf), ...raw];
  });
}

/** Nobody can tell its data from its commands, so each operator, bracket and quote may start one. */
function commandsIn(text: string, dialect: Dialect): readonly Command[] {
  const pieces = text.replace(/[;&|(){}`]|<</g, '\n').replace(/[#<]|>+[ \t]*$/gm, ' ');
  const readings = [pieces.replace(/["']/g, '\n'), dialect === 'posix' ? withoutQuotes(pieces) : ''];
  return readCommandLine(readings.join('\n').replace(KEYWORDS, ''), dialect).commands;
}
