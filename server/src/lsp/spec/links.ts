import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { DocumentLink } from 'vscode-languageserver';
import { locate, rootOf, type Scalar, scalarOf } from '../../gate/index.ts';
import { specOf } from '../../lint/index.ts';
import { kindOfPath } from '../../system/index.ts';
import type { OpenDocument } from '../language.ts';

/** Links the paths that exist. Every target is a `file:` URI, whatever the spec says. */
export function linksInSpec(document: OpenDocument): DocumentLink[] {
  const spec = specOf(document);
  const root = rootOf(spec, document.path);
  const link = (value: Scalar, path: string) => {
    if (value.text === '' || kindOfPath(path) === undefined) return [];
    const range = document.rangeOf(locate(value, { start: 0, end: value.text.length }));
    return [{ range, target: pathToFileURL(path).href }];
  };
  // Checks can share one path through an anchor.
  const paths = new Set(spec.entries.flatMap(({ node }) => scalarOf(node, 'path') ?? []));
  return [
    ...(spec.root ? link(spec.root, root) : []),
    ...[...paths].flatMap((value) => link(value, resolve(root, value.text))),
  ];
}
