import type { EntrySet, PackEntry } from '../packs/index.ts';
import { type Command, fileChanges } from '../shell/index.ts';
import { entriesByLine } from './line-search.ts';
import { oneLine, type View } from './views.ts';

/** The views that `allow/` entries exempt, each with its entry. */
export function exemptViews(views: readonly View[], allow: EntrySet): Map<View, PackEntry> {
  const subjects = views.filter(({ text, subject }) => text === subject).map(({ text }) => text);
  // The bundled entries are about places, and the words of `cd / && rm -rf build` do not give the place.
  const bySubject = entriesByLine(
    allow.where(({ bundled }) => !bundled),
    subjects,
  );
  const deletions = new Map(views.map(({ command }): [Command, string[]] => [command, []]));
  for (const command of deletions.keys()) deletions.set(command, deletionsOf(command));
  const byDeletion = entriesByLine(allow, [...deletions.values()].flat());
  const byCommand = new Map(
    Array.from(deletions, ([command, lines]) => {
      const entries = lines.map((line) => byDeletion.get(line));
      return [command, entries.includes(undefined) ? undefined : entries[0]];
    }),
  );
  return new Map(
    views.flatMap((view) => {
      const entry = bySubject.get(view.subject) ?? byCommand.get(view.command);
      return entry ? [[view, entry]] : [];
    }),
  );
}

/** For a command that only deletes files that it names here: the most drastic way to delete each. */
function deletionsOf(command: Command): string[] {
  const isFed = command.wrappers.some(({ program }) => program === 'xargs' || program === 'parallel');
  const changes = command.remote || isFed ? [] : fileChanges(command);
  return changes.every(({ kind }) => kind === 'remove') ? changes.map(({ path }) => oneLine(['rm -rf', path])) : [];
}
