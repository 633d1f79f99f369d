// Compares two versions of a parsed file, statement by statement, and parts what changed into ranges.
import { diffArrays } from 'diff';
import type { Packs } from '../../packs/index.ts';
import { type Edit, placeFinder, type Span, uniqueBy } from '../../system/index.ts';
import { fieldOf, namedIn, type Node, overlap, withoutParentheses } from '../syntax/node.ts';
import { allIn, type Body, isCase, type Statement, statementsOf } from '../syntax/statements.ts';
import { keyOf, tokensOf } from '../syntax/tokens.ts';
import { align } from './align.ts';
import { editedFileOf, isSetting, isTernary, Mutator } from './mutants.ts';
import type { ChangedRange, Mutant, Patch } from './range.ts';
import { type Neighbours, spanOf, undoHead, undoInsertion, undoRemoval, undoStatement, type Versions } from './undo.ts';

const MOST_STRONG_MUTANTS = 6;
const MOST_WEAK_MUTANTS = 2;

/** Where a body is. */
interface Scope {
  readonly function: string | undefined;
  /** Outside a function, each statement is a range of its own. */
  readonly isInFunction: boolean;
  readonly isNew: boolean;
  readonly undoFunction: Patch | undefined;
  readonly owner: Statement | undefined;
  /** What the change took from this place. Code that was only wrapped or unwrapped has not changed. */
  readonly replaced: readonly Statement[];
}

/** A statement's head that changed, or statements that were removed. */
interface Piece {
  readonly statement?: Statement;
  /** The tokens that are new, or the place of a removal. */
  readonly changed: readonly Span[];
  readonly undo: readonly Edit[] | undefined;
  readonly mutants: readonly Mutant[];
  /** For a piece that is no statement. */
  readonly stop?: Mutant;
  readonly isRemoval?: boolean;
  readonly isAdded?: boolean;
}

/** `moved` has the keys of the declarations that the base has, in any of the changed files. */
export function findRanges(files: Versions, moved: ReadonlySet<string>, packs: Packs): ChangedRange[] {
  const { language, path, text } = files.now;
  const file = editedFileOf(files.now);
  const mutator = new Mutator(files.now);
  const placeOf = placeFinder(text);
  const ranges: ChangedRange[] = [];
  const top = { function: undefined, isInFunction: false, isNew: false, undoFunction: undefined, owner: undefined };
  compare(files.old && statementsOf(files.old, packs), statementsOf(files.now, packs), { ...top, replaced: [] });
  return ranges.sort((a, b) => a.span.start - b.span.start);

  function compare(old: Body | undefined, now: Body, scope: Scope): void {
    let run: Piece[] = [];
    let previous: Statement | undefined;
    const close = () => {
      if (run.length > 0) addRange(run, scope);
      run = [];
    };
    const take = (piece: Piece | undefined, statement: Statement) => {
      if (piece) run.push(piece);
      if (!piece || !scope.isInFunction || statement.bodies.length > 0) close();
      previous = statement;
    };

    for (const segment of align(old?.statements ?? [], now.statements)) {
      if ('now' in segment) {
        take(changedHead(segment.old, segment.now, scope), segment.now);
        if (segment.old.key !== segment.now.key) compareBodies(segment.old, segment.now, scope);
        continue;
      }
      const { added } = segment;
      const removed = segment.removed.filter(
        (one) => one.name === undefined && (scope.isInFunction || !isDeclaration(one)),
      );
      const inner = { ...scope, replaced: [...scope.replaced, ...allIn(segment.removed)] };
      const isOneRun =
        added.slice(0, -1).every(({ bodies }) => bodies.length === 0) && (scope.isInFunction || added.length === 1);
      const before = ranges.length + run.length;
      for (const statement of added) {
        const restored = segment.removed.length > 0 && statement === added[0] ? spanOf(segment.removed) : undefined;
        const undo = restored ? undoStatement(restored, statement, files) : undoInsertion(statement, files);
        const canUndo = old !== undefined && (segment.removed.length === 0 || isOneRun);
        addStatement(statement, canUndo ? [undo] : undefined, inner, take);
      }
      if (removed.length === 0 || ranges.length + run.length > before) continue;
      const next = now.statements[previous ? now.statements.indexOf(previous) + 1 : 0];
      const undo =
        added.length > 0
          ? undoStatement(spanOf(removed), spanOf(added), files)
          : undoRemoval(removed, { previous, next }, files);
      run.push(
        removal(undo, added.length > 0 ? { previous: undefined, next: added[0] } : { previous, next }, now, scope),
      );
    }
    close();
  }

  function addStatement(
    statement: Statement,
    undo: Edit[] | undefined,
    scope: Scope,
    take: (piece: Piece | undefined, statement: Statement) => void,
  ): void {
    const isMoved =
      (statement.name !== undefined || !scope.isInFunction) && isDeclaration(statement) && moved.has(statement.key);
    if (isMoved || scope.replaced.some(({ key }) => key === statement.key)) {
      take(undefined, statement);
      return;
    }
    const hasOldHead = scope.replaced.some(({ headKey }) => headKey === statement.headKey);
    const isOnlyLabel = isCase(statement.node) && statement.bodies.some((body) => body.statements.length > 0);
    const needsNone = hasOldHead || isOnlyLabel || statement.name !== undefined || language.isExport?.(statement.node);
    const mutants = needsNone ? [] : mutator.of(statement);
    const piece = { statement, changed: headSpansOf(statement), undo, mutants, isAdded: true };
    const isJudgedByBodies = statement.bodies.length > 0 && mutants.every(({ strength }) => strength === 'weak');
    take(needsNone || isJudgedByBodies ? undefined : piece, statement);
    if (!needsNone) addBranches(statement, [statement], scope.replaced, scope);

    const before = ranges.length;
    for (const body of statement.bodies) compare(undefined, body, scopeIn(body, statement, scope, true));
    // Such as a lock around old code.
    const wrapsOldCode = !needsNone && isJudgedByBodies && ranges.length === before && !statement.isClause;
    if (wrapsOldCode && statement.node.type.startsWith('with'))
      addRange([{ ...piece, mutants: borrowedFrom(statement) }], scope);
  }

  function changedHead(old: Statement, now: Statement, scope: Scope): Piece | undefined {
    if (old.headKey === now.headKey || language.isExport?.(now.node)) return undefined;
    if (now.name !== undefined && settingsOf(old) === settingsOf(now)) return undefined;
    const changed: Span[] = [];
    let index = 0;
    const parts = diffArrays(
      old.head.map((token) => token.text),
      now.head.map((token) => token.text),
    );
    for (const { added, removed, count } of parts) {
      // What was taken out of a statement is marked by the token in front of it.
      const from = removed ? Math.max(0, index - 1) : index;
      if (added || (removed && !parts.some((part) => part.added)))
        changed.push(...now.head.slice(from, from + (added ? count : 1)));
      if (!removed) index += count;
    }
    const visible = changed.filter(({ start, end }) => end > start);
    const spans = visible.length > 0 ? visible : headSpansOf(now);
    const own = mutator.of(now, spans);
    const mutants = own.some(({ strength }) => strength !== 'weak') ? own : [...borrowedFrom(now), ...own];
    addBranches(now, spans, [old], scope);
    const isRemoval = parts.every(({ added, value }) => !added || value.every((token) => /^(<\(|\)>)$/.test(token)));
    return { statement: now, changed: spans, undo: undoHead(old, now, files), mutants, isRemoval };
  }

  function compareBodies(old: Statement, now: Statement, scope: Scope): void {
    const isClass = now.name !== undefined && !now.bodies.some((body) => body.function);
    const undoFunction =
      scope.undoFunction ?? (isClass ? undefined : { file, edits: [undoStatement(old, now, files)] });
    const unmatched = [...old.bodies];
    const matchOf = (test: (body: Body) => boolean) =>
      unmatched.some(test) ? unmatched.splice(unmatched.findIndex(test), 1)[0] : undefined;
    const changed = now.bodies.filter((body) => !matchOf(({ key }) => key === body.key));
    for (const body of changed) {
      const earlier = matchOf(({ name }) => name === body.name || now.name !== undefined);
      compare(earlier, body, scopeIn(body, now, { ...scope, undoFunction }, !earlier));
    }
  }

  function scopeIn(body: Body, owner: Statement, scope: Scope, isAdded: boolean): Scope {
    const isNew = scope.isNew || (isAdded && (body.name !== undefined || !scope.isInFunction));
    const isInFunction = scope.isInFunction || body.function !== undefined || owner.name === undefined;
    const replaced = isAdded && body.name === undefined ? scope.replaced : [];
    return { ...scope, function: body.name ?? scope.function, isInFunction, isNew, owner, replaced };
  }

  /** Nothing is left to break, so the code beside it stands in. */
  function removal(undo: Edit | undefined, { previous, next }: Neighbours, body: Body, { owner }: Scope): Piece {
    const at = next ? body.statements.indexOf(next) : body.statements.length;
    const near = [
      next ?? [],
      previous ?? [],
      allIn(body.statements.slice(at).toReversed()),
      allIn(body.statements.slice(0, at)),
      owner ?? [],
    ].flat();
    const beside = [...new Set(near)].slice(0, 2 * MOST_STRONG_MUTANTS).flatMap((one) => mutator.of(one).slice(0, 1));
    const offset = next?.start ?? (previous ? previous.end - 1 : body.start);
    const stop = next && mutator.stopAt(next);
    return {
      changed: [{ start: offset, end: offset + 1 }],
      undo: undo && [undo],
      mutants: beside,
      stop,
      isRemoval: true,
    };
  }

  function borrowedFrom({ bodies }: Statement): Mutant[] {
    return bodies.flatMap((body) =>
      allIn(body.statements)
        .slice(0, MOST_STRONG_MUTANTS)
        .flatMap((one) => mutator.of(one)),
    );
  }

  /** Each new arm of a conditional expression is a branch too. */
  function addBranches(statement: Statement, changed: readonly Span[], olds: readonly Statement[], scope: Scope): void {
    if (/^(throw|raise)_/.test(statement.node.type)) return;
    for (const arm of statement.nodes.filter(isTernary).flatMap(armsOf)) {
      const key = ` ${keyOf(tokensOf([arm], language))} `;
      if (!changed.some((span) => overlap(span, arm)) || olds.some(({ headKey }) => ` ${headKey} `.includes(key)))
        continue;
      const mutants = mutator.ofValue(arm, 'the value of the branch is changed', 'strong');
      if (mutants.length > 0)
        addRange([{ changed: [arm], undo: undefined, mutants, stop: mutator.stopAt(statement), isAdded: true }], scope);
    }
  }

  function addRange(run: readonly Piece[], scope: Scope): void {
    const own = run.filter((piece) => piece.statement ?? !piece.isRemoval);
    const pieces = own.length > 0 ? own : run;
    const span = spanOf(pieces.flatMap(({ changed }) => changed));
    const undo = run.every((piece) => piece.undo)
      ? { file, edits: run.flatMap((piece) => piece.undo ?? []) }
      : undefined;
    const [first] = pieces.flatMap(({ statement }) => statement ?? []);
    const isNewDeclaration = !scope.isInFunction && pieces.every(({ isAdded }) => isAdded);
    ranges.push({
      file: path,
      line: placeOf(span.start).line,
      endLine: placeOf(span.end - 1).line,
      span,
      function: first?.name ?? scope.function,
      isNew: scope.isNew || isNewDeclaration,
      isRemoval: run.every(({ isRemoval }) => isRemoval),
      undo,
      undoFunction: scope.undoFunction ?? undo,
      mutants: inOrder(pieces.map(({ mutants }) => mutants)),
      stop: first ? mutator.stopAt(first) : pieces[0]?.stop,
    });
  }

  /** The last statement of a run uses what the others work out, so its mutant is the most likely to be caught. */
  function inOrder(byStatement: readonly (readonly Mutant[])[]): Mutant[] {
    const lists = byStatement.toReversed().map((mutants) => mutants.filter(({ strength }) => strength !== 'weak'));
    const firsts = lists.flatMap((mutants) => mutants.slice(0, 1));
    const rest = firsts.slice(MOST_STRONG_MUTANTS - 2);
    const singles =
      rest.length > 1
        ? [...firsts.slice(0, -rest.length), mutator.together(rest, 'several statements are broken')]
        : firsts;
    const strong = [...singles, ...lists.flatMap((mutants) => mutants.slice(1))];
    const weak = byStatement.flat().filter(({ strength }) => strength === 'weak');
    const chosen = [...strong.slice(0, MOST_STRONG_MUTANTS), ...weak.slice(0, MOST_WEAK_MUTANTS)];
    const keyOfMutant = ({ edits }: Mutant) => edits.map((edit) => `${edit.span.start} ${edit.text}`).join();
    return uniqueBy(chosen.toReversed(), keyOfMutant).sort((a, b) => chosen.indexOf(a) - chosen.indexOf(b));
  }

  function settingsOf({ nodes }: Statement): string {
    return keyOf(tokensOf(nodes.filter(isSetting), language));
  }
}

export function isDeclaration({ name, node }: Statement): boolean {
  return name !== undefined || /(declaration|definition|item|^assignment)$/.test(node.type);
}

function headSpansOf(statement: Statement): Span[] {
  const [body] = statement.bodies;
  const tokens = statement.head.filter(({ start, end }) => end > start && (!body || end <= body.start));
  return tokens.length > 0 && statement.node.type !== 'do_statement'
    ? tokens
    : [fieldOf(statement.node, 'condition') ?? statement];
}

function armsOf(ternary: Node): Node[] {
  const parts = namedIn(ternary);
  const condition = fieldOf(ternary, 'condition') ?? parts[1];
  return parts.filter((part) => part !== condition && !isTernary(withoutParentheses(part)));
}
