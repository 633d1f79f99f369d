import { type Fix, lineAt, nearestName, quote, replaceFix, type Span } from '../../system/index.ts';
import type { Key } from './check.ts';
import type { Mistake } from './mistake.ts';
import { entryOf, isEmpty, type Mapping, type MappingEntry, type Scalar } from './nodes.ts';
import { quoteScalar, replaceScalar } from './scalar-text.ts';

/** Reads the values of one mapping. A value of the wrong kind is recorded as a mistake, and read as absent. */
export class Fields {
  constructor(
    readonly mapping: Mapping,
    readonly source: string,
    private readonly mistakes: Mistake[],
  ) {}

  has(key: Key): boolean {
    return entryOf(this.mapping, key) !== undefined;
  }

  report(mistake: Mistake): void {
    this.mistakes.push(mistake);
  }

  anyText(key: Key): Scalar | undefined {
    return this.scalar(key, 'text');
  }

  text(key: Key): Scalar | undefined {
    const value = this.anyText(key);
    if (value?.text.trim() !== '') return value;
    this.reject(value.span, `"${key}" is blank. Give it a value.`);
    return undefined;
  }

  flag(key: Key): boolean | undefined {
    const value = this.scalar(key, 'true or false');
    if (value === undefined) return undefined;
    if (/^(?:true|yes|on)$/i.test(value.text)) return true;
    // The Python truthgate took a quoted "false" for true, so we do not guess which was meant.
    if (/^(?:false|no|off)$/i.test(value.text) && value.style === 'plain') return false;
    const spelled = /^(?:no?|off|0)$/i.test(value.text) ? 'false' : /^[y1]$/i.test(value.text) ? 'true' : value.text;
    this.rejectAs(key, 'true or false', value, nearestName(spelled, ['true', 'false']));
    return undefined;
  }

  integer(key: Key, wanted: string, minimum: number): number | undefined {
    const value = this.scalar(key, wanted);
    if (value === undefined) return undefined;
    const isAllowed = (number: number) => Number.isSafeInteger(number) && number >= minimum;
    const number = /^[-+]?\d+(?:_\d+)*$/.test(value.text) ? Number(value.text.replaceAll('_', '')) : NaN;
    if (value.style === 'plain' && isAllowed(number)) return number;
    const meant = key === 'timeout' ? secondsIn(value.text) : number;
    this.rejectAs(key, wanted, value, isAllowed(meant) ? String(meant) : undefined);
    return undefined;
  }

  private scalar(key: Key, wanted: string): Scalar | undefined {
    const entry = entryOf(this.mapping, key);
    if (entry === undefined) return undefined;
    const { value } = entry;
    if (isEmpty(value)) this.rejectEmpty(entry, wanted);
    else if (value.kind === 'scalar') return value;
    else this.rejectCollection(entry, wanted);
    return undefined;
  }

  private rejectEmpty({ key, keySpan }: MappingEntry, wanted: string): void {
    const rest = this.mapping.flow ? '' : this.source.slice(keySpan.end, lineAt(this.source, keySpan.end).end);
    if (wanted !== 'text' || !/^\s*:\s*#/.test(rest)) {
      this.reject(keySpan, `"${key}" has no value. It takes ${wanted}.`);
      return;
    }
    const comment = rest.slice(rest.indexOf('#')).trimEnd();
    const start = keySpan.end + rest.indexOf('#');
    const span = { start, end: start + comment.length };
    const message = `"${key}" has no value, because "#" starts a comment. If this is the value, put it in quotes.`;
    this.reject(span, message, [replaceFix('Quote it as the value', span, quoteScalar(comment))]);
  }

  private rejectCollection({ key, keySpan, value }: MappingEntry, wanted: string): void {
    const found = value.kind === 'sequence' ? 'a list' : 'a mapping';
    const written = this.source.slice(value.span.start, value.span.end);
    const isQuotable = wanted === 'text' && /^[[{].*$/.test(written);
    const fixes = isQuotable ? [replaceFix('Quote it as text', value.span, quoteScalar(written))] : [];
    const remedy = isQuotable ? 'If the brackets are part of the text, put it in quotes.' : 'Give it one value.';
    this.reject(keySpan, `"${key}" takes ${wanted}, but this is ${found}. ${remedy}`, fixes);
  }

  private rejectAs(key: Key, wanted: string, value: Scalar, meant: string | undefined): void {
    const found = value.style === 'plain' ? quote(value.text) : `the quoted text ${quote(value.text)}`;
    const fixes = meant === undefined ? [] : [{ title: `Change to ${meant}`, edits: [replaceScalar(value, meant)] }];
    this.reject(value.span, `"${key}" takes ${wanted}, not ${found}.`, fixes);
  }

  private reject(span: Span, message: string, fixes: readonly Fix[] = []): void {
    this.report({ code: 'invalid-value', span, message, fixes });
  }
}

/** The whole seconds that a duration such as `1.5`, `30s` or `5 min` stands for. */
function secondsIn(text: string): number {
  const [, amount, minutes] = /^(\d+(?:\.\d+)?) *(?:s|sec|seconds?|(m|min|minutes?))?$/.exec(text) ?? [];
  return Math.ceil(Number(amount) * (minutes === undefined ? 1 : 60));
}
