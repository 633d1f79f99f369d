import { type Reach, reachFor } from '../pattern/characters.ts';
import { searchRepeatedly, SearchTimeout } from '../pattern/search.ts';
import type { Node } from '../pattern/tree.ts';
import { LIMITS } from '../system/limits.ts';
import type { Span } from '../system/text.ts';
import { bounded } from './boundary.ts';
import { type PackEntry, parseEntryPattern } from './entry.ts';
import type { Boundary } from './sections/section.ts';

// Many slow searches, each within its own limit, must not add up to Claude Code's limit for the whole hook.
const SLOW_SEARCH_MS = 5;
const SLOW_MS_PER_ENTRY = 500;
const SLOW_MS_IN_ALL = 2000;

/** Runs entries under the hook's time limits, and compiles each only when it is first needed. */
export class Searcher {
  private readonly trees = new Map<PackEntry, Node>();
  private readonly exemptions = new Map<PackEntry, Node[]>();
  private readonly slowMs = new Map<PackEntry, number>();
  private slowMsInAll = 0;

  constructor(private readonly onTimeout: (entry: PackEntry, reason: string) => void) {}

  /** Throws SearchTimeout. */
  matches(entry: PackEntry, boundary: Boundary, text: string, most: number, reach: Reach): Span[] {
    let tree = this.trees.get(entry);
    if (!tree) this.trees.set(entry, (tree = bounded(treeOf(entry.pattern, entry), boundary)));
    return this.run(entry, tree, text, most, reach);
  }

  /** Throws SearchTimeout. */
  isExempt(entry: PackEntry, line: string): boolean {
    const trees = this.exemptions.get(entry) ?? (entry.unless ?? []).map((source) => treeOf(source, entry));
    this.exemptions.set(entry, trees);
    return trees.some((tree) => this.run(entry, tree, line, 1, reachFor(line)).length > 0);
  }

  private run(entry: PackEntry, tree: Node, text: string, most: number, reach: Reach): Span[] {
    const slowMs = this.slowMs.get(entry) ?? 0;
    const timeLimitMs = entry.bundled || this.slowMsInAll < SLOW_MS_IN_ALL ? LIMITS.hookSearchMs : SLOW_SEARCH_MS;
    const started = Date.now();
    try {
      if (slowMs > SLOW_MS_PER_ENTRY)
        throw new SearchTimeout(`its searches took more than ${SLOW_MS_PER_ENTRY} ms in all`);
      return searchRepeatedly(tree, text, { timeLimitMs, most, reach });
    } catch (error) {
      if (error instanceof SearchTimeout) this.onTimeout(entry, error.message);
      throw error;
    } finally {
      const spent = Date.now() - started;
      // Bundled entries are tested not to blow up, so their time only reflects the size of the input.
      if (spent >= SLOW_SEARCH_MS && !entry.bundled) {
        this.slowMs.set(entry, slowMs + spent);
        this.slowMsInAll += spent;
      }
    }
  }
}

function treeOf(source: string, { caseSensitive }: PackEntry): Node {
  const pattern = parseEntryPattern(source, caseSensitive);
  if ('problem' in pattern) throw new Error(`a compiled entry does not parse: ${pattern.problem}`);
  return pattern.tree;
}
