import { lineAt } from '../../../system/index.ts';
import { packRule } from '../linted-pack.ts';

export const strayAnnotation = packRule('stray-annotation', 'warning', ({ syntax, source }) =>
  syntax.strayAnnotations.map(({ kind, start }) => ({
    span: lineAt(source.text, start),
    message: `"# ${kind}" speaks of the entry below it, and none follows in this section, so it has no effect. Move it above its entry.`,
  })),
);
