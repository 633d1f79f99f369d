const MASK = '[masked]';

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

/** Values that are secret by where they stand. The first group is the context, which stays. */
const INTRODUCED_VALUES = [
  /(:\/\/[^\s:/@]*:)[^\s/@$][^\s/]{0,500}(?=@)/g,
  /(\bauthorization["']?[:=] ?["']?(?:basic|bearer|token) )[\w.~+/=-]+/gi,
  /(\bBearer )[\w.~+/=-]{20,}/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g,
  /(\bcurl\b[^\n;|]{0,200}? (?:-u ?|--user[ =])["']?[^\s:"']{1,100}:)[^\s"'$]+/g,
  /(\b(?:mysql|mariadb)[\w-]{0,10} (?:[^\n;&|]{0,200}? )?-p)[^\s$]+/g,
];

/** A colour code or a spelled-out line break ends in a letter, yet what follows it starts a word. */
const WORD_START = String.raw`(?:(?<![\w-])|(?<=\x1b\[[\d;]{0,12}m|\\[nrt]))`;

const SECRET_NAME = /token|secret|password|passwd|passphrase|_pwd|_auth|(?:api|access|secret|private|account)[_-]?key/;
const VALUE = /"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"'&,;]+/;

/** Replaces what looks like a credential with `[masked]`. Hashes, ids and ordinary words stay. */
export function maskSecrets(text: string): string {
  const issuedToken = new RegExp(`${WORD_START}(?:${ISSUED_TOKENS.map(({ source }) => source).join('|')})`, 'g');
  const masked = maskNamedValues(maskPrivateKeys(text).replace(issuedToken, MASK));
  return INTRODUCED_VALUES.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), masked);
}

/** In a list of arguments, a secret and the flag that gives it away are separate words. */
export function maskArguments(words: readonly string[]): string[] {
  return words.map((word, index) => {
    const flag = `${words[index - 1] ?? ''} `;
    return maskSecrets(flag + word) === flag + MASK ? MASK : maskSecrets(word);
  });
}

/** Output is often cut, so either marker of a key may be missing. */
function maskPrivateKeys(text: string): string {
  const parts = text.split(/(-----(?:BEGIN|END) [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)/);
  return parts
    .map((part, index) => {
      if (index % 2 === 1) return part;
      const opened = parts[index - 1]?.startsWith('-----BEGIN') ?? false;
      const closed = parts[index + 1]?.startsWith('-----END') ?? false;
      if (opened && closed) return MASK;
      return opened || closed ? part.replace(/[A-Za-z0-9+/=]{40,}/g, MASK) : part;
    })
    .join('');
}

function maskNamedValues(text: string): string {
  const name = `(?:${SECRET_NAME.source})`;
  const context = `(?:--[a-z-]{0,30}${name} |${name}["']?(?:=| {0,20}[:=] {0,20}))`;
  return text.replace(new RegExp(`(${context})(${VALUE.source})`, 'gi'), (whole, before: string, value: string) => {
    const quote = /^["']/.exec(value)?.[0] ?? '';
    const content = quote === '' ? value : value.slice(1, -1);
    return isSecretValue(content, before, quote !== '') ? `${before}${quote}${MASK}${quote}` : whole;
  });
}

/** `TOKEN=x` always assigns one. After `token: ` or `--token ` there is as often a word of a sentence, or code. */
function isSecretValue(value: string, before: string, quoted: boolean): boolean {
  if (/^[$<*=:([{-]/.test(value)) return false;
  if (/\w=$/.test(before)) return true;
  if (quoted) return value.length >= 6;
  return value.length >= 6 && /\d/.test(value) && /[a-z]/i.test(value) && !value.includes('(');
}
