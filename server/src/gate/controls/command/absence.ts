import { lists } from '../../../shell/index.ts';
import type { Step } from '../../trace/step.ts';
import type { Trace } from '../../trace/trace.ts';

/** Tools that look for something bad, and are content with a project that is broken or empty. */
const SCANNER =
  /leak|secret|spell|typos|audit|scan|grep|trivy|bandit|vulture|cpd|dupl|licen|link|lychee|dead|unused|vale|woke/;
const LISTS_FILES =
  /readdir|glob(?!al)|walk|listdir|iterdir|scandir|opendir|\bDir[.[]|File::Find|(?<![.\w])(grep|find|git)\b(?! the )/i;
const EXITS = /SystemExit|[eE]xit(Code\s*=|\s*\()\s*(?!0?\s*([;)}]|$))/m;
const THROWS = /(?<!console\.)\bassert|\b(throw|raise|die|abort|fail|expect)\b/;
const CATCHES_ALL = /\bcatch\b|\bexcept(\s+(Base)?Exception\b|:)/g;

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
export function isAbsenceCheck(trace: Trace, expectExit: number): boolean {
  const { steps, programs, lines } = trace;
  if (steps.some(scans) || programs.some(({ text }) => searchesAndFails(text))) return true;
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

function scans({ use, tool, args }: Step): boolean {
  const has = (pattern: RegExp) => args.some(({ value }) => pattern.test(value));
  if (tool === 'git') return has(/^(--exit-code|--quiet|--check|fsck|secrets)$/);
  return use === 'tool' && SCANNER.test(tool) && !has(/^(--version|--help|--exit-zero)$/);
}

function looksAtProject({ use, tool, args, paths, command, inlineProgram = '' }: Step): boolean {
  if (use === 'inline')
    return /\b(fs|open|path|os|File|require|import (?!sys\b))/i.test(inlineProgram) || paths.length > 0;
  if (use !== 'utility' || lists('ls find rg ag ack du', tool)) return true;
  const inputs = command.redirects.flatMap(({ access, target }) => (access === 'read' ? target : []));
  return (
    [...paths, ...inputs].some(({ value }) => value !== '/dev/null') ||
    args.some(({ value }) => /^-\w*r/i.test(value) && /grep/.test(tool))
  );
}

function demandsNothing({ tool, args }: Step): boolean {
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
