import { editScalar, entryOf, removeItem, type Scalar, scalarOf, type SpecDocument } from '../../../gate/index.ts';
import { type Fix, insertion, quote } from '../../../system/index.ts';
import { specRule, type WrittenCheck } from '../linted-spec.ts';

export const duplicateName = specRule('duplicate-name', 'warning', function* ({ checks, document }) {
  const taken = new Set(document.entries.map(({ name }) => name));
  const firstUses = new Map<string, { readonly first: WrittenCheck; suffix: number }>();
  for (const written of checks) {
    const name = scalarOf(written.mapping, 'name');
    if (name === undefined) continue;
    const use = firstUses.get(name.text);
    if (use === undefined) {
      firstUses.set(name.text, { first: written, suffix: 1 });
      continue;
    }
    do use.suffix++;
    while (taken.has(`${name.text} (${use.suffix})`));
    // An inherited name is written in another check, which is not the one at fault.
    const isOwn = name.span.start >= written.span.start;
    const isCopy = written.check !== undefined && JSON.stringify(written.check) === JSON.stringify(use.first.check);
    yield {
      span: isOwn ? name.span : written.span,
      message: isCopy
        ? `This repeats the earlier check ${quote(name.text)}, so it proves nothing more. Remove it.`
        : `An earlier check is also called ${quote(name.text)}, so reports and --only cannot tell them apart. Rename one.`,
      fixes: [...(isCopy ? removal(document, written) : []), ...(isOwn ? [renaming(name, use.suffix)] : [])],
    };
  }
});

function removal({ text, tree }: SpecDocument, { span, mapping }: WrittenCheck): Fix[] {
  const list = entryOf(tree, 'checks')?.value;
  const edit = list?.kind === 'sequence' && removeItem(text, list, span, mapping);
  return edit ? [{ title: 'Remove the duplicate check', edits: [edit] }] : [];
}

function renaming(name: Scalar, suffix: number): Fix {
  const stem = name.text.trimEnd();
  const edits = editScalar(name, [insertion(stem.length, ` (${suffix})`)]);
  return { title: `Rename to ${quote(`${stem} (${suffix})`)}`, edits };
}
