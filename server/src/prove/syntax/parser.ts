import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import type { Parser, Tree } from '@vscode/tree-sitter-wasm';
import { lazy, programFolder, type Span } from '../../system/index.ts';
import { type Language, languageOf } from '../languages/index.ts';
import type { Node } from './node.ts';

export interface ParsedFile {
  readonly path: string;
  readonly text: string;
  readonly language: Language;
  readonly root: Node;
  readonly comments: readonly Span[];
  /** What the parser could not read. */
  readonly errors: readonly Span[];
  /** Whether another version of the file parses, or at least has no more errors than this one. */
  readonly accepts: (text: string) => boolean;
}

/** The walks over a tree are recursive, and only generated code nests deeper. */
const DEEPEST_TREE = 1000;

/** The build packs the parser and its grammars into one text file, which a hook install copies like the others. */
const packed = lazy(
  () => JSON.parse(readFileSync(join(programFolder(), 'grammars.data'), 'utf8')) as Record<string, string>,
);
const unpack = (name: string) => brotliDecompressSync(Buffer.from(packed()[name] ?? '', 'base64'));

const treeSitter = lazy(async () => {
  const { default: library } = await import('@vscode/tree-sitter-wasm');
  const options = { locateFile: (name: string) => name, wasmBinary: unpack('parser') };
  await library.Parser.init(options);
  return library;
});
const parsers = new Map<string, Promise<Parser>>();

/** Undefined for a language that has no grammar. */
export async function parseFile(path: string, text: string): Promise<ParsedFile | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  const parser = await parserFor(language.grammarOf(path));
  const parse = <Result>(source: string, read: (tree: Tree) => Result) => {
    const tree = parser.parse(source);
    try {
      return tree ? read(tree) : undefined;
    } finally {
      tree?.delete();
    }
  };
  const plain = parse(text, (tree) => plainTreeOf(tree, text));
  if (!plain) return undefined;
  const accepts = (other: string) =>
    parse(other, (tree) => {
      if (!tree.rootNode.hasError) return true;
      return plain.errors.length >= (plainTreeOf(tree, other)?.errors.length ?? Infinity);
    }) === true;
  return { path, text, language, ...plain, accepts };
}

function parserFor(grammar: string): Promise<Parser> {
  const parser =
    parsers.get(grammar) ??
    treeSitter().then(async (library) =>
      new library.Parser().setLanguage(await library.Language.load(unpack(grammar))),
    );
  parsers.set(grammar, parser);
  return parser;
}

function plainTreeOf(tree: Tree, text: string): Pick<ParsedFile, 'root' | 'comments' | 'errors'> | undefined {
  const [comments, errors]: [Span[], Span[]] = [[], []];
  const { hasError } = tree.rootNode;
  const cursor = tree.walk();
  let deepest = 0;
  const read = (parent: Node | undefined, depth: number): Node => {
    const { nodeType: type, nodeIsNamed: isNamed, startIndex: start, endIndex: end } = cursor;
    const children: Node[] = [];
    const field = cursor.currentFieldName ?? undefined;
    const node = { type, field, isNamed, start, end, text: text.slice(start, end), parent, children };
    if (hasError && (type === 'ERROR' || cursor.nodeIsMissing)) errors.push(node);
    deepest = Math.max(deepest, depth);
    if (!isNamed || depth === DEEPEST_TREE || type.endsWith('comment') || !cursor.gotoFirstChild()) return node;
    do {
      const child = read(node, depth + 1);
      if (child.type.endsWith('comment')) comments.push(child);
      else if (child.type !== 'line_continuation') children.push(child);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return node;
  };
  const root = read(undefined, 0);
  cursor.delete();
  return deepest < DEEPEST_TREE ? { root, comments, errors } : undefined;
}
