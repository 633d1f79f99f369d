import { addEntry, ownEntries } from '../../gate/index.ts';
import type { Fix } from '../../system/index.ts';
import type { Field, LintedSpec } from './subject.ts';

/** Turns a search that any content satisfies into the check that says so. */
export function nonEmptyFix({ document }: LintedSpec, { entry, owner }: Field): Fix[] {
  const own = owner ? ownEntries(owner.mapping) : [];
  if (owner === undefined || !own.includes(entry)) return [];
  const type = own.find(({ key }) => key === 'type');
  const edits = [
    { span: entry.span, text: 'non_empty: true' },
    type ? { span: type.span, text: 'type: file_exists' } : addEntry(document.text, owner.mapping, 'type: file_exists'),
  ];
  return [{ title: 'Check that the file is not empty instead', edits }];
}
