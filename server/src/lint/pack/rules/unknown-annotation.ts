import { type Annotation, ANNOTATION_KINDS, type Piece } from '../../../packs/index.ts';
import { nearestName, quote, replaceFix } from '../../../system/index.ts';
import type { RuleReport } from '../../finding.ts';
import { packRule } from '../linted-pack.ts';

const LABEL = /^([a-z]+(?:[-_ ][a-z]+)?) *(?:[:：=;] *|$)/i;
// "Match the old name too" is a remark.
const LACKS_COLON = /^(no-match|unless(?= +[-^(])|match(?= .*[^.]$)(?! (?:the|an?|only|both|any|all|each|every) )) +/;
const CASE_WITH_VALUE = /^case.?sensitive *[:=]/i;

export const unknownAnnotation = packRule('unknown-annotation', 'warning', ({ syntax }) =>
  syntax.comments.flatMap((comment) => reportOn(comment) ?? []),
);

function reportOn({ text, start, end }: Piece): RuleReport | undefined {
  const [lead = '', label = ''] = LACKS_COLON.exec(text) ?? LABEL.exec(text) ?? [];
  const kind = kindMeantBy(label);
  // One word alone is more likely an entry that is commented out.
  if (!kind || (kind !== 'case-sensitive' && label === text)) return undefined;
  const [span, right] =
    kind === 'case-sensitive' ? [{ start, end }, kind] : [{ start, end: start + lead.length }, `${kind}: `];
  const isSwitchedOff = CASE_WITH_VALUE.test(text) && !/(?:true|yes|on|[:=])$/i.test(text);
  return {
    span,
    message: `${quote(`# ${text.slice(0, span.end - start).trim()}`)} is no annotation, so this line is a plain comment and has no effect. Did you mean "# ${right.trim()}"?`,
    fixes: isSwitchedOff ? [] : [replaceFix(`Change to "# ${right.trim()}"`, span, right)],
  };
}

/** Two letters turn a short name into another word: "link", "hint", "when". */
function kindMeantBy(label: string): Annotation['kind'] | undefined {
  const nearest = nearestName(label, ANNOTATION_KINDS);
  const kind = ANNOTATION_KINDS.find((known) => known === nearest);
  if (!kind || kind[0] !== label[0]?.toLowerCase()) return undefined;
  return kind.length > 4 || Array.from(label.toLowerCase()).every((letter) => `${kind}s`.includes(letter))
    ? kind
    : undefined;
}
