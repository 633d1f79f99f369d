// A test file as its tests, its helpers and the rest, each with what it asserts.
import type { Packs } from '../../packs/index.ts';
import { oncePer, placeFinder, type Span } from '../../system/index.ts';
import { findIn, nameOf, plainLines } from '../../tools/index.ts';
import { spanOf } from '../ranges/undo.ts';
import type { Node } from '../syntax/node.ts';
import type { ParsedFile } from '../syntax/parser.ts';
import { coreOf } from '../syntax/statements.ts';
import { keyOf, type Token, tokensOf } from '../syntax/tokens.ts';
import { type Assertion, assertionAt, loopedNamesIn, outputOfExample, rowsAt, TRIVIAL } from './assertions.ts';
import { type Declaration, declarationAt } from './declarations.ts';

export interface Unit extends Span {
  readonly file: ParsedFile;
  /** The `rest` is all of a file that is in no test and no helper. */
  readonly kind: 'test' | 'helper' | 'rest';
  readonly name: string;
  /** With the names of its groups. */
  readonly fullName: string;
  readonly line: number;
  readonly body: Node | undefined;
  /** Without its name. */
  readonly tokens: readonly Token[];
  readonly key: string;
  readonly assertions: readonly Assertion[];
  /** How many marks skip it, and how many run it alone. Those of its groups count too. */
  readonly skips: number;
  readonly focuses: number;
}

type Draft = Omit<Unit, 'key' | 'tokens' | 'assertions'> & { tokens: Token[]; assertions: Assertion[] };

/** The rest comes first. */
export const inventoryOf = oncePer((file: ParsedFile, packs: Packs): Unit[] => {
  const helpers = listUnits(file, new Set(), packs)
    .filter(({ kind, assertions }) => kind === 'helper' && assertions.some(({ strength }) => strength > TRIVIAL))
    .map(({ name }) => name);
  return listUnits(file, new Set(helpers), packs);
});

function listUnits(file: ParsedFile, helpers: ReadonlySet<string>, packs: Packs): Unit[] {
  const { language, root, text, path } = file;
  const placeOf = placeFinder(text);
  const looped = loopedNamesIn(text);
  const drafts: Draft[] = [];
  const marksIn = (code: string) => {
    const lines = plainLines(code).split('\n');
    const count = (section: 'test_skip' | 'test_focus') => lines.filter((line) => findIn(packs, section, line)).length;
    return { skips: count('test_skip'), focuses: count('test_focus') };
  };
  const open = (draft: Omit<Draft, 'file' | 'line' | 'tokens' | 'assertions'>) => {
    const opened = { ...draft, file, line: placeOf(draft.start).line, tokens: [], assertions: [] };
    drafts.push(opened);
    return opened;
  };
  const name = nameOf(path);
  const rest = open({ kind: 'rest', name, fullName: '', start: 0, end: text.length, body: root, skips: 0, focuses: 0 });
  read([root], rest, { names: [], skips: 0, focuses: 0 });
  return drafts.map((draft) => ({ ...draft, key: keyOf(draft.tokens) }));

  function read(
    nodes: readonly Node[],
    unit: Draft,
    outer: { names: string[]; skips: number; focuses: number },
    own?: Declaration,
  ): void {
    const visit = (node: Node): Token[] | undefined => {
      if (node === own?.title || (node.type === 'attribute_item' && !nodes.includes(node))) return [];
      if (unit.kind === 'rest' && node.parent === root && language.isInert(coreOf(node)) && !isDeclared(node))
        return [];
      const declared = declarationAt(node.type === 'decorated_definition' ? coreOf(node) : node, file);
      const isNested = unit.kind !== 'rest' && !node.type.startsWith('call');
      if (declared && declared.nodes[0] !== own?.nodes[0] && !isNested) {
        const span = spanOf(declared.nodes);
        const isGroup = declared.kind === 'group';
        const marks = marksIn(text.slice(span.start, isGroup ? (declared.body?.start ?? span.end) : span.end));
        const sums = { skips: outer.skips + marks.skips, focuses: outer.focuses + marks.focuses };
        const names = [...outer.names, declared.name];
        const inner =
          declared.kind === 'group'
            ? unit
            : open({ ...span, ...sums, ...declared, kind: declared.kind, fullName: names.join(' › ') });
        read(declared.nodes, inner, { ...sums, names }, declared);
        return [];
      }
      const assertion = declared ? undefined : assertionAt(node, file, helpers, packs);
      unit.assertions.push(...(assertion ? [assertion] : rowsAt(node, file, looped)));
      return undefined;
    };
    const outputs = own?.body ? outputOfExample(own.name, own.body, file) : [];
    unit.tokens.push(...tokensOf(nodes, language, visit), ...outputs.flatMap(({ tokens }) => tokens));
    unit.assertions.push(...outputs);
  }

  function isDeclared(node: Node): boolean {
    return declarationAt(coreOf(node), file) !== undefined;
  }
}
