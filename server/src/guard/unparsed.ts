import type { Command } from '../shell/command.ts';
import { readCommandLine } from '../shell/read.ts';
import { withoutQuotes } from './as-written.ts';

const KEYWORDS =
  /^[ \t]*(?:(?:if|then|elif|else|fi|for|while|until|do|done|case|esac|function|select|!|\[\[)(?:[ \t]+|$))+/gm;

/**
 * Every command that text with a syntax error may hold. Nobody can tell its data from its commands, so each operator,
 * bracket and quote may start one.
 */
export function commandsInBrokenText(text: string, dialect: Command['dialect']): readonly Command[] {
  const pieces = text.replace(/[;&|(){}`]|<</g, '\n').replace(/[#<]|>+[ \t]*$/gm, ' ');
  const readings = [pieces.replace(/["']/g, '\n'), dialect === 'posix' ? withoutQuotes(pieces) : ''];
  return readCommandLine(readings.join('\n').replace(KEYWORDS, ''), dialect).commands;
}
