import { shellWord } from '../../system/index.ts';
import { readProjectText } from '../project-files.ts';
import type { PythonEnvironment } from './python-environment.ts';
import { lineOf, type Task, UNKNOWN } from './task.ts';

const SESSION = /^@(?:\w+\.)?session\b([^]*?)^def (\w+)\(\s*(\w+)[^]*?:[ \t]*(?:#.*)?$((?:\n(?:[ \t#].*)?$)*)/gm;
const ARGUMENT = /(["'])(.*?)\1|\w+=[^]*|[^\s,]+/g;

/** A noxfile is a program, so only what a session plainly runs is known. */
export function noxSessions(root: string, python: PythonEnvironment): Task[] {
  const text = readProjectText(root, 'noxfile.py')?.replaceAll('\r\n', '\n') ?? '';
  const defaults = /^nox\.options\.sessions\s*=\s*[[(]([^\])]*)/m.exec(text)?.[1]?.match(/[\w-]+/g);
  return Array.from(text.matchAll(SESSION), ([, options = '', defined = '', parameter = '', body = '']) => {
    const name = /\bname\s*=\s*["']([^"']+)/.exec(options)?.[1] ?? defined;
    const calls = body.matchAll(new RegExp(`^[^#\\n]*\\b${parameter}\\.run\\(((?:[^()]|\\([^()]*\\))*)\\)`, 'gm'));
    // nox skips a Python that is missing, and passes if it skipped them all.
    const version = /\b(python|py)\s*=\s*(?!\s|False|None)/.test(options) ? ' --force-python 3' : '';
    return {
      name,
      ...python.ofRunner(`nox -s ${shellWord(name)}${version}`, 'nox'),
      lines: Array.from(calls, ([, args = '']) => commandOf(args)),
      isInexact: true,
      isDefault: defaults?.includes(name) ?? false,
    };
  });
}

function commandOf(args: string): string {
  const words = Array.from(args.matchAll(ARGUMENT), ([whole, , literal]) => {
    if (literal !== undefined) return lineOf([literal]);
    return /^\w+=/.test(whole) ? '' : UNKNOWN;
  });
  return words.join(' ');
}
