import { posix } from 'node:path';
import {
  hasCheckingName,
  isCode,
  isInToolFolder,
  isTest,
  isUnderTest,
  nameOf,
  pathsFor,
  readProjectText,
  type Trace,
  type TracedProgram,
} from '../../../tools/index.ts';
import type { ProjectListing } from '../../worlds/listing.ts';
import { stringsIn } from './literals.ts';

const QUOTED_IMPORT = /\b(?:require(?:_relative)?|import|from)[ (]+['"]([^'"\n]+)['"]/g;
const PYTHON_IMPORT = /^[ \t]*(?:from +([\w.]+) +)?import +\(?([\w., ]+)/gm;
const ENDINGS = ['', '.js', '.cjs', '.mjs', '.ts', '/index.js', '.py', '/__init__.py', '.rb'];
const RULES_NAME = /rule|polic|pattern|forbid|banned|deny|helper/i;
const ASSERTS = /\bassert|\bexpect\(/;
const MOST_FILES_SEARCHED = 2000;

/** Lines that declare, import, or hold an empty collection, and so decide nothing. */
const EMPTY_LINE = [
  /^((#|\/\/|\/?\*).*|"""(.*""")?|['"]use strict['"]|pass|\.\.\.|end|[\s{}[\]();]*);?$/,
  /^(import|from|def|(export )?(default )?function|class|module) (?!.*(: +(?!pass)\w+ \w|\{ *\S.*\w))/,
  /^(return|export default|[^=(]+=)( *(\[\]|\{\}|\(\)|(set|list|dict)\(\)|\{ ?\w+: \[\] ?\}|None|null|[Tt]rue))?;?$/,
];

/**
 * The files that a checking script loads as part of itself, such as its rules. Breaking one breaks the checker, and
 * shows nothing about the source. What the script loads in order to try it out is no helper.
 */
export function findHelpers({ programs, executed }: Trace, project: ProjectListing): TracedProgram[] {
  const checkers = programs.filter(({ path }) => path !== undefined && executed.get(path) === 'harness');
  const seen = new Set(executed.keys());
  const helpers: TracedProgram[] = [];
  for (const checker of checkers) {
    const data = stringsIn(checker.text).flatMap((literal) =>
      isCode(literal, project.packs) ? [] : pathsFor(literal, checker.folders),
    );
    for (const path of [...importedBy(checker), ...data.filter((one) => RULES_NAME.test(nameOf(one)))]) {
      const text = project.files.has(path) && !seen.has(path) ? readProjectText(project.root, path) : undefined;
      seen.add(path);
      if (text === undefined || !isHelper(path, text, checker, project)) continue;
      const helper = { path, text, folders: [...new Set([...checker.folders, posix.dirname(path)])] };
      helpers.push(helper);
      checkers.push(helper);
    }
  }
  return helpers;
}

export function holdsNothing(text: string): boolean {
  const lines = text.replace(/"""[^]*?"""/g, '').split('\n');
  return lines.every((line) => EMPTY_LINE.some((pattern) => pattern.test(line.trim())));
}

/** The modules that a program imports, as paths without an ending. */
export function importsIn(text: string): string[] {
  const python = [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from = '', names = '']) =>
    ['', ...names.split(',')].map((name) => `${from}.${name.trim().split(' ')[0] ?? ''}`),
  );
  return [
    ...[...text.matchAll(QUOTED_IMPORT)].map(([, name = '']) => name),
    ...python.flatMap((name) => name.split('.').filter(Boolean).join('/') || []),
  ];
}

function importedBy({ text, folders }: TracedProgram): string[] {
  return importsIn(text).flatMap((name) => ENDINGS.flatMap((ending) => pathsFor(name + ending, folders)));
}

function isHelper(path: string, text: string, checker: TracedProgram, project: ProjectListing): boolean {
  const { packs } = project;
  if (isUnderTest(path, false, packs)) return false;
  if (isCode(path, packs) && text.replace(/(#|\/\/).*/g, '').trim() === '') return true;
  const isNamedAsRules = hasCheckingName(path) || RULES_NAME.test(nameOf(path));
  if (isNamedAsRules && holdsNothing(text)) return true;
  // A script that asserts, as a test does, is trying out what it loads.
  if (!isCode(path, packs) || isTest(checker.path ?? '', packs) || ASSERTS.test(checker.text)) return false;
  if (isInToolFolder(path)) return true;
  if (!isNamedAsRules) return false;

  // Rules that the product uses, or that are all the code there is, are the work being checked.
  const product = [...project.files].filter(
    (other) => isCode(other, packs) && other !== path && isUnderTest(other, true, packs),
  );
  const usesIt = (other: string) =>
    importedBy({ text: readProjectText(project.root, other) ?? '', folders: ['.', posix.dirname(other)] }).includes(
      path,
    );
  const others = product.filter((other) => other !== checker.path).slice(0, MOST_FILES_SEARCHED);
  return others.length > 0 && !others.some(usesIt);
}
