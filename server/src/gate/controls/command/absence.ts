import { join } from 'node:path';
import type { Packs } from '../../../packs/index.ts';
import { lists, redirectedFiles } from '../../../shell/index.ts';
import { kindOfPath } from '../../../system/index.ts';
import { isScanner, isSearcher, type Trace, type TraceStep, withAncestors } from '../../../tools/index.ts';
import { pathsOf } from './roles.ts';

const LISTS_FILES =
  /readdir|glob(?!al)|walk|listdir|iterdir|scandir|opendir|\bDir[.[]|File::Find|(?<![.\w])(grep|find|git)\b(?! the )/i;
const EXITS = /SystemExit|[eE]xit(Code\s*=|\s*\()\s*(?!0?\s*([;)}]|$))/m;
const THROWS = /(?<!console\.)\bassert|\b(throw|raise|die|abort|fail|expect)\b/;
const CATCHES_ALL = /\bcatch\b|\bexcept(\s+(Base)?Exception\b|:)/g;

/** A file that exists only once something has gone wrong. */
const OCCASIONAL_FILE = /\.(log|err|out|tmp|pid)$/;

/** Whether a command passes when one of its parts fails. */
export function isInverted({ steps }: Trace, expectExit: number): boolean {
  return (
    expectExit !== 0 ||
    steps.some(({ command: { within } }) => within.includes('negation') && !within.includes('condition'))
  );
}

/**
 * Whether a command passes on finding nothing. Breaking or removing files cannot fail such a check: only the very
 * thing that it forbids can, and a world may not have hit on that.
 */
export function isAbsenceCheck(trace: Trace, expectExit: number, packs: Packs): boolean {
  const { steps, programs, lines } = trace;
  if (steps.some((step) => scans(step, packs)) || programs.some(({ text }) => searchesAndFails(text))) return true;
  const expandsWildcard = lines.some(({ source }) => /\bfor \w+ in [^;\n]*[*?]/.test(source));
  const failsOnFinding =
    isInverted(trace, expectExit) ||
    steps.some(demandsNothing) ||
    lines.some(({ source }) => /\[\[ (! |-z |.* (-eq 0|-l[te]|!=) )/.test(source));
  return (
    failsOnFinding &&
    (expandsWildcard || steps.some(looksAtProject) || lines.some(({ source }) => /\[\[ (! )?-[defs] /.test(source)))
  );
}

/** A program that goes through files that it does not name, and that has a way to fail which it does not catch. */
export function searchesAndFails(text: string): boolean {
  const afterLastHandler = text.slice([...text.matchAll(CATCHES_ALL)].at(-1)?.index);
  return LISTS_FILES.test(text) && (EXITS.test(text) || THROWS.test(afterLastHandler));
}

function scans(step: TraceStep, packs: Packs): boolean {
  if (step.tool !== 'git') return isScanner(step, packs);
  return step.args.some(({ value }) => /^(--exit-code|--quiet|--check|fsck|secrets)$/.test(value));
}

function looksAtProject({ use, tool, args, paths, command, inlineProgram = '' }: TraceStep): boolean {
  if (use === 'inline')
    return /\b(fs|open|path|os|File|require|import (?!sys\b))/i.test(inlineProgram) || paths.length > 0;
  if (use !== 'utility' || lists('ls find rg ag ack du', tool)) return true;
  const inputs = redirectedFiles(command, 'read');
  return (
    [...paths, ...inputs].some(({ value }) => value !== '/dev/null') ||
    args.some(({ value }) => /^-\w*r/i.test(value) && /grep/.test(tool))
  );
}

function demandsNothing({ tool, args }: TraceStep): boolean {
  const text = args.map(({ value }) => value).join(' ');
  switch (tool) {
    case 'test':
    case '[':
      return /^(!|-z) | -l[te] | != (?!0?( ]|$))|(^| )(-eq|==?) 0?( ]|$)|^0? (-eq|==?) /.test(text);
    case 'exit':
    case 'return':
      return text !== '0' && text !== '';
    case 'false':
      return true;
    case 'grep':
      return /(^| )-\w*[vL]|(^| )\^?0\$?$/.test(text);
    case 'awk':
    case 'gawk':
    case 'sed':
      return /exit|[qQ]\s*[1-9]/.test(text);
    case 'diff':
    case 'cmp':
      return text.includes('/dev/null');
    default:
      return false;
  }
}

/**
 * The paths that a command searches, and that do not exist. Such a search finds nothing whatever the source holds, so
 * no world may create them. One that the command makes, or asks about first, is expected to be missing.
 */
export function findMissingPaths({ steps }: Trace, root: string): string[] {
  const searches = steps.filter(isSearch);
  const otherwiseNamed = steps
    .flatMap((step) => {
      const targets = step.command.redirects.map(({ target }) => target);
      return pathsOf(searches.includes(step) ? targets : [...step.command.words, ...targets], step);
    })
    .flatMap(withAncestors);
  const firstMissing = (path: string) =>
    withAncestors(path).findLast((part) => !/[*?[{]/.test(part) && kindOfPath(join(root, part)) === undefined);

  const missing = searches.flatMap((step) =>
    step.paths.flatMap((word) => {
      const places = word.resolved.includes('$') ? [] : pathsOf([word], step).map(firstMissing);
      return places.includes(undefined) ? [] : (places[0] ?? []);
    }),
  );
  return [...new Set(missing)].filter((path) => !otherwiseNamed.includes(path) && !OCCASIONAL_FILE.test(path));
}

function isSearch({ tool, args }: TraceStep): boolean {
  return isSearcher(tool) || tool === 'find' || (tool === 'git' && args.some(({ value }) => value === 'grep'));
}
