// A pull request is checked out as its merge into the base branch, but GitHub puts annotations on its own last commit.
// Lines differ between the two wherever the base branch has changed the same file.
import type { Repository } from '../../system/index.ts';
import type { GithubAnnotation } from './runner.ts';

interface Hunk {
  /** The first line after it, in the checkout and in the pull request's commit. */
  readonly after: number;
  readonly afterInHead: number;
  readonly length: number;
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;
const PLAIN_DIFF = ['--literal-pathspecs', 'diff-index', '--patch', '-R', '--unified=0'];

export async function onLinesOf(
  head: string,
  annotations: readonly GithubAnnotation[],
  repository: Repository,
): Promise<GithubAnnotation[]> {
  const hunks = new Map<string, Hunk[]>();
  for (const file of new Set(annotations.flatMap(({ place }) => place?.file ?? []))) {
    hunks.set(file, hunksOf(await repository.ask([...PLAIN_DIFF, head, '--', file])));
  }
  return annotations.map((annotation) => {
    const { place } = annotation;
    if (!place) return annotation;
    const inHead = (line: number) => lineInHead(line, hunks.get(place.file) ?? []);
    return {
      ...annotation,
      place: { ...place, line: inHead(place.line), endLine: place.endLine && inHead(place.endLine) },
    };
  });
}

function hunksOf(diff: string): Hunk[] {
  // A side with no lines is given as the line before it.
  const lineAfter = (start = '', length = '1') => Number(start) + Math.max(1, Number(length));
  return Array.from(diff.matchAll(HUNK), ([, start, length, startInHead, lengthInHead]) => ({
    after: lineAfter(start, length),
    afterInHead: lineAfter(startInHead, lengthInHead),
    length: Number(length ?? 1),
  }));
}

/** A line that only the checkout has goes to the one before it. */
function lineInHead(line: number, hunks: readonly Hunk[]): number {
  const hunk = hunks.findLast(({ after, length }) => after - length <= line);
  return hunk ? Math.max(1, hunk.afterInHead + Math.max(-1, line - hunk.after)) : line;
}
