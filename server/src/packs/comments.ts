// A comment between annotations and an entry is a remark, or an entry that was commented out. Only its look tells which.

/** `unclear` could be either. A word or two in lower case is `probably-entry`. */
export type CommentKind = 'remark' | 'entry' | 'probably-entry' | 'unclear';

/** Nothing, an annotation that is commented out or misspelt, a label such as "TODO:", a link, or a silencing comment. */
const NO_ENTRY = /^(?:$|#|[\w-]+: |no match:|https?:\/\/|truthgate-ignore)/;
const REGEX_OR_OPTION = /[$^|\\[]|[.)][*+?]|\w[*+?]\W|(?:^| )--?\w/;
const OPENS_SENTENCE = /^\p{Lu}\p{Ll}*,? /u;
const ENDS_SENTENCE = /[\p{L}\d"'`)]\.$/u;
const WORD_OR_TWO = /^\P{Lu}[^ ]*(?: [^ ]+)?$/u;

/** `text` is what follows the `#`. */
export function kindOfComment(text: string): CommentKind {
  if (NO_ENTRY.test(text)) return 'remark';
  const signsOfProse = [OPENS_SENTENCE, ENDS_SENTENCE].filter((sign) => sign.test(text)).length;
  if (REGEX_OR_OPTION.test(text)) return signsOfProse === 2 ? 'remark' : signsOfProse === 1 ? 'unclear' : 'entry';
  if (signsOfProse > 0) return 'remark';
  return WORD_OR_TWO.test(text) ? 'probably-entry' : 'unclear';
}
