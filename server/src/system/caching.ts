/** Puts off `compute` until its value is first asked for, and remembers it. Then it lets go of what `compute` held. */
export function lazy<T>(compute: () => T): () => T {
  let state: { readonly value: T } | (() => T) = compute;
  return () => {
    if (typeof state === 'function') state = { value: state() };
    return state.value;
  };
}

/** Computes once for each object, and keeps the result as long as the object lives. The `rest` must not vary for one. */
export function oncePer<Key extends object, Rest extends unknown[], Value>(
  compute: (key: Key, ...rest: Rest) => Value,
) {
  const known = new WeakMap<Key, Value>();
  return (key: Key, ...rest: Rest): Value => {
    if (!known.has(key)) known.set(key, compute(key, ...rest));
    return known.get(key) as Value;
  };
}

/** Remembers the results that were asked for lately, so that memory stays flat however many keys come by. */
export class BoundedCache<Value> {
  private newer = new Map<string, Value>();
  private older = new Map<string, Value>();

  constructor(private readonly capacity: number) {}

  get(key: string, compute: () => Value): Value {
    if (this.newer.has(key)) return this.newer.get(key) as Value;
    const value = this.older.has(key) ? (this.older.get(key) as Value) : compute();
    if (this.newer.size >= this.capacity) [this.older, this.newer] = [this.newer, new Map<string, Value>()];
    // A key that was sliced from a document would keep all of that document in memory.
    this.newer.set(structuredClone(key), value);
    return value;
  }
}
