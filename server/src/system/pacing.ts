import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 20;

/** Hands out a long run of synchronous items, pausing now and then so that timers, requests and `signal` are heard. */
export async function* paced<Item>(items: Iterable<Item>, signal?: AbortSignal): AsyncGenerator<Item> {
  let lastPause = performance.now();
  for (const item of items) {
    if (performance.now() - lastPause > SLICE_MS) {
      await setImmediate();
      lastPause = performance.now();
    }
    signal?.throwIfAborted();
    yield item;
  }
}
