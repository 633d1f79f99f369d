import type { Span } from '../system/index.ts';
import { type CharacterSet, has } from './characters.ts';
import { foldCase } from './letter-case.ts';
import { type Backreference, type Group, type Look, type PatternNode, type Repeat, widthOf } from './tree.ts';

/** The rest of the pattern: does it match from this offset? */
type Rest = (at: number) => boolean;

export class OutOfSteps extends Error {}

/**
 * A backtracking matcher with Python's semantics. It is slower than a translated regex, but it runs every tree and
 * counts its steps, so its limit does not depend on the machine.
 */
export class PatternInterpreter {
  steps = 0;
  private captures: readonly (Span | undefined)[] = [];

  constructor(
    private readonly text: string,
    private readonly maxSteps = Infinity,
  ) {}

  search(tree: PatternNode, from = 0): Span | undefined {
    for (let start = from; start <= this.text.length; start = this.stepForward(start)) {
      this.captures = [];
      const end = this.firstEnd((rest) => this.match(tree, start, rest));
      if (end !== undefined) return { start, end };
    }
    return undefined;
  }

  private match(node: PatternNode, at: number, rest: Rest): boolean {
    this.count();
    switch (node.kind) {
      case 'character':
        return this.holds(node.set, at) && rest(this.stepForward(at));
      case 'sequence':
        return this.matchItems(node.items, 0, at, rest);
      case 'alternation':
        return node.options.some((option) => this.match(option, at, rest));
      case 'anchor':
        return this.firstEnd((done) => this.match(node.meaning, at, done)) !== undefined && rest(at);
      case 'look':
        return this.withoutBacktracking((done) => this.sees(node, at) !== node.negative && done(at), rest);
      case 'group':
        if (node.atomic) return this.withoutBacktracking((done) => this.match(node.body, at, done), rest);
        return this.match(node.body, at, (end) => this.capture(node, { start: at, end }, rest));
      case 'repeat':
        if (node.mode === 'possessive') return this.withoutBacktracking((done) => this.repeat(node, at, done), rest);
        return this.repeat(node, at, rest);
      case 'backreference':
        return this.matchAgain(node, at, rest);
      case 'conditional':
        return this.match(this.captures[node.index] ? node.ifSet : node.ifUnset, at, rest);
    }
  }

  private matchItems(items: readonly PatternNode[], first: number, start: number, rest: Rest): boolean {
    // Characters leave nothing to go back to, so a long literal needs no stack.
    for (let index = first, at = start; ; index++, at = this.stepForward(at)) {
      const item = items[index];
      if (!item) return rest(at);
      if (item.kind !== 'character') return this.match(item, at, (end) => this.matchItems(items, index + 1, end, rest));
      if (!this.holds(item.set, at)) return false;
    }
  }

  private repeat(node: Repeat, start: number, rest: Rest): boolean {
    if (node.body.kind === 'character') return this.repeatCharacter(node, node.body.set, start, rest);
    const iterate = (count: number, at: number, previous: number): boolean => {
      const again = (from: number) => this.match(node.body, at, (end) => iterate(count + 1, end, from));
      if (count < node.min) return again(previous);
      // An iteration that matched nothing is the last one.
      const more = () => count < node.max && at !== previous && again(at);
      return node.mode === 'lazy' ? rest(at) || more() : more() || rest(at);
    };
    return iterate(0, start, -1);
  }

  private repeatCharacter({ min, max, mode }: Repeat, set: CharacterSet, start: number, rest: Rest): boolean {
    let count = 0;
    let at = start;
    for (; ; count++, at = this.stepForward(at)) {
      if (mode === 'lazy' && count >= min && rest(at)) return true;
      if (count >= max || !this.holds(set, at)) break;
    }
    for (; mode !== 'lazy' && count >= min; count--, at = this.stepBack(at)) if (rest(at)) return true;
    return false;
  }

  private sees({ body, behind }: Look, at: number): boolean {
    let start = at;
    for (let back = behind ? widthOf(body).min : 0; back > 0 && start >= 0; back--) start = this.stepBack(start);
    return start >= 0 && this.match(body, start, () => true);
  }

  private capture({ index }: Group, span: Span, rest: Rest): boolean {
    if (index === undefined) return rest(span.end);
    const earlier = this.captures;
    this.captures = Object.assign([...earlier], { [index]: span });
    if (rest(span.end)) return true;
    this.captures = earlier;
    return false;
  }

  private matchAgain({ index, ignoreCase }: Backreference, at: number, rest: Rest): boolean {
    const span = this.captures[index];
    if (!span) return false;
    const wanted = this.text.slice(span.start, span.end);
    const found = this.text.slice(at, at + wanted.length);
    return (ignoreCase ? foldCase(found) === foldCase(wanted) : found === wanted) && rest(at + found.length);
  }

  private withoutBacktracking(attempt: (done: Rest) => boolean, rest: Rest): boolean {
    const earlier = this.captures;
    const end = this.firstEnd(attempt);
    if (end !== undefined && rest(end)) return true;
    this.captures = earlier;
    return false;
  }

  private firstEnd(attempt: (done: Rest) => boolean): number | undefined {
    let end: number | undefined;
    attempt((at) => {
      end = at;
      return true;
    });
    return end;
  }

  private holds(set: CharacterSet, at: number): boolean {
    this.count();
    const code = this.text.codePointAt(at);
    return code !== undefined && has(set, code);
  }

  private stepForward(at: number): number {
    return at + ((this.text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1);
  }

  private stepBack(at: number): number {
    return at - ((this.text.codePointAt(at - 2) ?? 0) > 0xffff ? 2 : 1);
  }

  private count(): void {
    if (++this.steps > this.maxSteps) throw new OutOfSteps();
  }
}

/** Whether the tree is found in a short text; undefined if that takes too many steps to tell. */
export function isFoundIn(tree: PatternNode, text: string): boolean | undefined {
  try {
    return new PatternInterpreter(text, 200_000).search(tree) !== undefined;
  } catch (error) {
    if (error instanceof OutOfSteps || error instanceof RangeError) return undefined;
    throw error;
  }
}
