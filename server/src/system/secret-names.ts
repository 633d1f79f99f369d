// What the name and the shape of a value say about whether it is a secret.

const SECRET_WORD =
  /(?:token|secret|passw(?:or)?d|passphrase|passcode|(?<!by|com|sur|encom|tres)pass|(?:api|access|secret|private|account|auth)key)$|^(?:pwd?|creds?|credentials?|mnemonic|pepper|authorization)$/;
const KEY_OWNER = /^(?:api|access|secret|private|account|auth|master|signing|encryption|license|subscription|client)$/;
const OPEN_KEY = /^(?:public|pub|cache|sort|primary|foreign|partition|object|s3|project|issue|idempotency|hot)$/;
const DOUBTFUL_WORD = /^(?:keys?|auth|bearer|sig|signature|salt|pat|jwt|session|otp|pin|secrets)$/;

/** A name that ends so describes something, as `TOKEN_FILE` does. */
const DESCRIBING_WORD =
  /^(?:(?:\w*(?:path|dir|file|name|host|flags|home|proxy|debug)|folder|root|env|environment|mode|level|type|kind|format|id|arn|ref|sha|hash|commit|rev|head|base|branch|tag|version|repo|image|user|owner|author|email|port|url|uri|endpoint|domain|addr|address|region|zone|profile|project|namespace|context|cluster|bucket|database|db|schema|table|target|arch|platform|package|pkg|module|service|container|app|status|result|count|length|size|limit|ttl|timeout|expiry|date|time|prefix|suffix|pattern|filter|label|title|message|msg|option|opt|arg|header|provider|backend|driver|model|config|cmd|command|bin|log|stdin|fd|enabled|required|policy|strategy|method)s?|tz|lang|locale|term|shell|editor|pager|cc|cxx|ifs|go(?:os|arch|cache|toolchain|work|private|experiment))$/;

const EVERYDAY_WORD =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|auto|always|never|default|enabled?|disabled?|required|optional|prod(?:uction)?|dev(?:elopment)?|test(?:ing)?|staging|local(?:host)?|release|debug|verbose|silent|strict|stable|latest|nightly|master|origin|noninteractive|postgres|password|secret|example|string)$/i;

/**
 * `secret` for `DB_PASS` and `apiKey`, `doubtful` for `key` and `sig`, which are as often something else, `plain` for
 * `NODE_ENV` and `TOKEN_FILE`, and `unknown` for the rest.
 */
export function kindOfName(name: string): 'secret' | 'doubtful' | 'plain' | 'unknown' {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  const words = spaced.match(/[a-z]+3?/g)?.map((word) => word.replace(/(?<!^s)3$/, '')) ?? [];
  const [last = '', previous = ''] = words.toReversed();
  const isVariable = name === name.toUpperCase();
  if (last === 'pass' && !isVariable && !/^\w*_pass$/.test(name)) return 'doubtful';
  if (SECRET_WORD.test(last) || /key base$|secret id$|(?:secret|token) (?:string|value)$/.test(words.join(' '))) {
    return 'secret';
  }
  if (isVariable && /webhook(?: ur[il])?$/.test(words.join(' '))) return 'secret';
  if (last === 'key' && OPEN_KEY.test(previous)) return 'plain';
  if (last === 'key' && (KEY_OWNER.test(previous) || (isVariable && previous !== ''))) return 'secret';
  if (/^(?:auth|salt|pat|jwt)$/.test(last) && (name.includes('_auth') || (isVariable && previous !== ''))) {
    return 'secret';
  }
  if (DESCRIBING_WORD.test(last) || name.startsWith('LC_')) return 'plain';
  if (words.some((word) => SECRET_WORD.test(word))) return isVariable ? 'secret' : 'doubtful';
  return DOUBTFUL_WORD.test(last) || last.endsWith('key') ? 'doubtful' : 'unknown';
}

/** A switch, a count or a file, which is no secret even under a name such as `SSH_KEY`. */
export function isSetting(value: string): boolean {
  return /^(?:true|false|yes|no|on|off|null|nil|none|undefined|\d{0,3})$/i.test(value) || isPath(value);
}

/** A value that turns up in many places which have nothing to do with a secret. */
export function isEveryday(value: string): boolean {
  return value.length < 6 || EVERYDAY_WORD.test(value) || isPath(value);
}

/** Whether a value with nothing else to go by reads as an option, a number, a place or a sentence. */
export function isOrdinary(value: string): boolean {
  if (/\s/.test(value)) return !value.split(/\s+/).some(looksGenerated);
  return (
    isEveryday(value) ||
    /^[a-z][\w.-]*=(?:\d{1,6}|yes|no|true|false)$/i.test(value) ||
    /^(?:--?[a-z][\w.-]*(?:=|$)|[a-z][\w+.-]*:\/\/|[[{(])/.test(value) ||
    /^(?:v?\d[\d.:,TZ+-]{0,30}(?<!\d{8})[a-z]{0,3}|[\w.+-]+@[a-z-]+\.[a-z.]+)$/.test(value) ||
    (/^[\w@*.,:/-]+$/.test(value) && /[/*,]|:(?:\d|[a-z-]+$)|\.[a-z]{1,4}$/.test(value) && !looksRandom(value))
  );
}

/** Whether a value is more than words: `hunter22` and `xKfQpLzW`, but not `checkout-page` or `TestLogin`. */
export function looksGenerated(value: string): boolean {
  return !isOrdinary(value) && !/[()[\]{}\\|<>]/.test(value) && (/\d/.test(value) || isJumbled(value));
}

/** Whether a value holds random characters other than those of a hash or a UUID. */
export function looksRandom(value: string): boolean {
  return value.split(/[/.,:_-]/).some((part) => isJumbled(part) && !/^[\da-f]+$/.test(part));
}

function isPath(value: string): boolean {
  if (/^(?:~|\.{1,2}|[a-z]:)[/\\]|^[\w./-]+\.(?:pem|key|pub|crt|p12|json|ya?ml|txt)$/i.test(value)) return true;
  // Base64 can start with a slash too.
  return /^\/[^\s+=]*$/.test(value) && !isJumbled(value.split('/', 2)[1] ?? '');
}

/** Words keep to one case or to digits for longer than random characters do. */
function isJumbled(word: string): boolean {
  const runs = word.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g)?.length ?? 0;
  return word.length >= 8 && runs * 3 > word.length;
}
