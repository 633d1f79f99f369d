import { narrows, type StrayAnnotation, type WrittenEntry } from '../../../packs/index.ts';
import { type Fix, insertion, lineAt, replaceFix, wholeLines } from '../../../system/index.ts';
import { packRule } from '../linted-pack.ts';

export const strayAnnotation = packRule('stray-annotation', 'warning', ({ syntax, source, folder }) =>
  syntax.strayAnnotations.map((stray) => {
    const { next } = stray;
    const leftOut = folder === 'allow' && next && narrows(stray) ? `, and the hook leaves out line ${next.line}` : '';
    const [cause, advice] = explain(stray);
    const removal = replaceFix('Remove this annotation', wholeLines(source.text, stray), '');
    return {
      span: lineAt(source.text, stray.start),
      message: `This "# ${stray.kind}" belongs to no entry, because ${cause}. It has no effect${leftOut}. ${advice}.`,
      fixes: next ? [moveAbove(stray, next, source.text), removal] : [],
    };
  }),
);

function explain({ unclear, next }: StrayAnnotation): [cause: string, advice: string] {
  if (unclear) {
    return [
      `line ${unclear.line} could be a remark or an entry that is commented out`,
      'Write a remark as a sentence, or put a blank line below such an entry',
    ];
  }
  return [next ? 'a blank line follows it' : 'none follows in this section', 'Put it directly above its entry'];
}

function moveAbove(stray: StrayAnnotation, entry: WrittenEntry, text: string): Fix {
  const line = wholeLines(text, stray);
  const moved = insertion(lineAt(text, entry.start).start, text.slice(line.start, line.end));
  return { title: `Move it to the entry on line ${entry.line}`, edits: [{ span: line, text: '' }, moved] };
}
