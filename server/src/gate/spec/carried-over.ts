/**
 * What was parsed for the last version of a spec. A keystroke changes one check, so only that one is parsed again.
 * Whatever a version does not ask for is dropped, so the spec's size bounds the memory.
 */
export class ParseCache<Parsed> {
  private current = new Map<string, CachedParse<Parsed>>();
  private earlier = new Map<string, CachedParse<Parsed>>();

  constructor(private readonly parse: (source: string) => Parsed) {}

  startVersion(): void {
    [this.earlier, this.current] = [this.current, new Map<string, CachedParse<Parsed>>()];
  }

  get(source: string): Parsed {
    const kept = this.current.get(source) ?? this.earlier.get(source) ?? this.keep(source);
    this.current.set(kept.source, kept);
    return kept.parsed;
  }

  /** A slice would keep its whole version of the spec in memory for as long as it stays unchanged. */
  private keep(slice: string): CachedParse<Parsed> {
    const source = structuredClone(slice);
    return { source, parsed: this.parse(source) };
  }
}

interface CachedParse<Parsed> {
  readonly source: string;
  readonly parsed: Parsed;
}
