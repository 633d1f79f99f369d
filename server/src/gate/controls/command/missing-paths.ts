import { join } from 'node:path';
import { kindOfPath } from '../../../system/index.ts';
import { withAncestors } from '../../trace/file-kinds.ts';
import type { Step } from '../../trace/step.ts';
import type { Trace } from '../../trace/trace.ts';
import { isSearcher } from '../../trace/utilities.ts';
import { pathsOf } from './roles.ts';

/** A file that exists only once something has gone wrong. */
const OCCASIONAL_FILE = /\.(log|err|out|tmp|pid)$/;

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

function isSearch({ tool, args }: Step): boolean {
  return isSearcher(tool) || tool === 'find' || (tool === 'git' && args.some(({ value }) => value === 'grep'));
}
