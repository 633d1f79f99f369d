import { Haystack, inLatinLetters, reachFor } from '../pattern/index.ts';
import { lazy } from '../system/index.ts';

const SHORT_LINE = 2000;
const SHORT_TEXT = 64_000;

/** A text in each form that a search may ask for, worked out once however many entries are tried. */
export class SearchText {
  readonly haystack = lazy(() => new Haystack(this.text));
  readonly reach = lazy(() => reachFor(this.text));
  readonly latin = lazy(() => inLatinLetters(this.text));
  readonly lowerLatin = lazy(() => this.latin()?.toLowerCase());
  /** An entry sees one line at a time, so only a long line can keep a sound one busy. */
  readonly isShort = lazy(
    () =>
      this.text.length <= SHORT_LINE ||
      (this.text.length <= SHORT_TEXT && this.text.split('\n').every(({ length }) => length <= SHORT_LINE)),
  );

  constructor(readonly text: string) {}
}
