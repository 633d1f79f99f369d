import { posix } from 'node:path';
import { nameOf, withAncestors } from '../../../tools/index.ts';
import { type Changes, FOLDER, type PathChange } from '../../worlds/world.ts';
import type { CheckAnalysis } from '../command/analysis.ts';
import { pathsToAdd } from './paths.ts';
import { repeatedSalt, saltText } from './texts.ts';

const MOST_SALTED = 400;
const MOST_ADDED = 400;
const MOST_REPEATED = 20;
const LONGEST_NAME = 200;

/** cmd.exe goes on after a syntax error, and test discovery imports a package that no test asks for. */
const NEVER_SALTED = /\.(cmd|bat)$/i;

/** The project, with text that matches each of the command's patterns, and each path that it names but the `absent`. */
export function saltedWorld(analysis: CheckAnalysis, absent: readonly string[]): Changes {
  const { project, trace, roles, tests } = analysis;
  const code = [...trace.programs.map(({ text }) => text), ...tests];
  const text = saltText(analysis, code);
  const salted: PathChange = { kind: 'file', text, appended: true };
  const repeated: PathChange = { ...salted, text: repeatedSalt(analysis, text, code) };
  const runsTests = trace.steps.some(({ use }) => use === 'tests');
  const isOpen = (path: string) =>
    roles.of(path) === 'source' && !NEVER_SALTED.test(path) && !(runsTests && nameOf(path) === '__init__.py');

  const chosen = representatives([...project.files].filter(isOpen), roles.named).slice(0, MOST_SALTED);
  const changes = new Map<string, PathChange>(
    chosen.map((path, index) => [path, index < MOST_REPEATED ? repeated : salted]),
  );

  for (const [path, change] of pathsToAdd(analysis, code, salted).slice(0, MOST_ADDED)) {
    const [, ...above] = withAncestors(path);
    if ([path, ...above].some((part) => absent.includes(part))) continue;
    const kindAt = (part: string) => changes.get(part)?.kind ?? project.entries.get(part);
    const isFree = kindAt(path) === undefined && above.every((part) => (kindAt(part) ?? 'folder') === 'folder');
    if (path === '.' || path.length > LONGEST_NAME || !isFree || !isOpen(path) || /(^|\/)\.git(\/|$)/.test(path))
      continue;
    for (const folder of above.reverse()) if (kindAt(folder) === undefined) changes.set(folder, FOLDER);
    changes.set(path, change);
  }
  return changes;
}

/** One file of each ending in each folder stands for the rest. What the command names comes first. */
function representatives(files: readonly string[], named: ReadonlySet<string>): string[] {
  const firstOfEach = (groupOf: (path: string) => string) => [
    ...new Map(files.toReversed().map((path) => [groupOf(path), path])).values(),
  ];
  const endingOf = (path: string) => /\..*|^[A-Z].*/.exec(nameOf(path))?.[0] ?? '';
  const scopeOf = (path: string) => withAncestors(path).find((part) => named.has(part)) ?? '';
  return [
    ...new Set([
      ...files.filter((path) => named.has(path)),
      ...firstOfEach((path) => `${scopeOf(path)} ${posix.extname(path)}`).toSorted(
        (a, b) => scopeOf(b).length - scopeOf(a).length,
      ),
      ...firstOfEach((path) => `${posix.dirname(path)} ${endingOf(path)}`),
    ]),
  ];
}
