import assert from 'node:assert/strict';
import { say } from './replies.js';

/** One agent's side of the conversation. `heard[n]` is what it was sent after its reply `n`. */
export class Script {
  heard = [];
  #asked = 0;
  #steps;

  /** `translate` gives the client's own replies for a neutral one. They may be several, as a read before an edit. */
  constructor(replies, translate) {
    this.#steps = replies.flatMap((reply, index) =>
      Array.isArray(reply)
        ? [{ index, blocks: reply.flatMap(translate) }]
        : translate(reply).map((block, at) => ({ index, blocks: [block], act: at === 0 ? reply.act : undefined })),
    );
  }

  answer(news) {
    if (this.#asked === 0) this.opening = news;
    else this.#hear(this.#steps[this.#asked - 1]?.index ?? this.heard.length, news);
    const step = this.#steps[this.#asked++];
    step?.act?.(this.heard);
    return step?.blocks ?? [say('The script is over.')];
  }

  #hear(index, news) {
    this.heard[index] = index in this.heard ? `${this.heard[index]}\n${news}` : news;
  }

  /** A block that is missing leaves a reply over, and one that is not deserved asks for one too many. */
  assertUsedUp(who) {
    const count = `The ${who} was asked for ${this.#asked} replies, not ${this.#steps.length}.`;
    assert.ok(this.#asked === this.#steps.length, `${count} It heard:\n${this.heard.join('\n---\n')}`);
  }
}

/** The indexes of the replies that were blocked. */
export const blocksIn = (heard) => heard.flatMap((text, index) => (text.includes('BLOCKED: ') ? [index] : []));
