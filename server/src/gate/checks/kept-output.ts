import { MEGABYTE } from '../../system/index.ts';

const HEAD_CHARACTERS = 3.5 * MEGABYTE;
const TAIL_CHARACTERS = 0.5 * MEGABYTE;

/** What a command prints: all of it, or the two ends of too much. */
export class KeptOutput {
  private head = '';
  private tail = '';
  private isCut = false;

  add(text: string): void {
    if (this.head.length < HEAD_CHARACTERS) this.head += text;
    else this.tail += text;
    // Cutting copies the text, so it waits until there is a lot to cut.
    if (this.tail.length <= 2 * TAIL_CHARACTERS) return;
    this.tail = this.tail.slice(-TAIL_CHARACTERS);
    this.isCut = true;
  }

  get whole(): string | undefined {
    return this.isCut ? undefined : this.head + this.tail;
  }

  /** Without the two lines that a cut has split, where half a secret could stand. */
  get ends(): string {
    return this.whole ?? this.head.slice(0, this.head.lastIndexOf('\n') + 1) + this.tail.replace(/.*/, '');
  }
}
