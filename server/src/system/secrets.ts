import { applyEdits } from './edits.ts';
import { isSetting, kindOfName, looksGenerated } from './secret-names.ts';
import type { Span } from './text.ts';

export const MASK = '[masked]';

// Each pattern below starts at a literal or at the start of a word, and none can rescan a stretch of text from more
// than a few places. That keeps masking linear, which the hook needs for its largest events.

/** Tokens that their issuers mark with a prefix. */
const ISSUED_TOKENS = [
  /(?:gh[pousr]|npm|hf|gsk|r8|shp(?:at|ss|ca|pa)|do[opr]_v1|[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{20,}/,
  /(?:github_pat_|dckr_pat_|gl(?:pat|dt|rt|ptt)-|pypi-Ag|hv[sb]\.|AIza|GOCSPX-|ya29\.|AGE-SECRET-KEY-)[\w-]{20,}/,
  /(?:xox[a-z]|xapp)-\d[A-Za-z0-9-]{10,}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /sk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|[A-Za-z0-9]{20,})/,
  /SG\.[\w-]{16,}\.[\w-]{16,}/,
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
];

/** Values that are secret by where they stand. The group is the value. */
const INTRODUCED_VALUES = [
  /\bauthorization\\?["']?[:=] ?\\?["']?(?:basic|bearer|token|apikey|bot|key) +([\w.~+/=:-]+)/dgi,
  /\bBearer ([\w.~+/=-]{20,})/dg,
  /\bcookie: ?[\w.-]{1,80}=([^\s"'$][^\n"']*)/dgi,
  /(?:hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)([\w/-]+)/dg,
  /(?<![\w.-])[\w.-]{1,80}:([^\s"'$:][^\s"':]{0,200})@(?:tcp|unix)\(/dg,
  /\b(?:identified (?:with \w{1,40} )?by|(?:with|login|encrypted|(?:user|role) \S{1,80}) password) +\\?["']([^\n"'$\\][^\n"']{0,200}?)\\?["']/dgi,
];

/** A colour code or a spelled-out line break ends in a letter, yet what follows it starts a word. */
const WORD_START = String.raw`(?:(?<![\w-])|(?<=\x1b\[[\d;]{0,12}m|\\[nrt]))`;

/** A password may hold an `@` or a slash. A quotation that was shortened may end inside it. */
const URL_LOGIN =
  /:\/\/([^\s:/@"'`]*(?:@[\w.-]+(?=:[^\s/@]{1,200}@))?)(?::(?!\d+(?:[/?#…]|\b[^\s@]{0,20}:\/\/))([^\s/"`]{1,500}(?=@)|[^\s@"'`]{1,200}(?=@|…(?!\w)))|:?(?=@|…(?!\w)))/dg;
const NAME = /(?<![\w.-])(?:--([\w-]{1,80}) |([\w.-]{1,80})(?:\\?["'])?\]? {0,20}(?::=|=>|[:=]) {0,20})/g;
const VALUE =
  /\\?"([^\s"][^"\n]{0,500}?)\\?"|'([^\s'][^'\n]{0,500})'|\{([^\s{}"']{1,200})\}(?=;)|([^\s"'`&,;]+(?:[&,](?![\w.-]{1,80}[=:])[^\s"'`&,;]+)*)/dy;

/** What looks like a credential in free text. Hashes, ids and ordinary words do not. The spans may overlap. */
export function secretSpans(text: string): Span[] {
  const issuedToken = new RegExp(`${WORD_START}(${ISSUED_TOKENS.map(({ source }) => source).join('|')})`, 'dg');
  const matched = [issuedToken, ...INTRODUCED_VALUES].flatMap((pattern) =>
    Array.from(text.matchAll(pattern), (match) => spanOf(match, 1)),
  );
  return [...matched, ...privateKeys(text), ...urlCredentials(text), ...namedValues(text)];
}

export function maskSpans(text: string, spans: readonly Span[]): string {
  const masks = mergeSpans(spans).map((span) => ({ span, text: MASK }));
  return applyEdits(text, masks);
}

/** In order, with those that overlap or touch made one. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** Output is often cut, so either marker of a key may be missing. */
function privateKeys(text: string): Span[] {
  const markers = [...text.matchAll(/-----(BEGIN|END) [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g)];
  return [undefined, ...markers].flatMap((marker, index) => {
    const next = markers[index];
    const [start, end] = [marker ? marker.index + marker[0].length : 0, next?.index ?? text.length];
    const [opened, closed] = [marker?.[1] === 'BEGIN', next?.[1] === 'END'];
    if (opened === closed) return opened ? { start, end } : [];
    const lines = text.slice(start, end).matchAll(/[A-Za-z0-9+/=]{40,}/g);
    return Array.from(lines, ({ index: at, 0: line }) => ({ start: start + at, end: start + at + line.length }));
  });
}

/** A token also stands in the place of the user, as in `https://TOKEN@host` and `https://TOKEN:x-oauth-basic@host`. */
function urlCredentials(text: string): Span[] {
  return [...text.matchAll(URL_LOGIN)].flatMap((match) => {
    const [, user = '', password] = match;
    const isWeb = /https?$/.test(text.slice(Math.max(0, match.index - 5), match.index));
    const isWord = /^(?:[A-Z]?[a-z.-]{0,15}\d?|\$.*|<.*>)$/.test(user);
    const standsAlone = password === undefined || password === 'x-oauth-basic';
    const isToken =
      !isWord && (standsAlone ? isWeb || looksGenerated(user) : user.length >= 20 && looksGenerated(user));
    const isPassword = !standsAlone && !/^(?:\$[{(]|\$\w+$|<|\*+$|%s$|\{)/.test(password);
    return [...(isToken ? [spanOf(match, 1)] : []), ...(isPassword ? [spanOf(match, 2)] : [])];
  });
}

function namedValues(text: string): Span[] {
  const spans: Span[] = [];
  NAME.lastIndex = 0;
  for (let named; (named = NAME.exec(text));) {
    const name = named[1] ?? named[2] ?? '';
    const kind = kindOfName(name);
    // Test runners print `PASS: name`.
    if ((kind !== 'secret' && kind !== 'doubtful') || named[0].startsWith('PASS:')) continue;
    VALUE.lastIndex = NAME.lastIndex;
    const match = VALUE.exec(text);
    if (!match) continue;
    const group = [1, 2, 3].find((index) => match[index] !== undefined) ?? 4;
    const value = match[group] ?? '';
    const isSecret = kind === 'secret' ? isSecretValue(value, named[0], group < 4) : isKey(value, named[0], group < 4);
    if (isSecret) spans.push(spanOf(match, group));
    // A short value may hold a name of its own. Reading a long one again would not be linear.
    if (isSecret || value.length > 100) NAME.lastIndex = VALUE.lastIndex;
  }
  return spans;
}

/** `TOKEN=x` always assigns one. After `token: ` or `--token ` there is as often a word of a sentence, or code. */
function isSecretValue(value: string, before: string, quoted: boolean): boolean {
  if (/^(?:[$<*=:([{\\-]|%[sv]|\.\*|\.{3})/.test(value) || isSetting(value)) return false;
  if (!quoted && /^[a-z_][\w.]*[([]/i.test(value)) return false;
  if (/\w=$/.test(before)) return true;
  if (quoted) return value.length >= 6;
  return value.length >= 6 && /\d/.test(value) && /[a-z]/i.test(value);
}

/** After `key` or `session` there is mostly an id, so only a setting with a long, generated value counts. */
function isKey(value: string, before: string, quoted: boolean): boolean {
  const isSet = quoted || !before.includes(':') || /key: /i.test(before);
  return isSet && value.length >= 12 && /^[\w+/=%.~-]+$/.test(value) && looksGenerated(value);
}

function spanOf({ indices }: RegExpExecArray, group: number): Span {
  const [start, end] = indices?.[group] ?? [0, 0];
  return { start, end };
}
