import { ownEntries } from '../../gate/spec/entry-edits.ts';
import type { Fix } from '../../system/edits.ts';
import type { Field } from './subject.ts';

/** Turns a search that any content satisfies into the check that says so. */
export function nonEmptyFix({ entry, owner }: Field): Fix[] {
  const own = owner ? ownEntries(owner.mapping) : [];
  const type = own.find(({ key }) => key === 'type');
  if (type === undefined || !own.includes(entry)) return [];
  const edits = [
    { span: type.span, text: 'type: file_exists' },
    { span: entry.span, text: 'non_empty: true' },
  ];
  return [{ title: 'Check that the file is not empty instead', edits }];
}
