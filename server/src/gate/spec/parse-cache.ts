interface CachedParse<Parsed> {
  readonly source: string;
  readonly parsed: Parsed;
}

/**
 * Keeps what was parsed from one version of a spec for the next.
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
    const cached = this.current.get(source) ?? this.earlier.get(source) ?? this.parseCopy(source);
    this.current.set(cached.source, cached);
    return cached.parsed;
  }

  /** A slice would keep its whole version of the spec in memory for as long as it stays unchanged. */
  private parseCopy(slice: string): CachedParse<Parsed> {
    const source = structuredClone(slice);
    return { source, parsed: this.parse(source) };
  }
}
