import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { lists, redirectedFiles } from '../../../shell/index.ts';
import { isWithin, quote } from '../../../system/index.ts';
import { type TraceStep, usesNetwork, wordsAfter } from '../../../tools/index.ts';
import type { CheckAnalysis } from './analysis.ts';
import { looseWordsIn, stringsIn } from './literals.ts';

const URL = /\b(https?|wss?|ftp|ssh|postgres(ql)?|mysql|mongodb|redis):\/\/|\/dev\/(tcp|udp)\//;
const SEARCH_PATH = /^([A-Z]*|NODE_|\w*LIBRARY_|PKG_CONFIG_)PATH$/;
const PATH_OPTION = /^(-C|--git-dir|--work-tree)$/;
const HARMLESS_PATH = /^\/dev\/|^(\/usr)?\/bin\/(env|\w*sh)$/;

/**
 * What a command names that lies outside the project, and that no world changes. A clause such as `"curl" uses the
 * network or a service`. In a sandbox this keeps nothing safe, and only explains why a command passes in every world.
 */
export function findOutsideInput({ check, trace, project }: CheckAnalysis): string | undefined {
  const online = trace.steps.find(
    (step) => usesNetwork(step, project.packs) || wordsOf(step).some((word) => URL.test(word)),
  );
  if (online) return `${quote(online.tool)} uses the network or a service`;

  const written = trace.steps
    .flatMap(({ command }) => redirectedFiles(command, 'written'))
    .map((word) => word.resolved);
  const outside = [
    ...trace.steps.flatMap((step) => wordsOf(step).filter((word) => leadsOutside(word, step.folders))),
    ...trace.lines.flatMap(({ source }) =>
      looseWordsIn(source).filter((word) => leadsOutside(word, [check.cwd ?? '.'])),
    ),
  ].find((path) => !written.includes(path) && !(path.startsWith('/') && isWithin(project.root, path)));
  return outside && `it reads ${quote(outside)}, outside the project`;
}

/** The name of a variable or option that a command sets to a URL, or to a path outside the project. */
export function findOutsideSetting({ trace }: CheckAnalysis): string | undefined {
  for (const { tool, args, command, folders } of trace.steps) {
    const isDeclaration = lists('export local readonly declare', tool);
    const given = args.filter(({ value }) => isDeclaration || /^--[\w-]*(dir|tree|output)[\w-]*=/.test(value));
    for (const { resolved } of [...command.assignments, ...given]) {
      const [, name = '', value = ''] = /^([\w-]+)=(.*)/s.exec(resolved) ?? [];
      if (!SEARCH_PATH.test(name) && (URL.test(value) || leadsOutside(value, folders))) return name;
    }
  }
  return undefined;
}

/** The words by which a command can reach something. What it only prints or searches for is none. */
function wordsOf({ use, args, paths, command, inlineProgram }: TraceStep): string[] {
  const [program, ...rest] = command.words;
  const given = use === 'utility' || command.program === 'git' ? [...paths, ...wordsAfter(args, PATH_OPTION)] : rest;
  const inputs = redirectedFiles(command, 'read');
  const words = [...given, ...inputs, ...(program?.resolved.startsWith('..') ? [program] : [])]
    .map(({ resolved }) => resolved)
    .filter((word) => word !== inlineProgram);
  const literals = stringsIn(inlineProgram ?? '').filter((literal) => literal !== '/');
  return [...words.map((word) => word.replace(/^[\w-]+=/, '')), ...literals];
}

function leadsOutside(word: string, folders: readonly string[]): boolean {
  if (/^(~[\w-]*|\$\{?(HOME|OLDPWD)\}?)([/\\]|$)|^[a-z]:[/\\]|^\\\\\w/i.test(word)) return true;
  // `/api/users` is a route or a regex, unless this machine has an `/api`.
  if (word.startsWith('/')) return !HARMLESS_PATH.test(word) && existsSync(`/${word.split('/').find(Boolean) ?? ''}`);
  const escapes = (folder: string) => /^\.\.(\/|$)/.test(posix.join(folder, word.replaceAll('\\', '/')));
  return !word.includes('$') && folders.every(escapes);
}
